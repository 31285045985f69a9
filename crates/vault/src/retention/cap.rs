//! The cap on the number of records.

use std::collections::HashSet;

use super::standing::Standing;
use crate::error::IoResultExt;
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
        let keep: HashSet<&str> = keep.iter().copied().collect();
        let mut rows = standing.ledger.oldest_first();
        rows.retain(|row| !keep.contains(row.id.as_str()) && !standing.is_protected(row));
        rows.sort_by_cached_key(|row| {
            let goes_last = self.last_copies != LastCopies::GoByAge && standing.is_last_copy(row);
            (goes_last, standing.idle_since(row))
        });
        rows.truncate(if self.is_over_cap(count) { count - self.max_entries } else { 0 });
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
        let lock = self.lock_for_rewrite()?;
        let file = self.open_ledger()?;
        let ledger = file.load()?;
        let standing = self.standing(&ledger)?;
        let mut doomed = self.excess(&standing, keep);
        doomed.retain(|row| standing.may_go_unasked(row, &file));
        let stuck = lock.remove(file, &ledger, &standing.usage, &doomed)?;

        let left = ledger.rows.len() - doomed.len() + stuck.len();
        if !self.is_over_cap(left) {
            return self.remove_file(layout::OVER_CAP);
        }
        let path = self.path(layout::OVER_CAP);
        self.disk.recreate(&path, format!("{left}\n").as_bytes()).at("write", &path)?;
        // There may now be something to give notice of.
        self.remove_file(layout::NOTICE_STAMP)
    }
}
