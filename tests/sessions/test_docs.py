"""The README's transcript is real, and the docs' links lead somewhere."""

import os
import re
from pathlib import Path

import pytest

from support.agents import Claude
from support.projects import PROBE

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


@pytest.mark.parametrize("readme", ["README.md", "README.zh-TW.md"])
def test_the_transcript_is_what_happens(lab, readme):
    shown = re.search(r"```console\n# .*?\n# .*?\n(.*?)```", (ROOT / readme).read_text(), re.S)[1]
    lab.env["PATH"] = f"{Path(lab.binary).parent}{os.pathsep}{lab.env['PATH']}"
    agent = Claude(lab.project())
    agent.prompt("Fix the rounding in the cart, and write a script that checks our prices.")
    agent.edit("shop/cart.py", "sum(prices)", "round(sum(prices), 2)")
    for script in ("debug_cart.py", "verify_fix.py", "check_prices.py"):
        agent.write(script, PROBE)
        agent.bash(f"python3 {script}")
    agent.write("FIX_SUMMARY.md", "# Fix summary\n\nThe total is now rounded.\n")
    line = agent.stop("The total is now rounded. Run check_prices.py to check the prices.")["systemMessage"]
    commands = re.findall(r"^\$ (.*)", shown, re.M)
    assert f"{line}\n" + "".join(f"$ {it}\n{lab.sh(it)}" for it in commands) == shown


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.S | re.M)


def anchors(page):
    """As GitHub makes them: a repeated heading gets a number."""
    names = [re.sub(r"[^\w -]", "", it).lower().replace(" ", "-") for it in re.findall(r"^#+ (.*)", prose(page), re.M)]
    return {f"{it}-{names[:at].count(it)}" if it in names[:at] else it for at, it in enumerate(names)}


@pytest.mark.parametrize("page", PAGES, ids=lambda it: str(it.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    def is_broken(link):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        return not target.exists() or (anchor and anchor not in anchors(target))

    links = re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page))
    assert [it for it in links if is_broken(it)] == []
