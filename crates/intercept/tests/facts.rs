//! `DiskFacts` against real folders and real Git.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "tests use the real disk")]
#![allow(clippy::print_stderr, reason = "a skipped test says so")]

use std::fs;
use std::process::Command;

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_classify::{Classifier, PathStyle, Workspace};
use scratch_vault_intercept::facts::DiskFacts;

struct Folder {
    root: Utf8PathBuf,
    _guard: tempfile::TempDir,
}

impl Folder {
    fn with(files: &str) -> Self {
        let guard = tempfile::tempdir().expect("a temporary folder");
        let root = Utf8Path::from_path(guard.path()).expect("a UTF-8 path").to_owned();
        let folder = Self { root, _guard: guard };
        folder.add(files);
        folder
    }

    /// A repository that tracks `files`; `None` where Git is not installed.
    fn repository(files: &str) -> Option<Self> {
        if Command::new("git").arg("--version").output().is_err() {
            assert!(std::env::var_os("CI").is_none(), "git is not installed");
            eprintln!("skipped: git is not installed");
            return None;
        }
        let folder = Self::with(files);
        folder.git("init -q");
        folder.git("add -A");
        Some(folder)
    }

    fn add(&self, files: &str) {
        for path in files.split_whitespace().map(|file| self.root.join(file)) {
            fs::create_dir_all(path.parent().expect("a parent")).expect("a new folder");
            fs::write(path, "").expect("a new file");
        }
    }

    fn git(&self, arguments: &str) {
        let output = Command::new("git")
            .args(["-c", "user.name=dev", "-c", "user.email=dev@example.com"])
            .args(arguments.split(' '))
            .env_remove("GIT_DIR")
            .env_remove("GIT_INDEX_FILE")
            .env("GIT_CONFIG_GLOBAL", self.root.join("none"))
            .current_dir(&self.root)
            .output()
            .expect("git to start");
        assert!(output.status.success(), "git {arguments}: {output:?}");
    }

    fn facts(&self) -> DiskFacts<'static> {
        DiskFacts::new(&self.root)
    }
}

fn rule(facts: &DiskFacts, path: &str) -> &'static str {
    let workspace = Workspace::new("/anywhere", PathStyle::Posix);
    Classifier::default().classify(&workspace, path, facts).rule().id()
}

#[test]
fn a_manifest_is_noticed_as_soon_as_it_appears() {
    let folder = Folder::with("");
    let facts = folder.facts();
    assert_eq!(rule(&facts, "resize.py"), "bare-root-script");
    folder.add("Shop.csproj");
    assert_eq!(rule(&facts, "resize.py"), "no-rule");
}

#[test]
fn as_new_and_absent_hide_only_the_path_itself() {
    let Some(repo) = Folder::repository("_old.py test_a.py test_b.py shop/__init__.py") else {
        return;
    };
    assert_eq!(rule(&repo.facts(), "_old.py"), "existing-file");
    assert_eq!(rule(&repo.facts().absent(true), "_old.py"), "tracked");
    let as_new = repo.facts().as_new(true);
    assert_eq!(rule(&as_new, "_old.py"), "scratch-name");
    assert_eq!(rule(&as_new, "test_a.py"), "tracked-peers");
    assert_eq!(rule(&as_new, "shop/_probe.py"), "package-module");
    assert!(as_new.is_tracked("_old.py"));
}

#[test]
fn peers_are_tracked_files_in_the_same_folder() {
    let files = "tests/test_a.py test/test_b.py test_dir/a.py tmp/a/b.rb zeta/a.py verify_a.py";
    let Some(repo) = Folder::repository(files) else { return };
    repo.add("test_leftover.py");
    let facts = repo.facts();
    assert_eq!(rule(&facts, "test_fix.py"), "root-scratch-name");
    assert_eq!(rule(&facts, "verify_fix.py"), "tracked-peers");
    assert_eq!(rule(&facts, "tmp/rows.py"), "tracked-peers");
}

#[test]
fn odd_names_are_literal() {
    let Some(repo) = Folder::repository("a.py _探测.py -x.py") else { return };
    let facts = repo.facts();
    assert!(facts.is_tracked("_探测.py") && facts.is_tracked("-x.py"));
    assert!(!facts.is_tracked("*.py") && !facts.is_tracked("[a].py") && !facts.is_tracked("a"));
}

#[test]
fn a_workspace_may_be_a_subfolder_or_a_linked_worktree() {
    let Some(repo) = Folder::repository("top.py web/a.py") else { return };
    let web = DiskFacts::new(&repo.root.join("web"));
    assert!(web.is_tracked("a.py") && !web.is_tracked("top.py"));

    repo.git("commit -qm start");
    repo.git("worktree add -q linked");
    repo.git("-C linked rm -q --cached top.py");
    let linked = DiskFacts::new(&repo.root.join("linked"));
    assert!(linked.is_tracked("web/a.py") && !linked.is_tracked("top.py"));
}

