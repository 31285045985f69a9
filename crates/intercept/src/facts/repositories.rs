//! The Git and Mercurial repositories around and inside a workspace. Each is asked at most once.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;
use std::time::{Duration, SystemTime};

use camino::{Utf8Path, Utf8PathBuf};

use super::index::Index;
use crate::machine::{GitError, GitQuery, Kind, Machine};
use crate::model::Fingerprint;
use crate::paths::folders_of;

/// A tool call waits on the answer.
const GIT_TIMEOUT: Duration = Duration::from_secs(3);
const MAX_POINTER_BYTES: u64 = 4096;

/// Folders are given from the workspace's root, which is `""` and may lie anywhere in its repository.
#[derive(Debug)]
pub struct Repositories<'m> {
    pub machine: &'m dyn Machine,
    pub workspace: Utf8PathBuf,
    deadline: Option<SystemTime>,
    /// Whether a repository that is asked what it tracks is asked for its untracked files too.
    pub lists_untracked: Cell<bool>,
    found: RefCell<HashMap<String, Option<Rc<Repository>>>>,
}

#[derive(Debug)]
pub struct Repository {
    /// The folder that holds `.git`.
    pub top: Utf8PathBuf,
    git_dir: Utf8PathBuf,
    is_mercurial: bool,
    listing: OnceCell<Result<Listing, GitError>>,
    untracked: OnceCell<Result<BTreeSet<String>, GitError>>,
}

#[derive(Debug, Default)]
pub struct Listing {
    pub tracked: Index,
    /// Those that are not ignored, if they were asked for.
    untracked: Option<BTreeSet<String>>,
    /// As it was printed, since the index may fold letter case.
    output: Vec<u8>,
}

impl<'m> Repositories<'m> {
    pub fn new(machine: &'m dyn Machine, root: &Utf8Path, deadline: Option<SystemTime>) -> Self {
        let (lists_untracked, found) = Default::default();
        Self { machine, workspace: root.to_owned(), deadline, lists_untracked, found }
    }

    /// The repository that starts at `folder`.
    pub fn at(&self, folder: &str) -> Option<Rc<Repository>> {
        if let Some(known) = self.found.borrow().get(folder) {
            return known.clone();
        }
        let path = self.workspace.join(folder);
        // The workspace itself, and the target of a link, may lie anywhere in a repository.
        let is_link = || self.machine.stat(&path).is_ok_and(|stat| stat.kind == Kind::Link);
        let found = if folder.is_empty() || is_link() {
            self.machine.real_path(&path).ancestors().find_map(|top| self.starting_at(top))
        } else {
            self.starting_at(&path)
        };
        self.found.borrow_mut().entry(folder.to_owned()).or_insert(found.map(Rc::new)).clone()
    }

