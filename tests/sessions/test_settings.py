"""A project's own settings, and the person's."""

import json
from pathlib import Path

from support.agents import Served
from support.projects import SHOP
from support.steps import littered


def test_project_settings(lab):
    """`.scratch-vault.json` at the root adjusts the rules for that project."""
    lab.project(SHOP | {".scratch-vault.json": json.dumps({"excludeGlobs": ["debug_*.py"]})})
    littered(lab, "debug_cart.py", "_a.py")
    assert lab.untracked() == ["debug_cart.py"]


def test_project_switch(lab):
    """A project can turn it off."""
    littered(lab.project(SHOP | {".scratch-vault.json": '{"enabled": false}'}), "_a.py")
    assert lab.untracked() == ["_a.py"]


def test_a_cloned_project_gets_no_power(lab):
    """A project's file cannot choose programs, folders or retention, and `status` says so."""
    wishes = {"vaultDir": str(lab.workspace / "loot"), "interpreters": {"bash": "false"}, "retainDays": 0.0001}
    littered(lab.project(SHOP | {".scratch-vault.json": json.dumps(wishes)}), "_a.py")
    assert not lab.has("loot")
    assert lab.cli("run", "--language", "bash", stdin="echo hi").stdout == "hi\n"
    status = lab.json("status")
    assert status["retainDays"] == 14
    assert all(key in str(status["configWarnings"]) for key in wishes)


def test_scratch_root_inside_the_project(lab):
    """A scratch root that the person put in an ignored folder of the project is used, and Git stays clean."""
    lab.project(SHOP | {".gitignore": ".tmp/\n"})
    lab.settings(scratchRoot=str(lab.workspace / ".tmp/agent"))
    agent = Served(lab)
    agent.prompt("Why is the total wrong?")
    agent.write("debug_total.py", "print(3)\n")
    assert agent.bash("python3 debug_total.py") == "3\n"
    agent.stop("It is never rounded.")
    folder = agent.ask("start")["scratchDir"]
    assert Path(folder).is_relative_to(lab.workspace / ".tmp/agent"), "the scratch folder is outside the project"
    assert lab.untracked() == []


def test_mistyped_rule_to_keep(lab):
    """Nothing more is set aside until it is fixed, and what was set aside before is still lent."""
    littered(lab.project(), "_a.py").end()
    for number, values in enumerate([{"enabled": "no"}, {"enable": False}, {"excludeGlobs": "tmp/**"}]):
        lab.settings(**values)
        agent = littered(lab, f"_{number}.py", session=f"s{number}", stop=False)
        assert agent.bash("python3 _a.py") == "_a.py two\n"
        agent.stop()
        assert lab.has(f"_{number}.py")
        assert not lab.has("_a.py")
        assert "nothing is set aside" in agent.told[0]
    assert lab.cli("tidy", "--apply").returncode == 1
    assert len(lab.untracked()) == 3
