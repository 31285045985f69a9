//! Lists that the user wrote.

use scratch_vault_classify::{Classifier, PathStyle, Rule, Rules};

use crate::tree::{BARE, PROJECT, Tree, check_in, check_with, workspace};

#[test]
fn name_patterns_are_taken_at_their_word() {
    let names = Rules::default().script_name_patterns(["^[_.]"]);
    check_with(
        &names,
        "go.mod a/__init__.py",
        "a/_b.py b/__init__.py .eslintrc.js",
        "scratch-name",
    );
    check_with(&names, PROJECT, "tmp_x.sh .env", "no-rule");

    let root = Rules::default().root_scratch_patterns(["^wip"]);
    check_with(&root, PROJECT, "WIP1.py", "root-scratch-name");
    check_with(&root, PROJECT, "test_fix.py jobs/wip.py wip.txt", "no-rule");
    check_with(&root, "+go.mod +wip_old.sh", "wip.py", "tracked-peers");
}

#[test]
fn a_scratch_folder_gives_up_any_file() {
    let folders = Rules::default().scratch_dir_names(["tmp"]);
    check_with(&folders, BARE, "tmp/input.json a/tmp/.gitkeep", "scratch-dir");
    check_with(&folders, BARE, "scratch/a.py", "no-rule");
}

#[test]
fn a_list_replaces_the_built_in_one() {
    let extensions = Rules::default().script_extensions(["GO"]);
    check_with(&extensions, PROJECT, "_a.go", "scratch-name");
    check_with(&extensions, PROJECT, "_a.py", "no-rule");

    let protected = Rules::default().protect_dirs(["jobs"]);
    check_with(&protected, PROJECT, "jobs/_peek.py .git/hooks/_peek.sh", "protected-dir");
    check_with(&protected, PROJECT, "src/_peek.py", "scratch-name");

    let manifests = Rules::default().project_manifests(["shop.toml"]);
    check_with(&manifests, "shop.toml", "resize.py", "no-rule");
    check_with(&manifests, ".git package.json", "resize.py", "bare-root-script");
}

#[test]
fn a_regex_that_cannot_compile_is_named_and_skipped() {
    let rules = Rules::default().script_name_patterns(["(", "^(?!real)", "a{9999}{999}", "^try_"]);
    let warnings = rules.warnings();
    assert_eq!(warnings.len(), 3, "{warnings:?}");
    assert!(warnings[1].contains("`^(?!real)`") && warnings[1].contains("look-ahead"));
    check_with(&rules, PROJECT, "jobs/try_a.py", "scratch-name");
}

#[test]
fn globs_are_read_as_in_gitignore() {
    let cases = [
        ("*.py", "_a.py a/_peek.py", "_a.js"),
        ("/*.py", "_a.py", "a/_peek.py"),
        ("a", "a/_peek.py b/a/c/_peek.py", "ab/_peek.py"),
        ("a/b", "a/b/_peek.py", "c/a/b/_peek.py"),
        ("**/*.py", "_a.py a/b/_a.py", "_a.js"),
        ("a/**", "a/b/_a.py", "ab/_peek.py"),
        ("./a/", "a/b/_a.py", "ab/_peek.py b/a/_peek.py"),
        ("a**.py", "a_tmp.py", "a/_peek.py"),
        ("_?测.py", "_探测.py _a测.py", "_探探测.py _探探.py"),
        ("_e\u{301}*.py", "_été.py _e\u{301}te\u{301}.py", "_ete.py"),
        ("_[a].py", "_[a].py _a.py", "_b.py"),
        ("_{a,b.py", "_{a,b.py", "_a.py"),
    ];
    for (glob, matched, unmatched) in cases {
        let rules = Rules::default().exclude_globs(["other", glob]);
        check_with(&rules, PROJECT, matched, "excluded");
        check_with(&rules, PROJECT, unmatched, "scratch-name");
    }
    let all_but = Rules::default().exclude_globs(["*.py", "!_a.py"]);
    check_with(&all_but, PROJECT, "_a.py", "scratch-name");
    for folder in ["tmp/", "/tmp", "t*", "tmp/**", "tmp/*"] {
        check_with(&Rules::default().protect_dirs([folder]), PROJECT, "tmp/a.py", "protected-dir");
    }
}

#[test]
fn folders_and_globs_ignore_case_on_windows_only() {
    let rules = Rules::default().exclude_globs(["_ÉTÉ.py", r"jobs\*"]);
    let tree = Tree::of(PROJECT);
    for (path, windows, posix) in [
        ("SRC/_peek.py", "protected-dir", "scratch-name"),
        ("src./_peek.py", "protected-dir", "scratch-name"),
        ("Tmp/a.py", "scratch-dir", "no-rule"),
        ("_été.py", "excluded", "scratch-name"),
        ("Jobs/_peek.py", "excluded", "scratch-name"),
    ] {
        check_in(PathStyle::Windows, &rules, &tree, path, windows);
        check_in(PathStyle::Posix, &rules, &tree, path, posix);
    }
}

#[test]
fn off_limits_holds_with_the_classifier_off() {
    let classifier = Classifier::new(&Rules::default().enabled(false).exclude_globs(["keep/*"]));
    let rule = |path| classifier.off_limits(&workspace(PathStyle::Posix), path).map(|v| v.rule());
    assert_eq!(rule("keep/a.py"), Some(Rule::Excluded));
    assert_eq!(rule("src/a.py"), Some(Rule::ProtectedDir));
    assert_eq!(rule("web/package.json"), Some(Rule::Manifest));
    assert_eq!(rule("../a.py"), Some(Rule::OutsideWorkspace));
    assert_eq!(rule("notes.md"), None);
}