    /// Each repository that holds `path`, outermost first, with its folder.
    pub fn around<'p>(
        &self,
        path: &'p str,
    ) -> impl DoubleEndedIterator<Item = (&'p str, Rc<Repository>)> {
        [""].into_iter().chain(folders_of(path)).filter_map(|top| Some((top, self.at(top)?)))
    }

    /// What the repository at `folder` has below that folder.
    pub fn listing<'r>(
        &self,
        folder: &str,
        repository: &'r Repository,
    ) -> &'r Result<Listing, GitError> {
        repository.listing.get_or_init(|| {
            let is_folded = self.machine.ignores_case(&repository.top);
            if self.lists_untracked.get() {
                return Ok(Listing::of_all(
                    self.ask(folder, GitQuery::All, GIT_TIMEOUT)?,
                    is_folded,
                ));
            }
            // This spares a process where the answer is plainly nothing.
            if self.index_of(repository) == Some(None) {
                return Ok(Listing::default());
            }
            let tracked = self.ask(folder, GitQuery::Tracked, GIT_TIMEOUT)?;
            Ok(Listing {
                tracked: Index::new(&tracked, "", is_folded),
                untracked: None,
                output: tracked,
            })
        })
    }

    /// What it neither tracks nor ignores below that folder.
    pub fn untracked<'r>(
        &self,
        folder: &str,
        repository: &'r Repository,
        timeout: Duration,
    ) -> Result<&'r BTreeSet<String>, &'r GitError> {
        if self.lists_untracked.get()
            && let Some(untracked) = &self.listing(folder, repository).as_ref()?.untracked
        {
            return Ok(untracked);
        }
        let ask = || {
            Ok(paths_in(&self.ask(folder, GitQuery::Untracked, timeout)?)
                .map(str::to_owned)
                .collect())
        };
        repository.untracked.get_or_init(ask).as_ref()
    }

    pub fn ask(&self, folder: &str, query: GitQuery, most: Duration) -> Result<Vec<u8>, GitError> {
        let left =
            self.deadline.map(|it| it.duration_since(self.machine.now()).unwrap_or_default());
        // What follows Git's answer needs some of the time too.
        let timeout = left.map_or(most, |left| most.min(left * 3 / 4));
        let is_mercurial = self.at(folder).is_some_and(|it| it.is_mercurial);
        let query = match query {
            GitQuery::Tracked if is_mercurial => GitQuery::Mercurial("-macdn"),
            GitQuery::Untracked if is_mercurial => GitQuery::Mercurial("-un"),
            GitQuery::All if is_mercurial => GitQuery::Mercurial("-macdu"),
            query => query,
        };
        self.machine.git(&self.workspace.join(folder), query, timeout)
    }

    /// Why Git gave no answer, if it was asked and gave none.
    pub fn failure(&self) -> Option<String> {
        let found = self.found.borrow();
        found.values().flatten().find_map(|it| Some(it.listing.get()?.as_ref().err()?.to_string()))
    }

    /// While this stays the same, Git has not come to track `path`. It costs no process.
    pub fn index_fingerprint(&self, path: &str) -> Option<Fingerprint> {
        let indexes: Option<Vec<_>> = self.around(path).map(|(_, it)| self.index_of(&it)).collect();
        let bytes = indexes?.into_iter().flatten().flat_map(|index| index.0.to_le_bytes());
        Some(Fingerprint::of(bytes))
    }

    /// The folder whose `info/exclude` applies. Linked worktrees share it.
    pub fn common_dir(&self, repository: &Repository) -> Utf8PathBuf {
        let common = self.pointer(&repository.git_dir, "commondir", "");
        common.unwrap_or_else(|| repository.git_dir.clone())
    }

    /// `None` if it cannot be examined, and `Some(None)` if there is no index.
    fn index_of(&self, repository: &Repository) -> Option<Option<Fingerprint>> {
        let index =
            repository.git_dir.join(if repository.is_mercurial { "dirstate" } else { "index" });
        let stat = crate::error::if_present(self.machine.stat(&index));
        match stat.ok()? {
            // A `.git` file that leads nowhere is for Git to explain.
            None => self.machine.stat(&repository.git_dir).ok().filter(is_folder).map(|_| None),
            Some(stat) => Some(Some(stat.fingerprint())),
        }
    }

    fn starting_at(&self, top: &Utf8Path) -> Option<Repository> {
        let git_dir = match crate::error::if_present(self.machine.stat(&top.join(".git"))) {
            Ok(None) => {
                Some(top.join(".hg")).filter(|it| self.machine.stat(it).is_ok()).map(Some)?
            }
            Err(_) if self.machine.stat(top).is_err() => return None,
            // In a linked worktree or a submodule, `.git` is a file that names the real folder.
            Ok(Some(stat)) if stat.kind == Kind::File => self.pointer(top, ".git", "gitdir:"),
            _ => None,
        };
        let git_dir = git_dir.unwrap_or_else(|| top.join(".git"));
        let (is_mercurial, (listing, untracked)) = (git_dir.ends_with(".hg"), Default::default());
        Some(Repository { top: top.to_owned(), git_dir, is_mercurial, listing, untracked })
    }

    fn pointer(&self, folder: &Utf8Path, file: &str, prefix: &str) -> Option<Utf8PathBuf> {
        let (bytes, _) = self.machine.read(folder, file, MAX_POINTER_BYTES).ok()?;
        Some(folder.join(str::from_utf8(&bytes).ok()?.strip_prefix(prefix)?.trim()))
    }
}

fn is_folder(stat: &crate::machine::Stat) -> bool {
    stat.kind == Kind::Folder
}

impl Listing {
    fn of_all(output: Vec<u8>, is_folded: bool) -> Self {
        let untracked = paths_in(&output).filter_map(|line| line.strip_prefix("? "));
        let untracked = Some(untracked.map(str::to_owned).collect());
        Self { tracked: Index::new(&output, "? ", is_folded), untracked, output }
    }

    /// The tracked paths.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        paths_in(&self.output).filter_map(|line| match self.untracked {
            Some(_) => line.get("? ".len()..).filter(|_| !line.starts_with("? ")),
            None => Some(line),
        })
    }
}

/// The paths of a listing. A name that is not UTF-8 is no agent's.
pub fn paths_in(output: &[u8]) -> impl Iterator<Item = &str> {
    let paths = output.split(|&byte| byte == 0).filter(|path| !path.is_empty());
    paths.filter_map(|path| str::from_utf8(path).ok())
}
