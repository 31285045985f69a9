"""No last copy goes without notice."""

import shutil
import time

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
