use crate::text::first_few;

/// Why a tool failed or refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No such tool is offered.
    #[error("there is no tool called {0:?}, or the settings turn it off")]
    UnknownTool(String),
    /// The arguments do not fit the tool's parameters.
    #[error("{0}")]
    Arguments(String),
    /// The tool changes files, and the session may not.
    #[error("this session is read-only, so nothing was changed")]
    ReadOnly,
    /// The settings cannot be read, so what the user wants is unknown.
    #[error(
        "nothing is moved or purged until the settings are fixed; `status` says what is wrong with {0}"
    )]
    BrokenSettings(camino::Utf8PathBuf),
    /// The vault would be wiped while the workspace stays, so it is no place for a file's only copy.
    #[error(
        "nothing is set aside, as the vault {0} would be wiped while this workspace stays; set `vaultDir` or DSH_HOME to a folder that lasts, such as a volume"
    )]
    ShortLivedVault(camino::Utf8PathBuf),
    /// The user's settings file was left as it was.
    #[error("{path} was not saved: {cause}")]
    #[non_exhaustive]
    SettingsNotSaved {
        /// The file.
        path: camino::Utf8PathBuf,
        /// Why not.
        cause: String,
    },
    /// The name is neither a file's in this workspace nor an id.
    #[error(
        "the vault has no file {name:?} from this workspace, and no such id{}",
        offer("; did you mean ", candidates, "?")
    )]
    #[non_exhaustive]
    UnknownName {
        /// What was asked for.
        name: String,
        /// What may have been meant, in words.
        candidates: Vec<String>,
    },
    /// Several files of this workspace have that name.
    #[error("{name:?} could be {}; give more of the path", offer("", candidates, ""))]
    #[non_exhaustive]
    AmbiguousName {
        /// What was asked for.
        name: String,
        /// Their paths.
        candidates: Vec<String>,
    },
    /// The file was in the vault once.
    #[error("{0} is no longer in the vault")]
    NoLongerArchived(String),
    /// The entry has no path of its own in this workspace.
    #[error("entry {id} {origin}; name a target path")]
    #[non_exhaustive]
    NeedsTarget {
        /// The entry.
        id: String,
        /// Where it came from, in words.
        origin: String,
    },
    /// Nothing was written at a path in the workspace.
    #[error("{path} {cause}")]
    #[non_exhaustive]
    NotWritten {
        /// The path.
        path: String,
        /// Why not, as the rest of a sentence.
        cause: String,
    },
    /// The path leads out of the workspace, or into what is not the project's.
    #[error(transparent)]
    Unreachable(#[from] scratch_vault_intercept::Unreachable),
    /// The file is pinned, so it is not removed.
    #[error("{0} is pinned; unpin it first")]
    Pinned(String),
    /// A copy of a file is still on disk.
    #[error("cannot remove {path}: {cause}")]
    #[non_exhaustive]
    NotRemoved {
        /// The copy.
        path: camino::Utf8PathBuf,
        /// Why not.
        cause: String,
    },
    /// A scratch folder with last copies in it cannot be marked to stay.
    #[error("cannot mark {path} to be kept, so no idle scratch folder was removed: {cause}")]
    #[non_exhaustive]
    NotKept {
        /// The folder.
        path: camino::Utf8PathBuf,
        /// Why not.
        cause: String,
    },
    /// The vault refused or failed.
    #[error(transparent)]
    Vault(#[from] scratch_vault_store::Error),
    /// The scratch folder cannot be used.
    #[error(transparent)]
    Scratch(#[from] scratch_vault_scratch::Error),
    /// A session's state cannot be used.
    #[error(transparent)]
    Intercept(#[from] scratch_vault_intercept::Error),
}

fn offer(before: &str, candidates: &[String], after: &str) -> String {
    const SHOWN: usize = 8;
    match candidates {
        [] => String::new(),
        [first @ .., last] if (1..SHOWN).contains(&first.len()) => {
            format!("{before}{} or {last}{after}", first.join(", "))
        }
        _ => format!("{before}{}{after}", first_few(candidates.iter().map(String::as_str), SHOWN)),
    }
}
