"""Drives `scratch-vault serve` as a harness would: an agent writes a probe and runs it.

    python3 examples/serve.py [PATH_TO_SCRATCH_VAULT]
"""

import json
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any


def main(binary: str, root: Path) -> None:
    workspace = root / "shop"
    workspace.mkdir()
    (workspace / "pyproject.toml").touch()
    (workspace / "rates.py").write_text("RATE = 7\n")
    # A real harness leaves the environment alone, and so uses the user's own vault.
    environment = {**os.environ, "DSH_HOME": str(root / "home"), "TMPDIR": str(root)}
    server = subprocess.Popen(
        [binary, "serve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8", env=environment
    )

    def ask(method: str, **params: Any) -> dict[str, Any]:
        assert server.stdin and server.stdout
        session = {"id": "example", "workspace": str(workspace), "owner": os.getpid()}
        request = {"id": 1, "protocol": 1, "method": method, "params": {"session": session, **params}}
        print(json.dumps(request), file=server.stdin, flush=True)
        answer = json.loads(server.stdout.readline())
        if "error" in answer:
            raise RuntimeError(answer["error"]["message"])
        return answer["result"]

    variables = ask("start", variables=True)["variables"]

    path, code = "_probe.py", "import rates\nprint(6 * rates.RATE)\n"
    ruling = ask("before", callId="1", call={"kind": "write", "path": path, "content": code})
    (workspace / ruling.get("path", path)).write_text(code)
    print(*ask("after", callId="1")["notes"]["model"], flush=True)

    command = f"{shlex.quote(sys.executable)} -B {path}"
    ruling = ask("before", callId="2", call={"kind": "shell", "command": command})
    subprocess.run(["bash", "-c", ruling.get("command", command)], cwd=workspace, env={**os.environ, **variables})
    ask("after", callId="2")

    print(ask("turnEnd")["notes"]["person"])
    ask("end")
    server.communicate()
    print("The workspace holds:", *sorted(file.name for file in workspace.iterdir()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(sys.argv[1] if len(sys.argv) > 1 else "scratch-vault", Path(folder))
