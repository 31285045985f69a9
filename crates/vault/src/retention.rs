//! Which entries go: by age in a purge, and by count at the cap.

use std::collections::HashSet;
use std::time::{Duration, SystemTime};

use crate::ledger::Outline;
use crate::ledger::row::Row;
use crate::timestamp::{self, Millis};
use crate::usage::Usage;
use crate::writer::Writer;
use crate::{Error, Result, Stats, Vault};

/// What to [purge](Vault::purge).
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Purge {
    cutoff: Option<SystemTime>,
    dry_run: bool,
}

impl Purge {
    /// Entries recorded before `cutoff`.
    pub fn before(cutoff: SystemTime) -> Self {
        Self { cutoff: Some(cutoff), dry_run: false }
    }

    /// Entries older than this many days. **Zero or less removes nothing.**
    pub fn older_than_days(days: f64) -> Self {
        let age = Duration::try_from_secs_f64(days * 86_400.0).ok().filter(|_| days > 0.0);
        Self { cutoff: age.and_then(|age| SystemTime::now().checked_sub(age)), dry_run: false }
    }

    /// Only report what would go.
    pub fn dry_run(self, dry_run: bool) -> Self {
        Self { dry_run, ..self }
    }

    /// The time before which entries expire; `None` if none do.
    pub fn cutoff(&self) -> Option<SystemTime> {
        self.cutoff
    }

    fn has_expired(&self, time: Millis) -> bool {
        self.cutoff.is_some_and(|cutoff| time < timestamp::millis(cutoff))
    }
}

/// What a purge did, or in a dry run would do.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PurgeReport {
    /// Whether it was a dry run.
    pub dry_run: bool,
    /// Another process holds a lock, so nothing was done.
    pub busy: bool,
    /// The entries that went, in the ledger's order.
    pub removed_ids: Vec<String>,
    /// Their size.
    pub removed_bytes: u64,
    /// How many records remain.
    pub kept_count: usize,
    /// Expired entries that stay because their script was used since the cutoff.
    pub spared_ids: Vec<String>,
    /// Expired entries that stay because their folders could not be deleted.
    pub undeletable_ids: Vec<String>,
    /// How many ledger lines were not records, and moved to `set-aside/`.
    pub set_aside_lines: usize,
    /// The vault as it is now.
    pub stats: Stats,
}

struct Plan<'a> {
    doomed: Vec<&'a Row>,
    spared: Vec<&'a Row>,
    /// `None` if nothing has expired.
    usage: Option<Usage>,
}

fn ids(rows: &[&Row]) -> Vec<String> {
    rows.iter().map(|row| row.id.clone()).collect()
}

impl Plan<'_> {
    fn report(&self, ledger: &Outline) -> PurgeReport {
        PurgeReport {
            removed_ids: ids(&self.doomed),
            removed_bytes: Stats::of(self.doomed.iter().copied()).bytes,
            kept_count: ledger.rows.len() - self.doomed.len(),
            spared_ids: ids(&self.spared),
            stats: Stats::of(&ledger.rows),
            ..PurgeReport::default()
        }
    }
}

impl Vault {
    /// Removes expired entries, but for the latest revision of each script that was
    /// [used](Self::mark_used) since the cutoff, and for records whose time does not parse.
    ///
    /// The ledger is rewritten only if something goes. A ledger that cannot be read or replaced
    /// is an error; a lock that someone else holds is [`PurgeReport::busy`].
    pub fn purge(&self, purge: &Purge) -> Result<PurgeReport> {
        let report = if purge.dry_run || !self.exists()? {
            self.preview_purge(purge)
        } else {
            match self.writer().and_then(|writer| writer.apply_purge(purge)) {
                Err(Error::Busy { .. }) => self.busy_report(),
                outcome => outcome,
            }
        };
        Ok(PurgeReport { dry_run: purge.dry_run, ..report? })
    }

    fn preview_purge(&self, purge: &Purge) -> Result<PurgeReport> {
        if self.foreign_rewrite()?.is_some() {
            return self.busy_report();
        }
        let ledger = self.cache.outline(&self.open_ledger()?)?;
        Ok(self.plan(&ledger, purge)?.report(&ledger))
    }

    fn busy_report(&self) -> Result<PurgeReport> {
        let stats = self.stats()?;
        Ok(PurgeReport { busy: true, kept_count: stats.count, stats, ..PurgeReport::default() })
    }

    fn plan<'a>(&self, ledger: &'a Outline, purge: &Purge) -> Result<Plan<'a>> {
        let is_expired = |row: &&Row| row.time.is_some_and(|time| purge.has_expired(time));
        let expired: Vec<&Row> = ledger.rows.iter().filter(is_expired).collect();
        let usage = if expired.is_empty() { None } else { Some(self.usage(ledger)?) };
        let in_use = if expired.is_empty() { HashSet::new() } else { self.ids_in_use() };
        let (spared, doomed) = expired.into_iter().partition(|row| {
            let last_use = usage.as_ref().and_then(|usage| usage.last_use(row));
            in_use.contains(&row.id) || last_use.is_some_and(|time| !purge.has_expired(time))
        });
        Ok(Plan { doomed, spared, usage })
    }
}

impl Writer<'_> {
    fn apply_purge(&self, purge: &Purge) -> Result<PurgeReport> {
        let lock = self.lock_for_rewrite()?;
        let file = self.open_ledger()?;
        let outline = self.cache.outline(&file)?;
        let preview = self.plan(&outline, purge)?;
        if preview.doomed.is_empty() {
            return Ok(preview.report(&outline));
        }

        // What is deleted is decided from the very bytes that are rewritten, never from a cache.
        let ledger = file.load()?;
        let mut plan = self.plan(&ledger, purge)?;
        let Some(usage) = plan.usage.take().filter(|_| !plan.doomed.is_empty()) else {
            return Ok(plan.report(&ledger));
        };

        self.hand_on_marks(&usage)?;
        let stuck = lock.remove(file, &ledger, &plan.doomed)?;
        let stuck_ids: HashSet<&str> = stuck.iter().map(|row| row.id.as_str()).collect();
        plan.doomed.retain(|row| !stuck_ids.contains(row.id.as_str()));
        self.drop_spent_marks(&usage, &plan.doomed);
        Ok(PurgeReport {
            undeletable_ids: ids(&stuck),
            set_aside_lines: ledger.rejects.len(),
            stats: self.stats()?,
            ..plan.report(&ledger)
        })
    }

    /// Cuts a ledger of `count` records down to the cap, once it is a tenth over. Waiting that
    /// long spreads the cost of a rewrite over many records. The entries in `keep` stay.
    pub(crate) fn trim(&self, count: usize, keep: &[&str]) -> Result<()> {
        if count <= self.max_entries.saturating_add(self.max_entries / 10) {
            return Ok(());
        }
        let lock = self.lock_for_rewrite()?;
        let file = self.open_ledger()?;
        let ledger = file.load()?;
        let usage = self.usage(&ledger)?;

        let keep: HashSet<&str> = keep.iter().copied().collect();
        let mut doomed = ledger.oldest_first();
        let in_use = self.ids_in_use();
        doomed.retain(|row| !keep.contains(row.id.as_str()) && !in_use.contains(&row.id));
        doomed.sort_by_cached_key(|row| row.time.max(usage.last_use(row)));
        doomed.truncate(ledger.rows.len().saturating_sub(self.max_entries));
        if !doomed.is_empty() {
            self.hand_on_marks(&usage)?;
            lock.remove(file, &ledger, &doomed)?;
            self.drop_spent_marks(&usage, &doomed);
        }
        Ok(())
    }
}
