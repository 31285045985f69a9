"""What a call deletes can be had back, or the person hears that it cannot."""

import json
import random

import pytest

from support.agents import Claude, Codex, Served
from support.projects import SHOP
from support.system import require_unix

RULES = "Overtime starts after 38 hours.\n"
IGNORING = SHOP | {".gitignore": "*.db\nbuild/\n"}


def turn(lab, *commands, host=Claude, prompt="Round the total, and tidy up after yourself."):
    """Returns what the person was told."""
    agent = host(lab)
    agent.prompt(prompt)
    for command in commands:
        agent.bash(command)
    agent.stop()
    return " ".join(agent.told)


@pytest.mark.parametrize(
    "command",
    [
        "rm notes/payroll.md",
        "cd notes && cd .. && rm -rf notes",
        "rm -f notes/*.md",
        "git clean -fdq",
        "find . -name 'pay*' -print0 | xargs -0 rm",
        'f=$(echo notes/payroll.md); rm "$f"',
        "mv notes old && rm -r old",
        "python3 -c \"import shutil; shutil.rmtree('notes')\"",
        "git add -N notes && git reset -q --hard",
        "git stash -uq && git stash drop -q",
    ],
)
def test_the_persons_file_comes_back(lab, command):
    lab.project().put("notes/payroll.md", RULES)
    told = turn(lab, command)
    assert not lab.has("notes/payroll.md")
    assert "1 file deleted by the agent" in told
    assert "notes/payroll.md" in told
    lab.cli("undo")
    assert lab.text("notes/payroll.md") == RULES


@pytest.mark.parametrize(
    "command", ["git reset -q --hard", "git checkout -qf main", "git rm -qrf notes", "rm -r notes"]
)
def test_a_file_that_was_only_staged_comes_back(lab, command):
    lab.project().put("notes/payroll.md", RULES)
    lab.sh("git add notes")
    assert "notes/payroll.md" in turn(lab, command)
    lab.cli("undo")
    assert lab.text("notes/payroll.md") == RULES


@pytest.mark.parametrize(
    "commands",
    [("mv payroll.md ../tmp/", "rm ../tmp/payroll.md"), ("git stash -uq", "git stash drop -q")],
    ids=["outside", "in a stash"],
)
def test_a_file_that_is_lost_after_it_has_left(lab, commands):
    lab.project().put("payroll.md", RULES)
    assert "payroll.md" in turn(lab, *commands)
    lab.cli("undo")
    assert lab.text("payroll.md") == RULES


def test_a_file_under_a_new_name_is_no_news(lab):
    lab.project().put("payroll.md", RULES)
    assert not turn(lab, "cp payroll.md rules.md", "rm payroll.md")
    assert lab.text("rules.md") == RULES


def test_one_deletion_is_told_of_by_one_session(lab):
    lab.project().put("payroll.md", RULES)
    other = Claude(lab, "s2")
    other.prompt("Run the tests.")
    other.bash("python3 -c pass")
    assert "payroll.md" in turn(lab, "rm payroll.md")
    other.stop()
    assert not other.told


def test_why_knows_of_a_deletion(lab):
    lab.project().put("payroll.md", RULES)
    turn(lab, "rm payroll.md")
    assert "the agent deleted it" in lab.cli("why", "payroll.md").stdout


def test_one_undo_puts_back_all_that_the_line_names(lab, host):
    lab.project().put("a.md", "a\n")
    lab.put("b.md", "b\n")
    (lab.workspace / "b.md").chmod(0o600)
    before = (lab.workspace / "b.md").stat()
    told = turn(lab, "rm a.md", "echo 'print(1)' > _probe.py", "rm b.md", host=host)
    assert "2 files deleted by the agent" in told
    assert "1 file set aside" in told
    lab.cli("undo")
    assert lab.untracked() == ["_probe.py", "a.md", "b.md"]
    after = (lab.workspace / "b.md").stat()
    assert (after.st_mode, after.st_mtime_ns) == (before.st_mode, before.st_mtime_ns)


def test_a_patch_that_deletes(lab):
    lab.project().put("payroll.md", RULES)
    agent = Codex(lab)
    agent.prompt("Tidy up.")
    patch = "*** Begin Patch\n*** Delete File: payroll.md\n*** End Patch\n"
    agent.tool("apply_patch", {"command": patch}, (lab.workspace / "payroll.md").unlink)
    agent.stop()
    lab.cli("undo")
    assert "payroll.md" in agent.told[0]
    assert lab.text("payroll.md") == RULES


def test_a_script_of_the_agents_that_deletes(lab, host):
    lab.project().put("payroll.md", RULES)
    agent = host(lab)
    agent.prompt("Tidy up.")
    agent.write("_clean.sh", "rm -f pay*.md\n")
    agent.bash("sh _clean.sh")
    agent.stop()
    assert not lab.has("payroll.md")
    assert RULES in lab.archived()


