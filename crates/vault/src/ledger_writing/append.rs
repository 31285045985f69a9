//! Adding records to the ledger, beside a program that rewrites it without our lock.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::lookup::Lookup;
use crate::ledger::LedgerFile;
use crate::ledger::row::Row;
use crate::writer::Writer;
use crate::{Entry, Error, Result, layout};

/// How long after it began we wait for another program's rewrite, which could drop our lines.
const FOREIGN_REWRITE_TIMEOUT: Duration = Duration::from_secs(1);

impl Writer<'_> {
    /// Makes the records durable. `lookup` describes the ledger as it was `before`.
    pub(crate) fn append_records(
        &self,
        entries: &[&Entry],
        before: LedgerFile,
        mut lookup: Lookup,
    ) -> Result<()> {
        let (path, old_len) = (before.path.clone(), before.len());
        let old_identity = before.stat.map(|stat| stat.identity);
        drop(before);

        let lines: Vec<Vec<u8>> = entries.iter().map(|entry| entry.to_line()).collect();
        let text = lines.concat();
        let added = self.append_lines(&path, &text).inspect_err(|_| {
            if self.open_ledger().is_ok_and(|after| after.len() == old_len) {
                self.discard(entries);
            }
        })?;
        if old_identity.is_none() {
            self.sync_folder(self.dir())?;
        }

        self.await_foreign_rewrite()?;
        let after = self.open_ledger()?;
        let undisturbed = after.stat.filter(|stat| {
            stat.len == old_len + added && old_identity.is_none_or(|old| old == stat.identity)
        });
        if let Some(stat) = undisturbed {
            let mut start = stat.len as usize - text.len();
            for (entry, line) in entries.iter().zip(&lines) {
                lookup.push(&Row::of(entry, start..start + line.len() - 1));
                start += line.len();
            }
            lookup.save(self, &stat);
            return Ok(());
        }
        // Another program wrote meanwhile. If that was a rewrite, it synced nothing.
        let listed: HashSet<String> = after.outline()?.rows.into_iter().map(|row| row.id).collect();
        let dropped = entries.iter().filter(|entry| !listed.contains(entry.id()));
        let dropped: Vec<u8> = dropped.flat_map(|entry| entry.to_line()).collect();
        if dropped.is_empty() {
            self.sync_file(&path)?;
        } else {
            self.append_lines(&path, &dropped)?;
        }
        self.sync_folder(self.dir())
    }

    /// Lines that the rewrite may yet drop are not acknowledged, so running out of time is an error.
    fn await_foreign_rewrite(&self) -> Result<()> {
        let start = Instant::now();
        while let Some(age) = self.foreign_rewrite()?
            && age.max(start.elapsed()) < FOREIGN_REWRITE_TIMEOUT
        {
            if self.waits.left().is_zero() {
                let path = self.path(layout::REWRITE_LOCK);
                return Err(Error::Busy { path, waited: self.lock_timeout });
            }
            self.waits.spend(|left| std::thread::sleep(left.min(Duration::from_millis(2))));
        }
        Ok(())
    }
}
