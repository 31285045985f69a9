//! Adding records to the ledger.

use super::lookup::Lookup;
use crate::ledger::LedgerFile;
use crate::ledger::row::Row;
use crate::writer::Writer;
use crate::{Entry, Result};

impl Writer<'_> {
    /// Makes the records durable. `lookup` describes the ledger as it was `before`.
    pub(crate) fn append_records(
        &self,
        entries: &[&Entry],
        before: LedgerFile,
        mut lookup: Lookup,
    ) -> Result<()> {
        let (path, old_len, is_first) = (before.path.clone(), before.len(), before.stat.is_none());
        drop(before);

        let lines: Vec<Vec<u8>> = entries.iter().map(|entry| entry.to_line()).collect();
        let text = lines.concat();
        let added = self.append_lines(&path, &text).inspect_err(|_| {
            if self.open_ledger().is_ok_and(|after| after.len() == old_len) {
                self.discard(entries);
            }
        })?;
        if is_first {
            self.sync_folder(self.dir())?;
        }

        if let Some(stat) = self.open_ledger()?.stat.filter(|stat| stat.len == old_len + added) {
            let mut start = stat.len as usize - text.len();
            for (entry, line) in entries.iter().zip(&lines) {
                lookup.push(&Row::of(entry, start..start + line.len() - 1));
                start += line.len();
            }
            lookup.save(self, &stat);
        }
        Ok(())
    }
}
