//! The life of a file: every change of state there is, in one table.
//!
//! ```text
//!  Claimed ──▶ New ──▶ (the project's)
//!     │         │ set aside
//!     └─────────┴────▶ Lent ──▶ Removing ──▶ Stored ◀── Redirected
//!                      ▲ ▲                     │
//!         Refreshing ◀─┘ └──── Restoring ◀─────┘
//! ```

use crate::model::{Fingerprint, KeepReason, MatchedRule, PathState, Revision};

/// What has happened to a file.
#[derive(Debug, Clone, PartialEq)]
pub enum Trigger {
    /// A call that may write the file has ended, or the file has the content that its call announced.
    AgentWrote(Fingerprint),
    /// The same for its copy in the scratch folder.
    AgentWroteCopy,
    /// The person wants this revision, of any file, in its place.
    Replace(Revision),
    /// The review, or `tidy`, says that it is litter.
    SetAside(MatchedRule),
    /// It has a hold.
    Needed,
    /// A call is about to use its copy in the scratch folder.
    CopyNeeded,
    /// It has no hold, and nothing speaks against removing the file with this hash.
    Due(String),
    /// It is the project's.
    Keep(KeepReason),
    /// It was deleted, or never written, or another file has its path.
    Gone,
    /// It is missing after a crash, which may have been our own doing.
    Vanished,
    /// An earlier event was cut short while moving it.
    Interrupted,

    // What the executor reports.
    Archived(Revision, Fingerprint),
    CopyInStep(Revision),
    Placed {
        seen: Fingerprint,
        index: Option<Fingerprint>,
    },
    Removed(Revision),
    NotPlaced(String),
    /// Its copy has content that the vault cannot take.
    CopyNotArchived(KeepReason),
    Rescued(KeepReason),
    /// Neither the vault nor the scratch folder has it.
    Expired,
}

/// What the executor is to do with a file.
#[derive(Debug, Clone, PartialEq)]
pub enum Action {
    Archive(MatchedRule),
    ArchiveCopy(MatchedRule),
    WriteCopy,
    /// Makes room for a copy that a call is about to write.
    ClearCopy,
    /// Creates it, never over another file. The state is saved first.
    Place,
    /// Swaps the latest revision in, so that a running job never finds the path empty. The state is saved first.
    Refresh,
    /// Renames, compares, then unlinks it. The state is saved first.
    Remove,
    /// Moves its scratch copy into the workspace.
    Rescue(KeepReason),
}

/// The next state, where `None` means that the path is the project's, and what is to be done.
pub fn next(state: PathState, trigger: &Trigger) -> (Option<PathState>, Option<Action>) {
    use {Action::*, PathState::*, Trigger::*};
    let to = |state| (Some(state), None);
    let start = |state, action| (Some(state), Some(action));
    let stay = |action| (Some(state.clone()), Some(action));
    let end = (None, None);

    match (state.clone(), trigger.clone()) {
        // The agent writes.
        (Redirected { .. }, CopyNeeded) => stay(ClearCopy),
        (Claimed { rule: None, .. } | New { .. }, AgentWrote(seen)) => to(New { seen }),
        (Claimed { rule: Some(rule), .. }, AgentWrote(_)) => stay(Archive(rule)),
        (Lent { revision, .. }, AgentWrote(_)) => stay(Archive(revision.rule)),
        (Redirected { rule }, AgentWroteCopy) => stay(ArchiveCopy(rule)),
        (Lent { revision, .. } | Stored { revision }, AgentWroteCopy) => {
            stay(ArchiveCopy(revision.rule))
        }
        (New { .. }, SetAside(rule)) => stay(Archive(rule)),

        // The vault has it.
        (Lent { revision: old, index, .. }, Archived(revision, seen))
            if old.version == revision.version =>
        {
            to(Lent { revision, seen, index })
        }
        (_, Archived(revision, seen)) => to(Lent { revision, seen, index: None }),
        (Lent { revision: old, seen, index }, CopyInStep(revision)) => {
            match old.entry == revision.entry {
                true => to(Lent { revision, seen, index }),
                false => start(Refreshing { revision, leaving: old.version.sha256 }, Refresh),
            }
        }
        (Redirected { .. } | Stored { .. }, CopyInStep(revision)) => to(Stored { revision }),
        (Lent { revision: old, .. }, Replace(revision)) => {
            start(Refreshing { revision, leaving: old.version.sha256 }, Refresh)
        }
        (_, CopyNotArchived(reason)) => stay(Rescue(reason)),
        (Refreshing { .. }, Interrupted) => stay(Refresh),
        (Refreshing { revision, .. }, Placed { seen, index }) => to(Lent { revision, seen, index }),

        // It leaves.
        (Lent { revision, .. } | Restoring { revision, .. }, Due(leaving)) => {
            start(Removing { revision, leaving }, Remove)
        }
        (Removing { .. }, Interrupted) => stay(Remove),
        (Removing { .. } | Refreshing { .. }, Removed(revision)) => to(Stored { revision }),
        (Lent { revision, .. }, Vanished) => to(Stored { revision }),

        // It comes back.
        (Lent { .. } | Stored { .. }, CopyNeeded) => stay(WriteCopy),
        (Stored { revision }, Needed) => start(Restoring { revision, keep: None }, Place),
        (Stored { revision } | Restoring { revision, .. }, Keep(reason)) => {
            start(Restoring { revision, keep: Some(reason) }, Place)
        }
        (Restoring { .. }, Interrupted) => stay(Place),
        (Stored { revision } | Restoring { revision, keep: None }, Placed { seen, index }) => {
            to(Lent { revision, seen, index })
        }
        (Restoring { revision, .. }, NotPlaced(_)) => to(Stored { revision }),

        // It is ours no more.
        (Restoring { keep: Some(_), .. }, Placed { .. }) => end,
        (
            Claimed { .. } | New { .. } | Lent { .. } | Refreshing { .. } | Removing { .. },
            Keep(_),
        ) => end,
        (_, Rescued(_) | Gone | Expired) => end,

        (state, _) => to(state),
    }
}
