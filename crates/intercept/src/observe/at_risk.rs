//! Listing the files in some places of which no other copy can be had.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use scratch_vault_classify::Facts as _;

use super::{Facts, Found, Tracked};
use crate::facts::repositories::paths_in;
use crate::machine::{GitError, GitQuery, Kind};
use crate::paths::{file_name, folders_of, join};

/// The call waits for each answer.
const TIMEOUT: Duration = Duration::from_secs(1);
/// How many names are looked at where Git does not list them, and how many nested repositories are asked.
const MAX_WALKED: usize = 20_000;
const MAX_REPOSITORIES: usize = 12;
/// Windows takes a command line of 32,000 characters.
const MAX_ARGUMENTS: usize = 100;

/// A tool makes these again, whether or not the project has thought of ignoring them.
const CACHE_FOLDERS: &[&str] = &[
    ".git",
    ".hg",
    ".mypy_cache",
    ".pytest_cache",
    ".ruff_cache",
    ".tox",
    ".venv",
    "__pycache__",
    "node_modules",
    "site-packages",
];
const CACHE_MARKS: &[&str] = &["CACHEDIR.TAG", "pyvenv.cfg"];
const CACHE_ENDINGS: &[&str] = &[".pyc", ".pyo", ".o", ".class", ".DS_Store", ".coverage"];

/// Whether a tool would make this file again, by its path.
pub fn is_cache(path: &str) -> bool {
    path.split('/').any(|part| CACHE_FOLDERS.contains(&part))
        || CACHE_ENDINGS.iter().any(|ending| path.ends_with(ending))
}

#[derive(Debug, Default)]
pub struct AtRisk {
    /// Regular files and links.
    pub files: BTreeSet<String>,
    /// The folders that stand for more than is listed: a nested repository's history, or what a bound left out.
    pub unlisted: BTreeSet<String>,
    walked: usize,
}

