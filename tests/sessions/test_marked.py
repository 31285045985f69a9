"""The agent marks its own files with a first comment."""

import pytest

from support.checks import assert_kept, assert_set_aside, is_named
from support.projects import PROBE
from support.steps import asked, fix_total

MARKED = "# scratch: compare two totals\n" + PROBE


def test_a_marked_file_leaves_whatever_its_name_kind_and_folder(lab, host):
    files = {
        "equivalence.py": MARKED,
        "shop/compare.py": "#!/usr/bin/env python3\n# Scratch: time it\n",
        "tests/test_guess.py": '"""scratch: does it fail here?"""\n',
        "Rounding.java": "/* scratch: the same on the JVM? */\n",
        "ideas.md": "<!-- scratch: my notes -->\n",
        "rates.ps1": "\ufeff# scratch: 比较税率\r\n",
    }
    agent = host(lab.project())
    agent.prompt("Korjaa summan pyöristys.")
    for path, text in files.items():
        agent.write(path, text)
    agent.stop("Summa pyöristetään nyt.")
    assert_set_aside(lab, *files)


def test_what_outweighs_the_mark(lab):
    lab.project().put("older.py", PROBE)
    agent = asked(lab, "Fix the rounding, and leave me mine.py.")
    for path in ("mine.py", "remote.py", "shop/rates.py", "draft.py", "unmarked.py", "other.py"):
        agent.write(path, MARKED)
    agent.write("shop/tax.py", "from shop import rates\n")
    agent.write("src/round.rs", "// scratch: try it\n")
    agent.write("src/lib.rs", "mod round;\n")
    agent.bash("mv draft.py tool.py")
    agent.edit("unmarked.py", "# scratch:", "#")
    agent.edit("older.py", "from", "# scratch: not needed\nfrom")
    agent.stop("Please run `python3 remote.py` on the server.")
    assert_kept(lab, "mine.py", "remote.py", "shop/rates.py", "src/round.rs", "tool.py", "unmarked.py", "older.py")
    assert_set_aside(lab, "other.py")
    assert "remote.py" in lab.named()
    assert not {"mine.py", "shop/rates.py"} & lab.named()


def test_a_marked_file_that_a_neighbour_uses_with_no_import_stays(lab):
    agent = asked(lab.project(), "Fix the rounding.")
    agent.write("money/cents.go", "// scratch: try it\npackage money\n\nfunc toCents(n float64) int { return 0 }\n")
    agent.write("money/total.go", "package money\n\nfunc Total(n float64) int { return toCents(n) }\n")
    agent.write("rates/__init__.py", MARKED)
    agent.edit("shop/cart.py", "def total", "import rates\ndef total")
    agent.stop()
    assert_kept(lab, "money/cents.go", "rates/__init__.py")


@pytest.mark.parametrize(
    "message", ["I cannot reach the server. Could you run remote.py there?", "Please run the script."]
)
def test_a_marked_file_that_the_person_is_to_run_stays(lab, message):
    agent = asked(lab.project(), "Why is the total wrong in production?")
    agent.write("remote.py", MARKED)
    agent.stop(message)
    assert is_named(lab, "remote.py")


def test_a_namesake_of_a_tracked_file_is_not_what_the_message_means(lab):
    agent = asked(lab.project(), "Fix the rounding in cart.py.")
    agent.write("trial/cart.py", MARKED)
    agent.bash("python3 trial/cart.py")
    fix_total(agent)
    agent.stop()
    assert_set_aside(lab, "trial/cart.py")


def test_check_reads_the_mark_in_what_is_staged(lab):
    lab.project().put("shop/a.py", MARKED)
    lab.put("shop/b.py", "B = 1\n")
    lab.sh("git add -A")
    lab.put("shop/a.py", "A = 1\n")
    lab.put("shop/b.py", MARKED)
    assert [it["path"] for it in lab.json("check")["files"]] == ["shop/a.py"]


def test_keep_says_that_the_mark_is_still_there(lab):
    agent = asked(lab.project(), "Fix the rounding.")
    assert "scratch:" in " ".join(agent.noted)
    agent.write("compare.py", MARKED)
    fix_total(agent)
    agent.stop()
    assert "compare.py is still marked" in lab.cli("keep", "compare.py").stdout
    assert lab.text("compare.py") == MARKED
    assert not lab.named()
