use std::io;
use std::io::ErrorKind::{InvalidFilename, NotADirectory, NotFound};

use camino::Utf8PathBuf;

/// Why an event could not be handled. The host should let the call go ahead untouched.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file system refused.
    #[error("cannot use {path}: {cause}")]
    Io {
        /// The file or folder concerned.
        path: Utf8PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// Another process kept the workspace's state locked.
    #[error("{path} stayed locked by another process")]
    Busy {
        /// The lock file.
        path: Utf8PathBuf,
    },
    /// A state file is damaged. An event that finds it so renames it, and the next starts afresh.
    #[error("{path} is damaged ({cause}); `scratch-vault list` shows what was set aside")]
    DamagedState {
        /// The state file.
        path: Utf8PathBuf,
        /// What the parser said.
        cause: String,
    },
    /// A state file is in a format that this version does not know. It is left as it is.
    #[error("{path} has format {version}, which is newer than this scratch-vault; upgrade it")]
    #[non_exhaustive]
    NewerState {
        /// The state file.
        path: Utf8PathBuf,
        /// The version of its format.
        version: u32,
    },
    /// The scratch folder cannot be used.
    #[error(transparent)]
    Scratch(#[from] scratch_vault_scratch::Error),
    /// The vault cannot be used.
    #[error(transparent)]
    Vault(#[from] scratch_vault_store::Error),
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Turns "no such file" into `None`.
pub(crate) fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(cause) if matches!(cause.kind(), NotFound | NotADirectory | InvalidFilename) => {
            Ok(None)
        }
        result => result.map(Some),
    }
}