impl Facts<'_> {
    /// The files that no commit has at these places, and below those that come with `true`. Ignored files are among them, but
    /// nothing in an ignored folder.
    pub fn at_risk(&self, places: &[(&str, bool)]) -> AtRisk {
        let (mut files, mut folders, mut tracked) = (Vec::new(), Vec::new(), BTreeSet::new());
        for &(place, is_tree) in places.iter().filter(|(place, _)| !is_cache(place)) {
            match if place.is_empty() { Found::Folder } else { self.found(place) } {
                Found::Folder if is_tree && !self.is_cache_folder(place) => folders.push(place),
                Found::File(_) | Found::Irregular if self.tracked(place) != Tracked::Yes => {
                    files.push(place);
                }
                Found::File(_) => drop(tracked.insert(place)),
                _ => {}
            }
        }
        let above = files.iter().chain(&folders).flat_map(|place| folders_of(place));
        let ignored = self.ignored_among(above.chain(folders.iter().copied()).collect());
        let is_in_sight = |place: &&str| {
            !folders_of(place).chain([*place]).any(|folder| ignored.contains(folder))
        };
        let mut listed = AtRisk::default();
        listed.files.extend(files.into_iter().filter(is_in_sight).map(str::to_owned));

        let has_tracked = |it: &&str| self.on_disk().any_tracked_below(it, &|_| true);
        tracked.extend(folders.iter().copied().filter(is_in_sight).filter(has_tracked));
        if !tracked.is_empty() {
            let is_there =
                |path: &String| folders_of(path).chain(["", path]).any(|it| tracked.contains(it));
            listed.files.extend(self.only_staged().into_iter().filter(is_there));
        }

        let mut waiting =
            Vec::from_iter(self.by_repository(folders.into_iter().filter(is_in_sight)));
        for count in 0.. {
            let Some((top, folders)) = waiting.pop() else { break };
            match self.ask_for_others(&top, &folders, &mut listed) {
                None => folders.iter().for_each(|it| self.walk_all(&join(&top, it), &mut listed)),
                Some(nested) => {
                    listed.unlisted.extend(nested.iter().map(|top| join(top, ".git")));
                    let room = MAX_REPOSITORIES.saturating_sub(count + waiting.len());
                    waiting
                        .extend(nested.into_iter().take(room).map(|it| (it, vec![String::new()])));
                }
            }
        }
        listed.files.retain(|path| !is_cache(path));
        listed
    }

    /// The paths that only Git's index has. That is no place from which a person gets a file back, and after
    /// `git add -N` it has no content.
    pub fn only_staged(&self) -> BTreeSet<String> {
        let ask = |query| self.repositories.ask("", query, TIMEOUT);
        let output = match self.has_git("").then(|| ask(GitQuery::OnlyStaged)) {
            Some(Err(GitError::Failed(_))) => ask(GitQuery::Tracked),
            answer => answer.unwrap_or(Ok(Vec::new())),
        };
        paths_in(&output.unwrap_or_default()).map(str::to_owned).collect()
    }

    /// The paths that Git has in a commit or a stash that was made since `time`.
    pub fn committed_since(&self, time: SystemTime) -> BTreeSet<String> {
        let seconds = time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        let query = GitQuery::CommittedSince(seconds.saturating_sub(1));
        let output = self.repositories.ask("", query, TIMEOUT).unwrap_or_default();
        paths_in(&output).map(|path| path.trim_start_matches('\n').to_owned()).collect()
    }

    fn is_cache_folder(&self, folder: &str) -> bool {
        !folder.is_empty() && CACHE_MARKS.iter().any(|mark| !self.is_free(&join(folder, mark)))
    }

    /// Each path from the top of the innermost repository that holds it.
    fn by_repository<'p>(
        &self,
        paths: impl Iterator<Item = &'p str>,
    ) -> BTreeMap<String, Vec<String>> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for path in paths {
            let top = self.nested_repository(path).unwrap_or_default();
            let inside = path[top.len()..].trim_start_matches('/').to_owned();
            groups.entry(top).or_default().push(inside);
        }
        groups
    }

    fn has_git(&self, top: &str) -> bool {
        let is_git = |top: &camino::Utf8Path| self.machine.stat(&top.join(".git")).is_ok();
        self.repositories.at(top).is_some_and(|it| !self.is_home(&it.top) && is_git(&it.top))
    }

    /// A path of which Git gives no answer counts as not ignored.
    pub fn ignored_among(&self, folders: BTreeSet<&str>) -> BTreeSet<String> {
        let mut ignored = BTreeSet::new();
        let groups = self.by_repository(folders.into_iter().filter(|it| !it.is_empty()));
        for (top, folders) in groups.iter().filter(|(top, _)| self.has_git(top)) {
            for some in folders.chunks(MAX_ARGUMENTS).take(MAX_REPOSITORIES) {
                let output = self.repositories.ask(top, GitQuery::IgnoredAmong(some), TIMEOUT);
                let output = output.unwrap_or_default();
                let lines = str::from_utf8(&output).unwrap_or_default().lines();
                ignored.extend(lines.filter_map(|it| Some(join(top, it.strip_prefix("./")?))));
            }
        }
        ignored
    }

    /// Returns the nested repositories that it came upon, or `None` if Git gave no answer.
    fn ask_for_others(
        &self,
        top: &str,
        folders: &[String],
        listed: &mut AtRisk,
    ) -> Option<Vec<String>> {
        let is_whole = folders.len() > MAX_ARGUMENTS || folders.iter().any(String::is_empty);
        let below = if is_whole { &[] } else { folders };
        let ask = |ignored| {
            let query = GitQuery::Others { below, ignored, without: CACHE_FOLDERS };
            self.has_git(top).then(|| self.repositories.ask(top, query, TIMEOUT).ok())?
        };
        let (plain, ignored) = (ask(false)?, ask(true)?);
        let mut split = |output: &[u8]| {
            let (folders, files): (Vec<_>, Vec<_>) =
                paths_in(output).partition(|it| it.ends_with('/'));
            listed.files.extend(files.iter().map(|file| join(top, file)));
            Vec::from_iter(folders.iter().map(|it| join(top, it.trim_end_matches('/'))))
        };
        let (nested, mut whole) = (split(&plain), split(&ignored));
        // Git also gives a folder as a whole if it merely happens to hold ignored files only.
        whole.retain(|folder| !is_cache(folder));
        let ignored = self.ignored_among(whole.iter().map(String::as_str).collect());
        for folder in whole.iter().filter(|it| !ignored.contains(*it)) {
            self.walk_below(folder, &|it| whole.iter().all(|other| other != it), listed);
        }
        Some(nested)
    }

    fn walk_all(&self, folder: &str, listed: &mut AtRisk) {
        // Any `rm "$f"` in a home folder would have all of it listed.
        if !(folder.is_empty() && self.is_home(self.root())) {
            self.walk_below(folder, &|_| true, listed);
        }
    }

    fn walk_below(&self, top: &str, enters: &dyn Fn(&str) -> bool, listed: &mut AtRisk) {
        let mut folders = VecDeque::from([top.to_owned()]);
        while let Some(folder) = folders.pop_front() {
            if listed.walked > MAX_WALKED {
                listed.unlisted.insert(folder);
                continue;
            } else if self.is_cache_folder(&folder) {
                continue;
            }
            for (name, kind) in self.workspace.list(&folder) {
                let path = join(&folder, &name);
                listed.walked += 1;
                match kind {
                    Kind::Folder if !is_cache(file_name(&path)) && enters(&path) => {
                        folders.push_back(path);
                    }
                    Kind::File | Kind::Link if self.tracked(&path) != Tracked::Yes => {
                        listed.files.insert(path);
                    }
                    _ => {}
                }
            }
        }
    }
}
