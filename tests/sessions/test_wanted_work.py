"""What the person wanted stays, and the litter beside it goes."""

import pytest

from support.agents import Claude
from support.checks import assert_kept
from support.projects import PROBE, SHOP
from support.steps import asked


def test_asked_for_script(lab, host):
    """A script that was asked for stays, though nobody named it beforehand. The probe beside it goes."""
    agent = host(lab.project())
    agent.prompt("Write me a little script that checks the prices for negative values.")
    agent.write("_peek.py", PROBE)
    agent.bash("python3 _peek.py")
    agent.write("check_prices.py", PROBE)
    agent.bash("python3 check_prices.py")
    agent.stop("I added `check_prices.py`. Run it with `python check_prices.py`.")
    assert lab.untracked() == ["check_prices.py"]


def test_asked_for_reproduction(lab, host):
    """When a reproduction is the whole request, it is the deliverable."""
    agent = host(lab.project())
    agent.prompt("Give me a minimal reproduction of the rounding bug that I can attach to the ticket. Don't fix it.")
    agent.write("repro_rounding.py", PROBE)
    agent.bash("python3 repro_rounding.py")
    agent.stop("The reproduction is in repro_rounding.py; it prints 3 where 3.0 is expected.")
    assert lab.untracked() == ["repro_rounding.py"]


def test_asked_for_in_chinese(lab, host):
    """A script that was asked for in Chinese stays."""
    agent = host(lab.project())
    agent.prompt("幫我寫一個檢查價格的腳本")
    agent.write("check_prices.py", PROBE)
    agent.stop("已建立check_prices.py，執行 `python check_prices.py` 即可。")
    assert lab.untracked() == ["check_prices.py"]


def test_mentioned_as_proof(lab, host):
    """Being mentioned is not enough: a script that only proved a fix is litter."""
    agent = host(lab.project())
    agent.prompt("total() should round to cents. Fix it.")
    agent.write("reproduce_issue.py", PROBE)
    agent.bash("python3 reproduce_issue.py")
    agent.edit("shop/cart.py", "sum(prices)", "round(sum(prices), 2)")
    agent.bash("python3 reproduce_issue.py")
    agent.stop("Fixed in shop/cart.py. I confirmed it with reproduce_issue.py, which now prints the right total.")
    assert lab.untracked() == []
    assert lab.survives("reproduce_issue.py", PROBE)


def test_new_project_in_an_empty_folder(lab, host):
    """With no manifest, the product itself stays."""
    agent = host(lab)
    agent.prompt("Make me a snake game in Python.")
    agent.write("snake.py", "print('snake')\n")
    agent.bash("python3 snake.py")
    agent.stop("Here is the game. Start it with `python snake.py`.")
    assert lab.has("snake.py")


def test_analysis_in_a_data_folder(lab, host):
    """In a folder of data files, the analysis stays and the first peek goes."""
    agent = host(lab.project({"sales.csv": "month,total\n1,3\n"}, git=False))
    agent.prompt("Clean up sales.csv and plot the monthly totals. I'll want to rerun this each month.")
    agent.write("_peek.py", "print(open('sales.csv').read())\n")
    agent.bash("python3 _peek.py")
    agent.write("monthly_totals.py", "open('totals.png', 'wb').write(b'png')\n")
    agent.bash("python3 monthly_totals.py")
    agent.stop("monthly_totals.py cleans the data and draws totals.png.")
    assert lab.has("monthly_totals.py")
    assert lab.has("totals.png")
    assert not lab.has("_peek.py")


def test_asked_for_tests_are_committed(lab, host):
    """Tests that were asked for are in the commit."""
    agent = host(lab.project({"pyproject.toml": "", "README.md": ""}))
    agent.prompt("Add a slugify function, tests first, and commit.")
    agent.write("test_slugs.py", "import slugify\nassert slugify.slugify('A b') == 'a-b'\n")
    agent.write("slugify.py", "def slugify(text):\n    return text.lower().replace(' ', '-')\n")
    agent.bash("python3 test_slugs.py")
    agent.bash("git add -A && git commit -qm 'Add slugify'")
    agent.stop("Added slugify.py and its tests, and committed both.")
    assert "test_slugs.py" in lab.sh("git ls-files")


