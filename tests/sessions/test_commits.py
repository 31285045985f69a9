"""Litter stays out of commits."""

from support.agents import Claude, Served
from support.checks import assert_not_committed, assert_set_aside
from support.projects import PROBE, SIMPLE_PROBE
from support.steps import asked, fix_total


def test_run_then_commit(lab):
    """A command that runs a probe and then commits everything leaves the probe out of the commit."""
    agent = asked(lab.project(), "Round the cart's total and commit.")
    agent.write("test_fix.py", PROBE)
    fix_total(agent)
    assert agent.bash("python3 test_fix.py && git add -A && git commit -qm 'Round the total'") == "3\n"
    agent.stop("Rounded and committed.")
    assert_not_committed(lab, "test_fix.py")
    assert_set_aside(lab, "test_fix.py")


def test_auto_commit_hook(lab):
    """If another tool's stop hook wins the race and commits the probe, the person is told."""
    agent = asked(lab.project(), "Round the cart's total.")
    agent.write("debug_total.py", PROBE)
    agent.bash("python3 debug_total.py")
    fix_total(agent)
    lab.sh("git add -A && git commit -qm checkpoint --no-verify")
    agent.stop("The total is rounded to cents.")
    assert "debug_total.py" in " ".join(agent.told), "committed without a word"
    assert lab.sh("git status --short") == ""


def test_refused_command_does_not_get_litter_staged(lab):
    """A script whose run was refused in an earlier, interrupted turn stays out of `git add -A`."""
    agent = Claude(lab.project())
    agent.write("debug_cart.py", SIMPLE_PROBE)
    agent.tool("Bash", {"command": "python3 debug_cart.py"}, None)
    agent.prompt("No need. Just stage the change.")
    agent.bash("git add -A")
    assert lab.staged() == []


def test_refused_command_does_not_get_litter_staged_when_redirected(lab):
    """Over `serve`, a `before` with no `after` does no harm, as the API says: the next turn stages no script."""
    agent = Served(lab.project())
    agent.write("debug_cart.py", SIMPLE_PROBE)
    agent.call(None, kind="shell", command="cat debug_cart.py")
    agent.stop()
    agent.prompt("Stage the change.")
    agent.bash("git add -A")
    assert lab.staged() == []


def test_interrupted_call_does_not_get_its_script_staged(lab):
    """A command that was refused or interrupted in an earlier turn does not keep its script in a `git add -A`."""
    agent = Claude(lab.project())
    agent.write("_probe.py", "print(1)\n")
    agent.tool("Bash", {"command": "python3 _probe.py"}, None)
    agent.prompt("no, just stage the work")
    agent.bash("git add -A")
    assert "_probe.py" not in lab.sh("git ls-files"), "staged"


def test_check_guards_a_commit(lab):
    """`check` fails on staged litter and names it; with `--base` it judges a branch."""
    lab.project().put("shop/tax.py", "RATE = 1\n")
    lab.sh("git checkout -qb work && git add -A")
    assert lab.cli("check").returncode == 0
    lab.put("debug_tax.py", "print(1)\n")
    lab.sh("git add -A")
    staged = lab.cli("check")
    lab.sh("git commit -qm tax")
    branch = lab.cli("check", "--base", "main")
    assert all(
        it.returncode == 1 and "debug_tax.py" in it.stdout and "shop/tax.py" not in it.stdout for it in (staged, branch)
    )
