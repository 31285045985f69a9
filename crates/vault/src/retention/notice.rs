//! Telling the person before a last copy goes.

use std::time::{Duration, SystemTime};

use foldhash::HashSet;

use super::NOTICE_PERIOD;
use super::standing::Standing;
use crate::error::IoResultExt;
use crate::ledger::Outline;
use crate::ledger::row::Row;
use crate::timestamp;
use crate::waits::WaitBudget;
use crate::{Entry, Error, LastCopies, Purge, Result, Vault, layout};

/// An entry that will go by itself before long.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Expiring {
    /// Its id.
    pub id: String,
    /// It will not go before this time, which may have passed.
    pub earliest: SystemTime,
    /// Whether it is a file's last copy, rather than an older revision or an inline run.
    pub is_last_copy: bool,
}

/// The answer of [`Vault::give_notice`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notice {
    /// How many last copies it is about. [`Vault::expiring`] lists them.
    pub count: usize,
    /// The newest of them, up to twenty.
    pub newest: Vec<Entry>,
}

const MAX_NAMED: usize = 20;

impl Vault {
    /// The last copies that are due to go, by age or at the cap. **The caller must tell the
    /// person**: they count as told, and go after [`NOTICE_PERIOD`].
    ///
    /// It looks once a day, gives one notice a week at most, and waits for no lock. Otherwise, or
    /// if [no notice is needed](Self::last_copies), the notice is empty.
    pub fn give_notice(&self, purge: &Purge) -> Result<Notice> {
        if self.last_copies != LastCopies::GoAfterNotice
            || !self.is_due(layout::NOTICE_STAMP, purge)
            || !self.exists()?
        {
            return Ok(Notice::default());
        }
        let writer = match self.writer_within(WaitBudget::new(Duration::ZERO)) {
            Err(Error::Busy { .. }) => return Ok(Notice::default()),
            outcome => outcome?,
        };
        self.stamp(layout::NOTICE_STAMP)?;
        let file = self.open_ledger()?;
        let ledger = self.cache.outline(&file)?;
        if !self.has_any_due(&ledger, purge) || self.read_notice()?.is_some() {
            return Ok(Notice::default());
        }
        let standing = self.standing(&ledger)?;
        let due = self.due(&standing, purge).into_iter().rev();
        let rows: Vec<&Row> = due.filter(|row| standing.needs_notice(row, &file)).collect();
        let newest = rows.iter().take(MAX_NAMED).filter_map(|row| file.entry(row).transpose());
        let notice = Notice { count: rows.len(), newest: newest.collect::<Result<_>>()? };
        if !rows.is_empty() {
            // Named in one last step, so that a failure leaves nothing counted as told.
            let (next, path) = (self.path(layout::NEXT_NOTICE), self.path(layout::NOTICE));
            let ids: String = rows.iter().flat_map(|row| [&row.id, "\n"]).collect();
            self.disk.recreate(&next, ids.as_bytes()).at("write", &next)?;
            writer.rename(&next, &path).at("write", &path)?;
        }
        Ok(notice)
    }

    /// The entries that the clean-up or the cap will take within [`NOTICE_PERIOD`], and those that
    /// only wait for their notice. Oldest first.
    pub fn expiring(&self, purge: &Purge) -> Result<Vec<Expiring>> {
        let file = self.open_ledger()?;
        let ledger = self.cache.outline(&file)?;
        let next_week = purge.later_by(NOTICE_PERIOD);
        if !self.has_any_due(&ledger, &next_week) {
            return Ok(Vec::new());
        }
        let standing = self.standing(&ledger)?;
        let due_now: HashSet<&str> = self.due(&standing, purge).iter().map(|it| &*it.id).collect();
        let (now, cutoff) = (standing.now, purge.cutoff().map(timestamp::millis));
        let earliest = |row: &Row| match due_now.contains(&*row.id) {
            true if standing.needs_notice(row, &file) => {
                Some(standing.notice_ends(row).unwrap_or(now + timestamp::span(NOTICE_PERIOD)))
            }
            true => Some(now),
            false if standing.needs_notice(row, &file) => None,
            false => Some(now + standing.idle_since(row)? - cutoff?),
        };
        let expiring = |row: &Row| {
            let earliest = timestamp::from_millis(earliest(row)?)?;
            Some(Expiring {
                id: row.id.clone(),
                earliest,
                is_last_copy: standing.is_last_copy(row),
            })
        };
        Ok(self.due(&standing, &next_week).into_iter().filter_map(expiring).collect())
    }

    /// A quick look, which spares most calls the reading of marks, pins and sessions.
    fn has_any_due(&self, ledger: &Outline, purge: &Purge) -> bool {
        self.is_over_cap(ledger.rows.len())
            || ledger.rows.iter().any(|row| purge.has_expired(row.time))
    }

    /// The rows that have expired or are over the cap, oldest first.
    fn due<'a>(&self, standing: &Standing<'a>, purge: &Purge) -> Vec<&'a Row> {
        let excess: HashSet<_> = self.excess(standing, &[]).iter().map(|it| &it.span).collect();
        let mut rows = standing.ledger.oldest_first();
        rows.retain(|row| excess.contains(&row.span) || purge.takes(row, standing));
        rows
    }
}
