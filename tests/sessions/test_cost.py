"""The work that a call adds, in processes, bytes and characters. Times are for the benchmarks."""

import json
import shutil
import subprocess
import time
from pathlib import Path

import pytest

from support.agents import Claude, Served
from support.faults import bytes_read, limited, needs_proc, replace_git
from support.lab import BINARY
from support.steps import littered


def git_runs(agent, command):
    """How often Git is started for one `before`."""
    log = agent.lab.root / "git.log"
    log.touch()
    replace_git(agent, f'echo run >> {log}; exec {shutil.which("git")} "$@"')
    agent.tool("Bash", {"command": command}, None)
    return len(log.read_text().split())


@pytest.mark.parametrize("stem", ["_probe", "debug"])
def test_git_is_not_asked_for_each_new_script(lab, stem):
    assert git_runs(Claude(lab.project()), "; ".join(f"echo pass > {stem}_{number}.py" for number in range(20))) <= 2


@needs_proc
def test_a_read_hashes_no_held_script(lab):
    """Reading README.md does not read 12 MB of unchanged held files."""
    agent = Claude(lab.project())
    agent.bash("mkdir scratch; " + "; ".join(f"head -c 3000000 /dev/zero > scratch/rows{n}.json" for n in range(4)))
    agent.stop()
    assert (size := bytes_read(lambda: agent.read("README.md"))) < 3_000_000, f"{size >> 20} MiB read"


@needs_proc
def test_idle_after_reads_no_held_script(lab):
    """After a command that touches no script, `after` does not read the 4 MB that the session holds."""
    agent = Served(lab.project())
    for number in range(10):
        agent.write(f"debug_{number}.py", f"# {number}\n" + "#" * 400_000)
    time.sleep(2.1)  # A check by size and time may distrust files that are very new.
    agent.bash("true")
    agent.ask("before", callId="idle", call={"kind": "shell", "command": "true"})
    with subprocess.Popen(
        [BINARY, "serve"], env=lab.env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as server:
        print(
            json.dumps({"id": 1, "method": "after", "params": {"session": agent.fields, "callId": "idle"}}),
            file=server.stdin,
            flush=True,
        )
        assert "result" in json.loads(server.stdout.readline())
        read = int(Path(f"/proc/{server.pid}/io").read_text().split()[1])
    assert read < 1_000_000, f"{read} bytes read"


@needs_proc
def test_turn_end_does_not_read_the_lookup_for_each_script(lab):
    """Taking back 40 scripts reads less than ten times the size of `lookup.bin`."""
    record = (
        '{"id":"20200101000000-%06d","ts":"2999-01-01T00:00:00.000Z","originalPath":"/other/%d.py","stored":false}\n'
    )
    (lab.project().settings(maxVaultEntries=50000).parent / "index.jsonl").write_text(
        "".join(record % (n, n) for n in range(20000))
    )
    agent = Claude(lab)
    agent.bash("; ".join(f"echo 1 > _probe_{n}.py" for n in range(40)))
    lookup = (lab.vault / "lookup.bin").stat().st_size
    assert (times := bytes_read(agent.stop) // lookup) < 10, f"{times} times its size"


@needs_proc
def test_hook_skips_the_tool_response(lab):
    """A 16 MiB `tool_response`, a quarter of the limit and never used, does not abort the hook within 512 MiB."""
    event = json.dumps(
        {
            "session_id": "s1",
            "cwd": str(lab.project().workspace),
            "hook_event_name": "PostToolUse",
            "tool_name": "Bash",
            "tool_use_id": "c",
            "tool_input": {"command": "ls"},
        }
    )
    with limited(lab, "ulimit -v 524288"):
        done = lab.cli("hook", "claude", stdin=event[:-1] + ',"tool_response":[' + '{"a":0},' * (2 << 20) + "0]}")
    assert done.returncode in (0, 1), f"status {done.returncode}: {done.stderr[:36]}"


def test_deep_path_journals_little(lab):
    """A write to an 8 KB path, which no file system takes, journals less than 1 MB."""
    Claude(lab.project()).tool("Write", {"file_path": f"{lab.workspace}/tmp/{'a/' * 4000}x.py", "content": "1"}, None)
    assert (size := sum(it.stat().st_size for it in lab.root.glob("home/*/state/**/*"))) < 1_000_000, (
        f"the state has {size >> 20} MiB"
    )


def test_standing_text(lab):
    """The guidance and all seven tools, which every request carries, take at most 3,000 characters."""
    agent = Served(lab.project())
    tools = [{key: it[key] for key in ("name", "description", "parameters")} for it in agent.ask("hello")["tools"]]
    size = len(json.dumps(tools, separators=(",", ":"))) + len(
        agent.ask("start", runScript=True, variables=True)["guidance"]
    )
    assert len(tools) >= 7
    assert size <= 3000


def test_notes_do_not_repeat(lab):
    """Writing and running ten probes draws at most 400 characters of notes, in either placement."""
    lab.project()
    for agent in (Claude(lab, "a"), Served(lab, "b")):
        agent.noted.clear()
        for number in range(10):
            agent.write(f"_probe_{agent.session}{number}.py", "print(1)\n")
            agent.bash(f"python3 _probe_{agent.session}{number}.py")
        assert (size := len("".join(agent.noted))) <= 400, size


def test_listing_is_short_for_the_model(lab):
    """With `brief`, the model's listing of a well-used vault costs under 6,000 characters."""
    littered(lab.project(), *(f"_probe_{n}.py" for n in range(30)))
    requests = [
        {
            "id": 1,
            "method": "initialize",
            "params": {
                "protocolVersion": "2025-06-18",
                "capabilities": {},
                "clientInfo": {"name": "x", "version": "1"},
            },
        },
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": {"name": "scratch_list", "arguments": {"brief": True}}},
    ]
    said = lab.cli("mcp", stdin="".join(json.dumps({"jsonrpc": "2.0"} | it) + "\n" for it in requests)).stdout
    text = "".join(part["text"] for part in json.loads(said.splitlines()[-1])["result"]["content"])
    assert "_probe_29.py" in text
    assert len(text) < 6000
