//! Where a command moves files to. One that is found there was not deleted.

use std::collections::BTreeMap;

use super::{Deletions, MAX_PATTERNS};
use crate::facts::Use;
use crate::path::{PathStyle, ancestors, file_name};
use crate::syntax::UNKNOWN;
use crate::{Analysis, glob};

/// How many moves in a row are followed, and how many places they may lead to.
const MAX_MOVES: usize = 8;

#[derive(Debug, Clone, Default)]
pub(super) struct Moves {
    /// From a folded path to normal ones.
    paths: BTreeMap<String, Vec<String>>,
    /// From a pattern to a normal folder, if that is known.
    patterns: Vec<(String, Option<String>)>,
}

impl Moves {
    pub fn extend(&mut self, other: Self) {
        self.paths.extend(other.paths);
        self.patterns.extend(other.patterns);
    }
}

impl Deletions {
    /// Whether the command moves any file of the workspace.
    pub fn has_moves(&self) -> bool {
        !self.moves.paths.is_empty() || !self.moves.patterns.is_empty()
    }

    /// The absolute paths to which the command may move the file at `path`, or `None` if it does not
    /// move it. There are none if the destination is unknown.
    pub fn moved_to(&self, path: &str) -> Option<Vec<String>> {
        let mut found = self.next_places(path)?;
        for at in 0..MAX_MOVES {
            let next = found.get(at).and_then(|it| self.next_places(self.workspace.relative(it)?));
            found.extend(next.into_iter().flatten());
        }
        Some(found.iter().map(|path| self.workspace.style.display(path)).collect())
    }

    fn next_places(&self, path: &str) -> Option<Vec<String>> {
        let mut found = None::<Vec<_>>;
        for source in ancestors(path).chain([path]) {
            let rest = &path[source.len()..];
            if let Some(targets) = self.moves.paths.get(&*self.workspace.style.fold(source)) {
                found
                    .get_or_insert_default()
                    .extend(targets.iter().map(|to| format!("{to}{rest}")));
            }
            let lower = PathStyle::Windows.fold(source);
            for (_, to) in self.moves.patterns.iter().filter(|it| glob::matches(&it.0, &lower)) {
                let inside = to.iter().map(|to| format!("{to}/{}{rest}", file_name(source)));
                found.get_or_insert_default().extend(inside);
            }
        }
        found
    }

    pub(super) fn add_move(
        &mut self,
        analysis: &Analysis<'_>,
        from: &Use,
        to: &Use,
        folder: Option<usize>,
    ) {
        let resolve = |used: &Use| {
            analysis.workspace.resolve(analysis.facts.folder(folder), analysis.text(used))
        };
        let Some(source) = resolve(from) else { return };
        let Some(source) = analysis.workspace.relative(&source) else { return };
        if !from.pattern {
            let known =
                self.moves.paths.entry(self.workspace.style.fold(source).into_owned()).or_default();
            let is_known = |path: &String| !to.pattern && !path.contains(UNKNOWN);
            known.extend(resolve(to).filter(is_known).filter(|_| known.len() < MAX_MOVES));
        } else if self.moves.patterns.len() < MAX_PATTERNS {
            // The destination ends in the pattern's own name, or else is the folder.
            let folder = resolve(to).map(|to| match to.rsplit_once('/') {
                Some((folder, name)) if name == file_name(source) => folder.to_owned(),
                _ => to.clone(),
            });
            let folder = folder.filter(|it| !it.contains(UNKNOWN));
            let anywhere = analysis.text(from).starts_with(UNKNOWN).then_some("**");
            let pattern = PathStyle::Windows.fold(anywhere.unwrap_or(source)).into_owned();
            self.moves.patterns.push((pattern, folder));
        }
    }
}
