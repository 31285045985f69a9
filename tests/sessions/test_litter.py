"""Reports, logs, backups and accidents are noticed."""

from support.checks import assert_noticed
from support.projects import WEB
from support.steps import asked, fix_total


def test_unrequested_summary(lab):
    """Reports on the work that nobody asked for are noticed."""
    agent = asked(lab.project(), "Round the cart's total.")
    fix_total(agent)
    agent.write("IMPLEMENTATION_SUMMARY.md", "# Summary\n\n- Rounded the total\n")
    agent.write("FINAL_STATUS.md", "# Status\n\nAll tests pass.\n")
    agent.stop("The total is rounded to cents. IMPLEMENTATION_SUMMARY.md has the details.")
    assert_noticed(lab, "IMPLEMENTATION_SUMMARY.md", "FINAL_STATUS.md")


def test_captured_output(lab):
    """Output that was captured only to be searched is noticed."""
    agent = asked(lab.project(), "Round the cart's total, and see that nothing breaks.")
    fix_total(agent)
    agent.bash("python3 -m unittest > test_output.txt 2>&1; tail -3 test_output.txt")
    agent.bash("python3 -m tabnanny -v shop 2>&1 | tee build_output.log | tail -1")
    agent.stop("The total is rounded to cents, and nothing else changed.")
    assert_noticed(lab, "test_output.txt", "build_output.log")


def test_api_dump(lab):
    """An API's answer that was saved only to be read is noticed."""
    lab.project().stand_in("gh", """echo '{"title": "The total is not rounded"}'""")
    agent = asked(lab, "Fix issue 73.")
    agent.bash("gh issue view 73 --json title > issue-73.json")
    agent.read("issue-73.json")
    fix_total(agent)
    agent.stop("Issue 73 is fixed: the total is rounded to cents.")
    assert_noticed(lab, "issue-73.json")


def test_browser_screenshot(lab):
    """What a browser tool saved while the agent looked at its own work is noticed."""
    agent = asked(lab.project(WEB), "Prices overflow their column. Fix it and check in the browser.")
    agent.edit("src/price.js", "=> n", "=> n.toFixed(2)")
    lab.put("cart-after.png", b"\x89PNG\r\n\x1a\n\0")  # No hook is registered for another server's tools.
    lab.put(".playwright-mcp/console-1.log", "[LOG] ready\n")
    agent.tool("Read", {"file_path": str(lab.workspace / "cart-after.png")}, lambda: "")
    agent.stop("Prices fit now. I checked in the browser.")
    assert_noticed(lab, "cart-after.png", ".playwright-mcp/console-1.log")


def test_message_drafts(lab):
    """A commit message and a pull request's body are noticed once they have been used."""
    lab.project().stand_in("gh", "echo https://example.com/shop/pull/1")
    agent = asked(lab, "Round the cart's total and open a pull request.")
    fix_total(agent)
    agent.write("commit_msg.txt", "Round the total\n")
    agent.bash("git commit -qa -F commit_msg.txt")
    agent.write("pr_body.md", "Rounds the total to cents.\n")
    agent.bash("gh pr create --title 'Round the total' --body-file pr_body.md")
    agent.stop("The pull request is open: https://example.com/shop/pull/1")
    assert_noticed(lab, "commit_msg.txt", "pr_body.md")


def test_backup_copies(lab):
    """Copies made before an edit are noticed, in a package too."""
    agent = asked(lab.project(), "Round the cart's total.")
    agent.bash("cp shop/cart.py shop/cart_old.py && cp tests/test_cart.py tests/test_cart.py.orig")
    agent.bash("sed -i.bak 's/sum(prices)/round(sum(prices), 2)/' shop/cart.py")
    agent.stop("The total is rounded to cents.")
    assert_noticed(lab, "shop/cart_old.py", "tests/test_cart.py.orig", "shop/cart.py.bak")


def test_applied_patch(lab):
    """A patch that was only the way to make an edit is noticed."""
    agent = asked(lab.project(), "Give the README a better title.")
    agent.write("patch_readme.diff", "--- a/README.md\n+++ b/README.md\n@@ -1 +1 @@\n-# Shop\n+# The corner shop\n")
    agent.bash("git apply patch_readme.diff")
    agent.stop("The title is now 'The corner shop'.")
    assert "corner" in lab.text("README.md")
    assert_noticed(lab, "patch_readme.diff")


def test_file_named_nul(lab):
    """The `nul` that a cmd-style redirection leaves under bash is noticed."""
    agent = asked(lab.project(), "Where is the total worked out?")
    agent.bash("grep -rn total shop 2>nul")
    agent.stop("In shop/cart.py.")
    assert_noticed(lab, "nul")


def test_redirect_accidents(lab):
    """Files made by an unquoted `>=` or a mistyped `>&2` are noticed."""
    lab.project().stand_in("pip", "echo Successfully installed")
    agent = asked(lab, "Install what the project needs.")
    agent.bash("pip install requests>=1.0")
    agent.bash("echo installed >2")
    agent.stop("requests is installed.")
    assert_noticed(lab, "=1.0", "2")


def test_hosts_own_temp_files(lab):
    """A temporary file that the host itself drops in the project is noticed."""
    agent = asked(lab.project(), "Where is the total worked out?")
    agent.tool("Bash", {"command": "grep -rn total shop"}, lambda: lab.put("tmpclaude-4c1e-cwd", f"{lab.workspace}\n"))
    agent.stop("In shop/cart.py.")
    assert_noticed(lab, "tmpclaude-4c1e-cwd")
