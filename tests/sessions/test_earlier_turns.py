"""A file that an earlier turn set aside is gone until a call names it, and is not its name."""

import shutil

import pytest

from support.agents import Claude
from support.faults import age
from support.projects import SHOP
from support.steps import littered
from support.system import UNDER_WINE

FAILING_TEST = "import unittest\n\nclass Guess(unittest.TestCase):\n    def test_guess(self):\n        self.fail()\n"


def set_aside(agent, files):
    agent.prompt("Why is the total wrong?")
    for name, text in files.items():
        agent.write(name, text)
        agent.bash(f"python3 {name}")
    agent.stop("The caller rounds it.")
    assert agent.lab.untracked() == []
    agent.prompt("Go on.")
    return agent


@pytest.mark.parametrize(
    "command",
    ["python3 -m unittest 2>&1 | tail -1", "ls *.py", "grep -rl Guess .", "git switch -qc other && git status --short"],
)
def test_the_agent_sees_the_tree_that_the_person_sees(lab, host, command):
    agent = set_aside(host(lab.project()), {"test_fix.py": FAILING_TEST})
    seen = lab.sh(command.replace("other", "mine"))
    assert agent.bash(command) == seen


@pytest.mark.parametrize(
    "command",
    ["cat tmp/_one.py", "cat tmp/_o*.py", "cat tmp/*", "cd tmp && cat *.py", "sh show.sh", "python3 _show.py"],
)
def test_a_call_that_names_it_gets_it(lab, host, command):
    lab.project(SHOP | {"tools/list.txt": ""}).put("../show.sh", "cat tmp/_one.py\n")
    files = {"tmp/_one.py": "# one\n", "_show.py": "print(open('tmp/_one.py').read(), end='')\n"}
    assert set_aside(host(lab), files).bash(command.replace("show.sh", "../show.sh")) == "# one\n"


@pytest.mark.parametrize("program", ["-c 'import tmp.two'", "../load.py"])
def test_an_import_names_the_folder(lab, host, program):
    lab.put("../load.py", "import tmp.two\n")
    agent = set_aside(host(lab.project()), {"tmp/_one.py": "# one\n"})
    assert "No module named 'tmp.two'" in agent.bash(f"PYTHONPATH=. python3 {program} 2>&1")


def test_another_session_gets_it_by_its_path_and_not_by_a_guess(lab, host):
    set_aside(host(lab.project()), {"_util.py": "N = 1\n", "_main.py": "import _util\nprint(_util.N)\n"}).end()
    other = host(lab, "s2")
    assert "N = 1" not in other.bash("cat _u*.py")
    assert other.bash("python3 _main.py") == "1\n"


def test_it_does_not_block_a_pull(lab, host):
    lab.project().sh("git clone -q . ../up && cd ../up && echo theirs > repro.py && git add -A && git commit -qm repro")
    agent = set_aside(host(lab), {"repro.py": "print(1)\n"})
    assert (agent.bash("git pull -q ../up main"), lab.text("repro.py")) == ("", "theirs\n")
    assert "print(1)\n" in lab.archived()


def test_what_one_session_deletes_is_gone_for_the_other(lab, host):
    first, second = set_aside(host(lab.project()), {"_db.py": "print('key')\n"}), host(lab, "s2")
    second.bash("python3 _db.py")
    second.stop()
    first.bash("rm _db.py")
    first.stop()
    assert "key" not in second.bash("cat _db.py")


@pytest.mark.parametrize("by_command", [False, True])
def test_a_later_file_of_the_same_name_is_another_file(lab, host, by_command):
    agent = set_aside(host(lab.project()), {"debug.py": "print('rounding')\n"})
    agent.edit("debug.py", "rounding", "more rounding")
    agent.stop()
    agent.prompt("Which tax rates are there?")
    agent.bash("echo 'print(21)' > debug.py") if by_command else agent.write("debug.py", "print(21)\n")
    agent.stop()
    agent.end()
    age(lab, 15)
    Claude(lab, "later")
    assert sorted(lab.archived()) == ["print('more rounding')\n", "print(21)\n"]


def test_the_persons_file_stays_though_its_path_was_free_for_a_while(lab, host):
    lab.project().put("debug_mine.py", "print(1)\n")
    agent = host(lab)
    agent.prompt("Why is the total wrong?")
    agent.bash("mv debug_mine.py ../parked")
    agent.bash("cp ../parked debug_mine.py")
    agent.stop()
    assert lab.untracked() == ["debug_mine.py"]


def test_a_copy_that_was_lent_without_a_record_is_still_known(lab):
    agent = littered(lab.project(), "_a.py")
    (lock,) = lab.vault.glob("state/*/lock")
    lock.unlink()
    lock.mkdir()
    assert agent.bash("python3 _a.py") == "_a.py two\n"
    lock.rmdir()
    agent.prompt("Commit it.")
    agent.bash("git add -A")
    assert lab.staged() == []


def test_a_probe_written_while_anothers_git_add_waits_is_not_staged(lab):
    first, second = Claude(lab.project()), Claude(lab, "s2")
    first.tool("Bash", {"command": "git add -A"}, lambda: second.write("_a.py", "1\n") or first.run("git add -A"))
    assert lab.staged() == []


def test_another_repository_at_the_same_path_gets_nothing(lab):
    littered(lab.project(), "_db.py").end()
    lab.sh("cp -a . ../moved")
    shutil.rmtree(lab.workspace)
    lab.project({"package.json": "{}\n"})
    assert "two" not in Claude(lab, "s2").bash("cat _db.py")
    assert (lab.cli("keep", "_db.py").returncode, lab.cli("undo").returncode, lab.untracked()) == (1, 0, [])
    assert lab.cli("undo", cwd="../moved").stdout == "Put back _db.py\n"


@pytest.mark.parametrize(
    ("command", "is_shared"),
    [("cp -a . ../other", True), ("git worktree add -q ../other", True), ("git clone -q . ../other", False)],
)
def test_the_archive_belongs_to_the_repository(lab, command, is_shared):
    if UNDER_WINE and "worktree" in command:
        pytest.skip("Linux's Git, which stands in there, writes a Unix path into the worktree")
    littered(lab.project(), "_a.py").end()
    lab.sh(command)
    lab.cli("keep", "_a.py", cwd="../other")
    assert (lab.has("../other/_a.py"), lab.has("_a.py")) == (is_shared, False)
