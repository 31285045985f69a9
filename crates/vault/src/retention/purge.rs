//! Removing entries by age, or by name.

use std::time::{Duration, SystemTime};

use foldhash::HashSet;

use super::standing::Standing;
use crate::error::IoResultExt;
use crate::ledger::row::{Key, Row, key};
use crate::ledger::{LedgerFile, Outline};
use crate::timestamp::{self, Millis};
use crate::writer::Writer;
use crate::{Error, Query, Result, Stats, Vault, id};

/// What to [purge](Vault::purge).
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Purge {
    cutoff: Option<SystemTime>,
    dry_run: bool,
    spares_last_copies: bool,
}

impl Purge {
    /// Entries recorded before `cutoff`.
    pub fn before(cutoff: SystemTime) -> Self {
        Self { cutoff: Some(cutoff), dry_run: false, spares_last_copies: false }
    }

    /// Entries older than this many days. **Zero or less removes nothing.**
    pub fn older_than_days(days: f64) -> Self {
        let age = Duration::try_from_secs_f64(days * 86_400.0).ok().filter(|_| days > 0.0);
        Self {
            cutoff: age.and_then(|age| SystemTime::now().checked_sub(age)),
            dry_run: false,
            spares_last_copies: false,
        }
    }

    /// Only report what would go.
    pub fn dry_run(self, dry_run: bool) -> Self {
        Self { dry_run, ..self }
    }

    /// With `true`, the last copy of a file stays, however old it is.
    pub fn spare_last_copies(self, spares_last_copies: bool) -> Self {
        Self { spares_last_copies, ..self }
    }

    /// The time before which entries expire; `None` if none do.
    pub fn cutoff(&self) -> Option<SystemTime> {
        self.cutoff
    }

    pub(super) fn later_by(&self, time: Duration) -> Self {
        Self { cutoff: self.cutoff.and_then(|cutoff| cutoff.checked_add(time)), ..*self }
    }

    /// A record whose time does not parse never expires.
    pub(super) fn has_expired(&self, time: Option<Millis>) -> bool {
        self.cutoff.zip(time).is_some_and(|(cutoff, time)| time < timestamp::millis(cutoff))
    }

    pub(super) fn takes(&self, row: &Row, standing: &Standing<'_>) -> bool {
        self.has_expired(row.time)
            && self.has_expired(standing.idle_since(row))
            && !standing.is_protected(row)
            && !(self.spares_last_copies && standing.is_last_copy(row))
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
    /// Expired entries that stay because their file was used since the cutoff, is in use, or is a
    /// last copy that was to be spared.
    pub spared_ids: Vec<String>,
    /// Entries that stay because their file is pinned.
    pub pinned_ids: Vec<String>,
    /// Expired entries that stay because their folders could not be deleted.
    pub undeletable_ids: Vec<String>,
    /// How many ledger lines were not records, and were quarantined in `set-aside/`.
    pub set_aside_lines: usize,
    /// The vault as it is now.
    pub stats: Stats,
}

/// Which of the expired entries a purge is about.
#[derive(Clone, Copy)]
pub(super) enum Scope<'a> {
    /// Someone asked for these to go.
    Asked(&'a Query),
    /// Up to `limit` of those that need no notice, or have had it.
    Unasked { limit: usize },
}

#[derive(Default)]
struct Plan<'a> {
    doomed: Vec<&'a Row>,
    spared: Vec<&'a Row>,
    pinned: Vec<&'a Row>,
}

fn ids(rows: &[&Row]) -> Vec<String> {
    rows.iter().map(|row| row.id.clone()).collect()
}

impl<'a> Plan<'a> {
    fn of(standing: &Standing<'a>, file: &LedgerFile, purge: &Purge, scope: Scope<'_>) -> Self {
        let mut plan = Self::default();
        for row in standing.ledger.rows.iter().filter(|row| purge.has_expired(row.time)) {
            match scope {
                Scope::Asked(query) if !query.admits(row) => {}
                Scope::Unasked { limit } if plan.doomed.len() == limit => break,
                _ if standing.is_pinned(row) => plan.pinned.push(row),
                _ if !purge.takes(row, standing) => plan.spared.push(row),
                Scope::Unasked { .. } if !standing.may_go_unasked(row, file) => {}
                _ => plan.doomed.push(row),
            }
        }
        plan
    }

    fn report(&self, ledger: &Outline) -> PurgeReport {
        PurgeReport {
            removed_ids: ids(&self.doomed),
            removed_bytes: Stats::of(self.doomed.iter().copied()).bytes,
            kept_count: ledger.rows.len() - self.doomed.len(),
            spared_ids: ids(&self.spared),
            pinned_ids: ids(&self.pinned),
            stats: Stats::of(&ledger.rows),
            ..PurgeReport::default()
        }
    }
}