#[test]
fn nested_repositories_and_submodules_count() {
    let Some(repo) = Folder::repository("inner/outer.py") else { return };
    repo.add("inner/jobs/tmp_a.py inner/loose.py");
    repo.git("-C inner init -q");
    repo.git("-C inner add jobs");
    repo.git("-C inner commit -qm start");
    repo.git("-c protocol.file.allow=always submodule add -q ./inner libs/sub");
    let facts = repo.facts();
    for path in ["inner/outer.py", "inner/jobs/tmp_a.py", "libs/sub/jobs/tmp_a.py"] {
        assert!(facts.is_tracked(path), "{path}");
    }
    assert!(!facts.is_tracked("inner/loose.py"));
    assert_eq!(rule(&facts, "libs/sub/jobs/tmp_b.py"), "tracked-peers");
}

#[test]
fn when_git_fails_whatever_is_on_disk_may_be_tracked() {
    let folder = Folder::with(".git/index test_old.py");
    let facts = folder.facts();
    assert_eq!(rule(&facts, "test_fix.py"), "git-unavailable");
    assert_eq!(rule(&facts, "_probe.py"), "scratch-name");
    assert!(facts.is_tracked("test_old.py"));
    assert!(facts.git_failure().is_some_and(|why| why.contains("git")));
}

#[test]
fn a_repository_with_no_index_tracks_nothing() {
    let folder = Folder::with(".git/HEAD test_old.py");
    let facts = folder.facts();
    assert_eq!(rule(&facts, "test_fix.py"), "root-scratch-name");
    assert_eq!(facts.git_failure(), None);
}

#[test]
fn the_callers_questions_may_borrow() {
    let folder = Folder::with("go.mod");
    let promoted = [String::from("_kept.py")];
    let facts = folder.facts().promoted(|path| promoted.iter().any(|p| p == path));
    assert_eq!(rule(&facts, "_kept.py"), "promoted");
}

#[test]
fn an_inherited_git_dir_is_ignored() {
    let Some(repo) = Folder::repository("a.py") else { return };
    if std::env::var_os("GIT_INDEX_FILE").is_some() {
        let facts = repo.facts();
        assert!(facts.is_tracked("a.py") && facts.git_failure().is_none());
        return;
    }
    // A test cannot safely set a variable, so it runs itself again with them set.
    let again = Command::new(std::env::current_exe().unwrap())
        .args(["--exact", "an_inherited_git_dir_is_ignored"])
        .envs([("GIT_DIR", repo.root.join("none")), ("GIT_INDEX_FILE", repo.root.join("none"))])
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&again.stdout).contains("1 passed"), "{again:?}");
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn a_dangling_link_exists() {
        let folder = Folder::with("");
        symlink("nowhere", folder.root.join("_probe.py")).unwrap();
        assert_eq!(rule(&folder.facts(), "_probe.py"), "existing-file");
    }

    #[test]
    fn a_tracked_file_is_known_through_a_linked_folder() {
        let Some(repo) = Folder::repository("jobs/tmp_a.py") else { return };
        symlink("jobs", repo.root.join("link")).unwrap();
        assert!(repo.facts().is_tracked("link/tmp_a.py"));
        assert!(!repo.facts().is_tracked("link/tmp_b.py"));
    }

    #[test]
    fn the_repositorys_file_monitor_is_not_run() {
        let Some(repo) = Folder::repository("a.py") else { return };
        let (monitor, mark) = (repo.root.join("monitor"), repo.root.join("ran"));
        fs::write(&monitor, format!("#!/bin/sh\ntouch '{mark}'\n")).unwrap();
        fs::set_permissions(&monitor, fs::Permissions::from_mode(0o755)).unwrap();
        repo.git(&format!("config core.fsmonitor {monitor}"));
        assert!(repo.facts().is_tracked("a.py"));
        assert!(!mark.exists());
        repo.git("ls-files");
        assert!(mark.exists(), "plain Git runs it");
    }

    #[test]
    fn a_stalled_git_is_given_up_on() {
        let Some(repo) = Folder::repository("a.py") else { return };
        // Opening a pipe that nobody writes to blocks, as a dead network drive does.
        let index = repo.root.join(".git/index");
        fs::remove_file(&index).unwrap();
        assert!(Command::new("mkfifo").arg(&index).status().unwrap().success());
        let facts = repo.facts();
        assert!(facts.is_tracked("a.py"));
        assert!(facts.git_failure().is_some_and(|why| why.contains("no answer")));
    }
}
