//! What a command did to each of several files. One that fails does not stop the others.

use serde::Serialize;

use crate::Error;

/// The answer of a command that takes several names.
#[derive(Debug, Clone, Default, Serialize)]
#[non_exhaustive]
pub struct Changes {
    /// One for each file, in order.
    pub results: Vec<FileChange>,
}

impl Changes {
    /// Whether all that was asked for is so now.
    pub fn succeeded(&self) -> bool {
        self.results.iter().all(|change| change.status != ChangeStatus::Refused)
    }
}

/// What became of one file.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct FileChange {
    /// Its path, or the name as given if that stands for no file.
    pub path: String,
    /// Its vault entry.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// What was done.
    pub status: ChangeStatus,
    /// Why it was refused, or what else there is to know.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
}

/// What was done to a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ChangeStatus {
    /// It is back in the workspace, for good.
    PutBack,
    /// It was in the workspace, and stays there for good.
    Kept,
    /// It is set aside again.
    SetAside,
    /// It stays, but no longer counts as wanted.
    Unkept,
    /// It is pinned.
    Pinned,
    /// It is not pinned.
    Unpinned,
    /// Every copy of it is gone from the vault and the scratch folders.
    Removed,
    /// A dry run would have removed it.
    WouldRemove,
    /// Nothing.
    Refused,
}

impl FileChange {
    pub(super) fn new(path: String, id: Option<&str>, status: ChangeStatus) -> Self {
        Self { path, id: id.map(Into::into), status, detail: None }
    }

    pub(super) fn detail(self, detail: impl Into<Option<String>>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    pub(super) fn refused(name: &str, error: &Error) -> Self {
        Self::new(name.into(), None, ChangeStatus::Refused).detail(error.to_string())
    }
}

/// Applies `change` to each name.
pub(super) fn for_each(
    names: &[&str],
    mut change: impl FnMut(&str) -> Result<FileChange, Error>,
) -> Changes {
    let result = |name: &&str| change(name).unwrap_or_else(|why| FileChange::refused(name, &why));
    Changes { results: names.iter().map(result).collect() }
}
