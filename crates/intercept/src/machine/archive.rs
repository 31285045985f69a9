//! What this crate needs of the vault.

#![allow(clippy::disallowed_methods, reason = "this is the seam")]

use std::fmt::Debug;
use std::time::Duration;

use scratch_vault_store::{Draft, Vault};

use crate::error::Result;

pub trait Archive: Debug + Send + Sync {
    fn create_dir(&self) -> Result<()>;
    /// Each file's entry id, once it is durable.
    fn record(&self, files: &[(Draft, &[u8])], timeout: Duration) -> Vec<Result<String>>;
    /// An entry's content, unless the vault no longer has it whole.
    fn read(&self, entry: &str, sha256: &str) -> Result<Option<Vec<u8>>>;
    /// The session that recorded an entry.
    fn session_of(&self, entry: &str) -> Option<String>;
    /// Spares an entry from retention for a while. Failing to is no reason to fail a call.
    fn mark_used(&self, entry: &str);
}

impl Archive for Vault {
    fn create_dir(&self) -> Result<()> {
        Ok(Vault::create_dir(self)?)
    }

    fn record(&self, files: &[(Draft, &[u8])], timeout: Duration) -> Vec<Result<String>> {
        let recorded = self.clone().lock_timeout(timeout).record_all(files);
        recorded.into_iter().map(|it| Ok(it?.entry.id().to_owned())).collect()
    }

    fn read(&self, entry: &str, sha256: &str) -> Result<Option<Vec<u8>>> {
        Ok(self.read_stored(entry, sha256)?)
    }

    fn session_of(&self, entry: &str) -> Option<String> {
        Some(self.find(entry).ok()?.session_id().to_owned())
    }

    fn mark_used(&self, entry: &str) {
        let _ = Vault::mark_used(self, entry);
    }
}
