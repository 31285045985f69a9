//! The log of operations: each batch of files that was set aside or put back, by anyone.

use std::collections::HashMap;
use std::time::SystemTime;

use scratch_vault_classify::review::Kind;
use serde::{Deserialize, Serialize};

use super::{Revision, Verdict};

/// What an [`Operation`] did, and who began it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum OperationKind {
    /// A turn's review set files aside.
    Review,
    /// `tidy` or `scan` did.
    Tidy,
    /// `import` did.
    Import,
    /// A call deleted files, of which the vault has copies.
    Deletion,
    /// `redo` set aside what had been put back.
    Redo,
    /// `undo` put files back.
    Undo,
    /// `keep` or `promote` did.
    Keep,
    /// Files came back for good unasked, as a message or the project's code turned out to want them.
    Wanted,
}

impl OperationKind {
    /// Whether its files left the workspace. Otherwise they came back.
    pub fn takes(self) -> bool {
        !matches!(self, Self::Undo | Self::Keep | Self::Wanted)
    }
}

/// One batch of moves.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Operation {
    /// Its place in the workspace's log, which counts from 1.
    #[serde(skip)]
    pub number: u64,
    /// What it did.
    pub kind: OperationKind,
    /// The session that it was made in.
    pub session: String,
    /// The id of the turn or the command that made it.
    pub turn: String,
    /// When it was made.
    pub time: SystemTime,
    /// Its files.
    pub files: Vec<Moved>,
    /// Whether the person has tried to reverse it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) was_tried: bool,
}

/// One file of an [`Operation`].
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Moved {
    pub(crate) path: String,
    /// `None` for a file that was there already, and was only marked as wanted.
    pub(crate) revision: Option<Revision>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) kind: String,
    /// Whether it is never to be lent.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_private: bool,
    /// What had been decided about it before it was marked as wanted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) verdict: Option<Verdict>,
    /// Its mode and object in Git's index, if it was taken out of that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) staged: Option<String>,
}

impl Moved {
    /// Its path in the workspace, with `/`.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Its vault entry, unless it never left.
    pub fn entry(&self) -> Option<&str> {
        self.revision.as_ref().map(|revision| &*revision.entry)
    }

    /// Why it was set aside, as a phrase for a person.
    pub fn reason(&self) -> Option<&str> {
        self.revision.as_ref().map(|revision| &*revision.rule.reason)
    }

    /// What sort of file it is, if that is known.
    pub fn kind(&self) -> Option<Kind> {
        Kind::from_id(&self.kind)
    }

    /// What the log knows the file by, from one operation to the next.
    pub(crate) fn identity(&self) -> &str {
        self.revision.as_ref().map_or(&self.path, |revision| &revision.file)
    }
}

/// Oldest first.
#[derive(Debug, Clone, Default)]
pub struct Log(pub Vec<Operation>);

impl Log {
    /// By identity, the operation that last took each file. A `redo` only repeats that one.
    pub fn origins(&self) -> HashMap<&str, (&Operation, &Moved)> {
        let mut origins = HashMap::new();
        for operation in self.0.iter().filter(|it| it.kind.takes()) {
            for file in &operation.files {
                let origin = origins.entry(file.identity()).or_insert((operation, file));
                if operation.kind != OperationKind::Redo {
                    *origin = (operation, file);
                }
            }
        }
        origins
    }

    /// Newest first, each operation with those of its files that no later one has moved. `is_away` has the last word
    /// on a file that an operation was to put back, since that is logged before it is done.
    pub fn standing(&self, is_away: impl Fn(&Moved) -> bool) -> Vec<(&Operation, Vec<&Moved>)> {
        let mut latest = HashMap::new();
        for operation in &self.0 {
            let done = operation.files.iter().filter(|it| operation.kind.takes() || !is_away(it));
            latest.extend(done.map(|file| (file.identity(), operation.number)));
        }
        let stands = |it: &Operation, file: &Moved| latest.get(file.identity()) == Some(&it.number);
        let newest_first = self.0.iter().rev();
        newest_first
            .map(|it| (it, it.files.iter().filter(|file| stands(it, file)).collect()))
            .collect()
    }
}
