"""Dead hosts, full disks, locks and state from other versions."""

import hashlib
import json
import os
import subprocess
import sys
import time

import pytest

from support.agents import Claude, Served
from support.checks import assert_set_aside
from support.faults import NO_SUCH_PROCESS, full_disk, state_dir
from support.lab import BINARY
from support.projects import PROBE, SIMPLE_PROBE
from support.steps import asked


def test_host_dies_after_redirected_write(lab):
    """A redirected write whose `after` never came is archived when the next session starts."""
    host = subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE)
    first = Served(lab.project(), owner=host.pid)
    ruling = first.ask("before", callId="c", call={"kind": "write", "path": "_probe.py", "content": "print(1)\n"})
    lab.put(ruling.get("path", "_probe.py"), "print(1)\n")
    host.kill()
    host.communicate()
    Served(lab, "s2").end()
    assert lab.survives("_probe.py", "print(1)"), "it is in neither the workspace nor the vault"


def test_full_disk_leaves_no_empty_script(lab):
    """A script that cannot be put back on a full disk leaves no empty file, which would run and pass for the user's."""
    agent = Served(lab.project())
    ruling = agent.ask("before", callId="c", call={"kind": "write", "path": "_probe.py", "content": "print(1)\n"})
    lab.put(ruling.get("path", "_probe.py"), "print(1)\n")
    with full_disk(lab):
        agent.ask("after", callId="c")
    assert agent.bash("python3 _probe.py") == "1\n"


def test_held_script_runs_on_a_full_disk(lab):
    """While the vault takes no writes, a held script that is intact in the scratch folder still runs."""
    agent = Served(lab.project())
    agent.write("_probe.py", "print(1)\n")
    with full_disk(lab):
        got = agent.bash("python3 _probe.py")
    assert got == "1\n"


def leave_loans_of_0_4(lab, **others):
    """A host of 0.4 died just after its agent wrote debug_cart.py."""
    lab.put("debug_cart.py", SIMPLE_PROBE)
    lent = {
        "expected": {
            "why": {"rule": "root-scratch-name", "reason": "a debug script"},
            "sha256": hashlib.sha256(SIMPLE_PROBE.encode()).hexdigest(),
        }
    }
    loan = {
        "session": "old",
        "owner": {"pid": NO_SUCH_PROCESS, "started": None},
        "until": "turnEnds",
        "calls": [],
        "lent": lent,
    }
    file = state_dir(lab, lab.workspace) / "loans.json"
    file.write_text(json.dumps({"debug_cart.py": loan} | {path: loan | change for path, change in others.items()}))
    return file


def test_one_unknown_loan_spoils_no_other(lab):
    """A loan of a kind that a later version added does not make this one forget the loans that it understands."""
    leave_loans_of_0_4(lab.project(), notes={"lent": "someLaterKind"})
    agent = Claude(lab)
    agent.stop()
    agent.end()
    assert SIMPLE_PROBE in lab.archived(), f"the crashed host's script was forgotten: {agent.told}"


def test_ledger_with_a_later_field_is_listed(lab):
    """Records with a field that a later version added are all listed."""
    Served(lab.project()).write("debug_cart.py", SIMPLE_PROBE)
    record = lab.json("list")["entries"][0] | {"someLaterField": "x"}
    records = (record | {"id": f"20260101000000-{number:06}"} for number in range(200))
    (lab.vault / "index.jsonl").write_text("".join(json.dumps(it, separators=(",", ":")) + "\n" for it in records))
    assert lab.json("list")["stats"]["count"] == 200


def test_dry_run_changes_no_state(lab):
    """`purge` without `--apply` leaves a state file that it cannot parse where it is."""
    file = leave_loans_of_0_4(lab.project(), notes={"lent": "someLaterKind"})
    lab.cli("purge")
    assert file.exists(), f"a dry run left {os.listdir(file.parent)}"


def test_busy_workspace_does_not_disturb_another(lab):
    """A session starts with no warning while some other workspace's state is locked."""
    fcntl = pytest.importorskip("fcntl")
    lab.project()
    with open(state_dir(lab, lab.root / "elsewhere") / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        agent = Claude(lab)
    assert agent.told == []


def test_locked_vault_is_not_waited_for_past_the_deadline(lab):
    """With the vault locked by another process, `after` gives up at its event's 5 s, not at the vault's own 10 s."""
    fcntl = pytest.importorskip("fcntl")
    agent = Served(lab.project())
    agent.write("_probe.py", SIMPLE_PROBE)
    with open(lab.vault / "vault.lock", "a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        ruling = agent.ask(
            "before", callId="slow", call={"kind": "write", "path": "debug_cart.py", "content": SIMPLE_PROBE}
        )
        lab.put(ruling.get("path", "debug_cart.py"), SIMPLE_PROBE)
        began = time.monotonic()
        agent.ask("after", callId="slow")
        took = time.monotonic() - began
    assert took < 9.5


def test_stdin_left_open(lab):
    """The hook acts on a whole event and exits, though the host never closes its standard input."""
    agent = asked(lab.project(), "Why is the total wrong?")
    agent.write("debug_total.py", PROBE)
    agent.bash("python3 debug_total.py")
    event = {
        "session_id": agent.session,
        "cwd": str(agent.cwd),
        "hook_event_name": "Stop",
        "last_assistant_message": "It is never rounded.",
    }
    with subprocess.Popen(
        [BINARY, "hook", "claude"],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        cwd=agent.cwd,
        env=lab.env | agent.env,
    ) as hook:
        hook.stdin.write(json.dumps(event).encode())
        hook.stdin.flush()
        try:
            hook.wait(60)
        except subprocess.TimeoutExpired:
            raise AssertionError("still waiting for the end of its input") from None
    assert_set_aside(lab, "debug_total.py")
