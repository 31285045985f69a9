//! What a search for litter found.

use std::time::SystemTime;

use camino::Utf8Path;
use scratch_vault_classify::review::{Judgement, Kind};
use scratch_vault_intercept::Judged;

use crate::scan::InUse;
use crate::scan::uses::{self, Need};

/// A file of any kind that is probably litter.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Litter {
    /// From the workspace root, with `/` separators.
    pub path: String,
    /// What sort of file it is.
    pub kind: Kind,
    /// The stable id of the rule that found it.
    pub rule: String,
    /// Why it counts as litter, as a phrase for a person.
    pub reason: String,
    /// Whether hardly any project would keep it.
    pub is_sure: bool,
    /// Its size.
    pub bytes: u64,
    /// When it last changed, where that is known.
    pub modified: Option<SystemTime>,
}

impl Litter {
    pub(super) fn by_looks(path: &str, judgement: &Judgement) -> Self {
        Self {
            path: path.to_owned(),
            kind: judgement.kind(),
            rule: judgement.rule().to_owned(),
            reason: judgement.reason(),
            is_sure: judgement.is_sure(),
            bytes: 0,
            modified: None,
        }
    }

    pub(super) fn named(judged: &Judged, by_looks: Option<&Judgement>) -> Self {
        Self {
            path: judged.path().to_owned(),
            kind: judged.kind().unwrap_or(Kind::Data),
            rule: judged.rule().to_owned(),
            reason: judged.reason().to_owned(),
            // A review that only named a script had its doubts, whatever the name.
            is_sure: by_looks.is_some_and(|it| it.is_sure() && it.kind() != Kind::Script),
            bytes: 0,
            modified: None,
        }
    }

    /// Fills in the size and the age, and tells whether a regular file is there to have them.
    pub(super) fn measure(&mut self, root: &Utf8Path) -> bool {
        let Ok(metadata) = root.join(&self.path).symlink_metadata() else { return false };
        (self.bytes, self.modified) = (metadata.len(), metadata.modified().ok());
        metadata.is_file()
    }
}

/// The result of [`Tidy::list`](super::Tidy::list) or [`Tidy::check`](super::Tidy::check).
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The litter, by path.
    pub files: Vec<Litter>,
    /// What is left out of `files` because the project uses it, by path.
    pub in_use: Vec<InUse>,
    /// How many files were looked at.
    pub examined: usize,
    /// What could not be read or asked.
    pub warnings: Vec<String>,
}

impl Report {
    /// Moves what the `others` use from `files` to `in_use`.
    pub(super) fn leave_out_used(
        &mut self,
        root: &Utf8Path,
        others: Vec<String>,
        thorough: bool,
        progress: impl FnMut(usize),
    ) {
        let suspects =
            self.files.iter().filter_map(|file| Some((file.path.as_str(), need(file.kind)?)));
        self.in_use = uses::find(root, &suspects.collect::<Vec<_>>(), others, thorough, progress);
        self.files.sort_by(|a, b| a.path.cmp(&b.path));
        self.files
            .retain(|file| self.in_use.binary_search_by(|used| used.path.cmp(&file.path)).is_err());
    }
}

/// Code that has the name of a log or a binary is what writes it.
fn need(kind: Kind) -> Option<Need> {
    match kind {
        Kind::Script => Some(Need::Run),
        Kind::Junk | Kind::Log | Kind::Binary => None,
        _ => Some(Need::Reference),
    }
}
