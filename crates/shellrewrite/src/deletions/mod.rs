//! Which workspace files a command may delete, so that they can be copied first.

mod moves;
mod reading;

use std::collections::BTreeMap;

use crate::glob;
use crate::path::{PathStyle, Workspace, ancestors};
use crate::syntax::UNKNOWN;
pub use reading::deleted_by_program;

/// Past this many patterns, any file may be meant. Each file is tried against every one.
const MAX_PATTERNS: usize = 100;
const WILDCARDS: [char; 4] = ['*', '?', '[', UNKNOWN];

/// How plainly a command puts a file at risk.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Risk {
    /// It deletes something that its text does not tell.
    Possible,
    /// A folder or a pattern holds the file.
    Covered,
    /// It gives the file's own path.
    Named,
}

/// The files that a command may delete, or replace by moving another file onto them. It errs towards
/// too many. Paths are workspace-relative, with `/` between their parts.
#[derive(Debug, Clone)]
pub struct Deletions {
    workspace: Workspace,
    /// By their folded paths.
    paths: BTreeMap<String, Reach>,
    /// In lower case, as `find -iname` and PowerShell take them.
    patterns: Vec<(String, Reach)>,
    /// With whether a folder there may lose files.
    places: BTreeMap<String, bool>,
    moves: moves::Moves,
}

#[derive(Debug, Clone, Copy)]
struct Reach {
    is_sure: bool,
    /// A folder there goes with all that it holds.
    is_tree: bool,
}

const ANYTHING: Reach = Reach { is_sure: false, is_tree: true };

impl Deletions {
    fn new(workspace: Workspace) -> Self {
        let (paths, patterns, places, moves) = Default::default();
        Self { workspace, paths, patterns, places, moves }
    }

    /// Where the files at risk lie, none within another, each with whether a folder there may lose
    /// files: a move onto one takes none. The workspace itself is the empty path.
    pub fn places(&self) -> Vec<(&str, bool)> {
        let is_outermost = |(place, _): &(&str, bool)| {
            let mut above = ancestors(place).chain([""]).filter(|above| above != place);
            !above.any(|above| self.places.get(above) == Some(&true))
        };
        self.places
            .iter()
            .map(|(place, is_tree)| (&**place, *is_tree))
            .filter(is_outermost)
            .collect()
    }

    /// Whether the file at `path` may be deleted.
    pub fn risk(&self, path: &str) -> Option<Risk> {
        let (folded, lower) = (self.workspace.style.fold(path), PathStyle::Windows.fold(path));
        let covered = |reach: &Reach| if reach.is_sure { Risk::Covered } else { Risk::Possible };
        let own = self.paths.get(&*folded);
        let own = own.map(|reach| if reach.is_sure { Risk::Named } else { Risk::Possible });
        let above = ancestors(&folded).chain([""]).filter_map(|folder| self.paths.get(folder));
        let matching = self.patterns.iter().filter(|(pattern, reach)| {
            let folders = ancestors(&lower).filter(|_| reach.is_tree);
            folders.chain([&*lower]).any(|path| glob::matches(pattern, path))
        });
        let others = above.filter(|reach| reach.is_tree).chain(matching.map(|(_, reach)| reach));
        others.map(covered).chain(own).max()
    }

    /// Adds what a program that the command runs may delete.
    pub fn extend(&mut self, other: Self) {
        other.paths.iter().for_each(|(path, reach)| self.add_path(path, *reach));
        other.patterns.iter().for_each(|(pattern, reach)| self.add_pattern(pattern, *reach));
        for (place, is_tree) in other.places {
            *self.places.entry(place).or_default() |= is_tree;
        }
        self.moves.extend(other.moves);
    }

    fn add(&mut self, path: &str, is_pattern: bool, reach: Reach) {
        if is_pattern && self.patterns.len() >= MAX_PATTERNS {
            return self.add("", false, ANYTHING);
        }
        let place = match path.find(WILDCARDS).filter(|_| is_pattern) {
            Some(at) => {
                self.add_pattern(path, reach);
                &path[..path[..at].rfind('/').unwrap_or(0)]
            }
            None => {
                self.add_path(path, reach);
                path
            }
        };
        *self.places.entry(place.to_owned()).or_default() |= reach.is_tree || place != path;
    }

    fn add_path(&mut self, path: &str, reach: Reach) {
        let known = self.paths.entry(self.workspace.style.fold(path).into_owned()).or_insert(reach);
        known.is_sure |= reach.is_sure;
        known.is_tree |= reach.is_tree;
    }

    fn add_pattern(&mut self, pattern: &str, reach: Reach) {
        self.patterns.push((PathStyle::Windows.fold(pattern).into_owned(), reach));
    }
}
