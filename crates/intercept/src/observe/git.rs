//! What Git says of a path.

use std::collections::HashMap;
use std::time::Duration;

use camino::Utf8PathBuf;

use super::Facts;
use crate::facts::DiskFacts;
use crate::machine::{GitError, GitQuery};
use crate::model::Fingerprint;
use crate::paths::{absolute, file_name, folder_of};
use crate::persist::Catalog;

const TIMEOUT: Duration = Duration::from_secs(1);

#[derive(Debug, Clone, PartialEq)]
pub enum Tracked {
    Yes,
    No,
    /// Git gave no answer, for this cause.
    Unsure(String),
}

impl<'a> Facts<'a> {
    /// The classifier's facts about a path that is about to be written, or has just been.
    pub fn for_classifier<'f>(&'f self, catalog: &'f Catalog) -> DiskFacts<'f> {
        self.on_disk().promoted(|path| catalog.is_promoted(path))
    }

    /// The same, with nothing remembered of the path.
    pub fn on_disk(&self) -> DiskFacts<'_> {
        DiskFacts::sharing(self.repositories.clone()).absent(true)
    }

    pub fn tracked(&self, path: &str) -> Tracked {
        let mut answer = Tracked::No;
        for (top, repository) in self.repositories.around(path) {
            let folder = folder_of(path)[top.len()..].trim_start_matches('/');
            match self.repositories.listing(top, &repository) {
                Ok(it) if it.tracked.contains(folder, file_name(path)) => return Tracked::Yes,
                Ok(_) => {}
                Err(error) => answer = Tracked::Unsure(error.to_string()),
            }
        }
        answer
    }

    pub fn is_ignored(&self, path: &str) -> bool {
        let Some((top, repository)) = self.repositories.around(path).next_back() else {
            return false;
        };
        let inside = path[top.len()..].trim_start_matches('/');
        !self.is_home(&repository.top)
            && !self.is_free(path)
            && self.tracked(path) == Tracked::No
            && match self.repositories.untracked(top, &repository, TIMEOUT) {
                Ok(untracked) => !untracked.contains(inside),
                // Git fails to say that a path is not ignored, and stalls if it cannot tell.
                Err(_) => !matches!(
                    self.repositories.ask(top, GitQuery::Ignores(inside), TIMEOUT),
                    Err(GitError::Failed(_))
                ),
            }
    }

    /// Whether Git tracks `source`, and the bytes of its `copy` are still in that file or in the index.
    pub fn can_be_had_from(&self, copy: &str, source: &str) -> bool {
        let Some(copy) = self.content(copy).filter(|_| self.tracked(source) == Tracked::Yes) else {
            return false;
        };
        let in_index = || {
            let blob = format!("./{}", file_name(source));
            self.repositories.ask(folder_of(source), GitQuery::Blob(&blob), TIMEOUT)
        };
        // Git may have been told to store other line ends.
        let is_same = |blob: Vec<u8>| {
            blob.iter().filter(|it| **it != b'\r').eq(copy.bytes.iter().filter(|it| **it != b'\r'))
        };
        self.content(source).is_some_and(|it| it.bytes == copy.bytes)
            || in_index().is_ok_and(is_same)
    }

    /// What Git prints of the commit that is being made or checked.
    pub fn ask_of_commit(&self, arguments: &[&str]) -> Result<Vec<u8>, GitError> {
        self.repositories.ask("", GitQuery::OfCommit(arguments), self.time_left())
    }

    /// While this stays the same, Git has not come to track `path`.
    pub fn index_fingerprint(&self, path: &str) -> Option<Fingerprint> {
        self.repositories.index_fingerprint(path)
    }

    /// The nearest nested repository or worktree that holds `path`.
    pub fn nested_repository(&self, path: &str) -> Option<String> {
        let (top, _) = self.repositories.around(path).next_back()?;
        (!top.is_empty()).then(|| top.to_owned())
    }

    /// The top of the repository that holds `path`, and the path from there.
    pub fn in_repository(&self, path: &str) -> Option<(Utf8PathBuf, String)> {
        let (_, repository) = self.repositories.around(path).next_back()?;
        let from_top =
            crate::paths::relative_to(&repository.top, absolute(self.root(), path).as_str());
        Some((repository.top.clone(), from_top?))
    }

    /// The mode and object of each path in the index of the workspace's repository, as `mode,object`. One that is in
    /// conflict has none.
    pub fn index_entries(&self) -> HashMap<String, String> {
        let listing =
            self.repositories.ask("", GitQuery::Staged, self.time_left()).unwrap_or_default();
        let entry = |line: &str| {
            let (fields, path) = line.split_once('\t')?;
            Some((path.to_owned(), fields.strip_suffix(" 0")?.replace(' ', ",")))
        };
        crate::facts::repositories::paths_in(&listing).filter_map(entry).collect()
    }

    /// The Git folder whose `info/exclude` applies to `path`, and the path as that file must give it.
    pub fn exclude_place(&self, path: &str) -> Option<(Utf8PathBuf, String)> {
        let (_, repository) = self.repositories.around(path).next_back()?;
        let common = self.repositories.common_dir(&repository);
        // A `.git` file can name any folder.
        self.machine.stat(&common.join("HEAD")).ok()?;
        Some((common, self.in_repository(path)?.1))
    }
}
