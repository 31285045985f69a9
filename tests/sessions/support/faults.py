"""Ways to make things go wrong, and to count the work that is done."""

import contextlib
import hashlib
import os
import re
import sys
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from .lab import BINARY
from .system import require_unix

NO_SUCH_PROCESS = 0x3FFFFFF0


needs_proc = pytest.mark.skipif(sys.platform != "linux", reason="only Linux counts bytes and limits address space")


@contextlib.contextmanager
def limited(lab, limits):
    """Runs the product, and nothing else, under these shell limits."""
    require_unix()
    wrapper = lab.root / "limited"
    wrapper.write_text(f'#!/bin/bash\n{limits}\nexec "{BINARY}" "$@"\n')
    wrapper.chmod(0o755)
    lab.binary = str(wrapper)
    try:
        yield
    finally:
        lab.binary = BINARY


def full_disk(lab):
    """Files can be made, but take no bytes."""
    return limited(lab, "trap '' XFSZ; ulimit -f 0")


def replace_git(agent, script):
    """The agent's hooks run this shell text in place of Git. Its commands still get the real one."""
    agent.env["PATH"] = agent.lab.path_with("git", script)


def state_dir(lab, workspace):
    """Where 0.4 keeps a workspace's state."""
    path = lab.vault / "state" / hashlib.sha256(os.path.normcase(workspace.resolve()).encode()).hexdigest()[:24]
    path.mkdir(parents=True, exist_ok=True)
    return path


def bytes_read(action):
    """By this process and its children."""

    def count():
        return int(Path("/proc/self/io").read_text().split()[1])

    start = count()
    action()
    return count() - start


def age(lab, days):
    """Backdates every entry, and every file of the vault and the scratch folders."""
    ledger = lab.vault / "index.jsonl"
    then = f"{datetime.now(UTC) - timedelta(days=days):%Y-%m-%dT%H:%M:%S}.000Z"
    ledger.write_text(re.sub(r'"ts": ?"[^"]+"', f'"ts":"{then}"', ledger.read_text()))
    seconds = time.time() - days * 86400
    for top in (lab.root / "home", lab.root / "tmp"):
        for path in (top, *top.rglob("*")):
            os.utime(path, (seconds, seconds), follow_symlinks=os.utime not in os.supports_follow_symlinks)
