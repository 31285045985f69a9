"""What macOS and other disks do differently, imitated here."""

import json
import os
import subprocess
import sys
import unicodedata

import pytest

from support.agents import Claude
from support.checks import assert_kept, assert_not_committed, assert_set_aside
from support.lab import BINARY, Lab
from support.projects import PROBE, SHOP

needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="the imitation uses Linux's tools")


def asked(lab, prompt="Why is the total wrong?", host=Claude):
    agent = host(lab)
    agent.prompt(prompt)
    return agent


def set_aside(lab, host=Claude):
    agent = asked(lab, host=host)
    agent.write("debug_total.py", PROBE)
    agent.stop()
    assert_set_aside(lab, "debug_total.py")
    return agent


def start_through(lab, words):
    """From now on the product, and nothing else, is started by this command."""
    lab.path_with("through", f'exec {words} "{BINARY}" "$@"')
    lab.binary = str(lab.root / "bin/through")


@needs_linux
def test_a_log_stays_where_nothing_tells_whether_it_is_open(lab):
    start_through(lab, "bwrap --dev-bind / / --tmpfs /proc")
    agent = asked(lab.project())
    with open(lab.root / "nohup.out", "w", buffering=1) as log:
        log.write("listening\n")
        start = {"command": "nohup python3 -m http.server &"}
        agent.tool("Bash", start, lambda: os.rename(log.name, lab.workspace / "nohup.out"))
        agent.stop()
        tried = lab.cli("tidy", "--apply", "nohup.out")
        log.write("a later line\n")
    assert "nohup.out" in tried.stdout + tried.stderr
    assert lab.text("nohup.out") == "listening\na later line\n"


def test_codexs_server_finds_a_folder_whose_name_is_escaped(root):
    """Codex sends the folder as a URL, and starts a package's server in the package's own folder."""
    (root / "my 商店").mkdir()
    lab = Lab(root / "my 商店").project()
    set_aside(lab)
    meta = {
        "codex/sandbox-state-meta": {"sandboxCwd": lab.workspace.as_uri()},
        "sessionId": "s1",
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientCapabilities": {},
    }
    call = {"name": "scratch_promote", "arguments": {"id": "debug_total.py", "targetPath": "kept.py"}, "_meta": meta}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([BINARY, "mcp"], cwd=lab.root / "tmp", env=lab.env, **pipes) as server:
        request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call}
        print(json.dumps(request), file=server.stdin, flush=True)
        answer = server.stdout.readline()
    assert lab.has("kept.py"), answer


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig"])
def test_a_helper_stays_whatever_encoding_its_user_has(lab, encoding):
    """PowerShell 5.1 writes UTF-16 for `>`."""
    agent = asked(lab.project())
    agent.write("_helper.ps1", "function Get-Total { 3 }\n")
    script = ". .\\_helper.ps1\r\nGet-Total\r\n".encode(encoding)
    agent.tool("PowerShell", {"command": "$text > build.ps1"}, lambda: lab.put("build.ps1", script))
    agent.stop()
    assert_kept(lab, "build.ps1", "_helper.ps1")


@pytest.mark.parametrize("command", ["cd {} && python3 debug_total.py", "python3 '{}/debug_total.py'"])
def test_a_command_finds_a_script_through_a_link_to_the_workspace(lab, host, command):
    """On macOS the host says /private/tmp/shop, and the model types /tmp/shop."""
    agent = set_aside(lab.project(), host)
    (lab.root / "link").symlink_to(lab.root)
    agent.prompt("Go on.")
    assert agent.bash(command.format(lab.root / "link/shop")) == "3\n"


def test_a_file_tool_finds_a_script_through_a_link_to_the_workspace(lab, host):
    agent = set_aside(lab.project(), host)
    (lab.root / "link").symlink_to(lab.workspace)
    agent.prompt("Go on.")
    assert agent.read(str(lab.root / "link/debug_total.py")) == PROBE


def test_a_name_that_the_person_pasted_from_finder_counts(lab):
    """Their message has the accent as a character of its own, and the model's call has it composed."""
    name = "debug_café.py"
    agent = asked(lab.project(), f"Please write {unicodedata.normalize('NFD', name)} for me.")
    agent.write(name, PROBE)
    agent.stop()
    assert_kept(lab, name)


@needs_linux
def test_a_disk_that_cannot_sync_still_takes_a_file_back(lab):
    set_aside(lab.project())
    start_through(lab, "strace -f -qq -o /dev/null -e trace=fsync -e inject=fsync:error=EOPNOTSUPP")
    said = lab.cli("undo").stderr
    assert lab.has("debug_total.py"), said


@pytest.mark.parametrize("obstacle", ["a list of what is allowed", "a linked info/exclude"])
def test_a_probe_stays_out_of_a_commit(lab, obstacle):
    """A `!` line in .gitignore outranks info/exclude."""
    if obstacle == "a linked info/exclude":
        exclude = lab.project().workspace / ".git/info/exclude"
        exclude.rename(lab.root / "exclude")
        exclude.symlink_to(lab.root / "exclude")
    else:
        lab.project(SHOP | {".gitignore": "*\n!*/\n!*.py\n!*.md\n!*.toml\n!.gitignore\n"})
    agent = asked(lab)
    agent.write("debug_total.py", PROBE)
    agent.edit("shop/cart.py", "sum(prices)", "round(sum(prices), 2)")
    agent.bash("python3 debug_total.py && git add -A && git commit -qm fix")
    assert_not_committed(lab, "debug_total.py")
