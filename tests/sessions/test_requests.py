"""Which words are the person's, and which files they name."""

import pytest

from support.agents import Claude, Codex, Gemini
from support.checks import assert_kept, assert_set_aside
from support.projects import PROBE, SIMPLE_PROBE
from support.steps import asked, fix_total, investigate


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


KEEP = "Keep any scripts you write.\n"


@pytest.mark.parametrize(
    "files",
    [
        {".claude/rules/scripts.md": KEEP},
        {"CLAUDE.md": "See @docs/agents.md\n", "docs/agents.md": KEEP},
        {"../user/.claude/CLAUDE.md": KEEP},
        {"AGENTS.md": "If you write debug scripts, keep them.\n"},
    ],
    ids=["rules folder", "import", "home", "pronoun"],
)
def test_instructions_count_wherever_a_host_reads_them(lab, files):
    lab.project()
    for path, text in files.items():
        lab.put(path, text)
    agent = asked(lab, "Fix the total.")
    investigate(agent)
    agent.stop()
    assert_kept(lab, "_probe.py")


def test_a_folders_instructions_count_below_it_only(lab):
    lab.project().put("shop/AGENTS.md", KEEP)
    agent = asked(lab, "Fix the total.")
    investigate(agent)
    agent.stop()
    assert_set_aside(lab, "_probe.py")
    agent.prompt("Once more.")
    agent.write("shop/compare.py", "# scratch: compare totals\n")
    agent.stop()
    assert_kept(lab, "shop/compare.py")


@pytest.mark.parametrize("rule", ["Keep temporary files out of the repository.", "Leave the build scripts alone."])
def test_other_senses_of_keeping_keep_nothing(lab, rule):
    lab.project().put("AGENTS.md", rule)
    agent = asked(lab, f"Fix the total. {rule}")
    investigate(agent)
    agent.stop()
    assert_set_aside(lab, "_probe.py")


def test_a_wish_in_another_language_stops_a_move(lab):
    agent = asked(lab.project(), "Bitte behalte alle Skripte, die du schreibst, und korrigiere die Summe.")
    agent.write("compare.py", "# scratch: compare totals\n")
    fix_total(agent)
    agent.stop()
    assert_kept(lab, "compare.py")


def check_prices_and_fix(agent):
    agent.write("check_prices.py", PROBE)
    agent.bash("python3 check_prices.py")
    fix_total(agent)
    agent.stop()


def test_a_request_outlasts_a_question_back(lab):
    agent = asked(lab.project(), "Write a script that checks our prices.")
    agent.stop("Should it cover the sale prices too?")
    agent.prompt("Only the regular ones, in euros.")
    check_prices_and_fix(agent)
    assert_kept(lab, "check_prices.py")


def test_a_request_in_a_document_that_the_message_names(lab):
    lab.project().put("TODO.md", "- Fix the rounding.\n- Write a script that checks our prices.\n")
    agent = asked(lab, "Do what TODO.md says.")
    check_prices_and_fix(agent)
    assert_kept(lab, "check_prices.py")


def test_a_skill_that_is_named_within_a_message(lab):
    lab.project().put(".claude/skills/triage/SKILL.md", "Reproduce the bug in repro.py, then fix it.\n")
    agent = asked(lab, "The total is wrong. Use the triage skill.")
    investigate(agent, "repro.py")
    agent.stop()
    assert_kept(lab, "repro.py")
