"""`undo`, `redo` and `log`, and two movers at one file."""

import contextlib
import re
import subprocess
import time

import pytest

from support.agents import Claude, Served
from support.faults import limited, needs_proc
from support.lab import BINARY
from support.projects import SHOP
from support.steps import asked, littered

WAITS = (
    "import os, sys, time\nwhile sys.argv[1:] and not os.path.exists(sys.argv[1]):\n    time.sleep(0.02)\nprint(3)\n"
)


def logged(lab):
    return [(it["kind"], [file["path"] for file in it["files"]]) for it in lab.json("log")["operations"]]


def test_each_undo_goes_further_back_and_each_redo_forward(lab):
    lab.project()
    for name in ("_a.py", "_b.py", "_c.py"):
        littered(lab, name, session=name).end()
    for command, there in [("undo", "c"), ("undo", "bc"), ("redo", "c"), ("undo", "bc"), ("undo", "abc")]:
        assert lab.cli(command).returncode == 0
        assert lab.untracked() == [f"_{it}.py" for it in there]
    assert "nothing to undo" in lab.cli("undo").stdout
    assert logged(lab)[:3] == [("undo", ["_a.py"]), ("undo", ["_b.py"]), ("redo", ["_b.py"])]


def test_undo_passes_over_what_was_kept(lab):
    littered(lab.project(), "_a.py")
    littered(lab, "_b.py", session="s2")
    lab.cli("keep", "_b.py")
    assert lab.cli("undo").stdout == "Put back _a.py\n"


def test_redo_takes_the_mark_of_being_wanted_back(lab):
    agent = littered(lab.project(), "_a.py")
    lab.cli("undo")
    assert lab.cli("redo").stdout == "Set aside _a.py\n"
    assert agent.bash("python3 _a.py") == "_a.py two\n"
    agent.stop()
    lab.put("_a.py", "print(2)\n")
    assert lab.named() == {"_a.py"}


def test_redo_takes_back_a_keep_of_a_file_that_never_left(lab):
    lab.project().put("FIX_SUMMARY.md", "# Done\n")
    lab.cli("keep", "FIX_SUMMARY.md")
    assert not lab.named()
    assert lab.cli("redo").returncode == 0
    assert lab.named() == {"FIX_SUMMARY.md"}
    assert "nothing to redo" in lab.cli("redo").stdout


def test_redo_spares_a_file_that_has_changed(lab):
    littered(lab.project(), "_a.py", "_b.py")
    lab.cli("undo")
    lab.put("_a.py", "mine\n")
    assert lab.cli("redo").returncode == 1
    assert (lab.untracked(), lab.text("_a.py"), lab.named()) == (["_a.py"], "mine\n", set())


def test_a_refused_keep_records_nothing(lab):
    littered(lab.project(), "_a.py")
    lab.put("_a.py", "mine\n")
    assert lab.cli("keep", "_a.py").returncode == 1
    assert (logged(lab), lab.named()) == ([("review", ["_a.py"])], {"_a.py"})
    lab.sh("rm _a.py")
    assert lab.cli("undo").returncode == 0
    assert "two" in lab.text("_a.py")


def test_in_a_host_undo_starts_with_the_sessions_own(lab):
    first = littered(lab.project(), "_a.py")
    littered(lab, "_b.py", session="s2")
    first.prompt("/scratch undo")
    assert lab.untracked() == ["_a.py"]
    assert "put back by undo" in first.prompt("/scratch log")["reason"]
    first.prompt("/scratch redo")
    assert lab.untracked() == []


def test_a_command_for_the_terminal_says_so_in_a_host(lab):
    assert "terminal" in Claude(lab.project()).prompt("/scratch rerun _a.py")["reason"]


def test_a_host_says_what_the_terminal_does_of_what_happened_and_why(lab):
    agent = littered(lab.project(), "_a.py")
    for command in ("", "why _a.py README.md"):
        table = lab.cli(*command.split()).stdout.split("\n\n")[0].strip()
        assert "set aside" in table
        assert table in agent.prompt(f"/scratch {command}")["reason"]


def test_undo_finds_a_workspace_that_is_a_subfolder(lab):
    agent = Served(lab.project(SHOP | {"app/pyproject.toml": ""}), cwd="app")
    agent.write("_a.py", "print(1)\n")
    agent.stop()
    assert lab.cli("undo", cwd="app").stdout == "Put back _a.py\n"


def test_undo_reverses_an_import(lab):
    littered(lab.project(), "_a.py")
    lab.put("notes.txt", "mine\n")
    lab.cli("import", "notes.txt")
    assert Claude(lab, "s2").bash("cat notes.txt") != "mine\n"
    lab.cli("undo")
    assert lab.untracked() == ["notes.txt"]


