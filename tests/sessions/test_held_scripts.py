"""A held script works as if it had never moved."""

from pathlib import Path

import pytest

from support.agents import Claude, Served
from support.projects import SHOP, SIMPLE_PROBE


def test_scripts_folder_exists_for_a_real_program(lab):
    """A project's program can write into the `tmp/` that the agent's script made."""
    agent = Served(lab.project(SHOP | {"tools/export.py": "open('tmp/out.json', 'w').write('[]')\n"}))
    agent.write("tmp/one.py", "print(1)\n")
    assert agent.bash("python3 tools/export.py") == ""


def test_rename_by_grep_and_sed_reaches_scripts(lab):
    """A rename across the repository with `grep -rl | xargs sed -i` reaches held scripts, as `find -exec sed` does."""
    agent = Served(lab.project())
    agent.write("_probe.py", "from shop.cart import total\nprint(total([1]))\n")
    agent.bash("grep -rl --exclude-dir=.git total . | xargs sed -i s/total/amount/g")
    assert agent.bash("python3 _probe.py") == "1\n"


def test_pattern_that_matches_only_held_scripts(lab):
    """`wc -l *.py` and `grep x *.py` do not fail for want of a match when every match is held."""
    agent = Served(lab.project())
    agent.write("_probe.py", "print(1)\n")
    assert agent.bash("wc -l *.py") == "1 _probe.py\n"


def test_stash_pop_spares_a_newer_script(lab):
    """`git stash pop` refuses to put an older script over a held one, as it would over a file."""
    agent = Served(lab.project())
    agent.write("_probe.py", "print('old')\n")
    agent.bash("git stash push -qu -- _probe.py")
    agent.write("_probe.py", "print('new')\n")
    agent.bash("git stash pop")
    assert agent.bash("python3 _probe.py") == "new\n"


def test_rewrite_changes_only_the_script(lab):
    """Running a script by its scratch path leaves alone a longer path that starts with the same text."""
    agent = Served(lab.project())
    agent.write("debug_cart.py", "from shop.cart import total\nprint(total([40, 2]))\n")
    moved = agent.call(lambda it: it["path"], kind="read", path="debug_cart.py")
    agent.bash(f"python3 {moved} > {moved}.out")
    assert lab.untracked() == [], f"the output was sent into the workspace: {lab.untracked()}"
    assert Path(f"{moved}.out").read_text() == "42\n"


def test_older_scratch_copy_reverts_no_edit(lab):
    """An edit made while the session ran under another TMPDIR is not undone by the copy left in the first."""
    lab.project()
    agent = Claude(lab)
    agent.write("_probe.py", "print(1)\n")
    agent.end()
    (lab.root / "other").mkdir()
    agent = Claude(lab, env={"TMPDIR": str(lab.root / "other")})
    agent.edit("_probe.py", "1", "2")
    agent.end()
    assert Claude(lab).bash("python3 _probe.py") == "2\n"


def test_long_name_with_a_colon(lab):
    """A legal 254-byte name with a colon can be written, though its cleaned name would have 261."""
    agent, name = Served(lab.project()), "tmp/" + "x" * 248 + "1:2.py"
    agent.write(name, "print(1)\n")
    assert agent.read(name) == "print(1)\n"


def still_runs_after(lab, change_settings):
    agent = Claude(lab.project())
    agent.write("debug_cart.py", SIMPLE_PROBE)
    agent.stop()
    change_settings()
    agent.prompt("Run that again.")
    output = agent.bash("python3 debug_cart.py")
    assert output == "probe\n"


def test_broken_settings_strand_nothing(lab):
    """A script that was set aside still runs by its old path while the settings file has a syntax error."""
    still_runs_after(lab, lambda: lab.settings().write_text('{"retainDays": '))


def test_report_mode_strands_nothing(lab):
    """A script that was set aside still runs by its old path after a switch to `report` mode."""
    still_runs_after(lab, lambda: lab.settings(interceptMode="report"))


@pytest.mark.parametrize("change", ["git apply fix.patch", "python3 _fix.py"])
def test_a_script_is_changed_and_run_by_one_command(lab, change):
    """The change is the agent's, though the command's own text only runs the script."""
    patch = "--- a/_probe.py\n+++ b/_probe.py\n@@ -1 +1 @@\n-print(1)\n+print(2)\n"
    agent = Served(lab.project(SHOP | {"fix.patch": patch}))
    agent.write("_probe.py", "print(1)\n")
    agent.write("_fix.py", "open('_probe.py', 'w').write('print(2)\\n')\n")
    assert agent.bash(f"{change} && python3 _probe.py") == "2\n"
    assert "print(2)\n" in lab.archived()
    assert lab.untracked() == []


def test_a_scratch_folder_that_also_has_notes_shows_its_scripts(lab):
    agent = Served(lab.project())
    agent.write("scratch/deep/three.py", "print(3)\n")
    agent.write("scratch/notes.txt", "Three.\n")
    assert agent.bash("find scratch -type f | sort") == "scratch/deep/three.py\nscratch/notes.txt\n"


@pytest.mark.parametrize("command", ["git clean -fq other.py", "git stash push -qu -- other.py"])
def test_git_on_one_file_does_not_keep_scripts_from_the_rest_of_the_command(lab, command):
    agent = Served(lab.project())
    lab.put("other.py", "")
    agent.write("_probe.py", "print('old')\n")
    agent.bash(f"{command}; grep -rl --exclude-dir=.git old . | xargs sed -i s/old/new/")
    assert agent.bash("python3 _probe.py") == "new\n"


def test_stashing_one_script_leaves_its_folder_for_the_next(lab):
    agent = Served(lab.project())
    agent.write("tmp/one.py", "print(1)\n")
    agent.write("tmp/two.py", "print(2)\n")
    assert agent.bash("git stash push -qu -- tmp/two.py; cd tmp && python3 one.py") == "1\n"


def test_a_script_that_is_added_to_git_keeps_what_it_imports(lab, host):
    agent = host(lab.project())
    agent.write("_util.py", "N = 1\n")
    agent.write("_main.py", "import _util\n")
    agent.bash("git add _main.py")
    assert "set aside" not in str(agent.stop())
    assert lab.untracked() == ["_util.py"]
