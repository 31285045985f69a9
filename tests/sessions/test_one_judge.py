"""The review, `tidy`, `check` and `scan` go by the same facts."""

import json

import pytest

from support.agents import Served
from support.checks import assert_kept, assert_noticed, assert_set_aside
from support.projects import PROBE, SHOP
from support.steps import asked, fix_total
from support.system import require_unix

FIXED = "The total is now rounded to cents."


def fixing(lab, prompt="Fix the rounding.", at="."):
    agent = asked(lab, prompt)
    fix_total(agent, at)
    return agent


def probe(agent, name="debug_total.py"):
    agent.write(name, PROBE)
    agent.bash(f"python3 {name}")
    agent.stop(FIXED)


def test_what_any_file_of_the_project_calls_stays(lab):
    late = "X = 1\n" * 12000 + "import _rates\n"
    agent = fixing(lab.project(SHOP | {"shop/fees.py": late, "ops/deploy.sh": "sh fix_perms.sh 2>&1\n"}))
    for name in ("_rates.py", "fix_perms.sh", "_other.py"):
        agent.write(name, "\n")
    agent.bash("echo done >2")
    agent.stop(FIXED)
    assert lab.untracked() == ["_rates.py", "fix_perms.sh"]
    assert not lab.named()


def test_what_a_service_a_profile_git_or_cron_calls_stays(lab):
    require_unix()
    lab.project().stand_in("crontab", "cat > /dev/null")
    agent = fixing(lab)
    for letter in "abcde":
        agent.write(f"check_{letter}.sh", "echo ok\n")
    agent.write("../user/.config/systemd/user/a.service", f"ExecStart=/bin/sh {lab.workspace}/check_a.sh\n")
    agent.bash(f"echo 'sh {lab.workspace}/check_b.sh' >> ~/.bashrc && echo 'sh /opt/check_e.sh' >> ~/.profile")
    agent.bash("git config alias.check '!sh check_c.sh'")
    agent.bash('echo "@daily sh $PWD/check_d.sh" | crontab -')
    agent.stop(FIXED)
    assert lab.untracked() == [f"check_{letter}.sh" for letter in "abcd"]


def test_what_a_link_leads_to_is_in_use(lab):
    lab.project().put("tmp/local.json", "{}\n")
    (lab.workspace / "config.json").symlink_to("tmp/local.json")
    lab.sh("git add config.json")
    assert lab.json("tidy")["inUse"] == [{"path": "tmp/local.json", "usedBy": "config.json"}]


def test_what_mercurial_tracks_stays(lab):
    require_unix()
    lab.project(SHOP | {"debug_tool.py": PROBE}, git=False)
    assert not lab.sh("hg init && hg commit -qAm start -u dev")
    agent = fixing(lab)
    agent.write("debug_cart.py", PROBE)
    agent.bash("hg add debug_cart.py")
    probe(agent)
    lab.cli("tidy", "--apply")
    assert_kept(lab, "debug_tool.py", "debug_cart.py")
    assert_set_aside(lab, "debug_total.py")


@pytest.mark.parametrize("is_committed", [True, False])
def test_a_backup_is_junk_only_if_git_has_its_bytes(lab, is_committed):
    lab.project()
    if not is_committed:
        lab.put("shop/cart.py", "# a day's work\n")
    agent = asked(lab, "Fix the rounding.")
    agent.bash("cp shop/cart.py shop/cart.py.bak && echo 'X = 1' > shop/cart.py")
    agent.stop(FIXED)
    assert lab.has("shop/cart.py.bak") != is_committed


def test_scan_and_tidy_spare_what_was_asked_for_even_after_a_stash(lab):
    agent = asked(lab.project(), "Write a script that checks our prices.")
    probe(agent, "check_prices.py")
    lab.sh("git stash -uq")
    agent.prompt("Pop my stash.")
    agent.bash("git stash pop -q")
    agent.stop("Your stash is applied.")
    lab.put("_peek.py", PROBE)
    lab.cli("scan", "--import", "--yes")
    lab.cli("tidy", "--apply", ".")
    assert lab.untracked() == ["check_prices.py"]
    lab.cli("undo")
    lab.cli("scan", "--import", "--yes")
    assert lab.untracked() == ["_peek.py", "check_prices.py"]


