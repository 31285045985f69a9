use std::io;

use camino::{Utf8Path, Utf8PathBuf};

/// Why a scratch folder cannot be used.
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
    /// Someone else could read or swap the folder.
    #[error(
        "{path} is a link or belongs to another user; remove it, or set scratchRoot to a folder of your own"
    )]
    NotPrivate {
        /// The folder concerned.
        path: Utf8PathBuf,
    },
    /// The interpreter setting is not a command.
    #[error("the interpreter {interpreter:?} is empty or has an unclosed quote")]
    BadInterpreter {
        /// The setting as written.
        interpreter: String,
    },
}

impl Error {
    pub(crate) fn at(path: &Utf8Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io { path: path.to_owned(), cause }
    }
}
