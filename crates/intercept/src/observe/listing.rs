//! Listing a workspace's files: all of them, or within bounds those that could be new in a turn.

use std::collections::HashMap;
use std::time::Duration;

use camino::Utf8Path;
use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::Facts;
use crate::machine::{GitError, Kind};
use crate::paths::{folders_of, is_below, join};

/// Without Git to say what is ignored, these are passed over.
const FOREIGN_FOLDERS: &[&str] =
    &[".git", ".hg", ".svn", ".jj", "node_modules", "site-packages", "__pycache__"];

#[derive(Clone, Copy)]
struct Bounds {
    time: Duration,
    files: usize,
    /// Each nested repository costs a process.
    repositories: usize,
}

/// The person waits for a listing after each message.
const OF_A_TURN: Bounds =
    Bounds { time: Duration::from_millis(1500), files: 20_000, repositories: 12 };

#[derive(Debug, Default)]
pub struct Listed {
    /// Those that Git neither tracks nor ignores; without Git, all.
    pub untracked: Vec<String>,
    /// Empty in a turn's listing.
    pub tracked: Vec<String>,
    /// The folders that a bound left out. The root is `""`.
    pub skipped: Vec<String>,
    /// Why Git gave no answer for some folder.
    pub failures: Vec<String>,
    repositories: Vec<String>,
}

