"""The person hears of everything that leaves."""

from support.agents import Claude, Codex, Served
from support.checks import registered
from support.faults import NO_SUCH_PROCESS
from support.projects import SIMPLE_PROBE
from support.steps import investigate, littered


def test_recovery_tells_the_person(lab):
    """A script that a crashed host left is not removed by the next session without a word."""
    crashed = Served(lab.project(), placement="inPlace", owner=NO_SUCH_PROCESS)
    crashed.write("debug_cart.py", SIMPLE_PROBE)
    agent = Claude(lab, "s2")
    agent.prompt("Hello.")
    agent.stop()
    agent.end()
    assert lab.has("debug_cart.py") or "debug_cart.py" in " ".join(agent.told), "it left, and nobody was told"


def test_told_after_an_interrupt(lab):
    """What left as a session ended, when the host shows nothing, is reported in the next one."""
    littered(lab.project(), "debug_cart.py", stop=False).end()
    agent = Claude(lab, "next")
    agent.prompt("Carry on.")
    agent.stop()
    assert lab.has("debug_cart.py") or "debug_cart.py" in " ".join(agent.told)


def test_claude_line_survives_escape_and_clear(lab):
    """Nothing shows SessionEnd's reply, so the next session's start or first prompt says what was set aside."""
    first = Claude(lab.project())
    investigate(first)
    first.event("SessionEnd", reason="clear")
    second = Claude(lab, "s2")
    second.prompt("Next task.")
    assert lab.has("_probe.py") or "_probe.py" in str(second.told)


def test_codex_line_survives_escape_and_clear(lab):
    """After /clear Codex sends only the next SessionStart. What that takes, the person is told of."""
    investigate(Codex(lab.project()))
    second = Codex(lab, "s2", source="clear")
    second.prompt("Next task.")
    assert lab.has("_probe.py") or "_probe.py" in str(second.told)


def test_codex_interrupt_ends_the_turn(lab):
    """Codex's Interrupt is registered, collects, and gives the line."""
    agent = Codex(lab.project())
    investigate(agent)
    agent.event("Interrupt", turn_id="t1")
    assert not lab.has("_probe.py")
    assert "_probe.py" in str(agent.told)
    assert "Interrupt" in registered(lab, "codex", ".codex/hooks.json")


def test_direction_override_is_escaped(lab):
    """The line at a turn's end escapes U+202E in a name, as `list` does."""
    agent = Claude(lab.project())
    agent.write("tmp/a\u202eb.py", "print(1)\n")
    agent.stop()
    assert agent.told
    assert "\u202e" not in agent.told[0]
