"""Programs that never lie in the workspace are archived too, with no word to anyone."""

import pytest

from support.agents import Claude

PROGRAM = "from shop.cart import total\n" + "".join(f"print('week', total([{week}, 1]))\n" for week in range(8))
INLINE = f"python3 - <<'END'\n{PROGRAM}END"


@pytest.fixture
def agent(lab, host):
    agent = host(lab.project())
    agent.prompt("What do these add up to?")
    return agent


def test_an_inline_program_can_be_found_run_and_kept(lab, agent):
    output = agent.bash(INLINE, description="Add up the weekly totals")
    agent.bash(INLINE)
    agent.bash("python3 -c 'print(1)'")
    agent.stop("They are listed above.")
    assert lab.archived() == [PROGRAM]
    assert not agent.told
    assert not agent.noted[1:]
    (found,) = lab.json("find", "weekly")["files"]
    assert found["purpose"] == "Add up the weekly totals"
    assert lab.cli("rerun", found["id"]).stdout == output
    refused = lab.cli("keep", found["id"])
    assert refused.returncode == 1
    assert "name a target path" in refused.stderr
    lab.cli("promote", found["id"], "totals.py")
    assert lab.text("totals.py") == PROGRAM


def test_a_language_that_run_script_does_not_know_can_be_rerun(lab):
    agent = Claude(lab.project())
    output = agent.bash("perl -e '" + 'print 6 * 7, "\\n";\n' * 12 + "'")
    (entry,) = lab.json("list")["entries"]
    assert lab.cli("rerun", entry["id"]).stdout == output == "42\n" * 12


def test_a_program_that_did_not_run_or_is_not_wanted_is_not_archived(lab):
    agent = Claude(lab.project())
    agent.tool("Bash", {"command": INLINE}, None)
    agent.stop()
    lab.settings(recordInlineRuns=False)
    agent.bash(INLINE)
    agent.stop()
    assert not lab.is_anywhere("'week'")


def test_what_a_file_tool_writes_in_a_temporary_folder(lab, agent):
    script = lab.root / "tmp/claude-1000/-shop/s1/scratchpad/count.py"
    agent.write(str(script), "print(1)\n")
    agent.edit(str(script), "1", "2")
    agent.bash(f"python3 {script}")
    agent.stop()
    assert lab.archived() == ["print(2)\n", "print(1)\n"]
    assert not agent.told
    (found,) = lab.json("find", "count")["files"]
    assert found["command"] == f"python3 {script}"
    script.unlink()
    assert lab.cli("rerun", found["id"]).stdout == "2\n"


def test_a_script_that_a_command_writes_there_is_archived_once_it_runs(lab, agent):
    agent.bash('echo "print(1)" > "$TMPDIR/one.py"; echo "print(2)" > "$TMPDIR/two.py"; echo 3 > "$TMPDIR/out.txt"')
    assert lab.archived() == []
    agent.bash('python3 "$TMPDIR/one.py"; rm "$TMPDIR/one.py"')
    agent.bash("cd \"$TMPDIR\" && cat > four.py <<'END'\nprint(4)\nEND\npython3 four.py")
    assert lab.archived() == ["print(4)\n", "print(1)\n"]


def test_nothing_else_there_is_archived(lab):
    """Not another's file that is run or edited, nor one behind a link, nor a write that failed."""
    temporary = lab.root / "tmp"
    lab.project().put(temporary / "theirs.py", "print('theirs')\n")
    lab.put("../user/secrets/key.py", "print('key')\n")
    (temporary / "link").symlink_to(lab.root / "user/secrets")
    agent = Claude(lab)
    agent.bash(f"python3 {temporary}/theirs.py")
    agent.edit(temporary / "theirs.py", "print", "repr")
    agent.tool("Write", {"file_path": str(temporary / "theirs.py"), "content": ""}, lambda: "denied")
    agent.write(temporary / "link/key.py", "print('new key')\n")
    agent.write("../user/notes.py", "print('at home')\n")
    agent.stop()
    assert lab.archived() == []


def test_a_script_has_the_command_that_last_ran_it(lab, agent):
    agent.write("_probe.py", "print(1)\n")
    agent.bash("python3 _probe.py")
    agent.stop()
    assert lab.json("find", "probe")["files"][0]["command"] == "python3 _probe.py"
    agent.prompt("Once more.")
    agent.bash("python3 _probe.py --again")
    assert lab.json("find", "probe")["files"][0]["command"] == "python3 _probe.py --again"


def test_a_temporary_file_that_a_later_turn_writes_anew_is_another_file(lab, agent):
    script = str(lab.root / "tmp/count.py")
    agent.write(script, "print('orders')\n")
    agent.stop()
    agent.prompt("And the refunds?")
    agent.write(script, "print('refunds')\n")
    agent.stop()
    assert len(lab.json("find", "count")["files"]) == 2


def test_a_script_with_no_comment_has_the_description_of_its_first_run(lab, agent):
    agent.write("_probe.py", "print(1)\n")
    agent.bash("python3 _probe.py", description="Count the refunds")
    agent.bash("python3 _probe.py", description="Try again")
    agent.stop()
    assert [it["purpose"] for it in lab.json("find", "refunds")["files"]] == ["Count the refunds"]