def test_a_move_onto_a_file(lab):
    lab.project().put("payroll.md", RULES)
    assert "payroll.md" in turn(lab, "echo new > draft.txt", "mv draft.txt payroll.md")
    assert lab.text("payroll.md") == "new\n"
    assert RULES in lab.archived()


def test_ignored_files_are_kept_but_not_ignored_folders(lab):
    lab.project(IGNORING)
    for path in ("local.db", "data/only.db", "build/out.txt", "node_modules/a/index.js", "shop/cart.pyc"):
        lab.put(path, f"{path}\n")
    turn(lab, "rm build/out.txt; git clean -fdxq")
    assert sorted(lab.archived()) == ["data/only.db\n", "local.db\n"]


def test_what_can_be_had_again_is_not_kept(lab):
    """Neither what Git has, nor a file that the command spared, edited or only moved."""
    lab.project()
    for path in ("spared.md", "edited.md", "old/moved.md", "parked.md", "gone.md"):
        lab.put(path, f"{path}\n")
    commands = [
        "rm README.md gone.md; false && rm spared.md",
        "sed s/e/E/ edited.md > next && mv next edited.md",
        "mkdir new && mv old/* new/ && rm -r old",
        "mv parked.md ../ && python3 -c pass",
    ]
    told = turn(lab, *commands)
    assert lab.archived() == ["gone.md\n"]
    assert told.endswith("undo): gone.md")
    assert told.startswith("1 file")


@pytest.mark.parametrize("git", [True, False], ids=["in a nested repository", "without Git"])
def test_elsewhere_than_in_the_repository(lab, git):
    lab.project(git=git).project(at="vendor", git=git).put("vendor/payroll.md", RULES)
    told = turn(lab, "rm -rf vendor")
    lab.cli("undo")
    assert lab.text("vendor/payroll.md") == RULES
    assert ("vendor/.git" in told) == git


def test_a_deletion_that_was_asked_for_leaves_no_copy(lab):
    lab.project().put("passwords.txt", "hunter2\n")
    lab.put("payroll.md", RULES)
    told = turn(lab, "rm passwords.txt payroll.md && python3 -c pass", prompt="Delete passwords.txt.")
    assert not lab.is_anywhere("hunter2")
    assert "passwords" not in told
    lab.cli("undo")
    assert lab.untracked() == ["payroll.md"]


@pytest.mark.parametrize(
    "prompt",
    [
        "Delete the duplicate rows of payroll.md.",
        "Remove everything but payroll.md.",
        "Once the import works, delete payroll.md.",
        "Who deleted payroll.md last time?",
    ],
)
def test_only_a_plain_order_does_without_a_copy(lab, prompt):
    lab.project().put("payroll.md", RULES)
    turn(lab, "rm payroll.md", prompt=prompt)
    assert lab.archived() == [RULES]


def test_an_order_covers_no_namesake(lab):
    lab.project().put("notes.md", "hunter2\n")
    lab.put("docs/notes.md", RULES)
    assert "docs/notes.md" in turn(lab, "find . -name notes.md -delete", prompt="Delete notes.md.")
    assert lab.archived() == [RULES]


def test_an_order_can_be_taken_back_during_the_turn(lab):
    lab.project().put("payroll.md", RULES)
    agent = Claude(lab)
    agent.prompt("Delete payroll.md.")
    agent.prompt("Stop, don't delete payroll.md!")
    agent.bash("git clean -fdq")
    agent.stop()
    assert lab.archived() == [RULES]


def test_a_script_that_was_set_aside_is_deleted_when_asked(lab):
    agent = Claude(lab.project())
    agent.prompt("Why does the login fail?")
    agent.write("debug_login.py", "print('hunter2')\n")
    agent.stop()
    assert lab.archived() == ["print('hunter2')\n"]
    agent.prompt("Delete debug_login.py.")
    agent.bash("rm debug_login.py")
    agent.stop()
    assert not lab.is_anywhere("hunter2")


def test_a_refused_call_leaves_no_copy(lab):
    lab.project().put("payroll.md", RULES)
    agent = Claude(lab)
    agent.prompt("Tidy up.")
    agent.tool("Bash", {"command": "rm payroll.md"}, None)
    agent.stop()
    (lab.workspace / "payroll.md").unlink()
    assert not lab.is_anywhere("38 hours")
    assert not agent.told


def test_a_call_that_never_reports_back(lab):
    """Its copy is kept once, though an earlier call that was refused holds the same file."""
    lab.project().put("payroll.md", RULES)
    agent = Claude(lab)
    agent.prompt("Tidy up.")
    for _ in range(2):
        agent.tool("Bash", {"command": "rm payroll.md"}, None)
    lab.sh("rm payroll.md")
    agent.stop()
    assert lab.archived() == [RULES]
    assert "1 file deleted" in agent.told[0]


