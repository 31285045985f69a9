"""The archive goes by files, not names: finding them again, deleting them, and how far the model's tools reach."""

import json

import pytest

from support.agents import Claude, Served
from support.faults import age

ROUNDING = "# scratch: reproduce the rounding error in total()\nprint(0.1 + 0.2)\n"
TAX = "# scratch: list the tax rates by country\nprint({'nl': 21})\n"


def probe(lab, session, text, name="_probe.py", cwd="."):
    """A session writes a script and runs it. Returns its id."""
    agent = Claude(lab, session, cwd)
    agent.prompt("Why is the total wrong?")
    agent.write(name, text)
    agent.bash(f"python3 {name}")
    agent.stop("The caller rounds it.")
    agent.end()
    return lab.json("show", name, cwd=cwd)["entry"]["id"]


def tool(lab, name, **arguments):
    """The model calls a tool. Returns the answer as text."""
    params = {"session": {"id": "model", "workspace": str(lab.workspace)}, "name": name, "arguments": arguments}
    request = {"id": 1, "protocol": 1, "method": "tool", "params": params}
    return lab.cli("serve", stdin=json.dumps(request) + "\n").stdout


def test_namesakes_are_two_files(lab):
    """Each has its own pin, history and notice, and a name means the newer."""
    monday = probe(lab.project(), "monday", ROUNDING)
    tuesday = probe(lab, "tuesday", TAX)
    assert lab.json("diff", "_probe.py")["against"] is None
    lab.cli("pin", monday)
    assert [it["id"] for it in lab.json("list", "--pinned")["entries"]] == [monday]
    assert f"1 older file of this name stays pinned: {monday}" in lab.cli("unpin", "_probe.py").stdout
    lab.cli("unpin", monday)

    age(lab, 15)
    later = Claude(lab, "later")
    later.stop()
    assert "the last copies of _probe.py, _probe.py" in " ".join(later.told)
    assert {it["id"] for it in lab.json("list", "--expiring")["entries"]} == {monday, tuesday}


def test_only_the_namesake_that_is_back_is_listed_as_put_back(lab):
    monday = probe(lab.project(), "monday", ROUNDING)
    probe(lab, "tuesday", TAX)
    assert lab.cli("keep", monday).returncode == 0
    assert lab.json("list")["putBackIds"] == [monday]


def test_rm_takes_the_newest_and_says_what_remains(lab):
    monday = probe(lab.project(), "monday", ROUNDING)
    probe(lab, "tuesday", TAX)
    assert f"1 older file of this name remains: {monday}" in lab.cli("rm", "--yes", "_probe.py").stdout
    assert lab.archived() == [ROUNDING]
    assert not lab.is_anywhere("tax rates")

    probe(lab, "wednesday", TAX)
    assert "remain" not in lab.cli("rm", "--yes", "--all", "_probe.py").stdout
    assert lab.archived() == []


def test_rm_of_an_older_namesake_leaves_the_newer_to_run(lab):
    monday = probe(lab.project(), "monday", ROUNDING)
    probe(lab, "tuesday", TAX)
    assert lab.cli("rm", "--yes", monday).returncode == 0
    assert not lab.is_anywhere("rounding error")
    assert Claude(lab, "later").bash("python3 _probe.py") == "{'nl': 21}\n"


def test_purge_leaves_no_copy(lab):
    """Nor in the scratch folder of a later session that used it."""
    probe(lab.project(), "s1", "print('hunter2')\n")
    lab.sh("rm -r ../tmp/*/s1")
    later = Served(lab, "s2")
    assert later.bash("python3 _probe.py") == "hunter2\n"
    later.end()
    age(lab, 2)
    lab.cli("purge", "--older-than-days", 1, "--apply")
    assert not lab.is_anywhere("hunter2")


def test_a_second_rm_finishes_a_killed_one(lab):
    """The first was killed after it had rewritten the ledger."""
    entry = probe(lab.project(), "s1", "print('hunter2')\n")
    (lab.vault / "index.jsonl").write_text("")
    (lab.vault / "removing.txt").write_text(f"{entry}\n")
    lab.cli("rm", "--yes", "_probe.py")
    assert not (lab.vault / "entries" / entry).exists()


