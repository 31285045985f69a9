"""The project's files and the person's are never taken."""

import json

from support.agents import Claude, Codex, Served
from support.checks import is_hooked, registered
from support.faults import replace_git
from support.projects import PROBE, SHOP, SIMPLE_PROBE


def test_patch_that_moves_a_tracked_file(lab):
    """A tracked file that a patch moves to a name once used for scratch stays in the workspace, as after `mv`."""
    earlier = Claude(lab.project())
    earlier.write("debug_cart.py", SIMPLE_PROBE)
    earlier.stop()
    earlier.end()

    patch = "*** Begin Patch\n*** Update File: shop/cart.py\n*** Move to: debug_cart.py\n*** End Patch"
    agent = Codex(lab, "s2")
    agent.tool("apply_patch", {"command": patch}, lambda: lab.sh("mv shop/cart.py debug_cart.py"))
    agent.stop()
    assert lab.has("debug_cart.py"), "the project's module is at neither path"


def test_notebook_edit_that_imports_a_script_keeps_it(lab):
    """A tracked notebook that comes to import a script through NotebookEdit keeps it, as it does through Write."""

    def notebook(source):
        return json.dumps({"cells": [{"cell_type": "code", "source": source, "metadata": {}}], "nbformat": 4}, indent=1)

    agent = Claude(lab.project(SHOP | {"report.ipynb": notebook("1")}))
    agent.write("_helpers.py", "RATE = 2\n")
    agent.tool(
        "NotebookEdit",
        {"notebook_path": str(lab.workspace / "report.ipynb"), "new_source": "import _helpers"},
        lambda: lab.put("report.ipynb", notebook("import _helpers")),
    )
    agent.stop()
    assert lab.has("_helpers.py")
    assert is_hooked(registered(lab, "claude", ".claude/settings.json")["PostToolUse"], "NotebookEdit")


def test_persons_edit_to_a_background_script(lab):
    """A script that the person edits between turns stays, even if it was once run in the background."""
    agent = Claude(lab.project())
    agent.write("debug_cart.py", SIMPLE_PROBE)
    agent.bash("python3 debug_cart.py", run_in_background=True)
    agent.stop()
    lab.put("debug_cart.py", "# improved by hand\n")
    agent.prompt("Thanks.")
    agent.stop()
    agent.end()
    assert lab.has("debug_cart.py"), "the person's edit was taken for the agent's"


def test_refused_background_call_claims_nothing(lab):
    """A background command that was refused does not take a file that the person later makes at its output path."""
    agent = Claude(lab.project())
    agent.tool("Bash", {"command": "echo 'print(1)' > debug_cart.py", "run_in_background": True}, None)
    agent.stop()
    lab.put("debug_cart.py", "# written by hand\n")
    agent.prompt("Carry on.")
    agent.stop()
    agent.end()
    assert lab.has("debug_cart.py"), "the person's file was taken"


def test_refused_write_claims_nothing(lab):
    """After a refused Write interrupts the turn, reading the person's own file at that path does not take it."""
    agent = Claude(lab.project())
    agent.tool("Write", {"file_path": str(agent.cwd / "debug_cart.py"), "content": SIMPLE_PROBE}, None)
    lab.put("debug_cart.py", "# written by hand\n")
    agent.prompt("The script is there now. Have a look.")
    agent.read("debug_cart.py")
    agent.stop()
    assert lab.has("debug_cart.py"), "the person's file was taken"


def test_persons_file_after_refused_write(lab):
    """The person refuses a write, writes that file by hand and says so: it stays."""
    agent = Claude(lab.project())
    agent.tool("Write", {"file_path": str(lab.workspace / "debug_cart.py"), "content": "print(1)\n"}, None)
    lab.put("debug_cart.py", "print('mine')\n")
    agent.prompt("I wrote debug_cart.py myself, have a look")
    agent.read("debug_cart.py")
    agent.stop()
    assert lab.has("debug_cart.py"), agent.told


def test_persons_edit_after_interrupted_call(lab):
    """A lent script that the person edits after interrupting a call on it stays, as it does after any missed stop."""
    agent = Claude(lab.project())
    agent.write("_probe.py", "print(1)\n")
    agent.tool("Bash", {"command": "python3 _probe.py"}, None)
    lab.put("_probe.py", "print('mine')\n")
    agent.prompt("go on")
    agent.stop()
    assert lab.has("_probe.py"), agent.told


def test_committed_file_outlasts_a_git_failure(lab):
    """A script that has been committed stays when Git fails once, just as the turn ends."""
    agent = Claude(lab.project())
    agent.write("debug_cart.py", SIMPLE_PROBE)
    lab.sh("git add debug_cart.py && git commit -qm keep")
    replace_git(agent, "exit 128")
    agent.stop()
    assert lab.has("debug_cart.py"), lab.sh("git status --short")


def test_committed_file_outlasts_a_killed_git(lab):
    """A script that was committed during its loan stays, even if Git is killed when asked."""
    agent = Claude(lab.project())
    agent.write("_probe.py", "print(1)\n")
    agent.bash("git add _probe.py && git commit -qm probe")
    replace_git(agent, "kill -9 $$")
    agent.stop()
    assert lab.sh("git status --short") == ""


def test_committed_script_stays_when_git_gives_no_answer(lab):
    """If Git refuses the hook (as for dubious ownership), a script that the agent committed is not deleted."""
    agent = Claude(lab.project(), env={"PATH": lab.path_with("git", "exit 128")})
    agent.write("_probe.py", PROBE)
    agent.bash("git -c safe.directory='*' add _probe.py && git -c safe.directory='*' commit -qm probe")
    agent.stop()
    assert lab.sh("git status --porcelain") == ""


def test_forced_promote_keeps_what_it_replaces(lab):
    """`promote --force` does not destroy the only copy of the file that it overwrites."""
    agent = Served(lab.project())
    agent.write("debug_cart.py", SIMPLE_PROBE)
    lab.put("tools/report.py", "# a day of uncommitted work\n")
    lab.cli("promote", lab.json("list")["entries"][0]["id"], "tools/report.py", "--force")
    assert lab.text("tools/report.py") == SIMPLE_PROBE
    assert lab.is_anywhere("a day of uncommitted work"), "the old content is gone"
