"""No last copy goes without notice."""

import os
import shutil
import tempfile
import time
from pathlib import Path

import pytest

from support.agents import Claude, Served
from support.faults import age
from support.projects import SIMPLE_PROBE
from support.steps import littered


def test_purge_keeps_to_the_workspace(lab):
    """`purge --workspace` deletes nothing of another project's."""
    littered(lab.project(), "_a.py").end()
    lab.project(at="../other")
    age(lab, 30)
    lab.cli("purge", "--workspace", lab.root / "other", "--apply")
    assert lab.survives("_a.py", "two")


def test_no_silent_expiry(lab):
    """Back from three weeks away, the last copy is still there, and the person hears that it will go."""
    littered(lab.project(), "debug_cart.py").end()
    age(lab, 21)
    agent = Claude(lab, "later")
    agent.prompt("Where were we?")
    agent.stop()
    assert lab.survives("debug_cart.py", "two")
    assert agent.told


def test_pinned_never_goes(lab):
    """A pinned file outlives a purge."""
    littered(lab.project(), "_a.py", "_b.py").end()
    assert lab.cli("pin", "_a.py").returncode == 0
    age(lab, 400)
    lab.cli("purge", "--apply")
    assert lab.survives("_a.py", "_a.py two")
    assert not lab.survives("_b.py", "_b.py two")


def test_nothing_taken_expires_silently(lab):
    """A file taken from the workspace is not purged unasked before the person has been told that it would be."""
    lab.project().settings(retainDays=0.5 / 86400)
    agent = Claude(lab)
    agent.write("debug_cart.py", SIMPLE_PROBE)
    agent.stop()
    agent.end()
    time.sleep(1)
    later = Claude(lab, "s2")
    later.stop()
    warned = any(word in " ".join(agent.told).lower() for word in ("expire", "until", "days"))
    assert lab.survives("debug_cart.py", SIMPLE_PROBE) or warned or later.told, "it expired, and nobody was told"


def test_cap_spares_what_a_live_session_holds(lab):
    """Another session filling the vault does not cost a live session its script when the temporary folder is wiped."""
    lab.project().settings(maxVaultEntries=5)
    agent = Served(lab)
    agent.write("debug_cart.py", SIMPLE_PROBE)
    busy = Served(lab, "s2")
    for number in range(8):
        busy.write("_probe.py", f"print({number})\n")
    shutil.rmtree(lab.root / "tmp")
    (lab.root / "tmp").mkdir()
    assert agent.bash("python3 debug_cart.py") == "probe\n", "the script is gone for good"


def visit(lab):
    """A later session, in which the daily clean-up runs. Returns what the person was shown."""
    agent = Claude(lab, lab.next_id())
    agent.stop()
    agent.end()
    return " ".join(agent.told)


def with_scratch_folder(lab):
    agent = Served(lab)
    lab.env["DSH_SCRATCH"] = agent.ask("start", variables=True)["scratchDir"]
    agent.prompt("Do the tests pass with no orders?")
    return agent, Path(lab.env["DSH_SCRATCH"])


def test_what_lies_in_the_scratch_folder_is_a_last_copy(lab):
    """It is archived as its turn ends and only once, and goes a week after a notice. A parked file is the person's."""
    lab.project().put("orders.csv", "the only copy\n")
    os.utime(lab.workspace / "orders.csv", (1e9, 1e9))
    agent, folder = with_scratch_folder(lab)
    agent.bash('mv orders.csv "$DSH_SCRATCH/" && echo 42 > "$DSH_SCRATCH/results.csv"')
    agent.stop()
    agent.prompt("Thanks.")
    agent.stop()
    listed = agent.ask("tool", name="scratch_list", arguments={})
    assert "results.csv" in str(listed)
    assert "orders.csv" not in str(listed)
    agent.end()
    assert sorted(lab.archived()) == ["42\n", "the only copy\n"]
    assert not agent.told

    age(lab, 15)
    assert "orders.csv" in visit(lab)
    assert not folder.exists()
    assert len(lab.archived()) == 2
    age(lab, 15)
    visit(lab)
    assert lab.archived() == []


def test_a_scratch_folder_too_large_to_archive_stays_until_its_notice_has_run_out(lab):
    lab.project().settings(maxEntryBytes=1024)
    agent, folder = with_scratch_folder(lab)
    agent.bash('seq 1000 > "$DSH_SCRATCH/dump.csv"')
    (lab.vault / "index.jsonl").touch()
    agent.stop(f"The rows are in {folder}/dump.csv.")
    agent.end()
    assert "dump.csv" in " ".join(agent.told)
    for is_told in (False, True):
        age(lab, 15)
        assert ("will be deleted" in visit(lab)) == is_told
        assert (folder / "dump.csv").exists()
        assert "dump.csv" in lab.archived()[0]
    age(lab, 15)
    visit(lab)
    assert not folder.exists()
    assert lab.archived() == []


@pytest.mark.skipif(not Path("/dev/shm").is_dir(), reason="needs a disk that lives in memory")
@pytest.mark.parametrize("host", [Claude, Served])
def test_nothing_is_set_aside_into_a_vault_that_will_be_wiped(lab, host):
    if lab.project().sh("stat -fc %T .") == "tmpfs\n":
        pytest.skip("the workspace lives in memory too")
    with tempfile.TemporaryDirectory(dir="/dev/shm") as home:
        lab.env["DSH_HOME"] = home
        agent = host(lab)
        agent.prompt("Fix the rounding.")
        agent.edit("shop/cart.py", "sum(prices)", "round(sum(prices))")
        agent.write("debug_cart.py", "# scratch: try the cart\nprint(1)\n")
        agent.stop()
        assert "debug_cart.py" in " ".join(agent.told)
        assert "vaultDir" in lab.cli("tidy", "--apply").stderr
        assert lab.has("debug_cart.py")
        assert [it["status"] for it in lab.json("doctor")["checks"] if it["subject"] == "vault"] == ["warning"]
        lab.env["DSH_SCRATCH_VAULT_CONFIG"] = str(lab.settings(vaultDir=f"{home}/chosen"))
        assert lab.cli("tidy", "--apply").returncode == 0
        assert not lab.has("debug_cart.py")
