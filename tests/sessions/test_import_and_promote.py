"""What `import` and `promote` refuse, and that a refusal changes nothing."""

import pytest

from support.agents import Served
from support.projects import SHOP
from support.steps import littered


def statuses(lab, *words):
    return [it["status"] for it in lab.json("import", *words)["results"]]


def test_an_imported_file_comes_back_as_it_was(lab):
    lab.project().put("_a.sh", "\ufeffecho 檢查\r\n")
    file = lab.workspace / "_a.sh"
    file.chmod(0o700)
    before = (file.read_bytes(), file.stat().st_mode, file.stat().st_mtime_ns)
    assert (statuses(lab, "_a.sh"), lab.untracked()) == (["imported"], [])
    lab.cli("promote", "_a.sh")
    assert (file.read_bytes(), file.stat().st_mode, file.stat().st_mtime_ns) == before


@pytest.mark.parametrize("flags", [[], ["--keep-original"]])
def test_each_bad_path_gets_its_status_and_stays(lab, flags):
    lab.project(SHOP | {"tracked.py": "1"}).settings(maxEntryBytes=1024, excludeGlobs=["keep.py"])
    refused = ["src/_a.py", "keep.py", "setup.py", ".git/note", "../outside/_a.py"]
    for path, content in (
        dict.fromkeys([*refused, "tmp/_a.py"], b"1") | {"_big.py": b"1" * 1025, "_l.py": b"\xe9"}
    ).items():
        lab.put(path, content)
    lab.sh("ln -s ../outside out; ln -s src code; ln -s src/_a.py _link.py; ln -s ../tmp src/scratch")
    refused += ["tracked.py", "src", "out/_a.py", "code/_a.py", "_link.py", "src/scratch/_a.py"]
    found = statuses(lab, *flags, *refused, "_big.py", "_l.py", "_gone.py")
    assert found == ["refused"] * len(refused) + ["too-large", "not-utf8", "missing"]
    assert all(lab.has(path) for path in refused)
    assert lab.archived() == []


def test_a_dry_run_a_repeated_path_and_the_cap(lab):
    lab.project().settings(maxVaultEntries=10)
    names = [f"_{number}.py" for number in range(11)]
    for name in names:
        lab.put(name, name)
    assert statuses(lab, "--dry-run", "_0.py") == ["would-import"]
    assert (statuses(lab, *names), lab.archived()) == (["refused"] * 11, [])
    assert statuses(lab, "--keep-original", "_0.py", "./_0.py") == ["imported", "refused"]
    assert (len(lab.untracked()), lab.archived()) == (11, ["_0.py"])


def test_a_file_stays_when_the_vault_cannot_take_it(lab):
    lab.project().put("_a.py", "1")
    (lab.settings().parent / "index.jsonl").mkdir()
    assert (statuses(lab, "_a.py"), lab.untracked()) == (["store-failed"], ["_a.py"])


def test_the_model_imports_only_sure_litter_and_the_person_hears_of_it(lab):
    for path in ("thesis.md", "debug_cart.py"):
        lab.put(path, "text\n")
    agent = Served(lab.project({"pyproject.toml": ""}, git=False))
    answer = agent.ask("tool", name="scratch_import", arguments={"paths": ["thesis.md", "debug_cart.py"]})
    assert [it["status"] for it in answer["results"]] == ["refused", "imported"]
    agent.stop()
    assert "debug_cart.py" in str(agent.told)
    assert lab.cli("undo").stdout == "Put back debug_cart.py\n"


def test_some_targets_are_refused_even_by_force(lab):
    littered(lab.project(SHOP | {"src/lib.py": "mine", "tools/x": ""}), "_a.py")
    lab.sh("mkdir ../outside; ln -s ../outside out; ln -s ../outside/new nowhere; ln -s src code")
    lab.sh("ln -s .git meta; ln -s src/lib.py file.py; ln -s $PWD/tools bin")
    before = lab.untracked()
    outside = ["../outside/a", "a/../../outside/a", lab.root / "outside/a", "out/new/a.py", "nowhere", "nowhere/a.py"]
    in_git = [".git/hooks/pre-commit", "sub/.GIT/config", "a/../.git./x", "GIT~1/x", "meta/config"]
    for target in [*outside, *in_git, "code/new/a.py", "file.py"]:
        assert lab.cli("promote", "--force", "_a.py", target).returncode == 1, target
    assert (lab.untracked(), lab.sh("ls ../outside"), lab.text("src/lib.py")) == (before, "", "mine")
    assert lab.json("promote", "_a.py", "bin/a.py")["relativePath"] == "tools/a.py"


def test_force_archives_what_it_overwrites_or_refuses(lab):
    littered(lab.project(), "_a.py")
    lab.settings(maxEntryBytes=1024)
    lab.put("large.py", "#" * 1025)
    lab.put("mine.py", "a day of work")
    assert "maxEntryBytes" in lab.cli("promote", "--force", "_a.py", "large.py").stderr
    assert lab.cli("promote", "_a.py", "mine.py").returncode == 1
    replaced = lab.json("promote", "--force", "_a.py", "mine.py")["replacedId"]
    assert (lab.text("mine.py"), lab.cli("show", "--raw", replaced).stdout) == ("print('_a.py two')\n", "a day of work")
    assert (lab.untracked(), len(lab.text("large.py"))) == (["large.py", "mine.py"], 1025)


def test_the_executable_bit_comes_back(lab):
    lab.project().sh("echo 1 > _a.sh; chmod 755 _a.sh; echo 1 > same.sh; echo 2 > other.sh")
    lab.cli("import", "_a.sh")
    for target in ("new.sh", "same.sh", "other.sh"):
        lab.cli("promote", "--force", "_a.sh", target)
        assert (lab.workspace / target).stat().st_mode & 0o700 == 0o700, target


def test_the_model_cannot_promote_onto_a_hosts_settings(lab):
    agent = Served(lab.project())
    agent.write("_probe.py", "{}\n")
    agent.stop()
    arguments = {"id": "_probe.py", "targetPath": ".claude/settings.local.json"}
    assert "is hidden" in str(agent.ask("tool", name="scratch_promote", arguments=arguments))
    assert lab.untracked() == []
