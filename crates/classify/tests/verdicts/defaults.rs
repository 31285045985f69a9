//! The built-in rules and the guards.

use scratch_vault_classify::{Action, Classifier, PathStyle, Rules};

use crate::tree::{BARE, PROJECT, Tree, check_in, check_with, workspace};

const _: fn(&Classifier) -> &(dyn Send + Sync) = |classifier| classifier;

#[track_caller]
fn check(files: &'static str, paths: &str, rule: &str) {
    check_with(&Rules::default(), files, paths, rule);
}

#[test]
fn each_rule_outranks_the_next() {
    let path = "src/tmp/_probe.py";
    let excluding = Rules::default().exclude_globs(["**"]);
    check_with(&excluding.clone().enabled(false), path, "../a.py src/a.py", "disabled");
    check_with(&excluding, path, "../a.py /etc/a.py .", "outside-workspace");
    check_with(&excluding, path, path, "excluded");
    check(path, path, "existing-file");
    check(BARE, "src/tmp/_probe.py tmp/src/_probe.py", "protected-dir");
    check(BARE, "tmp/_probe.py", "scratch-dir");
    check(BARE, "_probe.py", "scratch-name");
    check(BARE, "resize.py apply-paths.ps1 test_fix.py", "bare-root-script");
    check(BARE, "jobs/resize.py notes.md .env _redirects", "no-rule");
}

#[test]
fn marked_names_are_scratch() {
    let at_root = "_probe_models.py _recon_api.py _util_7.py _探测_3.py .check.mjs tmp_x.sh \
        recon_db.py TEMP_rows.PY run_tests_tmp.py cart.bak.py";
    check(PROJECT, at_root, "scratch-name");
    check(PROJECT, "a/b/_peek.py tools/tmp_edit.py tools/.ping.mjs a/temp_fix.js", "scratch-name");
}

#[test]
fn agents_names_are_scratch_at_a_projects_root_only() {
    let names = "reproduce_issue_66.py reproduction.py repro_empty_config.py test_fix.py \
        test-select.js verify_fix_68.py debug_parser.js patch_3.py fix2.py final_test.ts \
        check_rows.py apply_changes.py Test_Issue.PY";
    check(PROJECT, names, "root-scratch-name");
    check(PROJECT, "tools/test_fix.py scripts/verify_fix.py tools/patch_3.py", "no-rule");
    check_with(&Rules::default().root_scratch_patterns([""; 0]), PROJECT, names, "no-rule");
}

#[test]
fn conventional_names_are_kept() {
    let names = "__init__.py shop/__main__.py tmp/__init__.py .eslintrc.cjs .mocharc.test.js \
        debug.config.js tmp/vite.config.ts pages/_app.js _worker.js _version.py conftest.py \
        test-types.d.ts scratch/.gitkeep scratch/.gitignore";
    check(PROJECT, names, "conventional-name");
    check(BARE, "main.py app.py index.js install.sh .lintr.R cart.test.js", "conventional-name");
    check(BARE, "setup.py conanfile.py Shop.psd1 scratch/package.json", "manifest");
}

#[test]
fn ordinary_modules_are_kept() {
    let names = "shop/debug.py shop/_client.py scripts/_env.sh debug_toolbar.py linear_probe.py \
        sensors/read_temp.py migrations/0004_drop_temp_table.sql .pnp.cjs template.py test.js \
        test_utils.py Test-Connection.ps1 verify_email.php analyze_sales.py ..peek.txt";
    check(PROJECT, names, "no-rule");
}

#[test]
fn a_packages_modules_are_kept() {
    let package = "pyproject.toml shop/__init__.py";
    check(package, "shop/_probe.py shop/tmp_rows.py shop/tmp/rows.py", "package-module");
    check("tmp/__init__.py", "tmp/rows.py", "package-module");
    check("setup.py __init__.py", "_rates.py", "package-module");
    check("setup.py __init__.py", "tmp_rows.py", "scratch-name");
}

#[test]
fn the_test_of_a_real_module_is_kept() {
    check("setup.py cart.py", "test_cart.py", "module-test");
    check("cart.py", "test_cart.py", "module-test");
    check("setup.py fix.py", "test_fix.py", "root-scratch-name");
}

