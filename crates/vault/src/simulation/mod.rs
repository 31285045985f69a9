//! A vault on an in-memory disk that fails on demand, for crash tests and fuzzing.
//!
//! A [`Simulation`] applies each [`Operation`] to a real [`Vault`](crate::Vault) and to a plain
//! model, and **panics** when they disagree.
//!
//! ```
//! use scratch_vault_store::simulation::{Fault, Operation, Simulation};
//!
//! let mut simulation = Simulation::new(10, 0);
//! let write = |content| Operation::Record { script: 1, session: 0, content };
//! simulation.apply(write(1));
//! simulation.apply_with_fault(write(2), Fault::PowerCut, 20);
//! assert_eq!(simulation.finish().acknowledged, 1);
//! ```

mod disk;
mod ledger_check;
mod model;
mod run;
#[cfg(test)]
mod tests;
mod tree;

pub use ledger_check::check_ledger;
pub use run::Simulation;

/// Something that happens to a vault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Operation {
    /// Records a script. Equal numbers stand for equal things. Script 0 is an inline run, script
    /// 3 is private, and contents 3, 4 and 5 are empty, oversized and executable.
    Record {
        /// Which script.
        script: u8,
        /// Which session.
        session: u8,
        /// Which content.
        content: u8,
    },
    /// Marks one of the entries as used.
    Use(u8),
    /// Lets this many seconds pass.
    Wait(u8),
    /// Purges what is older than this many seconds.
    Purge(u8),
    /// Verifies and repairs.
    Repair,
    /// Another program has appended a record, and synced nothing.
    ForeignAppend,
    /// Another program appends half a record.
    TearLedger,
    /// Another program deletes the ledger, and a repair follows.
    LoseLedger,
    /// The power fails between two operations.
    PowerCut,
    /// Records two scripts in one batch, each as a script and a content.
    RecordBoth([(u8, u8); 2]),
    /// Pins the script of one of the entries.
    Pin(u8),
    /// Unpins it.
    Unpin(u8),
    /// Removes all its revisions.
    Remove(u8),
    /// One of the entries is in use from now on, in place of any other.
    Hold(u8),
    /// From now on, last copies go only after a notice.
    RequireNotice,
    /// Gives notice of what is older than this many seconds, or over the cap.
    GiveNotice(u8),
    /// Cleans up what is older than this many seconds, or over the cap.
    CleanUp(u8),
    /// Lets this many days pass.
    WaitDays(u8),
}

/// What strikes at one I/O step of an operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// That step fails, a write halfway through.
    Error,
    /// From that step to the end of the operation, nothing more can be written.
    DiskFull,
    /// The process dies in that step.
    Kill,
    /// The machine dies in that step, and any part of what was not synced is lost.
    PowerCut,
}

impl Fault {
    /// Every kind.
    pub const ALL: &[Self] = &[Self::Error, Self::DiskFull, Self::Kill, Self::PowerCut];
}

/// What a simulation went through. It lost nothing, or it would have panicked.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Tally {
    /// Faults that struck.
    pub faults: usize,
    /// Calls of `record` that succeeded.
    pub acknowledged: usize,
}