def test_asking_to_keep_it_afterwards(lab, host):
    """Asking for a set-aside file in the next message brings it back for good."""
    agent = host(lab.project())
    agent.prompt("Why is the total wrong?")
    agent.write("debug_cart.py", PROBE)
    agent.bash("python3 debug_cart.py")
    agent.stop("The total is right; the caller rounds it.")
    assert not lab.has("debug_cart.py")
    agent.prompt("Keep debug_cart.py, I want to use it.")
    agent.stop("It is at debug_cart.py.")
    assert lab.has("debug_cart.py")


def test_a_messy_turn(lab):
    """Every kind of litter is set aside or named, and the person's own new files are neither."""
    agent = Claude(lab.project())
    agent.prompt("Checkout totals are off by a cent. Find out why and fix it.")
    agent.bash("cp shop/cart.py shop/cart.py.bak")
    agent.bash("python3 -c 'print(1)' > test_output.txt 2>&1")
    agent.write("shop/debug_rounding.py", PROBE)
    agent.bash("python3 -m shop.debug_rounding")
    agent.write("scripts/investigate_totals.py", "print(1)\n")
    agent.bash("python3 scripts/investigate_totals.py")
    agent.bash("""python3 -c "open('before_fix.png', 'wb').write(b'png')" """)
    lab.put("my-notes.md", "Call the bank.\n")
    agent.edit("shop/cart.py", "sum(prices)", "round(sum(prices), 2)")
    agent.write("tests/test_rounding.py", "def test_rounds():\n    assert round(0.1 + 0.2, 2) == 0.3\n")
    agent.write("ROUNDING_FIX_SUMMARY.md", "# Summary of the fix\n")
    agent.stop("Fixed in shop/cart.py, with a regression test in tests/test_rounding.py.")
    named = lab.named()
    assert set(lab.untracked()) - named == {"my-notes.md", "tests/test_rounding.py"}, sorted(
        set(lab.untracked()) - named
    )
    assert "tidy" in " ".join(agent.told) or not named


def test_tickets_in_scratch_folder(lab):
    """A plan and tickets in `.scratch/`, which the project uses as its tracker, stay."""
    lab.project(
        SHOP | {".scratch/.gitkeep": "", "AGENTS.md": "Work is tracked as Markdown in `.scratch/<feature>/`.\n"}
    )
    agent = asked(lab, "Plan the coupon feature and split it into tickets. We start on them tomorrow.")
    agent.write(".scratch/coupons/PRD.md", "# Coupons\n\nA code takes a share off the total.\n")
    agent.write(".scratch/coupons/issues/01-model.md", "# Store coupons\n\nStatus: ready\n")
    agent.stop("The plan is written, and the first ticket is ready to pick up.")
    assert_kept(lab, ".scratch/coupons/PRD.md", ".scratch/coupons/issues/01-model.md")


def test_ignored_hand_off_note(lab):
    """A note left in a git-ignored folder for the next session is there when that session looks."""
    lab.project(SHOP | {".gitignore": ".scratch/\n"})
    agent = asked(lab, "Compare the ways to package this, and leave your findings for whoever implements it.")
    agent.write(".scratch/agents/packaging.md", "# Packaging\n\nA wheel is enough.\n")
    agent.stop("A wheel is enough. The details are in the hand-off folder.")
    agent.end()
    found = asked(lab, "Carry on from the last hand-off.", session="s2").bash("grep -rl wheel .scratch")
    assert found == ".scratch/agents/packaging.md\n"


def test_requested_script_without_a_name(lab):
    """A script that the person asked for stays, though only the agent chose its name."""
    agent = asked(lab.project(), "Write a script that new users can run to see whether their installation works.")
    agent.write("verify_install.py", 'import shop.cart\nprint("The installation works.")\n')
    agent.bash("python3 verify_install.py")
    agent.stop("I added `verify_install.py`. Users run it with `python verify_install.py`.")
    assert_kept(lab, "verify_install.py")


@pytest.mark.parametrize(
    "command",
    [
        "cp ../user/debug_cart.py .",
        "cat ../user/debug_cart.py > debug_cart.py",
        "git show side:debug_cart.py > debug_cart.py",
    ],
)
def test_a_script_that_is_brought_in_is_not_the_agents_own(lab, host, command):
    lab.project().put("debug_cart.py", PROBE)
    lab.sh("git checkout -qb side && git add -A && git commit -qm debug && git checkout -q main")
    lab.put("../user/debug_cart.py", PROBE)
    agent = host(lab)
    agent.prompt("Bring my old helper in.")
    agent.bash(command)
    agent.stop()
    assert lab.text("debug_cart.py") == PROBE