def test_the_agent_cannot_read_what_it_deleted(lab):
    lab.project().put("payroll.md", RULES)
    agent = Served(lab)
    agent.prompt("Tidy up.")
    agent.bash("cp payroll.md copy.md")
    agent.bash("rm payroll.md copy.md")
    agent.stop()
    agent.prompt("Go on.")
    assert "38 hours" not in agent.bash(f"cat payroll.md copy.md; grep -rh Overtime {lab.vault}")
    entries = [it["id"] for it in lab.json("list")["entries"]]
    assert len(entries) == 2
    calls = [(name, {"id": entry}) for entry in entries for name in ("scratch_show", "scratch_promote")]
    for name, arguments in [*calls, ("scratch_list", {"query": "overtime"})]:
        assert "38 hours" not in json.dumps(agent.ask("tool", name=name, arguments=arguments))
    assert lab.untracked() == []


def test_its_own_clean_up_is_archived_quietly(lab, host):
    agent = host(lab.project(IGNORING))
    agent.prompt("What is the total of nothing?")
    agent.write("empty.py", "print(sum([]))\n")
    agent.bash("python3 empty.py", description="Add up nothing")
    agent.bash("rm empty.py")
    agent.bash("cat > once.py <<'END'\nprint(1)\nEND\npython3 once.py; rm once.py")
    agent.bash("mkdir out && seq 3 | split -l1 - out/")
    agent.bash("rm -r out")
    agent.stop("Zero.")
    assert {"print(sum([]))\n", "print(1)\n"} <= set(lab.archived())
    assert not agent.told
    (found,) = lab.json("find", "empty")["files"]
    assert (found["purpose"], found["command"]) == ("Add up nothing", "python3 empty.py")


def test_past_a_limit_the_line_says_so(lab):
    lab.project().settings(maxEntryBytes=2048)
    lab.put("large.bin", "x" * 3000)
    lab.put("payroll.md", RULES)
    told = turn(lab, "rm large.bin payroll.md")
    assert "1 file deleted by the agent" in told
    assert told.endswith("(too large, or no regular file): large.bin")


def test_a_deletion_that_could_not_be_foreseen_is_told_of(lab):
    lab.project().put("payroll.md", RULES)
    lab.stand_in("sweep", "rm payroll.md")
    assert turn(lab, "sweep") == "1 file went with no copy (during a program's run): payroll.md"


@pytest.mark.parametrize(
    "command",
    [
        "gzip payroll.md",
        "python3 -c \"import os; os.rename('pay' + 'roll.md', 'rules.md')\"",
        "git stash -uq && python3 -c pass",
        "git checkout -qb side && git add payroll.md && git commit -qm rules && git checkout -q main; python3 -c pass",
    ],
)
def test_a_file_that_is_elsewhere_is_not_called_lost(lab, command):
    lab.project().put("payroll.md", RULES)
    assert "no copy" not in turn(lab, command)
    assert not lab.has("payroll.md")


def test_the_persons_own_deletion_is_no_news(lab):
    lab.project().put("payroll.md", RULES)
    agent = Claude(lab)
    agent.prompt("What does the cart do?")
    agent.bash("cat shop/cart.py")
    lab.sh("rm payroll.md")
    agent.stop()
    assert not agent.told


def test_no_room_for_the_copy_stops_no_call(lab):
    lab.project().put("payroll.md", RULES)
    lab.put(f"{lab.vault}-private", "a file where the folder belongs\n")
    told = turn(lab, "rm payroll.md")
    assert not lab.has("payroll.md")
    assert "no copy" in told
    assert "payroll.md" in told


FILES = ["a.md", "b.db", "docs/c.md", "docs/deep/d.db", "my notes.md"]
PATHS = ["a.md", "b.db", "docs", "docs/deep", "*.md", "*/*.md", "'my notes.md'", "$(echo docs)/c.md"]
FORMS = [
    "rm -rf {} {}",
    "find {} -type f -delete",
    "ls -d {} | xargs -I% rm -r %",
    "git clean -fdxq {}",
    "mv {} shop/ && rm -r shop",
    'for f in {}; do unlink "$f"; done',
    "pwsh -NoProfile -Command 'Get-ChildItem -Recurse -Filter *.md | Remove-Item'",
]


@pytest.mark.parametrize("number", range(len(FORMS)))
def test_generated_commands_lose_nothing(lab, number):
    """Each path is relative and has no `..`, so nothing outside the lab is named."""
    require_unix()
    rng = random.Random(number)
    lab.project(IGNORING)
    for path in FILES:
        lab.put(path, f"{path}\n")
    forms = [FORMS[number], rng.choice(FORMS[:-1]), FORMS[0]]
    turn(lab, *(form.format(*rng.choices(PATHS, k=2)) for form in forms))
    gone = {f"{path}\n" for path in FILES if not lab.has(path)}
    assert gone
    assert gone <= set(lab.archived())
