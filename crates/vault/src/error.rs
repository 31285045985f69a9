//! What can go wrong.

use std::io;
use std::time::Duration;

use camino::{Utf8Path, Utf8PathBuf};

/// The result of a vault operation.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a vault operation failed. Each message is complete without a chain of sources.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The operating system refused a step.
    #[error("cannot {action} {path}: {cause}")]
    #[non_exhaustive]
    Io {
        /// The step, as a verb.
        action: &'static str,
        /// The file or folder.
        path: Utf8PathBuf,
        /// The system's answer.
        cause: io::Error,
    },
    /// Another writer holds a lock.
    #[error("the vault is busy: another process holds {path}")]
    #[non_exhaustive]
    Busy {
        /// The lock file.
        path: Utf8PathBuf,
        /// How long we waited for it.
        waited: Duration,
    },
    /// No entry has this id or prefix.
    #[error("no vault entry has the id {id:?}")]
    #[non_exhaustive]
    NotFound {
        /// What was asked for.
        id: String,
    },
    /// Several entries start with this prefix.
    #[error("{prefix:?} matches {} entries ({}); give more of the id", ids.len(), first_few(ids))]
    #[non_exhaustive]
    Ambiguous {
        /// What was asked for.
        prefix: String,
        /// The ids that match, in order.
        ids: Vec<String>,
    },
    /// The entry has a record but no content.
    #[error("entry {id} ({bytes} bytes) was recorded without its content")]
    #[non_exhaustive]
    NotStored {
        /// The entry.
        id: String,
        /// The size of the file that it describes.
        bytes: u64,
    },
    /// The stored copy is gone, or is not a regular file.
    #[error("the content of entry {id} is missing from {path}")]
    #[non_exhaustive]
    MissingContent {
        /// The entry.
        id: String,
        /// Where the copy should be.
        path: Utf8PathBuf,
    },
    /// The stored copy is not what was recorded.
    #[error("the content of entry {id} is damaged: {path} does not match its SHA-256 hash")]
    #[non_exhaustive]
    WrongHash {
        /// The entry.
        id: String,
        /// The damaged copy.
        path: Utf8PathBuf,
    },
}

impl Error {
    /// A copy of the failure of a whole batch in the vault at `dir`, for one of its items.
    pub(crate) fn repeated(&self, dir: &Utf8Path) -> Self {
        match self {
            Self::Busy { path, waited } => Self::Busy { path: path.clone(), waited: *waited },
            Self::Io { action, path, cause } => {
                let cause = io::Error::new(cause.kind(), cause.to_string());
                Self::Io { action, path: path.clone(), cause }
            }
            other => {
                let cause = io::Error::other(other.to_string());
                Self::Io { action: "write to", path: dir.to_owned(), cause }
            }
        }
    }
}

fn first_few(ids: &[String]) -> String {
    const SHOWN: usize = 3;
    let more = if ids.len() > SHOWN { ", …" } else { "" };
    ids[..ids.len().min(SHOWN)].join(", ") + more
}

pub(crate) trait IoResultExt<T> {
    /// Names the step and the path in the error.
    fn at(self, action: &'static str, path: &Utf8Path) -> Result<T>;

    /// Turns "there is nothing at that path" into `None`.
    fn if_present(self) -> io::Result<Option<T>>;
}

impl<T> IoResultExt<T> for io::Result<T> {
    fn at(self, action: &'static str, path: &Utf8Path) -> Result<T> {
        self.map_err(|cause| Error::Io { action, path: path.to_owned(), cause })
    }

    fn if_present(self) -> io::Result<Option<T>> {
        match self {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            other => other.map(Some),
        }
    }
}
