"""Until its turn ends, a script behaves as if it lay in the workspace."""

import pytest

from support.agents import Claude, Served
from support.projects import PROBE, SHOP


def mending(lab, host=Served):
    agent = host(lab)
    agent.prompt("Fix the rounding in the cart.")
    agent.edit("shop/cart.py", "sum(prices)", "round(sum(prices))")
    return agent


def test_a_stash_and_its_pop_leave_an_older_stash_alone(lab, host):
    lab.project().put("README.md", "an old experiment\n")
    lab.sh("git stash")
    agent = host(lab)
    agent.prompt("Why is the total wrong?")
    agent.write("debug_cart.py", "print(1)\n")
    agent.bash("git stash -u && python3 -c 'import shop' && git stash pop")
    assert lab.sh("git stash list")
    assert lab.text("README.md") == "# Shop\n"
    agent.stop()
    assert lab.untracked() == []


def test_what_walks_the_workspace_finds_it(lab):
    lab.project().sh("ln -s . here && ln -s debug_cart.py alias")
    lab.env["SCRIPT"] = "debug_cart.py"
    agent = mending(lab)
    agent.write("debug_cart.py", "print('r' + 'an')\n")
    agent.bash("echo debug_cart.py > ../list")
    expected = {
        "xargs python3 < ../list": "ran",
        'python3 "$SCRIPT"': "ran",
        "python3 here/debug_cart.py": "ran",
        "cat alias": "print",
        "tar cf ../shop.tar . && tar tf ../shop.tar": "debug_cart.py",
        "python3 -m compileall -l .": "debug_cart.py",
        "grep -rl \"'an'\" .": "debug_cart.py",
    }
    assert [command for command, text in expected.items() if text not in agent.bash(command)] == []
    assert not lab.has("debug_cart.py")
    assert "debug_cart.py" not in agent.bash("ls; git status --short")


def test_a_formatter_that_comes_across_it_does_not_make_it_stay(lab):
    lab.project().stand_in("format", "sed -i s/1/2/ *.py")
    agent = mending(lab)
    agent.write("debug_cart.py", "print(1)\n")
    agent.bash("format")
    assert not lab.has("debug_cart.py")
    assert agent.bash("python3 debug_cart.py") == "2\n"


def test_a_script_that_imports_the_project_runs_as_typed(lab):
    """Its traceback names its own path, and its children get no import path of ours."""
    agent = mending(lab.project())
    child = "subprocess.run([sys.executable, '-c', 'import shop'], cwd='/', capture_output=True)"
    agent.write("debug_cart.py", f"import shop, subprocess, sys\nraise ValueError({child}.returncode)\n")
    output = agent.bash("python3 debug_cart.py")
    assert f'"{lab.workspace / "debug_cart.py"}"' in output
    assert output.endswith("ValueError: 1\n")


@pytest.mark.parametrize("unstage", ["restore --staged", "rm -q --cached", "reset -q HEAD"])
def test_it_can_be_unstaged_after_adding_everything(lab, host, unstage):
    agent = mending(lab.project(), host)
    agent.write("debug_cart.py", PROBE)
    agent.bash("git add -A")
    assert agent.bash(f"git {unstage} debug_cart.py && git diff --cached --name-only") == "shop/cart.py\n"
    agent.stop()
    assert lab.sh("git status --short") == "M  shop/cart.py\n"


def test_unstaging_that_is_refused_leaves_nothing_in_the_index(lab):
    agent = mending(lab.project(), Claude)
    agent.write("debug_cart.py", PROBE)
    agent.bash("git add -A")
    agent.tool("Bash", {"command": "git restore --staged debug_cart.py"}, None)
    agent.stop()
    assert lab.sh("git status --short") == "M  shop/cart.py\n"


def test_what_was_never_added_cannot_be_unstaged(lab, host):
    agent = mending(lab.project(), host)
    agent.write("debug_cart.py", PROBE)
    assert "did not match" in agent.bash("git rm --cached debug_cart.py")


@pytest.mark.parametrize("obstacle", ["a rule that includes it", "a linked exclude file"])
def test_it_stays_out_of_a_commit_where_git_will_not_ignore_it(lab, host, obstacle):
    lab.project(SHOP | {".gitignore": "!*.py\n" * ("rule" in obstacle)})
    if "linked" in obstacle:
        lab.put("../exclude", "")
        (lab.workspace / ".git/info/exclude").unlink()
        (lab.workspace / ".git/info/exclude").symlink_to(lab.root / "exclude")
    agent = mending(lab, host)
    agent.write("debug_cart.py", PROBE)
    assert agent.bash("python3 debug_cart.py && git add -A && git commit -qam Round") == "3\n"
    agent.stop()
    assert "debug" not in lab.sh("git ls-files; git show --stat; git status --short")


def test_the_persons_save_while_a_command_that_only_reads_waits(lab):
    agent = mending(lab.project(), Claude)
    agent.write("debug_cart.py", "print(1)\n")
    agent.tool("Bash", {"command": "cat debug_cart.py"}, lambda: lab.put("debug_cart.py", "print('mine')\n"))
    agent.stop()
    assert lab.has("debug_cart.py")
