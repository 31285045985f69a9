//! Finding the scripts that a path concerns, without trying each.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::held::Held;
use crate::path::ancestors;

/// With no more scripts than this, trying each is faster.
const FEW: usize = 32;

#[derive(Debug)]
pub(super) struct ByPath {
    scripts: HashMap<String, usize>,
    folders: HashSet<String>,
    /// Those of `folders` that a path has led through.
    entered: BTreeSet<String>,
}

impl ByPath {
    pub fn of(held: &[Held<'_>]) -> Option<Self> {
        (held.len() > FEW).then(|| {
            let folders: HashSet<_> = held.iter().flat_map(|it| ancestors(&it.path)).collect();
            Self {
                scripts: held
                    .iter()
                    .enumerate()
                    .map(|(at, it)| (it.path.to_string(), at))
                    .collect(),
                folders: folders.into_iter().chain([""]).map(str::to_owned).collect(),
                entered: BTreeSet::new(),
            }
        })
    }

    /// The one script that a path may concern, if any. `None` if it may concern many: it is a folder
    /// of theirs, or the first to lead through one.
    pub fn only(&mut self, path: &str) -> Option<Option<usize>> {
        let inner = ancestors(path).take_while(|folder| self.folders.contains(*folder)).last();
        let is_first = inner.is_some_and(|folder| self.entered.insert(folder.to_owned()));
        (!is_first && !self.folders.contains(path)).then(|| self.scripts.get(path).copied())
    }
}
