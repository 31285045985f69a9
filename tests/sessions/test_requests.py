"""Which words are the person's, and which files they name."""

import pytest

from support.agents import Claude, Codex, Gemini
from support.checks import assert_kept
from support.projects import PROBE, SIMPLE_PROBE
from support.steps import asked, investigate


@pytest.mark.parametrize("path", ["scratch/orders.parquet", "scratch/orders.sqlite", "scratch/orders"])
def test_file_that_the_prompt_names_stays(lab, path):
    agent = Claude(lab.project())
    agent.prompt(f"Export the orders to {path} for me.")
    agent.bash(f"mkdir -p scratch; echo rows > {path}")
    agent.stop()
    assert lab.has(path), f"{path} was named in the prompt, and taken"


def test_half_an_emoji_in_the_prompt(lab):
    """A lone surrogate spoils one character of the prompt, so the file that it names still stays."""
    agent = asked(lab.project(), "Put this customer's order in debug_order.py. The log cuts off at: 'two mugs \ud83d")
    agent.write("debug_order.py", PROBE)
    agent.bash("python3 debug_order.py")
    agent.stop("Done. That order comes to 3.")
    assert_kept(lab, "debug_order.py")


def test_mention_is_no_lasting_pin(lab):
    """Asking about a script that is then deleted does not exempt its name in every later session."""
    agent = Claude(lab.project())
    agent.write("debug_cart.py", SIMPLE_PROBE)
    agent.stop()
    agent.prompt("Why did debug_cart.py crash?")
    agent.write("debug_cart.py", "print(2)\n")
    agent.bash("rm debug_cart.py")
    agent.stop()
    agent.end()
    later = Claude(lab, "s2")
    later.write("debug_cart.py", "print(3)\n")
    later.stop()
    assert not lab.has("debug_cart.py"), "the name counts as promoted"


def test_codex_subagent_brief_is_not_the_users_words(lab):
    """A brief arrives as UserPromptSubmit with `agent_id`. A name in it does not keep a probe."""
    agent, child = Codex(lab.project()), {"agent_id": "a1", "agent_type": "default"}
    agent.prompt("Fix the total.")
    agent.prompt("Write _probe.py to check the total, then report.", **child)
    investigate(agent, **child)
    agent.stop()
    assert not lab.has("_probe.py")


def test_gemini_attached_file_is_not_the_users_words(lab):
    """Gemini CLI appends each @file to the prompt. A name in that text does not keep a probe."""
    agent = Gemini(lab.project())
    agent.prompt(
        "Fix the total, see @ci.log\n--- Content from referenced files ---\nContent from @ci.log:\n"
        'File "_probe.py", line 2\n\n--- End of content ---'
    )
    investigate(agent)
    agent.stop()
    assert not lab.has("_probe.py")


def test_claude_wakeup_is_not_the_users_words(lab):
    """A prompt that the model scheduled for itself does not keep a probe."""
    agent = Claude(lab.project())
    agent.event("UserPromptSubmit", prompt="Check the total again with _probe.py.", source="loop_wakeup")
    investigate(agent)
    agent.stop()
    assert not lab.has("_probe.py")
