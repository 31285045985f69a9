//! A workspace in memory, and one way to check verdicts against it.

use std::cell::Cell;

use scratch_vault_classify::{Classifier, Facts, PathStyle, Rules, Workspace};

pub const PROJECT: &str = "+package.json";
pub const BARE: &str = "";

/// In `files`, a path marked `+` is tracked as well as on disk; one marked `-` is tracked but
/// deleted.
#[derive(Default)]
pub struct Tree {
    pub files: &'static str,
    pub named: &'static str,
    pub promoted: &'static str,
    pub git_failed: bool,
    pub git_questions: Cell<usize>,
}

impl Tree {
    pub fn of(files: &'static str) -> Self {
        Self { files, ..Self::default() }
    }

    fn on_disk(&self) -> impl Iterator<Item = &str> {
        let present = self.files.split_whitespace().filter(|path| !path.starts_with('-'));
        present.map(|path| path.trim_start_matches('+'))
    }

    fn tracked_below(&self, folder: &str) -> impl Iterator<Item = &str> {
        self.git_questions.set(self.git_questions.get() + 1);
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let all = self.files.split_whitespace().filter_map(|path| path.strip_prefix(['+', '-']));
        all.filter_map(move |path| path.strip_prefix(&prefix))
    }
}

impl Facts for Tree {
    fn exists(&self, relative: &str) -> bool {
        self.on_disk().any(|path| path == relative)
    }
    fn any_entry(&self, folder: &str, test: &dyn Fn(&str) -> bool) -> Option<bool> {
        let mut paths = self.on_disk().map(|path| path.rsplit_once('/').unwrap_or(("", path)));
        Some(paths.any(|(parent, name)| parent == folder && test(name)))
    }
    fn named_by_user(&self, relative: &str) -> bool {
        self.named == relative
    }
    fn promoted(&self, relative: &str) -> bool {
        self.promoted == relative
    }
    fn tracked(&self, relative: &str) -> bool {
        self.tracked_below("").any(|path| path == relative)
    }
    fn any_tracked_in(&self, folder: &str, test: &dyn Fn(&str) -> bool) -> bool {
        self.tracked_below(folder).filter(|path| !path.contains('/')).any(test)
    }
    fn any_tracked_below(&self, folder: &str, test: &dyn Fn(&str) -> bool) -> bool {
        self.tracked_below(folder).any(test)
    }
    fn git_failed(&self) -> bool {
        self.git_failed
    }
}

pub fn workspace(style: PathStyle) -> Workspace {
    Workspace::new(if style == PathStyle::Posix { "/dev/shop" } else { r"C:\dev\shop" }, style)
}

/// Asserts that `rule` decides each of the space-separated `paths`.
#[track_caller]
pub fn check_in(style: PathStyle, rules: &Rules, tree: &Tree, paths: &str, rule: &str) {
    let classifier = Classifier::new(rules);
    for path in paths.split_whitespace() {
        let verdict = classifier.classify(&workspace(style), path, tree);
        assert_eq!(verdict.rule().id(), rule, "{path} ({style:?}): {}", verdict.reason());
    }
}

#[track_caller]
pub fn check_with(rules: &Rules, files: &'static str, paths: &str, rule: &str) {
    for style in [PathStyle::Posix, PathStyle::Windows] {
        check_in(style, rules, &Tree::of(files), paths, rule);
    }
}
