//! Changing Git's index, which only `tidy --tracked` and its `undo` do.

use super::Executor;
use crate::error::{Error, Result};
use crate::machine::GitQuery;

/// Windows takes a command line of 32,000 characters.
const PATHS_A_COMMAND: usize = 50;

impl Executor<'_> {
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
