//! Listing a workspace's untracked files, to find what is new in a turn.

use std::time::Duration;

use camino::Utf8Path;

use super::Facts;
use crate::facts::repositories::paths_in;
use crate::machine::{GitQuery, Kind};
use crate::paths::join;

/// The person waits for this after each message, so past either bound only the files that calls name are reviewed.
const LISTING_TIMEOUT: Duration = Duration::from_millis(1500);
const MAX_FILES: usize = 20_000;
/// Each costs a process. Where there are more, none is listed.
const MAX_NESTED_REPOSITORIES: usize = 12;
/// Without Git to say what is ignored, these are passed over.
const FOREIGN_FOLDERS: &[&str] =
    &[".git", ".hg", ".svn", ".jj", "node_modules", "site-packages", "__pycache__"];

/// The files that a listing has found, and the nested repositories that it has not entered.
#[derive(Default)]
struct Listed {
    files: Vec<String>,
    repositories: Vec<String>,
}

impl Facts<'_> {
    /// The event will ask both what is tracked and what is not, which one run of Git can answer.
    pub fn expect_listing(&self) {
        self.repositories.lists_untracked.set(true);
    }

    /// The files that Git neither tracks nor ignores; without Git, all. `None` in a home folder or a huge tree.
    pub fn untracked(&self) -> Option<Vec<String>> {
        if self.is_home(self.root()) {
            return None;
        }
        let began = self.machine.now();
        let time_left = || {
            let spent = self.machine.now().duration_since(began).unwrap_or_default();
            LISTING_TIMEOUT.checked_sub(spent)
        };
        let mut listed = Listed::default();
        // A repository of dotfiles knows nothing of the projects below it.
        match self.repositories.at("").filter(|it| !self.is_home(&it.top)) {
            Some(_) => self.ask_git("", time_left()?, &mut listed)?,
            None => self.walk(&time_left, &mut listed)?,
        }
        let nested = std::mem::take(&mut listed.repositories);
        if nested.len() <= MAX_NESTED_REPOSITORIES {
            for folder in nested {
                self.ask_git(&folder, time_left()?, &mut listed)?;
            }
        }
        Some(listed.files).filter(|files| files.len() <= MAX_FILES)
    }

    pub(super) fn is_home(&self, folder: &Utf8Path) -> bool {
        self.options.home.as_ref().is_some_and(|home| self.machine.real_path(home) == folder)
    }

    fn ask_git(&self, folder: &str, timeout: Duration, listed: &mut Listed) -> Option<()> {
        let mut add = |path: &str| match path.strip_suffix('/') {
            Some(nested) => listed.repositories.push(join(folder, nested)),
            None => listed.files.push(join(folder, path)),
        };
        if self.repositories.lists_untracked.get() {
            let repository = self.repositories.at(folder)?;
            let listing = self.repositories.listing(folder, &repository).as_ref().ok()?;
            listing.untracked.as_ref()?.iter().for_each(|path| add(path));
        } else {
            paths_in(&self.repositories.ask(folder, GitQuery::Untracked, timeout).ok()?)
                .for_each(add);
        }
        Some(())
    }

    fn walk(&self, time_left: &dyn Fn() -> Option<Duration>, listed: &mut Listed) -> Option<()> {
        let mut folders = vec![String::new()];
        while let Some(folder) = folders.pop() {
            time_left().filter(|_| listed.files.len() + folders.len() <= MAX_FILES)?;
            let entries = self.workspace.list(&folder);
            let has = |mark| !folder.is_empty() && entries.iter().any(|(name, _)| name == mark);
            if has(".git") {
                listed.repositories.push(folder);
            } else if !has("pyvenv.cfg") {
                for (name, kind) in entries {
                    match kind {
                        Kind::File => listed.files.push(join(&folder, &name)),
                        Kind::Folder if !FOREIGN_FOLDERS.contains(&&*name) => {
                            folders.push(join(&folder, &name));
                        }
                        _ => {}
                    }
                }
            }
        }
        Some(())
    }
}
