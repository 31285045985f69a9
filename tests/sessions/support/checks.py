"""What became of a file, and what `init` registered."""

import json
import re
from pathlib import Path


def is_archived(lab, path):
    """Whether the file has left the workspace and the vault has it."""
    entries = lab.json("list", "--limit", 100000)["entries"]
    return not lab.has(path) and any(
        lab.workspace / (it.get("originalPath") or "") == lab.workspace / path for it in entries
    )


def is_named(lab, path):
    """Whether it is still there and `tidy` lists it, or a folder above it."""
    return lab.has(path) and any(Path(path).is_relative_to(it) for it in lab.named())


def assert_set_aside(lab, *paths):
    left = [it for it in paths if not is_archived(lab, it)]
    assert not left, f"not set aside: {left}"


def assert_noticed(lab, *paths):
    """Each is set aside or named."""
    missed = [it for it in paths if not is_archived(lab, it) and not is_named(lab, it)]
    assert not missed, f"not noticed: {missed}"


def assert_kept(lab, *paths):
    taken = [it for it in paths if not lab.has(it)]
    assert not taken, f"taken: {taken}"


def assert_not_committed(lab, path):
    assert "round" in lab.sh("git show HEAD:shop/cart.py"), "the change was not committed"
    assert path not in lab.sh("git ls-tree -r --name-only HEAD").split(), f"{path} was committed"


def registered(lab, host, file):
    assert lab.cli("init", host).returncode == 0
    return json.loads((lab.root / "user" / file).read_text())["hooks"]


def is_hooked(groups, tool):
    return any(group.get("matcher", "*") in ("", "*") or re.fullmatch(group["matcher"], tool) for group in groups)
