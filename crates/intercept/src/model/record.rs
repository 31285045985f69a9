//! What is known of one path.

use std::collections::BTreeSet;
use std::time::SystemTime;

use camino::Utf8PathBuf;
use scratch_vault_scratch::ScratchDir;
use serde::{Deserialize, Serialize};

const MAX_SESSIONS: usize = 16;

/// There is one for a path, whichever sessions use it. A path with none is the project's.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Record {
    pub state: PathState,
    /// Who needs the file at its path. A stored file comes back while it has a hold, and leaves when it has none.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub holds: BTreeSet<Hold>,
    /// The sessions that made or named it, of which the last wrote it last. Only they are lent it on a guess.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sessions: Vec<String>,
    /// The scratch folder that its copy belongs in. A file that the person set aside has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scratch: Option<Utf8PathBuf>,
    /// The identity under which new content is archived, if that is no revision of the file that was here.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub new_file: Option<String>,
    /// The turn or command whose operation set it aside. Without one, it may be away only while it awaits a review.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub logged_in: Option<String>,
    /// Whether it is here only for a command of the person's, and is never lent to a session.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_private: bool,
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

    pub fn revision_mut(&mut self) -> Option<&mut Revision> {
        match self {
            Self::Lent { revision, .. } | Self::Stored { revision } => Some(revision),
            _ => None,
        }
    }

    /// Whether the file is, or is about to be, at its path in the workspace.
    pub fn occupies_path(&self) -> bool {
        !matches!(self, Self::Redirected { .. } | Self::Stored { .. })
    }
}

impl Record {
    pub fn new(state: PathState) -> Self {
        let (holds, sessions, scratch, new_file, logged_in, is_private) = Default::default();
        Self { state, holds, sessions, scratch, new_file, logged_in, is_private }
    }

    pub fn is_stored(&self) -> bool {
        matches!(self.state, PathState::Stored { .. })
    }

    pub fn is_used_by(&self, session: &str) -> bool {
        self.sessions.iter().any(|known| known == session)
    }

    pub fn add_reader(&mut self, session: &str) {
        if !self.is_used_by(session) {
            self.sessions.drain(..self.sessions.len().saturating_sub(MAX_SESSIONS - 1));
            self.sessions.insert(0, session.to_owned());
        }
    }

    pub fn set_author(&mut self, session: &str) {
        self.sessions.retain(|known| known != session);
        self.sessions.push(session.to_owned());
    }

    /// The session and the id of a call under way that may be writing it.
    pub fn writer(&self) -> Option<(&str, &str)> {
        self.holds.iter().rev().find_map(|hold| match &hold.until {
            Until::CallEnds(id, Access::Writes) => Some((&*hold.session, &**id)),
            _ => None,
        })
    }

    /// The session that wrote it last.
    pub fn author(&self) -> Option<&str> {
        self.sessions.last().map(String::as_str)
    }

    pub fn scratch_dir(&self) -> Option<ScratchDir> {
        self.scratch.as_deref().map(super::session::scratch_dir_at)
    }

    /// Whether a call that is under way may be writing it.
    pub fn has_writer(&self) -> bool {
        self.writer().is_some()
    }
}

/// The latest archived version of a file. `revision_row.rs` has its stored form.
#[derive(Debug, Clone, PartialEq)]
pub struct Revision {
    pub entry: String,
    pub version: FileVersion,
    pub rule: MatchedRule,
    /// The identity that the file's revisions share.
    pub file: String,
    /// The nested repository or worktree that it lies in. It does not come back once that is gone.
    pub repository: Option<String>,
    pub copy: ScratchCopy,
    /// The modes of the folders above it, outermost first, for when they have to be made again.
    pub folder_modes: Vec<u32>,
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
    /// The operation that sets it aside is in the log. No event outlasts this.
    Logged,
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
    /// The file is ours no more: one of the project's was moved onto it, or it was not the call's to write.
    Replaces,
}
