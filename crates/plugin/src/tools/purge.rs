//! `scratch_purge`.

use std::collections::HashMap;
use std::time::SystemTime;

use scratch_vault_intercept::Session;
use scratch_vault_store::{Purge, Query};
use serde::Serialize;

use super::Stats;
use crate::{Engine, Error};

const MAX_IDS: usize = 100;

/// The result of `scratch_purge`.
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PurgeResult {
    /// Whether nothing was changed.
    pub dry_run: bool,
    /// How many entries went, or would go.
    pub removed_count: usize,
    /// The first hundred of them.
    pub removed_ids: Vec<String>,
    /// Their size.
    pub removed_bytes: u64,
    /// How many remain.
    pub kept_count: usize,
    /// Another process holds the ledger, so nothing was done.
    pub busy: bool,
    /// Always true: a ledger that cannot be rewritten is an error.
    pub ledger_rewritten: bool,
    /// The first hundred entries whose folders could not be deleted.
    pub undeletable_ids: Vec<String>,
    /// A sentence for each thing that was not as asked.
    pub notes: Vec<String>,
    /// The vault as it is now.
    pub stats: Stats,
    /// The size of all stored scripts.
    pub disk_usage_bytes: u64,
}

impl Engine {
    /// The person's purge. The age defaults to `retainDays`. It needs no notice, but spares what is
    /// pinned and what live sessions hold.
    pub fn purge(
        &self,
        session: &Session,
        older_than_days: Option<f64>,
        dry_run: bool,
    ) -> Result<PurgeResult, Error> {
        self.current().purge_among(None, false, session, older_than_days, dry_run)
    }

    /// [`purge`](Self::purge), for the entries of the session's workspace alone. It leaves the
    /// scratch folders, which belong to no one workspace.
    pub fn purge_here(
        &self,
        session: &Session,
        older_than_days: Option<f64>,
        dry_run: bool,
    ) -> Result<PurgeResult, Error> {
        let here = self.query_here(session)?;
        self.current().purge_among(Some(&here), false, session, older_than_days, dry_run)
    }

    /// `scratch_purge`, which takes only superseded revisions and inline runs within the model's reach.
    pub(super) fn purge_for_model(
        &self,
        session: &Session,
        older_than_days: Option<f64>,
        dry_run: bool,
    ) -> Result<PurgeResult, Error> {
        let reach = self.query_for_model(session)?;
        self.current().purge_among(Some(&reach), true, session, older_than_days, dry_run)
    }

    /// They go before their entries, so that a purge which is cut short leaves no copy unlisted.
    fn remove_scratch_copies(
        &self,
        session: &Session,
        purge: Purge,
        query: &Query,
    ) -> Result<(), Error> {
        let vault = self.vault();
        let doomed = vault.purge_among(&purge.dry_run(true), query)?.removed_ids;
        let items = vault.list(&Query::new().ids(doomed))?.items;
        let mut counts: HashMap<&str, usize> = HashMap::new();
        items.iter().for_each(|item| *counts.entry(item.entry.file_id()).or_default() += 1);
        // The copy of a file that keeps a revision is of that revision.
        let whole = items.iter().filter(|item| counts[item.entry.file_id()] == item.revisions);
        self.erase_copies(session, &Vec::from_iter(whole.map(|item| &item.entry)))
    }

    fn purge_among(
        &self,
        only: Option<&Query>,
        spares_last_copies: bool,
        session: &Session,
        older_than_days: Option<f64>,
        dry_run: bool,
    ) -> Result<PurgeResult, Error> {
        let retain_days = self.settings().retain_days;
        let purge = Purge::older_than_days(older_than_days.unwrap_or(retain_days))
            .dry_run(dry_run)
            .spare_last_copies(spares_last_copies);
        let query = only.cloned().unwrap_or_default();
        if !dry_run {
            self.may_delete(session)?;
            self.remove_scratch_copies(session, purge, &query)?;
        }
        let report = self.vault().purge_among(&purge, &query)?;

        let mut notes = Vec::new();
        let mut note_if = |count: usize, what: &str| {
            notes.extend((count > 0).then(|| format!("{what}: {count}.")))
        };
        note_if(
            report.spared_ids.len(),
            match spares_last_copies {
                true => "Old entries that stay because they are in use or a file's last copy",
                false => "Old entries that stay because their scripts were used lately",
            },
        );
        note_if(report.pinned_ids.len(), "Old entries that stay because they are pinned");
        note_if(
            report.undeletable_ids.len(),
            "Entries that stay because their folders could not be deleted",
        );
        note_if(report.set_aside_lines, "Ledger lines that were not records, and were quarantined");
        if report.busy {
            notes.push(
                "Another process holds the ledger, so nothing was removed. Try again.".into(),
            );
        } else if let Some(cutoff) = purge.cutoff().filter(|_| only.is_none()) {
            // A short age is meant for the vault, and must not take the folder of a session that is only pausing.
            let idle_since = Purge::older_than_days(retain_days)
                .cutoff()
                .map_or(cutoff, |usual| SystemTime::min(usual, cutoff));
            match dry_run {
                true => note_if(
                    self.interceptor.idle_folders(idle_since)?.len(),
                    "Idle scratch folders that would be removed",
                ),
                false => note_if(
                    self.interceptor.clear_idle(idle_since)?.len(),
                    "Idle scratch folders that were removed",
                ),
            }
        }
        Ok(PurgeResult {
            dry_run,
            removed_count: report.removed_ids.len(),
            removed_ids: report.removed_ids.into_iter().take(MAX_IDS).collect(),
            removed_bytes: report.removed_bytes,
            kept_count: report.kept_count,
            busy: report.busy,
            ledger_rewritten: true,
            undeletable_ids: report.undeletable_ids.into_iter().take(MAX_IDS).collect(),
            notes,
            stats: Stats::of(&report.stats),
            disk_usage_bytes: self.vault().disk_usage()?,
        })
    }
}