impl Vault {
    /// Removes expired entries, with no notice. It spares what is [pinned](Self::pin) or
    /// [in use](Self::spare), the latest revision of each file that was [used](Self::mark_used)
    /// since the cutoff, and records whose time does not parse.
    ///
    /// The ledger is rewritten only if something goes. A ledger that cannot be read or replaced
    /// is an error; a lock that someone else holds is [`PurgeReport::busy`].
    pub fn purge(&self, purge: &Purge) -> Result<PurgeReport> {
        self.purge_among(purge, &Query::new())
    }

    /// [`purge`](Self::purge), among the entries of the query's workspaces, session and times.
    pub fn purge_among(&self, purge: &Purge, query: &Query) -> Result<PurgeReport> {
        let scope = Scope::Asked(query);
        let report = if !purge.dry_run && self.exists()? {
            match self.writer().and_then(|writer| writer.apply_purge(purge, scope)) {
                Err(Error::Busy { .. }) => self.busy_report(),
                outcome => outcome,
            }
        } else {
            self.preview_purge(purge, scope)
        };
        Ok(PurgeReport { dry_run: purge.dry_run, ..report? })
    }

    /// Removes every revision of the files with these [ids](crate::Entry::file_id), whatever their age,
    /// unless they are pinned. Copies that a killed writer left without a record go too.
    pub fn remove_files(
        &self,
        file_ids: impl IntoIterator<Item: AsRef<str>>,
    ) -> Result<PurgeReport> {
        let files: HashSet<Key> = file_ids.into_iter().map(|id| key(id.as_ref())).collect();
        let writer = self.writer()?;
        let pinned = self.pinned_files(&*self.outline()?)?;
        writer.remove_orphans(&(&files - &pinned))?;
        writer.carry_out(|standing, _| {
            let rows = standing.ledger.rows.iter().filter(|row| files.contains(&row.file));
            let (pinned, doomed) = rows.partition(|row| standing.is_pinned(row));
            Plan { doomed, pinned, spared: Vec::new() }
        })
    }

    fn preview_purge(&self, purge: &Purge, scope: Scope<'_>) -> Result<PurgeReport> {
        let file = self.open_ledger()?;
        let ledger = self.cache.outline(&file)?;
        if !ledger.rows.iter().any(|row| purge.has_expired(row.time)) {
            return Ok(Plan::default().report(&ledger));
        }
        Ok(Plan::of(&self.standing(&ledger)?, &file, purge, scope).report(&ledger))
    }

    fn busy_report(&self) -> Result<PurgeReport> {
        let stats = self.stats()?;
        Ok(PurgeReport { busy: true, kept_count: stats.count, stats, ..PurgeReport::default() })
    }
}

impl Writer<'_> {
    pub(super) fn apply_purge(&self, purge: &Purge, scope: Scope<'_>) -> Result<PurgeReport> {
        // A preview needs only the outline, which is a fraction of the ledger's size.
        let preview = self.preview_purge(purge, scope)?;
        if preview.removed_ids.is_empty() {
            return Ok(preview);
        }
        self.carry_out(|standing, file| Plan::of(standing, file, purge, scope))
    }

    /// What is deleted is decided from the very bytes that are rewritten, never from a cache.
    fn carry_out(
        &self,
        plan: impl for<'a> FnOnce(&Standing<'a>, &LedgerFile) -> Plan<'a>,
    ) -> Result<PurgeReport> {
        let file = self.open_ledger()?;
        let ledger = file.load()?;
        let standing = self.standing(&ledger)?;
        let mut plan = plan(&standing, &file);
        if plan.doomed.is_empty() {
            return Ok(plan.report(&ledger));
        }
        let stuck = self.remove_rows(file, &ledger, &standing.usage, &plan.doomed)?;
        let stuck_ids: HashSet<&str> = stuck.iter().map(|row| row.id.as_str()).collect();
        plan.doomed.retain(|row| !stuck_ids.contains(row.id.as_str()));
        Ok(PurgeReport {
            undeletable_ids: ids(&stuck),
            set_aside_lines: ledger.rejects.len(),
            stats: self.stats()?,
            ..plan.report(&ledger)
        })
    }

    fn remove_orphans(&self, files: &HashSet<Key>) -> Result<()> {
        let ledger = self.outline()?;
        let listed: HashSet<_> = ledger.rows.iter().map(|it| it.id.to_ascii_lowercase()).collect();
        for (area, name) in self.entry_folders()? {
            let folder = self.entries_in(area).join(&name);
            if id::is_safe(&name)
                && !listed.contains(&name.to_ascii_lowercase())
                && let Some(meta) = self.read_meta(&folder)?
                && files.contains(&meta.file_key())
            {
                self.disk.remove(&folder).at("remove", &folder)?;
            }
        }
        Ok(())
    }
}
