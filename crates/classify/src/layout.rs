//! Where a workspace's projects start.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use crate::builtin::lists;
use crate::text::{join, split};
use crate::{Facts, PathStyle, Rules};

const MIN_COLLECTED: usize = 100;

/// The facts of a workspace, with each folder asked about once.
pub(crate) struct Layout<'a> {
    pub facts: &'a dyn Facts,
    pub style: PathStyle,
    listed_manifests: Option<&'a [String]>,
    projects: RefCell<BTreeMap<String, bool>>,
    collections: RefCell<BTreeMap<String, bool>>,
}

impl<'a> Layout<'a> {
    pub fn new(rules: &'a Rules, style: PathStyle, facts: &'a dyn Facts) -> Self {
        let listed_manifests = rules.project_manifests.as_deref();
        Self {
            facts,
            style,
            listed_manifests,
            projects: RefCell::default(),
            collections: RefCell::default(),
        }
    }

    /// The nearest project at or above `folder`, or else the workspace's root, `""`.
    pub fn nearest_root<'p>(&self, mut folder: &'p str) -> &'p str {
        while !folder.is_empty() && !self.is_project(folder) {
            folder = split(folder).0;
        }
        folder
    }

    pub fn is_project(&self, folder: &str) -> bool {
        if let Some(known) = self.projects.borrow().get(folder) {
            return *known;
        }
        let answer = self.has_manifest(folder);
        self.projects.borrow_mut().insert(folder.to_owned(), answer);
        answer
    }

    /// Whether so many names that `is_member` accepts lie in the folder that they are its content.
    /// One layout is only ever given one test.
    pub fn is_collection(&self, folder: &str, is_member: impl Fn(&str) -> bool) -> bool {
        let count = Cell::new(0);
        let is_enough = |name: &str| {
            count.set(count.get() + usize::from(is_member(name)));
            count.get() >= MIN_COLLECTED
        };
        let find = || self.facts.any_entry(folder, &is_enough) == Some(true);
        *self.collections.borrow_mut().entry(folder.to_owned()).or_insert_with(find)
    }

    pub fn has(&self, folder: &str, name: &str) -> bool {
        self.facts.neighbour_exists(&join(folder, name))
    }

    fn has_manifest(&self, folder: &str) -> bool {
        let has = |name: &str| self.has(folder, name);
        match self.listed_manifests {
            Some(listed) => listed.iter().any(|name| has(name)),
            None if folder.is_empty() => {
                let listed = || self.facts.any_entry("", &lists::is_manifest);
                has(".git")
                    || listed().unwrap_or_else(|| lists::MANIFESTS.iter().any(|name| has(name)))
            }
            None => {
                lists::NESTED_MANIFESTS.iter().any(|name| has(name))
                    || has(&format!("{}.csproj", split(folder).1))
            }
        }
    }
}
