use std::io;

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
    /// A state file was damaged. It has been renamed, so the next event starts afresh.
    #[error("{path} is damaged and was set aside ({cause}); the vault still has its scripts")]
    DamagedState {
        /// The state file.
        path: Utf8PathBuf,
        /// What the parser said.
        cause: String,
    },
    /// The scratch folder cannot be used.
    #[error(transparent)]
    Scratch(#[from] scratch_vault_scratch::Error),
    /// The vault cannot be used.
    #[error(transparent)]
    Vault(#[from] scratch_vault_store::Error),
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn at(path: impl Into<Utf8PathBuf>) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io { path: path.into(), cause }
    }
}

/// Turns "no such file" into `None`.
pub(crate) fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(cause)
            if matches!(cause.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) =>
        {
            Ok(None)
        }
        result => result.map(Some),
    }
}
