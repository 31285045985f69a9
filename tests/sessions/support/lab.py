"""A throwaway machine: a workspace, a home, a vault and a temporary folder."""

import json
import os
import subprocess
from pathlib import Path

from .projects import SHOP
from .system import programs_for, require_unix, variables

BINARY = os.path.abspath(os.environ["SCRATCH_VAULT_BIN"])
GIT_CONFIG = "[user]\nname = dev\nemail = dev@example.com\n[init]\ndefaultBranch = main\n[maintenance]\nauto = false\n"


class Lab:
    def __init__(self, root):
        self.root, self.workspace, self.calls = Path(root), Path(root, "shop"), 0
        self.vault, self.binary = self.root / "home/scratch-vault", BINARY
        for name in ("shop", "user", "tmp"):
            (self.root / name).mkdir()
        self.env = variables(self.root / "user", self.root / "tmp") | {
            "PATH": os.environ["PATH"],
            "DSH_HOME": str(self.root / "home"),
            "PYTHONDONTWRITEBYTECODE": "1",
            "GIT_CONFIG_NOSYSTEM": "1",
        }
        (self.root / "user/.gitconfig").write_text(GIT_CONFIG)

    def project(self, files=SHOP, git=True, at="."):
        for path, text in files.items():
            self.put(f"{at}/{path}", text)
        if git:
            self.sh("git init -q && git add -A && git commit -qm start --allow-empty", cwd=at)
        return self

    def put(self, path, content):
        """The person, or some program, writes a file."""
        (self.workspace / path).parent.mkdir(parents=True, exist_ok=True)
        (self.workspace / path).write_bytes(content if isinstance(content, bytes) else content.encode())

    def has(self, path):
        return os.path.lexists(self.workspace / path)

    def text(self, path):
        return (self.workspace / path).read_text()

    def sh(self, command, cwd="."):
        """The person runs a command. Returns its output, errors included."""
        output = ""
        for words in programs_for(command, self.env["PATH"]):
            done = subprocess.run(
                words,
                cwd=self.workspace / cwd,
                env=self.env,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                errors="replace",
                timeout=60,
            )
            output += done.stdout
            if done.returncode:
                break
        return output

    def untracked(self):
        return sorted(filter(None, self.sh("git ls-files -oz --exclude-standard").split("\0")))

    def staged(self):
        return self.sh("git diff --cached --name-only").split()

    def cli(self, *args, stdin="", cwd=".", env=None):
        return subprocess.run(
            [self.binary, *map(str, args)],
            input=stdin,
            cwd=self.workspace / cwd,
            env=self.env | (env or {}),
            capture_output=True,
            text=True,
            errors="replace",
            timeout=60,
        )

    def json(self, command, *args, **options):
        return json.loads(self.cli(command, "--json", *args, **options).stdout)

    def settings(self, **values):
        path = self.vault / "scratch-vault.json"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
        return path

    def archived(self):
        """The text of every revision in the vault."""
        return [
            self.cli("show", "--raw", entry["id"]).stdout for entry in self.json("list", "--limit", 100000)["entries"]
        ]

    def survives(self, path, text):
        """Whether `text` is in the file at `path`, or in some revision in the vault."""
        return (self.has(path) and text in self.text(path)) or any(text in it for it in self.archived())

    def named(self):
        """The files that `tidy` offers to set aside."""
        return {it["path"] for it in self.json("tidy")["files"]}

    def is_anywhere(self, text):
        """Whether some file has `text`: in the workspace, a scratch folder or the vault."""
        return any(text.encode() in path.read_bytes() for path in self.root.rglob("*") if path.is_file())

    def stand_in(self, name, script):
        """A shell script takes a program's place on PATH, so that no test needs a toolchain or a network."""
        self.env["PATH"] = self.path_with(name, script)

    def path_with(self, name, script):
        """A value for PATH on which this shell script is the program called `name`."""
        require_unix()
        program = self.root / "bin" / name
        program.parent.mkdir(exist_ok=True)
        program.write_text(f"#!/bin/sh\n{script}\n")
        program.chmod(0o755)
        return f"{program.parent}:{self.env['PATH']}"

    def next_id(self):
        self.calls += 1
        return f"call_{self.calls}"