def test_a_requested_script_is_not_redirected(lab):
    agent = Served(lab.project())
    agent.prompt("Write a script that checks our prices.")
    agent.write("check_prices.py", PROBE)
    assert lab.has("check_prices.py")


def test_apply_takes_what_is_sure_and_what_a_review_pointed_out(lab):
    mine = ["analyze_sales.py", "tmp/customers.csv"]
    lab.project()
    for path in mine:
        lab.put(path, "mine\n")
    agent = fixing(lab)
    agent.write("ROUNDING_GUIDE.md", "# How to round\n")
    agent.stop(FIXED)
    lab.cli("tidy", "--apply")
    assert lab.untracked() == mine
    lab.cli("tidy", "--apply", "--all")
    assert lab.untracked() == []


def test_a_projects_settings_only_point_out(lab):
    wishes = {"kinds": {"source": "set-aside"}, "protectDirs": [], "scratchDirNames": ["src"]}
    agent = asked(lab.project(SHOP | {".scratch-vault.json": json.dumps(wishes)}), "Add tax support.")
    agent.write("src/tax.rs", "pub fn tax() {}\n")
    agent.stop("Added tax support.")
    lab.cli("tidy", "--apply")
    lab.sh("git add -A")
    assert lab.staged() == ["src/tax.rs"]
    assert lab.cli("check").returncode == 1


def test_a_trial_project_is_one_item_everywhere(lab):
    agent = fixing(lab.project(SHOP | {"shop/site.py": "PAGE = 'index.txt'\n"}))
    agent.write("test_empty_cart/conf.py", "prices = []\n")
    agent.write("test_empty_cart/index.rst", "Cart\n")
    lab.put("test_empty_cart/build/index.txt", "Cart\n")
    agent.stop(FIXED)
    assert "1 folder looks like litter" in agent.told[-1]
    assert [it["path"] for it in lab.json("tidy")["files"]] == ["test_empty_cart/"]
    lab.sh("git add -A")
    assert [it["path"] for it in lab.json("check")["files"]] == ["test_empty_cart/"]
    lab.sh("git reset -q")
    lab.cli("tidy", "--apply")
    assert not lab.has("test_empty_cart")


def test_a_project_that_a_tool_scaffolded(lab):
    lab.project().stand_in("cargo", "mkdir -p $2/src; echo '[package]' > $2/Cargo.toml; touch $2/src/main.rs")
    agent = fixing(lab)
    agent.bash("cargo new trial")
    agent.stop(FIXED)
    assert lab.named() == {"trial/"}
    agent.prompt("Add a crate for the invoices.")
    agent.bash("cargo new invoices")
    fix_total(agent)
    agent.stop("The crate is set up, and builds.")
    assert lab.named() == {"trial/"}


def test_a_folder_that_was_pointed_out_can_be_asked_about_and_kept(lab):
    agent = fixing(lab.project())
    agent.bash("mkdir repro && echo 'print(1)' > repro/main.py && echo 1 > repro/rows.csv && python3 repro/main.py")
    agent.stop(FIXED)
    assert lab.named() == {"repro/"}
    assert "`tidy` lists it: a new folder" in lab.cli("why", "repro").stdout
    agent.prompt("Keep the repro/ folder.")
    agent.stop("It stays.")
    assert not lab.named()


@pytest.mark.parametrize("folder", ["testimonials", "locale"])
def test_a_folder_that_was_only_written_is_the_projects(lab, folder):
    agent = fixing(lab.project())
    agent.write(f"{folder}/de.json", "{}\n")
    agent.write(f"{folder}/fr.json", "{}\n")
    agent.stop(FIXED)
    assert not lab.named()


def test_data_that_a_probe_reads_beside_its_kind_is_the_projects(lab):
    agent = fixing(lab.project(SHOP | {"shop/en.json": "{}\n"}))
    agent.bash("cat > shop/de.json <<'END'\n{}\nEND")
    agent.write("debug_total.py", "print(open('shop/de.json').read())\n")
    agent.bash("python3 debug_total.py")
    agent.stop(FIXED)
    assert_set_aside(lab, "debug_total.py")
    assert not lab.named()


