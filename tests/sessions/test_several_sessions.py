"""Two sessions in one workspace."""

from support.agents import Claude, Codex, Served
from support.checks import assert_not_committed
from support.projects import PROBE, SIMPLE_PROBE
from support.steps import asked, fix_total, investigate


def test_other_session_stops_mid_command(lab):
    """One session's turn end does not take a script from under another session's running command."""
    first = asked(lab.project(), "Why is the total wrong?")
    second = asked(lab, "See what the cart adds up to at the moment.", session="s2")
    first.write("debug_total.py", PROBE)

    def meanwhile():
        first.stop("It is never rounded.")
        return second.run("python3 debug_total.py")

    printed = second.tool("Bash", {"command": "python3 debug_total.py"}, meanwhile)
    second.stop("It adds up to 3.")
    assert printed == "3\n"


def test_other_sessions_stop_leaves_a_script_in_use(lab):
    """One session's turn end does not remove a script from under another session's command that names it."""
    first, second = Claude(lab.project(), "s1"), Claude(lab, "s2")
    first.write("_probe.py", "print(1)\n")
    got = second.tool(
        "Bash", {"command": "sleep 5; python3 _probe.py"}, lambda: (first.stop(), second.run("python3 _probe.py"))[1]
    )
    assert got == "1\n"


def test_other_sessions_edit_is_seen_or_told(lab):
    """After a second session has edited a script, the first runs the edited one or is told."""
    first, second = Claude(lab.project(), "s1"), Claude(lab, "s2")
    first.write("_probe.py", "print(1)\n")
    first.stop()
    first.prompt("wait")
    second.edit("_probe.py", "1", "2")
    second.end()
    first.noted.clear()
    assert (got := first.bash("python3 _probe.py")) == "2\n" or first.noted, f"printed {got!r}, with no note"


def test_a_wanted_script_stays_though_another_session_has_it_on_loan(lab):
    author, reader = Served(lab.project(), "s1"), Claude(lab, "s2")
    author.prompt("Why is the total wrong?")
    author.write("debug_total.py", PROBE)
    assert reader.bash("python3 debug_total.py") == "3\n"
    author.stop("It is never rounded. Run `python3 debug_total.py` to see for yourself.")
    reader.stop()
    assert lab.text("debug_total.py") == PROBE


def test_other_session_commits(lab):
    """One session's `git add -A` does not commit the script that another is still using."""
    first = asked(lab.project(), "Why is the total wrong?")
    second = asked(lab, "Round the cart's total and commit.", session="s2")
    first.write("debug_total.py", PROBE)
    fix_total(second)
    second.bash("git add -A && git commit -qm 'Round the total'")
    second.stop("Rounded and committed.")
    assert first.bash("python3 debug_total.py") == "3\n"
    first.stop("It was never rounded.")
    assert_not_committed(lab, "debug_total.py")


def test_another_sessions_litter_is_not_staged(lab):
    """`git add -A` in one session does not stage an idle script of another session in that workspace."""
    first = Claude(lab.project())
    second = Claude(lab, "s2")
    first.write("debug_cart.py", SIMPLE_PROBE)
    second.bash("git add -A")
    assert lab.staged() == []


def test_other_sessions_script_is_left_out_or_told(lab):
    """One session's `git add -A` leaves out an idle script that is on loan to another, or says that it took it."""
    first, second = Claude(lab.project(), "s1"), Claude(lab, "s2")
    first.write("_probe.py", "print(1)\n")
    second.noted.clear()
    second.bash("git add -A")
    assert "_probe.py" not in lab.sh("git ls-files") or second.noted, "staged, with no note"


def test_second_codex_terminal_leaves_the_first_alone(lab):
    """Codex's terminals share one process, so a start in one does not end the turn of another."""
    investigate(Codex(lab.project()))
    Codex(lab, "s2", source="startup")
    assert lab.has("_probe.py")