impl Facts<'_> {
    /// The event will ask both what is tracked and what is not, which one run of Git can answer.
    pub fn expect_listing(&self) {
        self.repositories.lists_untracked.set(true);
    }

    /// The untracked files, as far as a turn can wait for them. `None` in a home folder, or if Git fails.
    pub fn untracked(&self) -> Option<Listed> {
        if self.is_home(self.root()) {
            return None;
        }
        let mut listed = self.list(OF_A_TURN, false);
        let crowded = crowded_folders(&listed.untracked, OF_A_TURN.files);
        listed
            .untracked
            .retain(|path| !crowded.iter().any(|it| it.is_empty() || is_below(path, it)));
        listed.skipped.extend(crowded);
        (listed.failures.is_empty() || !listed.skipped.is_empty()).then_some(listed)
    }

    /// Every file that is not ignored, in nested repositories too, for as long as the event can wait.
    pub fn every_file(&self) -> Listed {
        let time = self.time_left() / 2;
        self.list(Bounds { time, files: usize::MAX, repositories: usize::MAX }, true)
    }

    /// The same paths, unless the time ran out. A home folder is no project, and only its top is looked at. Where Git
    /// fails nothing leaves anyway.
    pub fn files_that_may_refer(&self) -> Option<Vec<String>> {
        if self.is_home(self.root()) {
            return Some(self.names_in("").collect());
        }
        let Listed { tracked, untracked, skipped, failures, .. } = self.every_file();
        (skipped.is_empty() || !failures.is_empty()).then(|| [tracked, untracked].concat())
    }

    pub(super) fn is_home(&self, folder: &Utf8Path) -> bool {
        self.options.home.as_ref().is_some_and(|home| self.machine.real_path(home) == folder)
    }

    fn list(&self, bounds: Bounds, with_tracked: bool) -> Listed {
        let began = self.machine.now();
        let time_left = || {
            bounds.time.saturating_sub(self.machine.now().duration_since(began).unwrap_or_default())
        };
        let mut listed = Listed::default();
        // A repository of dotfiles knows nothing of the projects below it.
        match self.repositories.at("").filter(|it| !self.is_home(&it.top)) {
            Some(_) => listed.repositories.push(String::new()),
            None => self.walk(bounds, &time_left, &mut listed),
        }
        for count in 0.. {
            let Some(folder) = listed.repositories.get(count).cloned() else { break };
            if count > bounds.repositories || time_left().is_zero() {
                listed.skipped.push(folder);
            } else {
                self.ask_repository(folder, time_left(), with_tracked, &mut listed);
            }
        }
        listed
    }

    fn ask_repository(
        &self,
        folder: String,
        timeout: Duration,
        with_tracked: bool,
        listed: &mut Listed,
    ) {
        let Some(repository) = self.repositories.at(&folder) else { return };
        let untracked = self.repositories.untracked(&folder, &repository, timeout);
        let tracked =
            with_tracked.then(|| self.repositories.listing(&folder, &repository).as_ref());
        match untracked.and_then(|untracked| Ok((untracked, tracked.transpose()?))) {
            Ok((untracked, tracked)) => {
                for path in untracked {
                    match path.strip_suffix('/') {
                        Some(nested) => listed.repositories.push(join(&folder, nested)),
                        None => listed.untracked.push(join(&folder, path)),
                    }
                }
                listed
                    .tracked
                    .extend(tracked.iter().flat_map(|it| it.paths()).map(|it| join(&folder, it)));
                // Git lists a submodule as one tracked path.
                let modules = tracked.and_then(|_| self.text(&join(&folder, ".gitmodules")));
                let lines = modules.iter().flat_map(|text| text.lines());
                let paths = lines.filter_map(|line| line.trim().strip_prefix("path = "));
                let inside = paths.filter_map(|path| self.relative(&join(&folder, path)));
                let is_new = |it: &String| {
                    (folder.is_empty() || is_below(it, &folder))
                        && self.found(it) == super::Found::Folder
                };
                listed.repositories.extend(inside.filter(is_new));
            }
            Err(error) => {
                listed.failures.push(error.to_string());
                if matches!(error, GitError::Stalled) || !folder.is_empty() {
                    listed.skipped.push(folder);
                }
            }
        }
    }

    /// Goes by levels, so that a bound leaves out the deepest folders.
    fn walk(&self, bounds: Bounds, time_left: &dyn Fn() -> Duration, listed: &mut Listed) {
        let mut ignores: HashMap<String, Gitignore> = HashMap::new();
        let mut folders = std::collections::VecDeque::from([String::new()]);
        while let Some(folder) = folders.pop_front() {
            if time_left().is_zero() || listed.untracked.len() > bounds.files {
                listed.skipped.push(folder);
                continue;
            }
            let mut entries = self.workspace.list(&folder);
            entries.sort_by(|a, b| a.0.cmp(&b.0));
            let has = |mark| entries.iter().any(|(name, _)| name == mark);
            if !folder.is_empty() && (has(".git") || has(".hg")) {
                listed.repositories.push(folder);
                continue;
            } else if !folder.is_empty() && has("pyvenv.cfg") {
                continue;
            } else if has(".gitignore") {
                ignores.extend(self.ignore_file(&folder).map(|rules| (folder.clone(), rules)));
            }
            for (name, kind) in entries {
                let path = join(&folder, &name);
                let says = |above: &str| {
                    let found = ignores
                        .get(above)?
                        .matched(path[above.len()..].trim_start_matches('/'), kind == Kind::Folder);
                    (!found.is_none()).then(|| found.is_ignore())
                };
                match kind {
                    _ if folders_of(&path).rev().chain([""]).find_map(says) == Some(true) => {}
                    Kind::File | Kind::Link => listed.untracked.push(path),
                    Kind::Folder if !FOREIGN_FOLDERS.contains(&&*name) => folders.push_back(path),
                    _ => {}
                }
            }
        }
    }

    fn ignore_file(&self, folder: &str) -> Option<Gitignore> {
        let mut rules = GitignoreBuilder::new(".");
        for line in self.text(&join(folder, ".gitignore"))?.lines() {
            // Git too passes over a line that it cannot read.
            let _ = rules.add_line(None, line);
        }
        rules.build().ok()
    }
}

/// The fullest top folders, without which at most `most` of the `files` remain.
pub fn crowded_folders(files: &[String], most: usize) -> Vec<String> {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    for path in files.iter().filter(|_| files.len() > most) {
        *counts.entry(folders_of(path).next().unwrap_or_default()).or_default() += 1;
    }
    let mut counts = Vec::from_iter(counts);
    // The root stands for everything, so it goes last.
    counts.sort_by_key(|(folder, count)| (folder.is_empty(), std::cmp::Reverse(*count), *folder));
    let mut left = files.len();
    let crowded = counts.into_iter().take_while(|(_, count)| {
        let is_over = left > most;
        left -= count;
        is_over
    });
    crowded.map(|(folder, _)| folder.to_owned()).collect()
}
