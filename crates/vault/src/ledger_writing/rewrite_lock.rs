//! `ledger.lock`, by which programs that do not know `vault.lock` keep their rewrites apart.

use std::io::ErrorKind;
use std::time::Duration;

use serde_json::{Value, json};

use crate::error::IoResultExt;
use crate::writer::Writer;
use crate::{Error, Result, Vault, layout, process_is_alive, timestamp};

/// How long a lock that names no process is believed.
const ANONYMOUS_LIFETIME: Duration = Duration::from_secs(30);
/// A field that says which operating-system lock the owner holds as well.
const HELD_WITH: &str = "heldWith";

/// Proof that we may replace the ledger.
pub(crate) struct RewriteLock<'a> {
    pub(crate) writer: &'a Writer<'a>,
    claim: String,
}

impl Vault {
    /// The age of a lock that another program holds now.
    ///
    /// Our own kind never counts: its owner either holds `vault.lock` too, or is dead, whoever
    /// has its pid by now.
    pub(crate) fn foreign_rewrite(&self) -> Result<Option<Duration>> {
        let path = self.path(layout::REWRITE_LOCK);
        let Some(stat) = self.disk.stat(&path).if_present().at("examine", &path)? else {
            return Ok(None);
        };
        let age = self.disk.now().duration_since(stat.modified).unwrap_or_else(|e| e.duration());
        let text = self.disk.read(&path).unwrap_or_default();
        let claim: Value = serde_json::from_slice(&text).unwrap_or_default();
        let held = match claim["pid"].as_i64() {
            _ if claim[HELD_WITH] == layout::WRITER_LOCK => false,
            Some(pid) => u32::try_from(pid).is_ok_and(process_is_alive),
            None => age <= ANONYMOUS_LIFETIME,
        };
        Ok(held.then_some(age))
    }
}

impl Writer<'_> {
    /// Takes over a lock whose owner is dead, and answers [`Error::Busy`] at once for a live one.
    pub(crate) fn lock_for_rewrite(&self) -> Result<RewriteLock<'_>> {
        let path = self.path(layout::REWRITE_LOCK);
        let (pid, now) = (std::process::id(), timestamp::millis(self.disk.now()));
        let claim = json!({
            "pid": pid,
            "token": format!("{pid}-{now:x}-{:x}", self.disk.random()),
            "ts": timestamp::format_millis(now),
            HELD_WITH: layout::WRITER_LOCK,
        })
        .to_string();
        // Written first and then named, so that a kill cannot leave a lock without an owner.
        let draft = self.path(layout::NEXT_REWRITE_LOCK);
        let claim_it = || {
            self.disk.recreate(&draft, claim.as_bytes()).at("write", &draft)?;
            match self.disk.rename_new(&draft, &path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
                outcome => outcome.at("create", &path).map(|()| true),
            }
        };
        let mut claimed = claim_it()?;
        if !claimed && self.foreign_rewrite()?.is_none() {
            self.disk.remove(&path).at("remove the stale lock", &path)?;
            claimed = claim_it()?;
        }
        if !claimed {
            return Err(Error::Busy { path, waited: Duration::ZERO });
        }
        Ok(RewriteLock { writer: self, claim })
    }
}

impl Drop for RewriteLock<'_> {
    fn drop(&mut self) {
        let (disk, path) = (&self.writer.disk, self.writer.path(layout::REWRITE_LOCK));
        if disk.read(&path).is_ok_and(|claim| claim == self.claim.as_bytes()) {
            let _ = disk.remove(&path);
        }
    }
}
