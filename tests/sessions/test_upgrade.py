"""What version 0.5 stored opens whole.

`fixtures/version-0.5` is that version's own work. On Monday and on Tuesday a session wrote a `debug.py`. One script is
pinned, one was put back by `undo`, and one promoted. `tidy` took an output, the last turn took `_last.py`, and a third
session's host died in mid-turn.
"""

import shutil
from pathlib import Path

import pytest

from support.agents import Claude, Served
from support.faults import state_dir

IN_WORKSPACE = ["FIX_SUMMARY.md", "_undone.py", "check_prices.py", "tmp_tool.py"]


@pytest.fixture
def old(lab):
    lab.project()
    shutil.copytree(Path(__file__).with_name("fixtures") / "version-0.5", lab.root, dirs_exist_ok=True)
    for file in [it for it in lab.vault.rglob("*") if it.is_file()]:
        file.write_text(file.read_text().replace('"/lab/', f'"{lab.root}/'))
    for folder in (lab.root / "temporary").rglob("*"):
        folder.chmod(0o700 if folder.is_dir() else 0o644)
    state = state_dir(lab, lab.workspace)
    state.rmdir()
    (lab.vault / "state/workspace").rename(state)
    return lab


def test_looking_needs_no_migration(old):
    before = sorted(old.vault.rglob("state/**/*"))
    assert [it["files"][0]["path"] for it in old.json("log")["operations"] if it["kind"] != "keep"][:2] == [
        "_last.py",
        "test_output.txt",
    ]
    assert old.named() == {"FIX_SUMMARY.md"}
    assert sorted(old.vault.rglob("state/**/*")) == before


def test_the_pending_undo_and_those_before_it_work(old):
    for path, text in [
        ("_last.py", "last"),
        ("test_output.txt", "ok"),
        ("_promoted.py", "promoted"),
        ("debug.py", "tax"),
    ]:
        assert old.cli("undo").stdout == f"Put back {path}\n"
        assert text in old.text(path)
    assert not list(old.vault.glob("state/*/v2"))


def test_what_was_wanted_stays_wanted(old):
    Claude(old, "new")
    old.cli("tidy", "--apply", ".")
    assert old.untracked() == IN_WORKSPACE[1:]
    old.sh("rm tmp_tool.py")
    agent = Served(old, "newer")
    agent.write("tmp_tool.py", "print('again')\n")
    agent.stop()
    assert old.has("tmp_tool.py")


def test_pins_hold_and_two_sessions_scripts_are_two_files(old):
    assert "_pinned.py" in old.cli("list", "--pinned").stdout
    assert old.cli("rm", "--yes", "debug.py").returncode == 0
    assert old.survives("debug.py", "rounding")
    assert not old.is_anywhere("print('tax')")


def test_scripts_still_run_and_the_open_turn_is_finished(old, host):
    agent = host(old, "new")
    agent.prompt("Try them again.")
    assert agent.bash("python3 debug.py; python3 _pinned.py; python3 _unfinished.py") == "tax\npinned\nunfinished\n"
    agent.stop()
    assert old.untracked() == IN_WORKSPACE
    assert "_unfinished.py" in str(agent.told)
