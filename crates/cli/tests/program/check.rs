//! `scratch-vault check`.

use insta::assert_snapshot;

use crate::sandbox::Sandbox;

/// A repository whose `main` has litter in it already, on the branch `work`.
fn repository() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("OLD_SUMMARY.md", "# What was done\n");
    sandbox.git(&["init", "-b", "main"]);
    commit(&sandbox, &[]);
    sandbox.git(&["checkout", "-b", "work"]);
    sandbox
}

fn stage(sandbox: &Sandbox, paths: &[&str]) {
    paths.iter().for_each(|path| sandbox.write(path, format!("{}\n", path.len())));
    sandbox.git(&["add", "-A"]);
}

fn commit(sandbox: &Sandbox, paths: &[&str]) {
    stage(sandbox, paths);
    sandbox.git(&["commit", "-m", "work"]);
}

fn flagged(sandbox: &Sandbox, args: &[&str]) -> Vec<String> {
    let ran = sandbox.run(&[&["check", "--json"], args].concat());
    let json = ran.json();
    let files = json["files"].as_array().expect("a list");
    assert_eq!(ran.code, i32::from(!files.is_empty()));
    files.iter().filter_map(|file| Some(file["path"].as_str()?.to_owned())).collect()
}

#[test]
fn staged_litter_fails_and_the_message_says_how_to_allow_it() {
    let sandbox = repository();
    stage(&sandbox, &["shop/tax.py", "debug_tax.py"]);
    sandbox.write("UNSTAGED_SUMMARY.md", "");
    let ran = sandbox.run(&["check"]);
    assert_snapshot!(ran, @r#"
    exit 1
    PATH          REASON
    debug_tax.py  a script named as agents name their throwaway ones

    Litter: 1 of 2 new files.
    To leave a file out: git rm --cached PATH
    To allow a file, list it in .scratch-vault.json: {"excludeGlobs":["debug_tax.py"]}
    "#);
    sandbox.write(".scratch-vault.json", &ran.stdout[ran.stdout.find('{').unwrap()..]);
    assert_snapshot!(sandbox.run(&["check"]), @r"
    exit 0
    No litter in 2 new files.
    ");
    assert!(!sandbox.vault.exists());
}

#[test]
fn a_file_that_was_kept_or_is_used_passes() {
    let sandbox = repository();
    sandbox.write("Makefile", "check:\n\tpython check_prices.py\n");
    stage(&sandbox, &["check_prices.py", "TAX_SUMMARY.md"]);
    assert_eq!(flagged(&sandbox, &[]), ["TAX_SUMMARY.md"]);
    assert_eq!(sandbox.run(&["keep", "TAX_SUMMARY.md"]).code, 0);
    assert!(flagged(&sandbox, &[]).is_empty());
}

#[test]
fn litter_does_not_vouch_for_the_litter_that_is_staged_with_it() {
    let sandbox = repository();
    stage(&sandbox, &["scratch/a.py", "scratch/b.py", "修复总结.md"]);
    assert_eq!(flagged(&sandbox, &[]), ["scratch/a.py", "scratch/b.py", "修复总结.md"]);
}

#[test]
fn editing_or_moving_old_litter_passes_and_renaming_to_litter_does_not() {
    let sandbox = repository();
    commit(&sandbox, &["shop/cart.py", "docs/index.md", "TAX_SUMMARY.md"]);
    sandbox.git(&["mv", "OLD_SUMMARY.md", "docs"]);
    sandbox.git(&["mv", "shop/cart.py", "shop/cart.py.bak"]);
    sandbox.write("TAX_SUMMARY.md", "More.\n");
    stage(&sandbox, &[]);
    assert_eq!(flagged(&sandbox, &[]), ["shop/cart.py.bak"]);
}

#[test]
fn a_branch_answers_only_for_what_it_adds() {
    let sandbox = repository();
    commit(&sandbox, &["build.log", "_gone.py"]);
    sandbox.git(&["rm", "_gone.py"]);
    commit(&sandbox, &[]);
    sandbox.git(&["checkout", "main"]);
    commit(&sandbox, &["THEIR_SUMMARY.md"]);
    sandbox.git(&["checkout", "work"]);
    assert_eq!(flagged(&sandbox, &["--base", "main"]), ["build.log"]);

    sandbox.git(&["merge", "--no-commit", "main"]);
    stage(&sandbox, &["merge_output.txt"]);
    assert_eq!(flagged(&sandbox, &[]), ["merge_output.txt"]);
}

#[test]
fn the_first_commit_is_checked_too() {
    let sandbox = Sandbox::new();
    sandbox.git(&["init"]);
    stage(&sandbox, &["_probe.py"]);
    assert_eq!(flagged(&sandbox, &[]), ["_probe.py"]);
}

#[test]
fn a_bad_base_or_no_repository_is_an_error() {
    for (sandbox, base, why) in [
        (repository(), "--base=nowhere", "\"nowhere\" is no commit"),
        (repository(), "--base=--all", "\"--all\" is no commit"),
        (Sandbox::new(), "--base=main", "not a git repository"),
    ] {
        let ran = sandbox.run(&["check", base]);
        assert!(ran.code == 1 && ran.stdout.is_empty() && ran.stderr.contains(why), "{ran}");
    }
}

#[cfg(unix)]
#[test]
fn a_name_cannot_break_out_of_its_annotation() {
    let sandbox = repository();
    stage(&sandbox, &["5%,a\n::warning::b.log"]);
    assert_snapshot!(sandbox.run(&["check", "--annotate"]), @r#"
    exit 1
    ::error file=5%25%2Ca%0A%3A%3Awarning%3A%3Ab.log,title=Litter::5%25,a%0A::warning::b.log looks like litter: a command's output at the project's root. To allow it, list it in .scratch-vault.json: {"excludeGlobs":["5%25,a\n::warning::b.log"]}
    Litter: 1 of 1 new file.
    "#);
}
