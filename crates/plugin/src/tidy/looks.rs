//! Judging files on disk by their looks alone.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use camino::Utf8Path;
use scratch_vault_classify::review::Judgement;
use scratch_vault_classify::{Classifier, Facts, PathStyle, Rule, Workspace};
use scratch_vault_intercept::facts::DiskFacts;

use crate::scan::uses::head;

const MAX_HEAD_BYTES: u64 = 16 << 10;

/// Serves one pass over many files, and asks the disk each question once.
pub(super) struct Looks<'a> {
    root: &'a Utf8Path,
    workspace: Workspace,
    classifier: Classifier,
    pub disk: DiskFacts<'a>,
    /// In lower case. Git tracks these already, but they say nothing of the project's habits.
    added: HashSet<String>,
    present: RefCell<HashMap<String, bool>>,
    manifests: RefCell<HashMap<String, Option<Vec<String>>>>,
}

impl<'a> Looks<'a> {
    pub fn new(root: &'a Utf8Path, classifier: Classifier, added: &[String]) -> Self {
        Self {
            root,
            workspace: Workspace::new(root.as_str(), PathStyle::NATIVE),
            classifier,
            disk: DiskFacts::new(root),
            added: added.iter().map(|path| path.to_lowercase()).collect(),
            present: RefCell::default(),
            manifests: RefCell::default(),
        }
    }

    /// Only a file whose name makes it a suspect is opened.
    pub fn judge(&self, path: &str) -> Option<Judgement> {
        let litter = |head: &[u8]| self.classifier.litter(&self.workspace, path, head, self);
        litter(&[]).and_then(|_| litter(&head(&self.root.join(path), MAX_HEAD_BYTES)))
    }

    /// Whether the settings keep the file, whatever a review made of it before.
    pub fn is_excluded(&self, path: &str) -> bool {
        let verdict = self.classifier.off_limits(&self.workspace, path);
        verdict.is_some_and(|verdict| verdict.rule() == Rule::Excluded)
    }

    fn is_older(&self, folder: &str, below: &str) -> bool {
        !self.added.contains(&format!("{folder}/{below}").trim_start_matches('/').to_lowercase())
    }
}

impl Facts for Looks<'_> {
    fn neighbour_exists(&self, relative: &str) -> bool {
        *self
            .present
            .borrow_mut()
            .entry(relative.to_owned())
            .or_insert_with(|| self.disk.neighbour_exists(relative))
    }

    /// The classifier lists a folder only to find a manifest, so only those are remembered: a list
    /// of all its files would be searched again for each of them.
    fn any_entry(&self, folder: &str, test: &dyn Fn(&str) -> bool) -> Option<bool> {
        let list = || {
            let names = self
                .root
                .join(folder)
                .read_dir_utf8()
                .ok()?
                .flatten()
                .map(|it| it.file_name().to_owned());
            Some(names.filter(|name| self.classifier.is_manifest(name)).collect())
        };
        let mut manifests = self.manifests.borrow_mut();
        Some(
            manifests
                .entry(folder.to_owned())
                .or_insert_with(list)
                .as_ref()?
                .iter()
                .any(|name| test(name)),
        )
    }

    fn any_tracked_in(&self, folder: &str, test: &dyn Fn(&str) -> bool) -> bool {
        self.disk.any_tracked_in(folder, &|name| test(name) && self.is_older(folder, name))
    }

    fn any_tracked_below(&self, folder: &str, test: &dyn Fn(&str) -> bool) -> bool {
        self.disk.any_tracked_below(folder, &|path| test(path) && self.is_older(folder, path))
    }
}
