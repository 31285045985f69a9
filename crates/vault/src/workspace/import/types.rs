//! What an import is asked, and what it answers.

use crate::{Entry, Judgement};

/// A batch of files to [import](crate::Vault::import).
#[derive(Clone, Debug)]
#[must_use]
pub struct Import {
    pub(super) session_id: String,
    pub(super) paths: Vec<String>,
    pub(super) keep_original: bool,
    pub(super) dry_run: bool,
    pub(super) accept_binary: bool,
}

impl Import {
    /// Each path names one file, and is absolute or relative to the workspace.
    pub fn new(
        session_id: impl Into<String>,
        paths: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Self {
        Self {
            session_id: session_id.into(),
            paths: paths.into_iter().map(|path| path.as_ref().to_owned()).collect(),
            keep_original: false,
            dry_run: false,
            accept_binary: false,
        }
    }

    /// Archive the files, but leave them in the workspace.
    pub fn keep_original(self, keep_original: bool) -> Self {
        Self { keep_original, ..self }
    }

    /// Only report what would happen.
    pub fn dry_run(self, dry_run: bool) -> Self {
        Self { dry_run, ..self }
    }

    /// Also take files that are not UTF-8 text.
    pub fn accept_binary(self, accept_binary: bool) -> Self {
        Self { accept_binary, ..self }
    }
}

/// The answer of [`Vault::import`](crate::Vault::import).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ImportReport {
    /// Whether it was a dry run.
    pub dry_run: bool,
    /// Whether the originals were to stay.
    pub keep_original: bool,
    /// One result for each path, in order.
    pub results: Vec<ImportResult>,
}

impl ImportReport {
    /// How often each status occurs, in order of first appearance.
    pub fn summary(&self) -> Vec<(ImportStatus, usize)> {
        let mut summary: Vec<(ImportStatus, usize)> = Vec::new();
        for result in &self.results {
            match summary.iter_mut().find(|(status, _)| *status == result.status) {
                Some((_, count)) => *count += 1,
                None => summary.push((result.status, 1)),
            }
        }
        summary
    }
}

/// What became of one path. A field is `None` if the import did not get that far.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ImportResult {
    /// The path as it was given.
    pub path: String,
    /// The outcome.
    pub status: ImportStatus,
    /// Why, for every outcome but plain success.
    pub detail: Option<String>,
    /// The file's real place in the workspace, with `/` separators.
    pub relative_path: Option<String>,
    /// The file's size.
    pub bytes: Option<u64>,
    /// The guard's answer.
    pub judgement: Option<Judgement>,
    /// The entry that was recorded.
    pub entry: Option<Entry>,
    /// Whether the file passed every check.
    pub allowed: bool,
    /// Whether the file was deleted, or in a dry run would be.
    pub original_removed: bool,
}

impl ImportResult {
    pub(super) fn pending(path: &str) -> Self {
        Self {
            path: path.to_owned(),
            status: ImportStatus::WouldImport,
            detail: None,
            relative_path: None,
            bytes: None,
            judgement: None,
            entry: None,
            allowed: false,
            original_removed: false,
        }
    }
}

/// The outcomes of importing a path. The file is gone only after [`Imported`](Self::Imported).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ImportStatus {
    /// Outside the workspace, not a regular file, protected, named twice, or one of more files
    /// than the vault may hold.
    Refused,
    /// It cannot be examined.
    Missing,
    /// It is over the vault's limit for one entry.
    TooLarge,
    /// It cannot be read.
    Unreadable,
    /// It is not UTF-8 text.
    NotUtf8,
    /// A dry run. Check [`ImportResult::allowed`].
    WouldImport,
    /// The vault could not record it.
    StoreFailed,
    /// The vault's copy differs from it.
    VerifyFailed,
    /// It is archived.
    Imported,
    /// It is archived, but had changed or could not be deleted.
    ImportedOriginalKept,
}

impl ImportStatus {
    /// A stable name, such as `would-import`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Refused => "refused",
            Self::Missing => "missing",
            Self::TooLarge => "too-large",
            Self::Unreadable => "unreadable",
            Self::NotUtf8 => "not-utf8",
            Self::WouldImport => "would-import",
            Self::StoreFailed => "store-failed",
            Self::VerifyFailed => "verify-failed",
            Self::Imported => "imported",
            Self::ImportedOriginalKept => "imported-original-kept",
        }
    }
}