def test_found_by_purpose_with_its_command(lab):
    monday = probe(lab.project(), "monday", ROUNDING)
    probe(lab, "tuesday", TAX)
    probe(lab, "wednesday", "print('检查购物车, rounded')\n", "_cart.py")
    first, second = lab.json("find", "error", "rounding")["files"]
    purpose = "reproduce the rounding error in total()"
    assert (first["id"], first["purpose"], first["command"]) == (monday, purpose, "python3 _probe.py")
    assert [second["path"]] == [it["path"] for it in lab.json("find", "购物车")["files"]] == ["_cart.py"]
    for shown in (lab.cli("list").stdout, lab.cli("show", monday).stdout, tool(lab, "scratch_list", query="error")):
        assert purpose in shown
        assert "python3 _probe.py" in shown


def test_the_model_reaches_no_other_project(lab):
    lab.project().project(at="../acme")
    entry = probe(lab, "s1", "# scratch: rounding\nKEY = 'acme-secret'\n", "debug_db.py", cwd="../acme")
    age(lab, 1)
    answers = [
        *(tool(lab, "scratch_list", **it) for it in ({}, {"sessionId": "s1", "brief": True}, {"query": "rounding"})),
        *(tool(lab, "scratch_show", id=it) for it in ("debug_db.py", entry, entry[:4])),
        tool(lab, "scratch_promote", id=entry, targetPath="copy.py"),
        tool(lab, "scratch_purge", olderThanDays=0.5, dryRun=False),
    ]
    assert not [it for it in answers if "acme" in it]
    assert '"entries":[]' in answers[0]
    assert lab.untracked() == []
    assert lab.survives("debug_db.py", "acme-secret")


@pytest.mark.parametrize("taking", [("import", "debug_env.py"), ("tidy", "--apply")])
def test_the_model_reaches_no_file_of_the_persons(lab, taking):
    lab.project().put("debug_env.py", "# hunter2\n")
    lab.cli(*taking)
    entry = lab.json("show", "debug_env.py")["entry"]["id"]
    answers = [
        *(tool(lab, "scratch_list", **it) for it in ({}, {"query": "debug"})),
        *(tool(lab, name, id=it) for name in ("scratch_show", "scratch_promote") for it in ("debug_env.py", entry)),
    ]
    assert not [it for it in answers if "hunter2" in it]
    assert lab.untracked() == []
    assert lab.sh(f"grep -rl hunter2 {lab.vault}") == "", "$DSH_VAULT shows it"
    assert lab.cli("keep", "debug_env.py").returncode == 0
    assert lab.text("debug_env.py") == "# hunter2\n"


def test_the_models_purge_takes_no_last_copy(lab):
    agent = Claude(lab.project())
    for text in ("print(1)\n", "print(2)\n"):
        agent.write("_probe.py", text)
    agent.stop()
    agent.end()
    age(lab, 30)
    lab.settings(autoPurge=False)
    tool(lab, "scratch_purge", dryRun=False)
    assert lab.archived() == ["print(2)\n"]


@pytest.mark.parametrize("host", [Claude, Served])
def test_a_script_that_stays_keeps_no_hidden_copy(lab, host):
    agent = host(lab.project())
    agent.prompt("The login fails on our server, but not here.")
    agent.write("debug_login.py", "print('hunter2')\n")
    agent.bash("python3 debug_login.py")
    agent.stop("Please run `python3 debug_login.py` on the server, and send me what it prints.")
    agent.end()
    (lab.workspace / "debug_login.py").unlink()
    assert not lab.is_anywhere("hunter2")


def test_a_script_that_was_set_aside_keeps_its_revisions_when_it_is_wanted_later(lab):
    probe(lab.project(), "monday", ROUNDING)
    agent = Claude(lab, "tuesday")
    agent.prompt("It is still wrong on our server.")
    agent.edit("_probe.py", "0.2", "0.7")
    agent.stop("Please run `python3 _probe.py` on the server, and send me what it prints.")
    assert lab.has("_probe.py")
    assert ROUNDING in lab.archived()
