//! POSIX and Windows paths, on every platform.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use scratch_vault_classify::{Action, Classifier, Facts, PathStyle, Rule, Rules, Workspace};

#[track_caller]
fn check(root: &str, style: PathStyle, inside: &[&str], outside: &[&str]) {
    let workspace = Workspace::new(root, style);
    for path in inside {
        assert_eq!(workspace.relative(path).as_deref(), Some("Jobs/a.py"), "{path} in {root}");
    }
    for path in outside {
        assert_eq!(workspace.relative(path), None, "{path} in {root}");
    }
}

#[test]
fn posix() {
    let inside = [
        "Jobs/a.py",
        "./Jobs//x/../a.py",
        "/dev/shop/Jobs/a.py",
        "../shop/Jobs/a.py",
        "Jobs/a.py/",
    ];
    let outside = ["", ".", "..", "/dev/shop", "/dev/shop2/a.py", "/dev/SHOP/a.py", "a/../../b"];
    check("/dev/shop", PathStyle::Posix, &inside, &outside);
    check("/dev/x/../shop/", PathStyle::Posix, &inside, &outside);
    check("/", PathStyle::Posix, &["/Jobs/a.py", "../Jobs/a.py"], &["/"]);

    let workspace = Workspace::new("/dev/shop", PathStyle::Posix);
    for odd_name in ["..peek.py", r"a\b.py", r"C:\a.py", "a. "] {
        assert_eq!(workspace.relative(odd_name).as_deref(), Some(odd_name));
    }
}

#[test]
fn windows_drives() {
    let inside = [
        r"Jobs\a.py",
        r".\Jobs/a.py",
        r"c:\DEV\ÉTÉ\Jobs\a.py",
        "C:/dev/été/Jobs/a.py",
        r"\dev\été\Jobs\a.py",
        r"\\?\C:\dev\été\Jobs\a.py",
        r"\\.\C:\dev\été\Jobs\a.py",
        "//?/C:/dev/été/Jobs/a.py",
        r"Jobs.\a.py ",
    ];
    let outside =
        [r"D:\dev\été\a.py", "C:a.py", r"\\host\dev\été\a.py", r"..\a.py", r"C:\dev\été\"];
    for root in [r"C:\dev\été", "c:/dev/été/", r"\\?\C:\dev\été"] {
        check(root, PathStyle::Windows, &inside, &outside);
    }
    check(r"C:\", PathStyle::Windows, &[r"C:\Jobs\a.py", r"..\Jobs\a.py"], &["C:", r"D:\a.py"]);
}

#[test]
fn windows_shares() {
    let inside = [
        r"Jobs\a.py",
        r"\\HOST\Share\shop\Jobs\a.py",
        "//host/share/shop/Jobs/a.py",
        r"\\?\UNC\host\share\shop\Jobs\a.py",
        r"\\host\share\..\shop\Jobs\a.py",
    ];
    let outside =
        [r"\\host\other\shop\a.py", r"\\other\share\shop\a.py", r"C:\shop\a.py", r"\\host"];
    for root in [r"\\host\share\shop", r"\\?\UNC\host\share\shop"] {
        check(root, PathStyle::Windows, &inside, &outside);
    }
    check(r"\\host\share", PathStyle::Windows, &[r"\\host\share\Jobs\a.py"], &[r"\\host\share"]);
}

struct Everywhere(bool);

impl Facts for Everywhere {
    fn exists(&self, _: &str) -> bool {
        self.0
    }
}

fn paths() -> impl Strategy<Value = String> {
    r"(/|\\|\\\\\?\\|\.|\.\.|C:|UNC|shop|tmp|src|_|test_|\.py|İ|探| |\*|\[|\{|[!-~]){0,10}"
}

fn workspaces() -> impl Strategy<Value = Workspace> {
    prop::sample::select(vec![
        Workspace::new("/shop", PathStyle::Posix),
        Workspace::new(r"C:\shop", PathStyle::Windows),
    ])
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_relative_path_is_plain_and_leads_back(workspace in workspaces(), path in paths()) {
        if let Some(relative) = workspace.relative(&path) {
            prop_assert!(relative.split('/').all(|segment| !matches!(segment, "" | "." | "..")));
            let absolute = format!("{}/{relative}", workspace.root());
            prop_assert_eq!(workspace.relative(&absolute), Some(relative));
        }
    }

    #[test]
    fn only_new_files_are_diverted(workspace in workspaces(), path in paths(), exists: bool) {
        let verdict = Classifier::default().classify(&workspace, &path, &Everywhere(exists));
        if verdict.action() == Action::Vault {
            prop_assert!(!exists && verdict.relative_path().is_some());
        }
    }

    #[test]
    fn a_path_as_a_glob_excludes_itself(workspace in workspaces(), path in paths()) {
        if let Some(relative) = workspace.relative(&path) {
            let classifier = Classifier::new(&Rules::default().exclude_globs([format!("/{relative}")]));
            let rule = |path| classifier.classify(&workspace, path, &Everywhere(false)).rule();
            prop_assert_eq!(rule(&path), Rule::Excluded);
            prop_assert!(relative.contains('*') || rule("an/other/deep/file") != Rule::Excluded);
        }
    }
}
