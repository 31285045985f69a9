"""Playing a session's steps, through `serve` or with no Scratch Vault at all."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from support.lab import BINARY, GIT_CONFIG

from .forms import IS_SCRATCH, PROJECT
from .generate import Step


class Ground:
    """A folder in which every play starts from the same project, at the same path and with the same commit ids."""

    def __init__(self, root: Path):
        self.root, self.workspace, self.vault = root, root / "play/shop", root / "play/home/scratch-vault"
        self.env = {
            "PATH": f"{root}/bin:{os.environ['PATH']}",
            "HOME": str(root),
            "DSH_HOME": f"{root}/play/home",
            "TMPDIR": f"{root}/play/temp",
            "LC_ALL": "C",
            "POWERSHELL_TELEMETRY_OPTOUT": "1",
            "PYTHONDONTWRITEBYTECODE": "1",
            "PYTHONUNBUFFERED": "1",
            "GIT_CONFIG_NOSYSTEM": "1",
            "GIT_AUTHOR_DATE": "2020-01-01T00:00Z",
            "GIT_COMMITTER_DATE": "2020-01-01T00:00Z",
        }
        files = {f"template/shop/{path}": text for path, text in PROJECT.items()}
        files["template/temp/.keep"] = ""
        files[".gitconfig"] = GIT_CONFIG
        # Without `site`, Python starts in a fraction of the time.
        files["bin/python3"] = f'#!/bin/sh\nexec "{sys.executable}" -S "$@"\n'
        for path, text in files.items():
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_text(text)
        (root / "bin/python3").chmod(0o755)
        self.shell("git init -q --template= && git add -A && git commit -qm start", root / "template/shop")

    def reset(self) -> None:
        shutil.rmtree(self.root / "play", ignore_errors=True)
        shutil.copytree(self.root / "template", self.root / "play")

    def shell(self, command: str, cwd: Path | None = None, program: str = "bash") -> str:
        done = subprocess.run(
            [program, "-c", command],
            cwd=cwd or self.workspace,
            env=self.env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            timeout=120,
        )
        return f"{done.stdout}[exit {done.returncode}]"

    def paths(self) -> list[str]:
        tops = [top for top in self.workspace.iterdir() if top.name != ".git"]
        return sorted(str(path.relative_to(self.workspace)) for top in tops for path in [top, *top.rglob("*")])

    def files(self) -> dict[str, tuple[bytes | str, str]]:
        """Each file's bytes and mode, and each link's target."""
        found = {}
        for path in self.paths():
            file = self.workspace / path
            if file.is_symlink():
                found[path] = (os.readlink(file), "link")
            elif file.is_file():
                found[path] = (file.read_bytes(), oct(file.stat().st_mode))
        return found

    def latest_revisions(self) -> dict[str, bytes]:
        ledger, latest = self.vault / "index.jsonl", {}
        for entry in map(json.loads, ledger.read_text().splitlines() if ledger.exists() else []):
            path = os.path.relpath(entry["originalPath"], self.workspace)
            (stored,) = self.vault.parent.glob(f"{self.vault.name}*/entries/{entry['id']}/script")
            latest[path] = stored.read_bytes()
        return latest


@dataclass
class Outcome:
    results: list[str]
    files: dict[str, tuple[bytes | str, str]]
    git: str
    vault: dict[str, bytes]
    seen: dict[int, list[str]]
    """For each step that lists or sweeps, the paths that were there."""


class Play:
    """With no placement there is no Scratch Vault, and `seen` says which paths each sweep could see with it."""

    def __init__(self, ground: Ground, placement: str | None, seen: dict[int, list[str]] | None = None):
        self.ground, self.placement, self.seen = ground, placement, seen or {}
        self.server: subprocess.Popen | None = None
        self.own_paths = [f"{ground.workspace}/"]

    def run(self, steps: list[Step]) -> Outcome:
        ground = self.ground
        ground.reset()
        with contextlib.ExitStack() as stack:
            if self.placement:
                pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
                self.server = stack.enter_context(
                    subprocess.Popen([BINARY, "serve"], env=ground.env, text=True, **pipes)
                )
                self.own_paths.insert(0, self.ask("start")["scratchDir"] + "/workspace/")
            self.ask("prompt", text="Go on.")
            results = [self.step(index, step) for index, step in enumerate(steps)]
            self.ask("turnEnd", finalMessage="Done.")
            self.ask("end")
        git = ground.shell("git ls-files -s; git for-each-ref")
        return Outcome(results, ground.files(), git, ground.latest_revisions(), self.seen)

    def ask(self, method: str, **params) -> dict:
        if not self.server:
            return {}
        session = {"id": "s1", "workspace": str(self.ground.workspace), "placement": self.placement}
        request = {"id": 1, "method": method, "params": {"session": session, **params}}
        print(json.dumps(request), file=self.server.stdin, flush=True)
        return json.loads(self.server.stdout.readline())["result"]

    def step(self, index: int, step: Step) -> str:
        if step.kind in ("turnEnd", "resume"):
            self.ask("turnEnd", finalMessage="Done.")
            if step.kind == "resume":
                self.ask("end")
                self.ask("start")
            self.ask("prompt", text="Go on.")
            return ""
        if step.kind in ("shell", "sweep", "pwsh"):
            call = {"kind": "shell", "command": step.text, "shell": "pwsh" if step.kind == "pwsh" else "bash"}
        else:
            call = {"kind": step.kind, "path": step.text} | ({"content": step.content} if step.kind == "write" else {})
        call |= self.ask("before", callId=str(index), call=call)
        try:
            return self.act(index, step, call)
        except OSError as error:
            return error.strerror
        finally:
            self.ask("after", callId=str(index))

    def act(self, index: int, step: Step, call: dict) -> str:
        if step.kind == "sweep":
            return self.sweep(index, call["command"])
        if step.kind in ("shell", "pwsh"):
            output = self.ground.shell(call["command"], program=call["shell"])
            # A traceback spells a script's path as it was given.
            for spelling in [*self.own_paths, "./", "shop/."]:
                output = output.replace(spelling, "")
            return output
        file = self.ground.workspace / call["path"]
        if step.kind == "read":
            return file.read_text()
        if step.kind == "edit":
            return str(file.write_text(file.read_text().replace("MARK", step.content, 1)))
        file.parent.mkdir(parents=True, exist_ok=True)
        return str(file.write_text(step.content))

    def sweep(self, index: int, command: str) -> str:
        """A listing or a sweep may lack scratch files, so the plain play runs it without those that were away."""
        workspace, paths = self.ground.workspace, self.ground.paths()
        seen = self.seen.setdefault(index, paths)
        away = [path for path in paths if path not in seen and IS_SCRATCH.search(f"{path}/")]
        outermost = [path for path in away if os.path.dirname(path) in ["", *seen]]
        for number, path in enumerate(outermost):
            os.rename(workspace / path, workspace.parent / f"hidden{number}")
        output = self.ground.shell(command)
        for number, path in enumerate(outermost):
            put_back(workspace.parent / f"hidden{number}", workspace / path)
        return output


def put_back(hidden: Path, path: Path) -> None:
    """What the command has put at the path since, as by popping a stash, stays."""
    if hidden.is_dir() and path.is_dir():
        for child in list(hidden.iterdir()):
            put_back(child, path / child.name)
        hidden.rmdir()
    elif path.exists():
        hidden.unlink()
    else:
        path.parent.mkdir(parents=True, exist_ok=True)
        os.rename(hidden, path)