#[test]
fn only_folders_named_for_scratch_give_up_data() {
    check(
        PROJECT,
        "scratch/rows.csv a/.scratch/b/notes.md _work/a.py tmp/scratch/a",
        "scratch-dir",
    );
    check(PROJECT, "tmp/rows.csv _work/input.json temp/a.py", "no-rule");
}

#[test]
fn any_manifest_makes_a_project() {
    for manifest in [".git", "requirements.txt", "requirements-dev.txt", "Shop.csproj", "makefile"]
    {
        check(manifest, "resize.py", "no-rule");
    }
    check("notes.txt jobs/package.json", "resize.py", "bare-root-script");
    let off = Rules::default().treat_bare_root_scripts_as_scratch(false);
    check_with(&off, BARE, "resize.py test_fix.py", "no-rule");
}

#[test]
fn what_git_tracks_is_kept() {
    check("+setup.py -_probe.py", "_probe.py", "tracked");
    check("+setup.py +test_cart.py", "test_fix.py", "tracked-peers");
    check("+setup.py +test_all.py", "test_fix.py", "tracked-peers");
    check("+setup.py +install.sh", "run_tests.sh", "tracked-peers");
    check("+setup.py +tmp/deep/cache.rb", "tmp/rows.py", "tracked-peers");
    check("+convert.py", "resize.py", "tracked-peers");
}

#[test]
fn other_files_prove_nothing() {
    let others = "+setup.py test_old.py +tests/test_cart.py +test_plan.md +test_utils.py";
    check(others, "test_fix.py", "root-scratch-name");
    check("+setup.py +test_cart.py", "verify_fix.py", "root-scratch-name");
    check("+setup.py +_version.py +.eslintrc.js", "_probe.py .check.js", "scratch-name");
    check("+setup.py +tmp/.keep +tmp/pids/.gitignore", "tmp/rows.rb", "scratch-dir");
}

#[test]
fn the_users_word_and_promotion_keep_a_file() {
    let tree = Tree { named: "test_fix.py", promoted: "tmp/rows.py", ..Tree::of(PROJECT) };
    for rules in [Rules::default(), Rules::default().script_name_patterns(["fix"])] {
        check_in(PathStyle::Posix, &rules, &tree, "test_fix.py", "named-by-user");
        check_in(PathStyle::Posix, &rules, &tree, "tmp/rows.py", "promoted");
    }
}

#[test]
fn a_guess_about_git_is_not_passed_off_as_fact() {
    let tree = Tree { git_failed: true, ..Tree::of("+setup.py +test_cart.py") };
    check_in(PathStyle::Posix, &Rules::default(), &tree, "test_fix.py", "git-unavailable");
}

#[test]
fn git_is_asked_only_after_a_name_has_matched() {
    let tree = Tree::of(PROJECT);
    check_in(PathStyle::Posix, &Rules::default(), &tree, "a.py a/b.js a.md tmp/a.csv", "no-rule");
    assert_eq!(tree.git_questions.get(), 0);
    check_in(PathStyle::Posix, &Rules::default(), &tree, "_probe.py", "scratch-name");
    assert_ne!(tree.git_questions.get(), 0);
}

#[test]
fn a_verdict_explains_itself() {
    let windows = workspace(PathStyle::Windows);
    let verdict = Classifier::default().classify(&windows, r"c:\DEV\shop\Tmp\a.py", &Tree::of(""));
    assert_eq!(verdict.action(), Action::Vault);
    assert_eq!(verdict.relative_path(), Some("Tmp/a.py"));
    assert_eq!(verdict.reason(), "below a scratch folder (Tmp/)");
    assert_eq!(verdict.rule().setting(), Some("scratchDirNames"));
}

#[test]
fn a_plain_tmp_or_scratch_folder_inside_the_source_is_kept() {
    let source =
        "models/staging/tmp/stg.sql routes/tmp/a.js internal/scratch/buf.go lua/scratch/init.lua";
    check(PROJECT, source, "source-folder");
    check(
        "package.json api/package.json",
        "api/tmp/a.js one/scratch/a.py one/_tmp/a.py",
        "scratch-dir",
    );
}
