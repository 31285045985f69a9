"""The person can see, undo and steer what was done."""

import os

from support.steps import littered
from support.system import require_unix


def test_undo(lab):
    """`undo` puts back what the last turn set aside, and it stays."""
    littered(lab.project(), "_early.py")
    agent = littered(lab, "_a.py", "_b.py", session="s2")
    assert lab.cli("undo").returncode == 0
    assert lab.untracked() == ["_a.py", "_b.py"]
    agent.bash("python3 _a.py")
    agent.stop()
    assert lab.untracked() == ["_a.py", "_b.py"]
    assert "two" in lab.text("_a.py")


def test_keep_by_name(lab):
    """`keep` takes names, several at once."""
    littered(lab.project(), "_a.py", "_b.py", "_c.py")
    assert lab.cli("keep", "_a.py", "_c.py").returncode == 0
    assert lab.untracked() == ["_a.py", "_c.py"]


def test_names_serve_as_ids(lab):
    """`show`, `diff` and `rerun` take a name, and mean this workspace's newest revision."""
    littered(lab.project(), "_a.py")
    assert "_a.py two" in lab.cli("show", "_a.py").stdout
    assert all(line in lab.cli("diff", "_a.py").stdout for line in ("-print('_a.py one')", "+print('_a.py two')"))
    lab.settings(interpreters={"python": "python3"})
    assert lab.cli("rerun", "_a.py").stdout == "_a.py two\n"
    assert lab.untracked() == []


def test_two_ids_to_promote(lab):
    """A second id is never taken for the name of a target."""
    littered(lab.project(), "_a.py", "_b.py")
    ids = {entry["originalPath"]: entry["id"] for entry in lab.json("list")["entries"]}
    lab.cli("promote", *ids.values())
    assert not any(lab.has(it) for it in ids.values()), lab.untracked()


def test_rm_leaves_no_copy(lab):
    """`rm` removes every revision and scratch copy, as for a script with a password in it."""
    littered(lab.project(), "_secret.py", "_other.py")
    assert lab.cli("rm", "--yes", "_secret.py").returncode == 0
    assert not lab.sh(f"grep -rlE '_secret.py (one|two)' {lab.root}")
    assert lab.survives("_other.py", "two")


def test_tidy_then_undo(lab):
    """`tidy` lists old litter of any kind, `--apply` sets it aside, and `undo` brings back the same bytes."""
    require_unix()  # Python's `nul` is the device on Windows. test_windows.py has that file.
    litter = {
        "FIX_SUMMARY.md": b"# Done\n",
        "shop/cart.py.bak": b"old\n",
        "test_output.txt": b"ok\n",
        "debug_cart.py": b"print(1)\n",
        "screenshot-after.png": b"\x89PNG\0\xff",
        "nul": b"",
    }
    lab.project()
    for path, content in (
        litter | {"shop/tax.py": b"RATE = 1\n", "CHANGELOG.md": b"# Changes\n", ".env": b"A=1\n"}
    ).items():
        lab.put(path, content)
    assert lab.named() == set(litter), lab.named()
    assert lab.cli("tidy", "--apply", "--all").returncode == 0
    assert lab.untracked() == [".env", "CHANGELOG.md", "shop/tax.py"]
    lab.cli("undo")
    assert all((lab.workspace / path).read_bytes() == content for path, content in litter.items())


def test_a_timeout_stops_the_children(lab):
    """`run` leaves nothing running after its time limit."""
    os.mkfifo(lab.project().root / "tmp/pipe")
    with open(os.open(lab.root / "tmp/pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        child = f"(echo started; sleep 20; echo late) > {lab.root}/tmp/pipe 2>&1 &"
        lab.cli("run", "--language", "bash", "--timeout-ms", 2000, stdin=f"{child}\nsleep 30\n")
        # The pipe ends when the child does.
        os.set_blocking(pipe.fileno(), True)
        assert pipe.read() == b"started\n"