def test_a_folder_comes_back_as_private_as_it_was(lab):
    lab.project().put("tmp/debug_db.py", "KEY = 1\n")
    (lab.workspace / "tmp").chmod(0o700)
    lab.cli("tidy", "--apply", "tmp")
    assert not lab.has("tmp")
    lab.cli("undo")
    assert (lab.workspace / "tmp").stat().st_mode & 0o777 == 0o700


def test_nothing_leaves_that_the_log_cannot_take(lab, host):
    agent = host(lab.project())
    agent.write("_a.py", "print(1)\n")
    (log,) = lab.vault.glob("state/*/v3/log")
    log.rmdir()
    log.touch()
    agent.stop()
    assert lab.untracked() == ["_a.py"]
    assert "set aside" not in str(agent.told)


@needs_proc
def test_a_line_that_never_arrived_is_given_again(lab):
    agent = littered(lab.project(), "_a.py", stop=False)
    with limited(lab, "exec > /dev/full"):
        agent.stop()
    later = asked(lab, "Where were we?", session="s2")
    later.stop()
    later.stop()
    assert str(later.told).count("_a.py") == 1


@contextlib.contextmanager
def rerunning(lab):
    """An agent whose script was set aside, and which the person reruns for the length of the block."""
    agent, done = asked(lab.project(), "Why is the total wrong?"), lab.root / "done"
    agent.write("_a.py", WAITS)
    agent.stop()
    command = [BINARY, "rerun", "_a.py", "--", done]
    with subprocess.Popen(command, cwd=lab.workspace, env=lab.env, stdout=subprocess.PIPE) as rerun:
        while not lab.has("_a.py") and rerun.poll() is None:
            time.sleep(0.02)
        try:
            yield agent, rerun
        finally:
            done.touch()
            # The script outlives a killed rerun, and is in use until it has ended.
            rerun.stdout.read()


def test_undo_during_a_rerun_lasts(lab):
    with rerunning(lab):
        lab.cli("undo")
    assert lab.has("_a.py")


def test_a_rerun_stays_out_of_a_commit_and_outlasts_a_turn(lab):
    with rerunning(lab) as (agent, _):
        agent.prompt("Commit it.")
        agent.bash("git add -A")
        agent.stop()
        assert (lab.staged(), lab.has("_a.py")) == ([], True)
    assert not lab.has("_a.py")
    assert agent.bash("python3 _a.py") == "3\n"


def test_the_next_start_takes_back_what_a_killed_rerun_left(lab):
    with rerunning(lab) as (_, rerun):
        rerun.kill()
    assert lab.has("_a.py")
    Claude(lab, "s2")
    assert lab.untracked() == []


@pytest.mark.parametrize("command", [("tidy", "--apply", "."), ("import", "server.log")])
def test_no_command_takes_a_file_that_is_being_written(lab, command):
    with open(lab.project().workspace / "server.log", "w") as log:
        print("started", file=log, flush=True)
        lab.cli(*command)
        assert lab.has("server.log")


def test_the_bare_command_tells_of_deletions_and_of_a_turn_under_way(lab):
    agent = Served(lab.project())
    lab.put("notes.md", "mine\n")
    agent.prompt("Carry on.")
    agent.write("_probe.py", "print(1)\n")
    assert lab.cli().stdout.startswith("_probe.py is kept outside the workspace")
    agent.bash("rm notes.md")
    agent.stop()
    assert re.search(r"set aside +_probe.py.*deleted +notes.md", lab.cli().stdout, re.S)


def test_a_file_that_the_host_presents_is_put_in_place_at_once(lab):
    agent = Served(lab.project())
    agent.write("_probe.py", "print(1)\n")
    agent.ask("keep", paths=[str(lab.workspace / "_probe.py")])
    assert lab.untracked() == ["_probe.py"]


@pytest.mark.parametrize("then", ["nothing", "write", "present"])
def test_an_agent_that_starts_the_repository_afresh_keeps_its_files_in_reach(lab, then):
    agent = Served(lab.project())
    agent.prompt("Carry on.")
    agent.write("_probe.py", "print(1)\n")
    agent.bash("mv .git ../old.git && git init -q && git add shop")
    if then == "write":
        agent.write("_other.py", "print(2)\n")
    if then == "present":
        agent.ask("keep", paths=[str(lab.workspace / "_probe.py")])
        assert lab.has("_probe.py")
    agent.stop()
    agent.prompt("Thanks.")
    lab.cli("undo")
    assert lab.has("_probe.py")
    assert lab.has("_other.py") == (then == "write")
