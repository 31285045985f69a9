//! What one session knows of one path.

use std::collections::BTreeSet;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

/// A path with no record is the project's.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub state: PathState,
    /// Who needs the file at its path. A stored file comes back while it has a hold, and leaves when it has none.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub holds: BTreeSet<Hold>,
}

/// `life.rs` has the transitions.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum PathState {
    /// A call is about to write a free path, with this hash if it said so. A rule means that the name marks it as
    /// scratch, so that it is archived at once.
    Claimed { rule: Option<MatchedRule>, sha256: Option<String> },
    /// A call is about to write it to the scratch folder instead.
    Redirected { rule: MatchedRule },
    /// The agent made it in this turn. It is in the workspace only, and awaits the review.
    New { seen: Fingerprint },
    /// It is in the workspace, and in the vault. `index` is Git's index as it was when we put this very copy there.
    Lent { revision: Revision, seen: Fingerprint, index: Option<Fingerprint> },
    /// The earlier revision at its path, with the hash `leaving`, is being replaced.
    Refreshing { revision: Revision, leaving: String },
    /// The file with the hash `leaving` is on its way out.
    Removing { revision: Revision, leaving: String },
    /// It is in the vault and, unless that was wiped, the scratch folder.
    Stored { revision: Revision },
    /// It is on its way back: for good if there is a reason to keep it.
    Restoring { revision: Revision, keep: Option<super::KeepReason> },
}

impl PathState {
    pub fn revision(&self) -> Option<&Revision> {
        match self {
            Self::Claimed { .. } | Self::Redirected { .. } | Self::New { .. } => None,
            Self::Lent { revision, .. }
            | Self::Refreshing { revision, .. }
            | Self::Removing { revision, .. }
            | Self::Stored { revision }
            | Self::Restoring { revision, .. } => Some(revision),
        }
    }

    /// Whether the file is, or is about to be, at its path in the workspace.
    pub fn occupies_path(&self) -> bool {
        !matches!(self, Self::Redirected { .. } | Self::Stored { .. })
    }
}

impl Record {
    pub fn new(state: PathState) -> Self {
        Self { state, holds: BTreeSet::new() }
    }

    /// Whether a call that is under way may be writing it.
    pub fn has_writer(&self) -> bool {
        self.holds.iter().any(|hold| matches!(hold.until, Until::CallEnds(_, Access::Writes)))
    }
}

/// The latest archived version of a file. `revision_row.rs` has its stored form.
#[derive(Debug, Clone, PartialEq)]
pub struct Revision {
    pub entry: String,
    pub version: FileVersion,
    pub rule: MatchedRule,
    /// The session that first wrote it, if that is another. Sessions that adopt a script share its later edits.
    pub author: Option<String>,
    /// The nested repository or worktree that it lies in. It does not come back once that is gone.
    pub repository: Option<String>,
    pub copy: ScratchCopy,
}

/// What we last saw at the file's place in the scratch folder.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ScratchCopy {
    /// Nothing of ours. Whatever lies there is no revision of this file.
    None,
    Current(Fingerprint),
    /// An earlier revision.
    Outdated(Fingerprint),
}

impl ScratchCopy {
    pub fn seen(self) -> Option<Fingerprint> {
        match self {
            Self::None => None,
            Self::Current(seen) | Self::Outdated(seen) => Some(seen),
        }
    }

    pub fn outdated(self) -> Self {
        self.seen().map_or(Self::None, Self::Outdated)
    }
}

/// All that travels with a file, apart from its bytes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileVersion {
    pub sha256: String,
    pub mode: u32,
    pub modified: SystemTime,
}

/// Why a file counts as throwaway.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct MatchedRule {
    pub rule: String,
    pub reason: String,
}

/// A short hash that is the same in every release (FNV-1a). That of a file's metadata tells whether it has changed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Fingerprint(pub u64);

impl Fingerprint {
    pub fn of(bytes: impl IntoIterator<Item = u8>) -> Self {
        let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        Self(bytes.into_iter().fold(0xcbf2_9ce4_8422_2325, mix))
    }
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Hold {
    pub session: String,
    pub until: Until,
}

impl Hold {
    /// What the call does with the file, if this is its hold.
    pub fn access_of(&self, session: &str, call_id: &str) -> Option<Access> {
        match &self.until {
            Until::CallEnds(id, access) if self.session == session && id == call_id => {
                Some(*access)
            }
            _ => None,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Until {
    CallEnds(String, Access),
    TurnEnds,
    HostStops,
}

/// What a change to the file during a call means.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Access {
    /// Someone else made it.
    Reads,
    /// The agent made it.
    Writes,
    /// The file is ours no more: one of the project's was moved onto it, or another session wrote it.
    Replaces,
}

/// `paths/<hash>.json`, in 0.4's format: what any session of the workspace needs to know about one path.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum PathRecord {
    /// The newest script of that name, and the session that first wrote it.
    Script { session: String, held: StoredScript },
    /// It was promoted, and stays so.
    Promoted,
}

/// A [`Revision`], in 0.4's format.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct StoredScript {
    pub entry: String,
    pub stamp: FileVersion,
    pub why: MatchedRule,
}

impl StoredScript {
    pub fn into_revision(self, author: Option<String>, copy: ScratchCopy) -> Revision {
        let Self { entry, stamp: version, why: rule } = self;
        Revision { entry, version, rule, author, repository: None, copy }
    }
}
