//! Removing entries: first from the ledger, then from the disk.
//!
//! In that order no record ever lacks its content. A journal names the doomed folders meanwhile,
//! so that after a crash they can be told from orphans, which may be someone's only copy.

use std::collections::HashSet;

use super::usage::Usage;
use crate::error::IoResultExt;
use crate::layout::{self, Area};
use crate::ledger::row::Row;
use crate::ledger::{Ledger, LedgerFile};
use crate::writer::Writer;
use crate::{Result, Vault, id};

/// The ids whose folders no record among `survivors` needs. Letter case is ignored, as some file
/// systems ignore it.
fn unneeded<'a, 'b>(
    ids: impl IntoIterator<Item = &'a str>,
    survivors: impl IntoIterator<Item = &'b Row>,
) -> Vec<&'a str> {
    let needed: HashSet<_> = survivors.into_iter().map(|row| row.id.to_ascii_lowercase()).collect();
    ids.into_iter().filter(|id| !needed.contains(&id.to_ascii_lowercase())).collect()
}

impl Writer<'_> {
    /// Removes `doomed`, which are rows of `ledger`. Returns those whose folders could not be
    /// deleted, which stay in the ledger.
    pub(super) fn remove_rows<'a>(
        &self,
        file: LedgerFile,
        ledger: &Ledger,
        usage: &Usage,
        doomed: &[&'a Row],
    ) -> Result<Vec<&'a Row>> {
        if doomed.is_empty() {
            return Ok(Vec::new());
        }
        self.hand_on_marks(usage)?;
        let places: HashSet<usize> = doomed.iter().map(|row| row.span.start).collect();
        let survivors = || ledger.rows.iter().filter(|row| !places.contains(&row.span.start));
        let folders = unneeded(doomed.iter().map(|row| row.id.as_str()), survivors());

        self.forget_commands(ledger, doomed, survivors())?;
        let journal = folders.join("\n") + "\n";
        self.write_synced(&self.path(layout::REMOVAL_JOURNAL), journal.as_bytes())?;
        self.sync_folder(self.dir())?;
        self.replace_ledger(file, ledger, &ledger.lines(survivors()))?;

        let (folders, mut stuck) = (HashSet::<&str>::from_iter(folders), HashSet::new());
        for area in Area::BOTH {
            let ids = doomed.iter().filter(|row| row.area == area).map(|row| row.id.as_str());
            stuck.extend(self.delete_folders(area, ids.filter(|id| folders.contains(id)))?);
        }
        let (stuck, gone): (Vec<&Row>, Vec<&Row>) =
            doomed.iter().partition(|row| stuck.contains(row.id.as_str()));
        if !stuck.is_empty() {
            let lines = ledger.lines(stuck.iter().copied());
            self.append_lines(&self.path(layout::LEDGER), &lines)?;
        }
        self.remove_file(layout::REMOVAL_JOURNAL)?;
        self.drop_spent_marks(usage, &gone);
        Ok(stuck)
    }
}

impl Vault {
    /// Deletes what a killed removal left on disk. Any other write does so too.
    pub fn finish_removal(&self) -> Result<()> {
        if self.interrupted_removal()?.is_some() {
            self.writer()?;
        }
        Ok(())
    }

    /// The ids in the journal of a removal that did not finish.
    pub(crate) fn interrupted_removal(&self) -> Result<Option<Vec<String>>> {
        let path = self.path(layout::REMOVAL_JOURNAL);
        let journal = self.disk.read(&path).if_present().at("read", &path)?;
        Ok(journal.map(|journal| id::in_whole_lines(&journal).collect()))
    }
}

impl Writer<'_> {
    pub(crate) fn finish_interrupted_removal(&self) -> Result<()> {
        let Some(ids) = self.interrupted_removal()? else { return Ok(()) };
        let file = self.open_ledger()?;
        if file.stat.is_some() {
            // Or a power cut could bring back the ledger that still lists them.
            self.sync_folder(self.dir())?;
            let folders = unneeded(ids.iter().map(String::as_str), &file.outline()?.rows);
            for area in Area::BOTH {
                self.delete_folders(area, folders.iter().copied())?;
            }
        }
        self.remove_file(layout::REMOVAL_JOURNAL)
    }

    /// Returns the ids whose folders would not go.
    fn delete_folders<'a>(
        &self,
        area: Area,
        ids: impl Iterator<Item = &'a str>,
    ) -> Result<Vec<&'a str>> {
        let entries = self.entries_in(area);
        let stuck = ids.filter(|id| self.disk.remove(&entries.join(id)).is_err()).collect();
        self.disk.sync_folder(&entries).if_present().at("sync", &entries)?;
        Ok(stuck)
    }
}
