"""Worktrees, packages, links and renamed folders."""

from support.agents import Claude, Served
from support.checks import assert_set_aside
from support.projects import PROBE, SHOP, SIMPLE_PROBE, WEB
from support.steps import asked, enter_worktree, fix_total, investigate


def test_claude_worktree(lab):
    """A probe at the root of `.claude/worktrees/x` is set aside, while CLAUDE_PROJECT_DIR names the main checkout."""
    lab.project(SHOP | {".gitignore": ".claude/worktrees/\n"})
    agent = asked(lab, "Fix the rounding of the total, in a worktree.")
    lab.sh("git worktree add -q .claude/worktrees/rounding")
    agent.cwd = agent.cwd / ".claude/worktrees/rounding"
    agent.write("reproduce_issue.py", PROBE)
    agent.bash("python3 reproduce_issue.py")
    fix_total(agent)
    agent.stop("The total is rounded to cents, on the branch `rounding`.")
    assert_set_aside(lab, ".claude/worktrees/rounding/reproduce_issue.py")


def test_package_root_in_a_monorepo(lab):
    """A probe beside a nested package's manifest is set aside, as it is at the repository's root."""
    lab.project({"Cargo.toml": "[workspace]\n"} | {f"web-demo/{path}": text for path, text in WEB.items()})
    agent = asked(lab, "The demo shows prices with too many digits. Fix it.")
    agent.write("web-demo/debug-price.js", 'console.log(require("./src/price").price(1.005));\n')
    agent.bash("cd web-demo && node debug-price.js")
    agent.edit("web-demo/src/price.js", "=> n", "=> n.toFixed(2)")
    agent.stop("Prices now have two decimals.")
    assert_set_aside(lab, "web-demo/debug-price.js")


def test_folder_of_repositories(lab):
    """Started in a folder that holds several repositories, a probe at one's root is set aside."""
    lab.project(at="api").project(WEB, at="web")
    agent = asked(lab, "The web page and the API disagree about the total. Fix it.")
    agent.write("api/test_fix.py", PROBE)
    agent.bash("cd api && python3 test_fix.py")
    fix_total(agent, "api")
    agent.stop("The API did not round the total. Now it does.")
    assert_set_aside(lab, "api/test_fix.py")


def test_entered_worktree_has_its_own_root(lab):
    """A probe at the root of a worktree that the session entered fares as it does in the main checkout."""
    agent = Claude(lab.project())
    investigate(agent, "debug_total.py")
    agent.stop()
    in_main = lab.has("debug_total.py")
    enter_worktree(agent, ".claude/worktrees/work")
    investigate(agent, "debug_total.py")
    agent.stop()
    assert (agent.cwd / "debug_total.py").exists() == in_main


def test_entered_worktree_outside_the_project_is_kept_clean(lab):
    """EnterWorktree can move the session to a worktree beside the project. Its probes are collected too."""
    agent = Claude(lab.project())
    enter_worktree(agent, "../work")
    investigate(agent)
    agent.stop()
    assert not (agent.cwd / "_probe.py").exists()


def test_removed_worktree_is_not_made_again(lab):
    """Naming a script of a worktree that is gone does not bring the folder back."""
    agent = Claude(lab.project())
    enter_worktree(agent, ".claude/worktrees/work")
    investigate(agent)
    agent.stop()
    agent.cwd = lab.workspace.resolve()
    lab.sh("git worktree remove --force .claude/worktrees/work")
    agent.prompt("What did _probe.py print?")
    assert not lab.has(".claude/worktrees/work")


def test_one_session_id_in_two_workspaces(lab):
    """A session resumed in a second checkout does not replace the first checkout's script of the same name."""
    for name in "ab":
        agent = Claude(lab.project(at=name), cwd=name)
        agent.write("_probe.py", f"print('{name}')\n")
        agent.end()
    assert Claude(lab, cwd="a").bash("python3 _probe.py") == "a\n"


def test_scripts_follow_a_renamed_workspace(lab):
    """Scripts follow a repository whose folder is renamed between sessions."""
    agent = Claude(lab.project())
    agent.write("_probe.py", "print(1)\n")
    agent.end()
    lab.workspace = lab.workspace.rename(lab.root / "store")
    assert Claude(lab, "s2").bash("python3 _probe.py") == "1\n"


def test_list_here_through_a_link(lab):
    """`list --here` shows the scripts of a session that reached the workspace through a symbolic link."""
    lab.project()
    (lab.root / "link").symlink_to(lab.workspace)
    Served(lab, workspace=str(lab.root / "link")).write("debug_cart.py", SIMPLE_PROBE)
    assert lab.json("list")["count"] == 1
    assert lab.json("list", "--here", cwd=lab.root / "link")["count"] == 1, "--here shows nothing"


def test_list_here_below_a_dotfiles_repository(lab):
    """When the home folder is a repository, the hook and `list --here` agree on the workspace."""
    lab.project(git=False, at="../user/notes")
    lab.sh("git init -q", cwd="../user")
    agent = Claude(lab, cwd="../user/notes")
    agent.write("debug_cart.py", SIMPLE_PROBE)
    agent.stop()
    assert lab.json("list")["count"] == 1
    assert lab.json("list", "--here", cwd=agent.cwd)["count"] == 1, "--here shows nothing"
