"""What `init` registers, and the hosts' own habits."""

import json
import shutil
import subprocess

from support.agents import Claude, Codex, Gemini
from support.checks import registered
from support.lab import BINARY
from support.system import require_unix

GUIDANCE = "Throwaway scripts"


def test_claude_project_hook_never_blocks_copilot(lab):
    """Copilot CLI runs a project's Claude Code hooks and denies on any failure, so a missing binary exits with 0."""
    require_unix()
    binary = lab.project().root / "bin/scratch-vault"
    binary.parent.mkdir()
    shutil.copy(BINARY, binary)
    subprocess.run(
        [binary, "init", "claude", "--project"], cwd=lab.workspace, env=lab.env, capture_output=True, check=True
    )
    binary.unlink()
    hook = json.loads(lab.text(".claude/settings.local.json"))["hooks"]["PreToolUse"][0]["hooks"][0]
    run = subprocess.run(
        ["bash", "-c", hook["command"]], input=b"{}", env=lab.env | {"COPILOT_CLI": "1"}, capture_output=True
    )
    assert run.returncode == 0, run.returncode


def test_gemini_hooks_have_a_name(lab):
    """Gemini CLI labels a hook without a name by its whole shell command."""
    hooks = registered(lab.project(), "gemini", ".gemini/settings.json")
    assert all(hook.get("name") for groups in hooks.values() for group in groups for hook in group["hooks"])


def test_gemini_guidance_follows_clear(lab):
    """After /clear Gemini CLI drops SessionStart's context, so the first prompt carries the guidance."""
    agent = Gemini(lab.project(), source="clear")
    agent.noted.clear()
    agent.prompt("Next task.")
    assert GUIDANCE in str(agent.noted)


def test_resumed_session_is_not_guided_again(lab):
    """Claude Code and Codex keep the guidance in the history, so resuming adds no copy."""
    lab.project()
    for agent in Claude(lab), Codex(lab, "s2"):
        agent.stop()
        agent.event("SessionEnd", reason="other")
        agent.event("SessionStart", source="resume")
        assert str(agent.noted).count(GUIDANCE) == 1


def test_doctor_sees_a_disabled_gemini_hook(lab):
    """`/hooks disable` puts a hook in hooksConfig.disabled, and doctor fails on that."""
    hook = registered(lab.project(), "gemini", ".gemini/settings.json")["AfterAgent"][0]["hooks"][0]
    file = lab.root / "user/.gemini/settings.json"
    file.write_text(
        json.dumps(json.loads(file.read_text()) | {"hooksConfig": {"disabled": [hook.get("name", hook["command"])]}})
    )
    assert lab.cli("doctor", "gemini").returncode == 1


def test_env_file_does_not_grow(lab):
    """Resuming and compacting add nothing to CLAUDE_ENV_FILE, and another hook's line stays."""
    file = lab.project().root / "session-env.sh"
    file.write_text("export OTHER_HOOK=1\n")
    agent = Claude(lab, env={"CLAUDE_ENV_FILE": str(file)})
    first = file.read_text()
    for source in ["compact", "resume"] * 5:
        agent.event("SessionStart", source=source)
    agent.stop("The total is rounded to cents.")
    assert "DSH_SCRATCH" in file.read_text()
    assert "OTHER_HOOK=1" in file.read_text()
    assert len(file.read_text()) <= len(first), f"grew from {len(first)} to {len(file.read_text())} bytes"


def test_settings_shared_between_machines(lab):
    """Hooks set up under one home still run when the dotfiles and the binary lie under another."""
    require_unix()
    lab.project()
    first, second = lab.root / "user", lab.root / "other"
    (first / ".local/bin").mkdir(parents=True)
    binary = shutil.copy(BINARY, first / ".local/bin/scratch-vault")

    def home(it):
        return lab.env | {"HOME": str(it), "PATH": f"{it}/.local/bin:/usr/bin:/bin"}

    subprocess.run([binary, "init", "claude"], env=home(first), cwd=lab.workspace, capture_output=True, check=True)
    first.rename(second)
    command = json.loads((second / ".claude/settings.json").read_text())["hooks"]["UserPromptSubmit"][0]["hooks"][0][
        "command"
    ]
    event = {
        "session_id": "s1",
        "cwd": str(lab.workspace),
        "hook_event_name": "UserPromptSubmit",
        "prompt": "Round the cart's total.",
    }
    ran = subprocess.run(
        ["sh", "-c", command],
        input=json.dumps(event),
        env=home(second),
        cwd=lab.workspace,
        capture_output=True,
        text=True,
    )
    assert ran.returncode == 0
    assert not ran.stderr
