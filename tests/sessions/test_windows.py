"""What only Windows does. The project lies in a folder with a space and Chinese in its name."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from support.agents import Claude
from support.checks import assert_kept, assert_set_aside
from support.lab import BINARY, Lab
from support.projects import PROBE
from support.system import needs_windows

pytestmark = needs_windows


@pytest.fixture
def lab(root):
    (root / "王 小明").mkdir()
    return Lab(root / "王 小明").project()


def asked(lab):
    agent = Claude(lab)
    agent.prompt("Why is the total wrong?")
    return agent


def set_aside(lab, name, content):
    agent = asked(lab)
    agent.write(name, content)
    agent.stop()
    assert_set_aside(lab, name)
    return agent


def guidance_from(lab, file, variable="${none}", root=""):
    """Runs a file's SessionStart hook as a host without Bash does."""
    hook = json.loads(file.read_text())["hooks"]["SessionStart"][0]["hooks"][0]
    command = hook["command"].replace(variable, str(root))
    # Claude Code adds the extension to a program that it starts.
    program = command.removesuffix(".exe") + ".exe"
    words = [program, *hook["args"]] if "args" in hook else ["pwsh", "-NoProfile", "-Command", command]
    event = {"session_id": "s1", "cwd": str(lab.workspace), "hook_event_name": "SessionStart", "source": "startup"}
    options = {"env": lab.env, "text": True, "timeout": 120, "creationflags": subprocess.CREATE_NO_WINDOW}
    return json.loads(subprocess.check_output(words, input=json.dumps(event), **options))["hookSpecificOutput"]


@pytest.mark.parametrize(
    ("folder", "file", "variable"),
    [("plugin", "claude/hooks.json", "${CLAUDE_PLUGIN_ROOT}"), (".", "hooks/hooks.json", "${extensionPath}")],
    ids=["claude", "gemini"],
)
def test_a_packages_hook_runs_without_bash(lab, folder, file, variable):
    lab.cli("dist", lab.root / "dist")
    package = lab.root / "dist/packages" / folder
    assert "throwaway" in guidance_from(lab, package / file, variable, package)["additionalContext"].lower()


@pytest.mark.parametrize("host", ["claude", "gemini"])
def test_the_hook_of_init_runs_without_bash(lab, host):
    lab.binary = shutil.copy(BINARY, lab.root / "scratch-vault.exe")
    lab.cli("init", host)
    assert "throwaway" in guidance_from(lab, lab.root / f"user/.{host}/settings.json")["additionalContext"].lower()


@pytest.mark.parametrize("host", ["claude", "codex", "gemini", "copilot"])
def test_doctor_runs_the_hooks(lab, host):
    lab.binary = shutil.copy(BINARY, lab.root / "scratch-vault.exe")
    lab.cli("init", host)
    assert "the hooks run" in lab.cli("doctor", host).stdout


@pytest.mark.parametrize(("version", "quote"), [("0.1.0-rc.8", '"'), ("0.2.1-rc.2", "")])
def test_init_dsh_quotes_only_for_a_dsh_that_uses_a_shell(lab, version, quote):
    """The stand-in takes its arguments through npm's kind of wrapper."""
    folder = lab.root / "bin"
    folder.mkdir()
    (folder / "dsh.cmd").write_text('@python "%~dp0dsh.py" %*\n')
    (folder / "dsh.py").write_text(
        f"import sys\nprint({version!r})\nopen(__file__ + '.got', 'w').write(sys.argv[-1])\n"
    )
    lab.cli("init", "dsh", "--profile", "web", env={"PATH": f"{folder};{lab.env['PATH']}"})
    assert (folder / "dsh.py.got").read_text() == f"{quote}link:{lab.vault.as_posix()}/hosts/dsh{quote}"


def test_a_file_called_nul_is_tidied_and_put_back(lab):
    """Git Bash makes one for `> nul`."""
    agent, file = asked(lab), Path(rf"\\?\{lab.workspace}\nul")
    agent.tool("Bash", {"command": "python -m pytest > nul"}, lambda: file.write_text("1 passed\n") and "")
    agent.stop()
    lab.cli("tidy", "--apply", ".")
    assert "nul" not in os.listdir(lab.workspace)
    lab.cli("undo")
    assert file.read_text() == "1 passed\n"
    file.unlink()


def test_a_script_that_was_open_leaves_later_or_is_named(lab):
    """An editor has it open as the turn ends, so it cannot be renamed."""
    agent = asked(lab)
    agent.write("debug_total.py", PROBE)
    with open(lab.workspace / "debug_total.py"):
        agent.stop()
    agent.prompt("Thanks.")
    agent.stop()
    assert not lab.has("debug_total.py") or any("debug_total.py" in line for line in agent.told)


def test_a_log_whose_writer_lets_it_be_deleted_stays(lab):
    """As Node's and Git Bash's programs do."""
    agent = asked(lab)
    handle = os.open(lab.workspace / "nohup.out", os.O_CREAT | os.O_WRONLY | os.O_TEMPORARY)
    os.write(handle, b"listening\n")
    agent.stop()
    lab.cli("tidy", "--apply", "nohup.out")
    assert_kept(lab, "nohup.out")
    os.close(handle)


def test_a_script_comes_back_under_another_case(lab):
    agent = set_aside(lab, "debug_total.py", PROBE)
    agent.prompt("Go on.")
    assert agent.bash("python Debug_Total.py") == "3\n"


def test_powershell_scripts_run_without_powershell_7(lab):
    """Windows comes with `powershell.exe` alone, whose default policy refuses script files."""
    set_aside(lab, "debug_total.ps1", "Write-Output 3\n")
    folder = lab.root / "bin"
    folder.mkdir()
    # It complains of the first argument that it is given.
    shutil.copy(BINARY, folder / "powershell.exe")
    said = lab.cli("rerun", "debug_total.ps1", env={"PATH": f"{folder};{Path(shutil.which('git')).parent}"}).stderr
    assert "unexpected argument '-E'" in said


def test_a_batch_file_is_rerun_with_arguments(lab):
    """Given more than two quotes, `cmd /c` drops the first and the last."""
    set_aside(lab, "debug_total.bat", "@echo got %1\r\n")
    assert lab.cli("rerun", "debug_total.bat", "--", "a b").stdout == 'got "a b"\n'
