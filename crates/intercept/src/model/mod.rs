//! What is remembered between events. These types are the format of the state files: a change that this release
//! could not read belongs in a new format version. Paths start from the workspace's root.

mod judged;
mod log;
mod messages;
mod record;
mod revision_row;
mod session;
mod settled;
mod shared;

use std::collections::{BTreeMap, BTreeSet};

pub use judged::Judged;
pub use log::{Log, Moved, Operation, OperationKind};
pub use messages::{KeepReason, Note, Notice, NoticeKind};
pub use record::{
    Access, FileVersion, Fingerprint, Hold, MatchedRule, PathState, Record, Revision, ScratchCopy,
    Until,
};
use serde::{Deserialize, Serialize};
pub use session::{CallKind, Evidence, MadeBy, Owner, PendingCall, SessionState, Turn};
pub use settled::{Grounds, Settled, Standing, Verdict};

use self::shared::Shared;

/// All that is under way in one workspace. It is one file, so one rename commits a step.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct State {
    pub sessions: BTreeMap<String, SessionState>,
    /// Each stands over what is [`Settled`] of its path. Boxed, since a map that is read in order leaves half of
    /// each node empty.
    pub files: Shared<BTreeMap<String, Box<Record>>>,
    /// The folders that exist only for scratch.
    pub folders: BTreeMap<String, BTreeSet<Hold>>,
    /// The files that Git is told to ignore, each for the length of one call.
    pub hidden: BTreeMap<String, Hold>,
    /// What the person has yet to see.
    pub notices: Vec<Notice>,
}

impl State {
    pub fn record(&self, path: &str) -> Option<&Record> {
        self.files.get(path).map(Box::as_ref)
    }

    pub fn record_mut(&mut self, path: &str) -> Option<&mut Record> {
        // Asking first spares a copy of the map.
        self.files.contains_key(path).then(|| self.files.get_mut(path).map(Box::as_mut))?
    }

    pub fn revision(&self, path: &str) -> Option<&Revision> {
        self.record(path)?.state.revision()
    }

    pub fn insert(&mut self, path: &str, record: Record) {
        self.files.insert(path.to_owned(), Box::new(record));
    }

    pub fn add_holds(&mut self, path: &str, holds: impl IntoIterator<Item = Hold>) {
        if let Some(record) = self.record_mut(path) {
            record.holds.extend(holds);
        }
    }

    pub fn paths_where(&self, test: impl Fn(&Record) -> bool) -> Vec<String> {
        let found = self.files.iter().filter(|(_, record)| test(record));
        found.map(|(path, _)| path.clone()).collect()
    }

    /// The record of a file that is, or is about to be, at this path in the workspace.
    pub fn occupant(&self, path: &str) -> Option<&Record> {
        self.record(path).filter(|record| record.state.occupies_path())
    }

    /// Whether a turn that is under way has made or changed the file, and so will review it.
    pub fn awaits_review(&self, path: &str) -> bool {
        self.sessions.values().flat_map(|it| &it.turn).any(|turn| turn.files.contains_key(path))
    }

    /// Every hold on a file, a folder or a hidden path.
    pub fn holds(&self) -> impl Iterator<Item = &Hold> {
        let all = self.files.values().map(|record| &record.holds).chain(self.folders.values());
        all.flatten().chain(self.hidden.values())
    }

    /// Drops the holds on files and folders that pass `test`.
    pub fn release(&mut self, test: impl Fn(&Hold) -> bool) {
        if self.holds().any(&test) {
            let of_files = self.files.values_mut().map(|record| &mut record.holds);
            of_files.chain(self.folders.values_mut()).for_each(|it| it.retain(|hold| !test(hold)));
        }
    }
}
