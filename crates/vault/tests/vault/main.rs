//! The vault through its public API, on the real file system.
#![allow(clippy::unwrap_used, reason = "test helpers may panic too")]

mod batches;
mod compatibility;
mod history;
mod identity;
mod last_copies;
mod ledger;
mod locks;
mod retention;
mod support;
mod verify;
