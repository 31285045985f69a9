//! What is remembered between events. These types are the format of the state files: a change that an older
//! release could not read belongs in a new format version. Paths start from the workspace's root.

mod history;
mod messages;
mod record;
mod revision_row;
mod session;
mod shared;

use std::collections::{BTreeMap, BTreeSet};

pub use history::{History, Judged, ReviewedTurn, Sighting};
pub use messages::{KeepReason, Note, Notice, NoticeKind};
pub use record::{
    Access, FileVersion, Fingerprint, Hold, MatchedRule, PathRecord, PathState, Record, Revision,
    ScratchCopy, StoredScript, Until,
};
use serde::{Deserialize, Serialize};
pub use session::{CallKind, Evidence, MadeBy, Owner, PendingCall, ProgramRun, SessionState, Turn};

/// The session of all that `tidy` sets aside.
pub const TIDY_SESSION: &str = "tidy";

/// All that is going on in one workspace. It is one file, so one rename commits a step.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct State {
    pub sessions: BTreeMap<String, SessionState>,
    /// The folders that exist only for scratch.
    pub folders: BTreeMap<String, BTreeSet<Hold>>,
    /// The files that Git is told to ignore, each for the length of one call.
    pub hidden: BTreeMap<String, Hold>,
    /// What the person has yet to see.
    pub notices: Vec<Notice>,
}

/// Names a [`Record`].
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    pub session: String,
    pub path: String,
}

impl Key {
    pub fn new(session: &str, path: &str) -> Self {
        Self { session: session.to_owned(), path: path.to_owned() }
    }
}

impl State {
    pub fn record(&self, key: &Key) -> Option<&Record> {
        self.sessions.get(&key.session)?.files.get(&key.path).map(Box::as_ref)
    }

    pub fn record_mut(&mut self, key: &Key) -> Option<&mut Record> {
        self.sessions.get_mut(&key.session)?.files.get_mut(&key.path).map(Box::as_mut)
    }

    pub fn add_holds(&mut self, key: &Key, holds: impl IntoIterator<Item = Hold>) {
        if let Some(record) = self.record_mut(key) {
            record.holds.extend(holds);
        }
    }

    /// The keys of the records, of every session, that pass `test`.
    pub fn keys_where(&self, test: impl Fn(&Record) -> bool) -> Vec<Key> {
        let mut keys = Vec::new();
        for (session, state) in &self.sessions {
            let found = state.files.iter().filter(|(_, record)| test(record));
            keys.extend(found.map(|(path, _)| Key::new(session, path)));
        }
        keys
    }

    /// The record that has this path in the workspace. At most one session's does.
    pub fn occupant(&self, path: &str) -> Option<(Key, &Record)> {
        self.sessions.iter().find_map(|(session, state)| {
            let record = state.files.get(path).filter(|record| record.state.occupies_path())?;
            Some((Key::new(session, path), &**record))
        })
    }

    /// Every hold on a file, a folder or a hidden path.
    pub fn holds(&self) -> impl Iterator<Item = &Hold> {
        let records = self.sessions.values().flat_map(|session| session.files.values());
        let all = records.map(|record| &record.holds).chain(self.folders.values());
        all.flatten().chain(self.hidden.values())
    }

    /// Changes or drops each hold on a file or a folder.
    pub fn update_holds(&mut self, update: impl Fn(Hold) -> Option<Hold>) {
        let records = self.sessions.values_mut().flat_map(|session| session.files.values_mut());
        let all = records.map(|record| &mut record.holds).chain(self.folders.values_mut());
        for holds in all.filter(|holds| !holds.is_empty()) {
            *holds = std::mem::take(holds).into_iter().filter_map(&update).collect();
        }
    }
}
