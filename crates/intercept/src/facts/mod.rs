//! The classifier's facts, read from the disk and from Git.

mod git;
mod index;

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt;
use std::io::ErrorKind;
use std::rc::Rc;

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_classify::Facts;

use self::index::Index;

type Question<'a> = Box<dyn Fn(&str) -> bool + 'a>;
type GitAnswer = Rc<Result<Index, git::Error>>;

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
    workspace: Utf8PathBuf,
    as_new: bool,
    absent: bool,
    named_by_user: Question<'a>,
    promoted: Question<'a>,
    /// By workspace-relative folder; `None` where no repository starts.
    indexes: RefCell<HashMap<String, Option<GitAnswer>>>,
}

impl<'a> DiskFacts<'a> {
    /// The facts of the workspace at the absolute path `workspace`. Nothing is read yet.
    pub fn new(workspace: &Utf8Path) -> Self {
        Self {
            workspace: workspace.to_owned(),
            as_new: false,
            absent: false,
            named_by_user: Box::new(|_| false),
            promoted: Box::new(|_| false),
            indexes: RefCell::default(),
        }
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
        let indexes = self.indexes.borrow();
        indexes.values().flatten().find_map(|index| Some((**index).as_ref().err()?.to_string()))
    }

    /// Puts `question` to each repository that holds `folder`, with the folder's path in it.
    fn ask_git(
        &self,
        folder: &str,
        question: impl Fn(&Index, &str) -> bool,
        guess: impl Fn() -> bool,
    ) -> bool {
        let nested = folder.match_indices('/').map(|(at, _)| (&folder[..at], &folder[at + 1..]));
        let own = (!folder.is_empty()).then_some((folder, ""));
        [("", folder)].into_iter().chain(nested).chain(own).any(|(top, rest)| {
            match self.index(top).as_deref() {
                Some(Ok(index)) => question(index, rest),
                Some(Err(_)) => guess(),
                None => false,
            }
        })
    }

    fn index(&self, top: &str) -> Option<GitAnswer> {
        if let Some(known) = self.indexes.borrow().get(top) {
            return known.clone();
        }
        let folder = self.workspace.join(top);
        // The workspace itself, and the target of a link, may lie anywhere in a repository.
        let levels = if top.is_empty() || folder.is_symlink() { usize::MAX } else { 1 };
        let index = git::has_index(&folder, levels)
            .then(|| Rc::new(git::tracked_files(&folder).map(|listing| Index::new(&listing))));
        self.indexes.borrow_mut().insert(top.to_owned(), index.clone());
        index
    }

    /// A dangling link counts, and so does a path that cannot be examined.
    fn on_disk(&self, relative: &str) -> bool {
        self.workspace.join(relative).symlink_metadata().err().is_none_or(|error| {
            !matches!(error.kind(), ErrorKind::NotFound | ErrorKind::InvalidFilename)
        })
    }
}

impl Facts for DiskFacts<'_> {
    fn exists(&self, relative: &str) -> bool {
        !self.as_new && !self.absent && self.on_disk(relative)
    }

    fn neighbour_exists(&self, relative: &str) -> bool {
        self.workspace.join(relative).symlink_metadata().is_ok()
    }

    fn any_entry(&self, folder: &str, test: &dyn Fn(&str) -> bool) -> Option<bool> {
        let entries = self.workspace.join(folder).read_dir_utf8().ok()?;
        Some(entries.flatten().any(|entry| test(entry.file_name())))
    }

    fn named_by_user(&self, relative: &str) -> bool {
        (self.named_by_user)(relative)
    }

    fn promoted(&self, relative: &str) -> bool {
        (self.promoted)(relative)
    }

    fn tracked(&self, relative: &str) -> bool {
        !self.as_new && self.is_tracked(relative)
    }

    fn any_tracked_in(&self, folder: &str, test: &dyn Fn(&str) -> bool) -> bool {
        let on_disk = || self.any_entry(folder, test) == Some(true);
        self.ask_git(folder, |index, folder| index.names_in(folder).any(test), on_disk)
    }

    fn any_tracked_below(&self, folder: &str, test: &dyn Fn(&str) -> bool) -> bool {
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
            .field("workspace", &self.workspace)
            .field("as_new", &self.as_new)
            .field("absent", &self.absent)
            .finish_non_exhaustive()
    }
}