def test_an_archive_that_was_unpacked_to_be_searched(lab):
    lab.project().put("../theme/css/cart.css", ".total {}\n")
    lab.sh("tar czf ../theme.tgz -C ../theme css")
    agent = asked(lab, "Does ../theme.tgz style the total?")
    agent.bash("mkdir extracted && tar xzf ../theme.tgz -C extracted && grep -r total extracted")
    agent.stop("Yes, it has a rule for it.")
    assert_noticed(lab, "extracted/css/cart.css")


def test_what_was_pointed_out_is_not_committed_in_silence(lab):
    agent = fixing(lab.project())
    agent.write("FIX_SUMMARY.md", "# Fix summary\n")
    agent.stop(FIXED)
    agent.prompt("Now commit.")
    agent.bash("git add -A && git commit -qm round")
    agent.stop("Committed.")
    assert "in Git looks like litter (git rm): FIX_SUMMARY.md" in agent.told[-1]


def test_committed_litter_is_cleared_when_asked(lab):
    lab.project(SHOP | {"FIX_SUMMARY.md": "# Fixed\n", "debug_cart.py": PROBE})
    assert "tidy --tracked" in lab.cli("tidy", "--apply").stdout
    assert lab.sh("git status --short") == ""
    lab.cli("tidy", "--tracked", "--apply")
    assert lab.sh("git status --short") == "D  FIX_SUMMARY.md\nD  debug_cart.py\n"
    lab.cli("undo")
    assert lab.sh("git status --short") == ""


@pytest.mark.parametrize(
    ("file", "text", "prompt"),
    [
        (".claude/commands/fix.md", "Write a script that reproduces $ARGUMENTS. Then fix it.\n", "/fix 73"),
        ("AGENTS.md", "\ufeff# Rules\r\n\r\nKeep any scripts you write.\r\n", "Fix the rounding."),
    ],
)
def test_a_request_through_a_file_counts(lab, file, text, prompt):
    probe(fixing(lab.project(SHOP | {file: text}), prompt))
    assert lab.has("debug_total.py")
    assert not lab.named()


@pytest.mark.parametrize("question", ["Where is debug_total.py?", "I want debug_total.py deleted."])
def test_speaking_of_a_file_does_not_put_it_back(lab, question):
    agent = fixing(lab.project())
    probe(agent)
    agent.prompt(question)
    agent.stop("debug_total.py is in the vault.")
    assert not lab.has("debug_total.py")


def report_by_a_program(agent, folder="."):
    agent.bash(f"""python3 -c "open('{folder}/FIX_' + 'SUMMARY.md', 'w').write('# Fix')" """)
    agent.stop(FIXED)
    assert "FIX_SUMMARY.md" in agent.told[-1]


def crowd(lab, count):
    (lab.workspace / "data").mkdir()
    for number in range(count):
        (lab.workspace / "data" / str(number)).touch()


def test_a_crowded_folder_is_skipped_and_that_is_said_once(lab):
    crowd(lab.project(SHOP | {".gitignore": "tmp/\n"}), 20001)
    agent = fixing(lab)
    agent.write("tmp/helper.py", PROBE)
    report_by_a_program(agent)
    assert "too large to review" in agent.told[-1]
    assert "data/" in agent.told[-1]
    assert lab.has("tmp/helper.py")
    agent.prompt("Why is it slow?")
    probe(agent)
    assert "debug_total.py" in agent.told[-1]
    assert "too large" not in agent.told[-1]


def test_a_report_beside_a_thousand_new_files(lab):
    agent = fixing(lab.project())
    crowd(lab, 1001)
    report_by_a_program(agent)


def test_a_report_in_the_last_of_many_repositories(lab):
    for letter in "abcdefghijklmn":
        lab.project(at=letter)
    report_by_a_program(fixing(lab, at="n"), "n")


def test_a_final_message_too_long_to_read_moves_nothing(lab):
    agent = fixing(lab.project())
    agent.write("debug_total.py", PROBE)
    filler = "The total is rounded. " * 20000
    agent.stop(f"{filler}Run `python3 debug_total.py`. {filler}")
    assert lab.named() == {"debug_total.py"}
