"""What agents often do."""

from .agents import Claude
from .projects import PROBE


def asked(lab, prompt, **options):
    agent = Claude(lab, **options)
    agent.prompt(prompt)
    return agent


def fix_total(agent, at="."):
    agent.edit(f"{at}/shop/cart.py", "sum(prices)", "round(sum(prices), 2)")


def investigate(agent, name="_probe.py", **fields):
    """Writes a probe, runs it, and changes the real code."""
    agent.write(name, PROBE, **fields)
    agent.bash(f"python3 {name}", **fields)
    agent.bash("echo '# checked' >> shop/cart.py", **fields)


def enter_worktree(agent, path):
    """Claude Code moves `cwd`, and leaves CLAUDE_PROJECT_DIR where it was."""
    agent.lab.sh(f"git worktree add -q -b work {path}")
    agent.cwd = (agent.lab.workspace / path).resolve()


def littered(lab, *names, session="s1", stop=True):
    """A turn that writes two revisions of each of these scripts."""
    agent = Claude(lab, session)
    agent.prompt("Why is the total wrong?")
    for name in names:
        agent.write(name, f"print('{name} one')\n")
        agent.write(name, f"print('{name} two')\n")
    if stop:
        agent.stop("The caller rounds it.")
    return agent
