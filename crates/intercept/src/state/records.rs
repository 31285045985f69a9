//! What is remembered between events. These types are the format of the state files.

use std::collections::{BTreeMap, BTreeSet};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::Owner;
use crate::tree::Stamp;

/// Why a file counts as throwaway.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Why {
    pub rule: String,
    pub reason: String,
}

/// A script that a session holds: it is in the vault and, unless that was wiped, in the scratch folder.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Held {
    /// The vault entry of its latest revision.
    pub entry: String,
    pub stamp: Stamp,
    pub why: Why,
}

/// `sessions/<id>.json`. Paths are relative to the workspace.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct SessionState {
    pub held: BTreeMap<String, Held>,
    pub calls: BTreeMap<String, PendingCall>,
    /// The file names in the user's messages.
    pub named: Vec<String>,
    /// The real source files that the session wrote or edited.
    pub real_files: Vec<String>,
    /// The scripts stored since the person was last told.
    pub set_aside: BTreeSet<String>,
    /// The scripts that left at the end of a turn, which the model has yet to hear of.
    pub collected: Vec<String>,
    /// Notes that arose when the model could not be reached.
    pub news: Vec<String>,
    /// Where each persistent shell stands; `None` is unknown.
    pub shell_folders: BTreeMap<String, Option<String>>,
}

/// A call between its `before` and its `after`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct PendingCall {
    pub started: Option<SystemTime>,
    /// The ledger's `source` for what the call changes.
    pub source: String,
    /// The new script that it was redirected to write.
    pub draft: Option<(String, Why)>,
    /// The real source files that it writes.
    pub real_files: Vec<String>,
    /// The scripts that it writes or runs in the scratch folder, relative to that.
    pub scratch_files: Vec<String>,
    /// The lasting loans that stepped out for it, and go back afterwards.
    pub stepped_out: Vec<String>,
    pub notes: Vec<String>,
}

/// `loans.json`: all that lies in the workspace on our account, by path.
pub type Loans = BTreeMap<String, Loan>;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Loan {
    pub session: String,
    pub owner: Owner,
    pub until: Until,
    /// The session and id of each call that is using it.
    pub calls: BTreeSet<(String, String)>,
    pub lent: Lent,
    /// Another session went ahead on the same path, so a change is not known to be ours.
    #[serde(default)]
    pub contested: bool,
}

impl Loan {
    /// Whether its file has not been seen yet.
    pub fn is_awaited(&self) -> bool {
        matches!(self.lent, Lent::Expected { .. })
    }

    pub fn is_due(&self) -> bool {
        self.until == Until::CallEnds && self.calls.is_empty()
    }

    pub fn placed(&self) -> Option<&Stamp> {
        if let Lent::Placed(stamp) = &self.lent { Some(stamp) } else { None }
    }
}

/// The least that a loan lasts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Until {
    CallEnds,
    TurnEnds,
    HostStops,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Lent {
    /// A call is about to write a new script, with this hash if it said so.
    Expected { why: Why, sha256: Option<String> },
    /// We are writing or removing the copy, so a missing or cut-off file is our own doing.
    InTransit { leaving: Option<String> },
    /// The copy as we last saw it.
    Placed(Stamp),
    /// A folder that exists only for scripts.
    Folder,
}

/// `paths/<hash>.json`: what any session of the workspace needs to know about one path.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Known {
    /// The newest unreleased script of that name.
    Script { session: String, held: Held },
    /// It was promoted, and stays so.
    Promoted,
}
