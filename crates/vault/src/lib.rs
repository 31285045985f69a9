//! The crash-safe archive behind Scratch Vault: ledger, entries and retention. It never writes to a workspace.
//!
//! A [`Vault`] is a folder that any number of threads and processes may share. Once
//! [`Vault::record`] has returned, the entry survives other writers, `kill -9` and a power cut,
//! until retention or the cap removes it.
//!
//! ```
//! use scratch_vault_store::{Draft, Query, Vault};
//!
//! # let home = tempfile::tempdir()?;
//! # let home = camino::Utf8Path::from_path(home.path()).unwrap();
//! let vault = Vault::new(home.join("vault"));
//! let draft = Draft::new("session-1", "/project/_probe.py", "write").workspace("/project");
//! let first = vault.record(&draft, b"print(1)\n")?;
//! assert!(!vault.record(&draft, b"print(1)\n")?.is_new);
//! vault.record(&draft, b"print(2)\n")?;
//!
//! let listing = vault.list(&Query::new().one_per_script(true))?;
//! assert_eq!(listing.items[0].revisions, 2);
//! assert_eq!(vault.content(&first.entry)?, b"print(1)\n");
//!
//! // An unrelated file gets the same name. It stands for no other, so both are last copies.
//! vault.record(&draft.file("tuesday").purpose("list the tax rates"), b"print(21)\n")?;
//! assert_eq!(vault.list(&Query::new().one_per_script(true))?.matched, 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod commands;
mod content;
mod disk;
mod draft;
mod entry;
mod error;
mod history;
mod id;
mod layout;
mod ledger;
mod ledger_writing;
mod list;
mod lock;
mod record;
mod repair;
mod retention;
#[cfg(any(test, feature = "simulation"))]
pub mod simulation;
mod timestamp;
mod vault;
mod verify;
mod waits;
mod writer;

pub use content::sha256_hex;
pub use draft::Draft;
pub use entry::Entry;
pub use error::{Error, Result};
pub use list::{Listed, Listing, Query, Stats};
pub use lock::FileLock;
pub use record::Recorded;
pub use retention::{Expiring, NOTICE_PERIOD, Notice, Purge, PurgeReport};
pub use vault::{LastCopies, Vault};
pub use verify::{Problem, ProblemKind, VerifyReport};
