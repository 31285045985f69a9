//! Which repository a workspace belongs to.
//!
//! A repository is known by a random id in its Git folder. So its worktrees share the id, a move or a copy of the
//! folder takes it along, and a clone has none.

use camino::{Utf8Path, Utf8PathBuf};

use crate::error::if_present;
use crate::facts::repositories::Repositories;
use crate::machine::Machine;
use crate::paths::{join, relative_to};

pub const ID_FILE: &str = "scratch-vault-id";
const ID_BYTES: usize = 16;

/// A workspace that lies in a Git repository.
#[derive(Debug, Clone)]
pub struct Checkout {
    /// The Git folder that its worktrees share.
    pub git_dir: Utf8PathBuf,
    /// Whether it is no linked worktree.
    pub is_main: bool,
    /// The workspace, from the repository's top.
    folder: String,
    /// `None` until something has been archived from the repository.
    id: Option<String>,
}

impl Checkout {
    /// `None` outside Git, or if that cannot be told. Such a workspace goes by its path.
    pub fn at(machine: &dyn Machine, root: &Utf8Path) -> Option<Self> {
        let repositories = Repositories::new(machine, root, None);
        let repository = repositories.at("")?;
        let git_dir = repositories.common_dir(&repository);
        // A `.git` file can name any folder.
        machine.stat(&git_dir.join("HEAD")).ok()?;
        let read = if_present(machine.read(&git_dir, ID_FILE, ID_BYTES as u64)).ok()?;
        let id = read.and_then(|(bytes, _)| String::from_utf8(bytes).ok());
        Some(Self {
            is_main: git_dir == repository.top.join(".git"),
            folder: relative_to(&repository.top, root.as_str()).unwrap_or_default(),
            id: id.filter(|id| id.len() == ID_BYTES && id.bytes().all(|it| it.is_ascii_hexdigit())),
            git_dir,
        })
    }

    /// What the ledger has for this workspace's entries: the id, and after a `/` the workspace's folder if it has one.
    pub fn label(&self) -> Option<String> {
        let id = self.id.as_ref()?;
        Some(if self.folder.is_empty() { id.clone() } else { join(id, &self.folder) })
    }

    /// Whether a label is that of an unrelated repository.
    pub fn is_other_than(&self, label: &str) -> bool {
        label.split('/').next() != self.id.as_deref()
    }

    /// The path here of a file that was archived under `label`, if it is this repository's and lies in the workspace.
    pub fn path_of(&self, label: &str, path: &str) -> Option<String> {
        let whole = join(label, path);
        Some(whole.strip_prefix(&self.label()?)?.strip_prefix('/')?.to_owned())
    }
}
