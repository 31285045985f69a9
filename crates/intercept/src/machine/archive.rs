//! What this crate needs of the vault.

#![allow(clippy::disallowed_methods, reason = "this is the seam")]

use std::fmt::Debug;
use std::time::{Duration, SystemTime};

use scratch_vault_store::{Draft, Entry, Query, Vault};

use crate::error::Result;
use crate::model::{FileVersion, MatchedRule, Revision, ScratchCopy};
use crate::paths::relative_to;

/// An entry that is a file of some workspace.
#[derive(Debug, Clone)]
pub struct Archived {
    pub workspace: String,
    pub path: String,
    pub session: String,
    pub source: String,
    pub time: SystemTime,
    pub revision: Revision,
}

impl From<&Entry> for Revision {
    fn from(entry: &Entry) -> Self {
        let modified = entry.modified().or(entry.timestamp()).unwrap_or_else(SystemTime::now);
        let (rule, reason) = (entry.rule().unwrap_or_default(), entry.reason().unwrap_or_default());
        Self {
            entry: entry.id().to_owned(),
            version: FileVersion {
                sha256: entry.sha256().to_owned(),
                mode: entry.mode().unwrap_or(0o644) & 0o777 | 0o400,
                modified: modified.max(SystemTime::UNIX_EPOCH),
            },
            rule: MatchedRule { rule: rule.to_owned(), reason: reason.to_owned() },
            file: entry.file_id().to_owned(),
            repository: None,
            copy: ScratchCopy::None,
            folder_modes: Vec::new(),
        }
    }
}

pub trait Archive: Debug + Send + Sync {
    fn create_dir(&self) -> Result<()>;
    /// Each file's entry id, once it is durable.
    fn record(&self, files: &[(Draft, &[u8])], timeout: Duration) -> Vec<Result<String>>;
    /// An entry's content, unless the vault no longer has it whole.
    fn read(&self, entry: &str, sha256: &str) -> Result<Option<Vec<u8>>>;
    /// Every file's every revision, newest first. It reads the whole ledger, so it is only for rebuilding state.
    fn files(&self) -> Result<Vec<Archived>>;
    /// Deletes every revision of this one's file, unless it is pinned.
    fn remove(&self, revision: &Revision, timeout: Duration) -> Result<()>;
    /// Spares an entry from retention for a while. Failing to is no reason to fail a call.
    fn mark_used(&self, entry: &str);
    /// Notes the command that last ran a file. Nor is failing to do this.
    fn note_run(&self, file: &str, command: &str, description: Option<&str>);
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

    fn files(&self) -> Result<Vec<Archived>> {
        let describe = |entry: &Entry| {
            let workspace = entry.workspace().filter(|_| !entry.is_inline())?;
            // What a call deleted was not set aside, and is never lent.
            if entry.rule() == Some(crate::capture::DELETED) {
                return None;
            }
            Some(Archived {
                path: relative_to(workspace.into(), entry.original_path())?,
                workspace: workspace.to_owned(),
                session: entry.session_id().to_owned(),
                source: entry.source().to_owned(),
                time: entry.timestamp()?,
                revision: entry.into(),
            })
        };
        Ok(self.list(&Query::new())?.items.iter().filter_map(|it| describe(&it.entry)).collect())
    }

    fn remove(&self, revision: &Revision, timeout: Duration) -> Result<()> {
        Ok(self.clone().lock_timeout(timeout).remove_files([&revision.file]).map(drop)?)
    }

    fn mark_used(&self, entry: &str) {
        let _ = Vault::mark_used(self, entry);
    }

    fn note_run(&self, file: &str, command: &str, description: Option<&str>) {
        let _ = Vault::note_run(self, file, command, description);
    }
}
