//! Copying entries back into the workspace.

use std::fs;

use scratch_vault_store::PromoteOutcome::*;
use scratch_vault_store::{Draft, Entry, Error, Promote, Promoted, Result, Vault};

use crate::support::*;

fn promote(site: &Site, entry: &Entry, options: Promote) -> Result<Promoted> {
    site.vault.promote(&site.project, entry, &options, &guard)
}

fn forced(target: &str) -> Promote {
    Promote::new().target(target).force(true)
}

#[test]
fn the_default_target_is_the_original_path() {
    let site = Site::new();
    let entry = site.record("tmp/_a.py", "1");
    let newer = site.record("tmp/_a.py", "2");
    let promoted = promote(&site, &entry, Promote::new()).unwrap();
    assert_eq!((promoted.relative_path.as_str(), promoted.outcome), ("tmp/_a.py", Created));
    assert_eq!(promoted.path, site.project.join("tmp/_a.py"));
    assert_eq!(promoted.newer_revision, Some(newer));
    assert_eq!(site.read("tmp/_a.py"), "1");
}

#[test]
fn an_entry_from_elsewhere_needs_a_target() {
    let site = Site::new();
    for origin in ["(inline python)", r"Q:\project\_a.py", site.outside.join("_a.py").as_str()] {
        let entry = site.vault.record(&Draft::new("s1", origin, "write"), b"1").unwrap().entry;
        assert!(matches!(promote(&site, &entry, Promote::new()), Err(Error::NeedsTarget { .. })));
        promote(&site, &entry, Promote::new().target("src/tool.py")).unwrap();
    }
    assert_eq!(site.read("src/tool.py"), "1");
}

#[test]
fn nothing_is_overwritten_unasked() {
    let site = Site::new();
    let entry = site.record("_a.py", "ours");
    site.write("_a.py", "mine");
    assert!(matches!(promote(&site, &entry, Promote::new()), Err(Error::TargetExists { .. })));
    assert_eq!(site.read("_a.py"), "mine");
    assert_eq!(promote(&site, &entry, Promote::new().force(true)).unwrap().outcome, Overwritten);
    assert_eq!(promote(&site, &entry, Promote::new()).unwrap().outcome, AlreadyThere);
    assert_eq!(site.read("_a.py"), "ours");
    assert_eq!(names_in(&site.project), ["_a.py"]);
}

#[test]
fn damaged_content_is_not_promoted() {
    let site = Site::new();
    let entry = site.record("_a.py", "1");
    fs::write(site.folder(&entry).join("script"), "2").unwrap();
    assert!(matches!(promote(&site, &entry, Promote::new()), Err(Error::WrongHash { .. })));
    assert!(names_in(&site.project).is_empty());
}

#[test]
fn some_targets_are_refused_even_by_force() {
    let site = Site::new();
    let entry = site.record("_a.py", "1");
    let refusal = |target: &str| promote(&site, &entry, forced(target)).unwrap_err();
    for target in ["../outside/a", "a/../../outside/a", site.outside.join("a").as_str()] {
        assert!(matches!(refusal(target), Error::OutsideWorkspace { .. }), "{target}");
    }
    for target in [".git", ".git/hooks/pre-commit", "sub/.GIT/config", "a/../.git./x", "GIT~1/x"] {
        assert!(matches!(refusal(target), Error::InsideGit { .. }), "{target}");
    }
    fs::create_dir(site.project.join("folder")).unwrap();
    for target in ["", ".", "folder", "new/"] {
        assert!(matches!(refusal(target), Error::NotAFile { .. }), "{target}");
    }
    let own_ledger = site.vault.promote(&site.root, &entry, &forced("vault/index.jsonl"), &guard);
    assert!(matches!(own_ledger, Err(Error::InsideVault { .. })));
    assert_eq!(names_in(&site.project), ["folder"]);
    assert!(names_in(&site.outside).is_empty());
    assert_eq!(Vault::new(site.vault.dir()).stats().unwrap().count, 1);
}

#[cfg(unix)]
#[test]
fn a_link_leads_neither_out_nor_into_a_protected_folder() {
    let site = Site::new();
    let entry = site.record("_a.py", "1");
    for name in ["src/lib.py", ".git/config", "tools/x"] {
        site.write(name, "mine");
    }
    site.link("out", &site.outside);
    site.link("nowhere", site.outside.join("new"));
    site.link("code", "src");
    site.link("meta", ".git");
    site.link("file.py", "src/lib.py");
    site.link("bin", site.project.join("tools"));

    let refusal = |target: &str| promote(&site, &entry, forced(target)).unwrap_err();
    assert!(matches!(refusal("out/new/a.py"), Error::OutsideWorkspace { .. }));
    assert!(matches!(refusal("nowhere/a.py"), Error::Io { .. }));
    assert!(matches!(refusal("nowhere"), Error::NotAFile { .. }));
    assert!(matches!(refusal("code/new/a.py"), Error::LinkIntoProtected { .. }));
    assert!(matches!(refusal("meta/config"), Error::InsideGit { .. }));
    assert!(matches!(refusal("file.py"), Error::NotAFile { .. }));
    assert!(names_in(&site.outside).is_empty());
    assert_eq!(names_in(&site.project.join("src")), ["lib.py"]);
    assert_eq!(site.read("src/lib.py") + &site.read(".git/config"), "minemine");
    assert_eq!(promote(&site, &entry, forced("bin/a.py")).unwrap().relative_path, "tools/a.py");
}

#[cfg(unix)]
#[test]
fn the_workspace_itself_may_be_reached_through_a_link() {
    let site = Site::new();
    let alias = site.root.join("alias");
    std::os::unix::fs::symlink(&site.project, &alias).unwrap();
    let entry = site.record("src/_a.py", "1");
    site.vault.promote(&alias, &entry, &Promote::new(), &guard).unwrap();
    promote(&site, &entry, Promote::new().target(alias.join("src/b.py"))).unwrap();
    assert_eq!(names_in(&site.project.join("src")), ["_a.py", "b.py"]);
}

#[cfg(unix)]
#[test]
fn the_executable_bit_comes_back() {
    let site = Site::new();
    let tool = site.vault.record(&site.draft("_a.sh").mode(0o4755), b"1").unwrap().entry;
    site.write("same.sh", "1");
    site.write("other.sh", "2");
    for target in ["new.sh", "same.sh", "other.sh"] {
        promote(&site, &tool, forced(target)).unwrap();
        assert_eq!(mode(&site.project.join(target)) & 0o700, 0o700, "{target}");
    }
    promote(&site, &site.record("_b.py", "1"), Promote::new()).unwrap();
    assert_eq!(mode(&site.project.join("_b.py")) & 0o111, 0);
}
