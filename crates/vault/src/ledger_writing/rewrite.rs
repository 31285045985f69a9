//! Replacing the ledger in one step, without losing what others append meanwhile.

use std::time::Duration;

use super::rewrite_lock::RewriteLock;
use crate::error::IoResultExt;
use crate::ledger::{Ledger, LedgerFile};
use crate::{Result, layout};

impl RewriteLock<'_> {
    /// Makes `lines` the ledger. `old` is what was read from `file`: its rejects are quarantined,
    /// and whatever has been appended to it since is carried over.
    pub(crate) fn replace_ledger(
        &self,
        file: LedgerFile,
        old: &Ledger,
        lines: &[u8],
    ) -> Result<()> {
        self.quarantine_rejects(old)?;
        let next = self.writer.path(layout::NEXT_LEDGER);
        let outcome = self
            .writer
            .write_synced(&next, lines)
            .and_then(|()| self.swap_in_next(file, old.text.len() as u64));
        if outcome.is_err() {
            let _ = self.writer.disk.remove(&next);
        }
        outcome
    }

    fn swap_in_next(&self, file: LedgerFile, seen: u64) -> Result<()> {
        let writer = self.writer;
        let (next, path) = (writer.path(layout::NEXT_LEDGER), writer.path(layout::LEDGER));
        if file.stat.is_none() {
            writer.disk.rename_new(&next, &path).at("create", &path)?;
            return writer.sync_folder(writer.dir());
        }
        let late = file.read(seen, u64::MAX)?;
        if !late.is_empty() {
            writer.append_lines(&next, &late)?;
        }
        let replaced = match writer.disk.rename(&next, &path, Duration::ZERO) {
            // Some Windows file systems refuse to replace a file that is open.
            Err(error) if cfg!(windows) && error.raw_os_error().is_some() => {
                drop(file);
                writer.rename(&next, &path).map(|()| None)
            }
            outcome => outcome.map(|()| Some(file)),
        };
        let replaced = replaced.at("replace", &path)?;
        writer.sync_folder(writer.dir())?;
        // A program that takes no lock may have appended to the old file at the last moment.
        if let Some(file) = replaced {
            let latest = file.read(seen + late.len() as u64, u64::MAX)?;
            if !latest.is_empty() {
                writer.append_lines(&path, &latest)?;
            }
        }
        Ok(())
    }

    fn quarantine_rejects(&self, old: &Ledger) -> Result<()> {
        if old.rejects.is_empty() {
            return Ok(());
        }
        let lines = old.rejects.iter().flat_map(|reject| [&old.text[reject.span.clone()], b"\n"]);
        let folder = self.writer.ensure_folder(layout::QUARANTINE)?;
        let path = folder.join(layout::QUARANTINED_LINES);
        self.writer.append_lines(&path, &lines.collect::<Vec<_>>().concat())?;
        self.writer.sync_folder(&folder)?;
        self.writer.sync_folder(self.writer.dir())
    }
}
