//! The classifier's facts, read from the disk and from Git.

mod index;
pub(crate) mod repositories;

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt;
use std::io::ErrorKind;
use std::rc::Rc;

use camino::Utf8Path;
use scratch_vault_classify::Facts;

use self::index::Index;
use self::repositories::Repositories;
use crate::machine::RealMachine;
use crate::paths::join;

type Question<'a> = Box<dyn Fn(&str) -> bool + 'a>;

/// [`Facts`] about a workspace on disk.
///
/// One value serves one event or one batch: it asks Git about each repository once, and remembers
/// the answer. Where Git is missing, fails or stalls, every file on disk counts as tracked.
///
/// ```
/// use camino::Utf8Path;
/// use scratch_vault_classify::{Classifier, PathStyle, Rule, Workspace};
/// use scratch_vault_intercept::facts::DiskFacts;
///
/// let folder = tempfile::tempdir()?;
/// let root = Utf8Path::from_path(folder.path()).expect("a UTF-8 path");
/// let facts = DiskFacts::new(root).named_by_user(|path| path == "_wanted.py");
///
/// let workspace = Workspace::new(root.as_str(), PathStyle::NATIVE);
/// let rule = |path| Classifier::default().classify(&workspace, path, &facts).rule();
/// assert_eq!(rule("_probe.py"), Rule::ScratchName);
/// assert_eq!(rule("_wanted.py"), Rule::NamedByUser);
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct DiskFacts<'a> {
    repositories: Rc<Repositories<'a>>,
    asks_git: bool,
    as_new: bool,
    absent: bool,
    named_by_user: Question<'a>,
    promoted: Question<'a>,
    is_new: Question<'a>,
    neighbours: RefCell<HashMap<String, bool>>,
}

impl<'a> DiskFacts<'a> {
    /// The facts of the workspace at the absolute path `workspace`. Nothing is read yet.
    pub fn new(workspace: &Utf8Path) -> Self {
        Self::sharing(Rc::new(Repositories::new(&RealMachine, workspace, None)))
    }

    pub(crate) fn sharing(repositories: Rc<Repositories<'a>>) -> Self {
        Self {
            repositories,
            asks_git: true,
            as_new: false,
            absent: false,
            named_by_user: Box::new(|_| false),
            promoted: Box::new(|_| false),
            is_new: Box::new(|_| false),
            neighbours: RefCell::default(),
        }
    }

    /// Without Git, nothing counts as tracked. That does for a verdict which the review will check.
    pub(crate) fn asks_git(self, asks_git: bool) -> Self {
        Self { asks_git, ..self }
    }

    /// Sets how to tell a turn's new files, which count as untracked even if they have just been committed.
    pub(crate) fn new_files(self, question: impl Fn(&str) -> bool + 'a) -> Self {
        Self { is_new: Box::new(question), ..self }
    }

    /// Judges each path as if it alone were neither on disk nor in Git's index.
    #[must_use]
    pub fn as_new(self, as_new: bool) -> Self {
        Self { as_new, ..self }
    }

    /// Judges each path as if it alone were not on disk. Git's index still counts.
    #[must_use]
    pub fn absent(self, absent: bool) -> Self {
        Self { absent, ..self }
    }

    /// Sets how to tell that the user's own message names a workspace-relative path.
    #[must_use]
    pub fn named_by_user(self, question: impl Fn(&str) -> bool + 'a) -> Self {
        Self { named_by_user: Box::new(question), ..self }
    }

    /// Sets how to tell that a workspace-relative path was promoted.
    #[must_use]
    pub fn promoted(self, question: impl Fn(&str) -> bool + 'a) -> Self {
        Self { promoted: Box::new(question), ..self }
    }

    /// Whether the `/`-separated path is in the index of the workspace's repository, or of a
    /// nested repository or submodule on the way to it.
    pub fn is_tracked(&self, relative: &str) -> bool {
        let (folder, name) = relative.rsplit_once('/').unwrap_or(("", relative));
        let on_disk = || self.on_disk(relative);
        self.ask_git(folder, |index, folder| index.contains(folder, name), on_disk)
    }

    /// Why Git gave no answer, if it was asked and gave none.
    pub fn git_failure(&self) -> Option<String> {
        self.repositories.failure()
    }

    /// Puts `question` to each repository that holds `folder`, with the folder's path in it.
    fn ask_git(
        &self,
        folder: &str,
        question: impl Fn(&Index, &str) -> bool,
        guess: impl Fn() -> bool,
    ) -> bool {
        self.asks_git
            && self.repositories.around(&join(folder, "")).any(|(top, repository)| {
                match self.repositories.listing(top, &repository) {
                    Ok(listing) => {
                        question(&listing.tracked, folder[top.len()..].trim_start_matches('/'))
                    }
                    Err(_) => guess(),
                }
            })
    }

    fn stat(&self, relative: &str) -> std::io::Result<crate::machine::Stat> {
        self.repositories.machine.stat(&self.repositories.workspace.join(relative))
    }

    /// A dangling link counts, and so does a path that cannot be examined.
    fn on_disk(&self, relative: &str) -> bool {
        self.stat(relative).err().is_none_or(|error| {
            !matches!(error.kind(), ErrorKind::NotFound | ErrorKind::InvalidFilename)
        })
    }
}

impl Facts for DiskFacts<'_> {
    fn exists(&self, relative: &str) -> bool {
        !self.as_new && !self.absent && self.on_disk(relative)
    }

    fn neighbour_exists(&self, relative: &str) -> bool {
        let mut known = self.neighbours.borrow_mut();
        *known.entry(relative.to_owned()).or_insert_with(|| self.stat(relative).is_ok())
    }

    fn any_entry(&self, folder: &str, test: &dyn Fn(&str) -> bool) -> Option<bool> {
        let entries = self.repositories.machine.list(&self.repositories.workspace.join(folder));
        Some(entries.ok()?.iter().any(|(name, _)| test(name)))
    }

    fn named_by_user(&self, relative: &str) -> bool {
        (self.named_by_user)(relative)
    }

    fn promoted(&self, relative: &str) -> bool {
        (self.promoted)(relative)
    }

    fn tracked(&self, relative: &str) -> bool {
        !self.as_new && !(self.is_new)(relative) && self.is_tracked(relative)
    }

    fn any_tracked_in(&self, folder: &str, test: &dyn Fn(&str) -> bool) -> bool {
        let test = &|name: &str| test(name) && !(self.is_new)(&join(folder, name));
        let on_disk = || self.any_entry(folder, test) == Some(true);
        self.ask_git(folder, |index, folder| index.names_in(folder).any(test), on_disk)
    }

    fn any_tracked_below(&self, folder: &str, test: &dyn Fn(&str) -> bool) -> bool {
        let test = &|name: &str| test(name) && !(self.is_new)(&join(folder, name));
        let on_disk = || self.any_entry(folder, test) == Some(true);
        self.ask_git(folder, |index, folder| index.paths_below(folder).any(test), on_disk)
    }

    fn git_failed(&self) -> bool {
        self.git_failure().is_some()
    }
}

impl fmt::Debug for DiskFacts<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DiskFacts")
            .field("workspace", &self.repositories.workspace)
            .field("as_new", &self.as_new)
            .field("absent", &self.absent)
            .finish_non_exhaustive()
    }
}
