//! Changing Git's index, for `tidy --tracked` and its `undo`, and for the length of a few commands.

use super::Executor;
use crate::error::{Error, Result};
use crate::machine::GitQuery;
use crate::observe::Tracked;

/// Windows takes a command line of 32,000 characters.
const PATHS_A_COMMAND: usize = 50;

/// How the names of the empty object start, under SHA-1 and SHA-256.
const NO_CONTENT: [&str; 2] = [",e69de29bb2d1d643", ",473a0f4c3be8a936"];

impl Executor<'_> {
    pub(super) fn mark(&self, paths: &[String], hides: bool) -> Result<()> {
        let ignored =
            self.facts.ignored_among(paths.iter().map(String::as_str).filter(|_| hides).collect());
        // An empty file's mark could not be told from the file itself.
        let is_due = |path: &&String| {
            !ignored.contains(*path)
                && self.facts.nested_repository(path).is_none()
                && self.facts.entry(path).is_some_and(|stat| stat.len > 0)
                && self.facts.tracked(path) == Tracked::No
        };
        let paths = paths.iter().filter(is_due).filter_map(|it| self.facts.in_repository(it));
        let paths = Vec::from_iter(paths);
        self.update_index(&paths, |paths| GitQuery::Intend(paths))?;
        if hides { self.update_index(&paths, |paths| GitQuery::Skip(paths)) } else { Ok(()) }
    }

    pub(super) fn unmark(&self, paths: &[String]) -> Result<()> {
        let entries = self.facts.index_entries();
        let is_mark = |path: &&String| {
            entries.get(*path).is_some_and(|entry| NO_CONTENT.iter().any(|it| entry.contains(it)))
                && self.facts.entry(path).is_none_or(|stat| stat.len > 0)
        };
        self.unstage(&Vec::from_iter(paths.iter().filter(is_mark).cloned()))
    }

    pub(super) fn unstage(&self, paths: &[String]) -> Result<()> {
        let paths: Vec<_> = paths.iter().filter_map(|it| self.facts.in_repository(it)).collect();
        self.update_index(&paths, |paths| GitQuery::Unstage(paths))
    }

    pub(super) fn stage(&self, entries: &[(String, String)]) -> Result<()> {
        let describe = |(path, entry): &(String, String)| {
            self.facts.in_repository(path).map(|(top, path)| (top, format!("{entry},{path}")))
        };
        self.update_index(&Vec::from_iter(entries.iter().filter_map(describe)), |it| {
            GitQuery::Stage(it)
        })
    }

    /// Each argument comes with its repository's top, which is the same for all.
    fn update_index(
        &self,
        arguments: &[(camino::Utf8PathBuf, String)],
        query: impl Fn(&[String]) -> GitQuery<'_>,
    ) -> Result<()> {
        for chunk in arguments.chunks(PATHS_A_COMMAND) {
            let (top, words) = (&chunk[0].0, Vec::from_iter(chunk.iter().map(|it| it.1.clone())));
            self.machine.git(top, query(&words), self.facts.time_left()).map_err(|_| {
                Error::Io {
                    path: top.join(".git"),
                    cause: std::io::Error::other(
                        "`git update-index` failed; is another Git command running?",
                    ),
                }
            })?;
        }
        Ok(())
    }
}
