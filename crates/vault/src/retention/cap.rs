//! The cap on the number of records.

use foldhash::HashSet;

use super::standing::Standing;
use crate::error::IoResultExt;
use crate::ledger::LedgerFile;
use crate::ledger::row::Row;
use crate::writer::Writer;
use crate::{LastCopies, Result, Vault, layout};

/// A ledger of fewer records is read so quickly that a trim is tried at every record.
const SMALL_LEDGER: usize = 100;

/// Waiting until there is a tenth more spreads the cost of a rewrite over many records.
fn is_well_over(count: usize, limit: usize) -> bool {
    count > limit.saturating_add(limit / 10)
}

impl Vault {
    pub(super) fn is_over_cap(&self, count: usize) -> bool {
        is_well_over(count, self.max_entries)
    }

    /// The rows that must go to meet the cap, notice apart. Those in `keep` stay.
    pub(super) fn excess<'a>(&self, standing: &Standing<'a>, keep: &[&str]) -> Vec<&'a Row> {
        let count = standing.ledger.rows.len();
        if !self.is_over_cap(count) {
            return Vec::new();
        }
        let keep: HashSet<&str> = keep.iter().copied().collect();
        let mut rows = standing.ledger.oldest_first();
        rows.retain(|row| !keep.contains(row.id.as_str()) && !standing.is_protected(row));
        rows.sort_by_cached_key(|row| {
            let goes_last = self.last_copies != LastCopies::GoByAge && standing.is_last_copy(row);
            (goes_last, standing.idle_since(row))
        });
        rows.truncate(count - self.max_entries);
        rows
    }

    fn doomed_by_cap<'a>(
        &self,
        standing: &Standing<'a>,
        file: &LedgerFile,
        keep: &[&str],
    ) -> Vec<&'a Row> {
        let mut rows = self.excess(standing, keep);
        rows.retain(|row| standing.may_go_unasked(row, file));
        rows
    }

    /// Whether the last trim had to leave nearly `count` records. Without this, a vault that is
    /// full of protected entries would read its whole ledger for every record.
    fn trim_is_put_off(&self, count: usize) -> bool {
        let text = self.disk.read(&self.path(layout::OVER_CAP)).unwrap_or_default();
        let left = String::from_utf8_lossy(&text).trim().parse().unwrap_or(0);
        (SMALL_LEDGER..=count).contains(&left) && !is_well_over(count, left)
    }
}

impl Writer<'_> {
    /// Cuts a ledger of `count` records down to the cap, if it is time. The entries in `keep` stay.
    pub(crate) fn trim(&self, count: usize, keep: &[&str]) -> Result<()> {
        if self.is_over_cap(count) && !self.trim_is_put_off(count) {
            self.trim_now(keep)?;
        }
        Ok(())
    }

    pub(super) fn trim_now(&self, keep: &[&str]) -> Result<()> {
        // The outline is a fraction of the ledger's size, and often shows that nothing may go.
        let file = self.open_ledger()?;
        let outline = self.cache.outline(&file)?;
        let mut left = outline.rows.len();
        if !self.doomed_by_cap(&self.standing(&outline)?, &file, keep).is_empty() {
            let ledger = file.load()?;
            let standing = self.standing(&ledger)?;
            let doomed = self.doomed_by_cap(&standing, &file, keep);
            let stuck = self.remove_rows(file, &ledger, &standing.usage, &doomed)?;
            left = ledger.rows.len() - doomed.len() + stuck.len();
        }
        if !self.is_over_cap(left) {
            return self.remove_file(layout::OVER_CAP);
        }
        let path = self.path(layout::OVER_CAP);
        self.disk.recreate(&path, format!("{left}\n").as_bytes()).at("write", &path)?;
        // There may now be something to give notice of.
        self.remove_file(layout::NOTICE_STAMP)
    }
}
