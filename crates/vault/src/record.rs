//! Adding a revision.

use std::io::ErrorKind::{PermissionDenied, ReadOnlyFilesystem};
use std::time::{Duration, Instant};

use crate::draft::Measure;
use crate::error::IoResultExt;
use crate::ledger::LedgerFile;
use crate::ledger::lookup::{Lookup, Wanted};
use crate::ledger::row::{Row, script_key, workspace_key};
use crate::writer::Writer;
use crate::{Draft, Entry, Result, Vault, entry, id, layout, sha256_hex, timestamp};

/// How long after it began we wait for another program's rewrite, which could drop our line.
const FOREIGN_REWRITE_PATIENCE: Duration = Duration::from_secs(1);

/// The answer of [`Vault::record`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Recorded {
    /// The entry that holds the content. Check [`Entry::stored`] before deleting another copy.
    pub entry: Entry,
    /// `false` if the script was unchanged, and `entry` is its existing latest revision.
    pub is_new: bool,
}

impl Vault {
    /// Archives `content`. The entry is synced to disk when this returns.
    ///
    /// No revision is added if the script's latest one is of the same session, has the same bytes
    /// and executable bit, and is intact: that one is marked as used. Every inline run is
    /// recorded. Content over the [limit](Self::entry_limit) gets a record but is not stored.
    pub fn record(&self, draft: &Draft, content: &[u8]) -> Result<Recorded> {
        let measure = self.measure(content);
        let writer = self.writer()?;
        let (recorded, count) = writer.record(draft, content, &measure)?;
        // The entry is safe whatever becomes of this, and the next record tries again.
        let _ = writer.trim(count, &[recorded.entry.id()]);
        Ok(recorded)
    }

    pub(crate) fn measure(&self, content: &[u8]) -> Measure {
        let bytes = content.len() as u64;
        Measure { bytes, sha256: sha256_hex(content), stored: bytes <= self.entry_limit() }
    }
}

impl Writer<'_> {
    /// Also returns how many records the ledger now has.
    pub(crate) fn record(
        &self,
        draft: &Draft,
        content: &[u8],
        measure: &Measure,
    ) -> Result<(Recorded, usize)> {
        let file = self.open_ledger()?;
        let wanted = if entry::is_inline(&draft.original_path, &draft.source) {
            Wanted::Nothing
        } else {
            let workspace = workspace_key(draft.workspace.as_deref());
            Wanted::LatestOf(script_key(workspace, &draft.original_path))
        };
        let lookup = match Lookup::load(self, &file, wanted) {
            Some(lookup) => lookup,
            None => Lookup::build(&file.outline()?, wanted),
        };
        self.ensure_folder(layout::ENTRIES)?;
        if !lookup.was_saved() {
            self.sync_way_to_ledger()?;
        }
        let (latest, count) = (lookup.found(&file)?, lookup.count());
        match latest {
            Some(entry) if self.is_unchanged(&entry, draft, measure) => {
                self.reuse(&entry, &file, lookup)?;
                Ok((Recorded { entry, is_new: false }, count))
            }
            _ => {
                let entry = self.new_entry(draft, content, measure, latest.as_ref())?;
                self.commit(&entry, file, lookup)?;
                Ok((Recorded { entry, is_new: true }, count + 1))
            }
        }
    }

    fn is_unchanged(&self, latest: &Entry, draft: &Draft, measure: &Measure) -> bool {
        latest.sha256() == measure.sha256
            && latest.session_id() == draft.session_id
            && latest.is_executable() == entry::is_executable(draft.mode)
            && if latest.stored() { self.content(latest).is_ok() } else { !measure.stored }
    }

    /// Whoever wrote the entry may have died before syncing it, or may never sync.
    fn reuse(&self, entry: &Entry, file: &LedgerFile, lookup: Lookup<'_>) -> Result<()> {
        if entry.stored() {
            self.sync_script(entry.id())?;
        }
        if let Some(stat) = file.stat.filter(|_| !lookup.was_saved()) {
            self.sync_file(&file.path)?;
            lookup.save(self, &stat);
        }
        self.mark_used(entry.id())
    }

    /// Syncs the vault's folder and those above it. Whoever made them, or last renamed the ledger,
    /// may not have.
    fn sync_way_to_ledger(&self) -> Result<()> {
        self.sync_folder(self.dir())?;
        let dir = camino::absolute_utf8(self.dir()).at("find", self.dir())?;
        for folder in dir.ancestors().skip(1) {
            match self.disk.sync_folder(folder) {
                // Nothing of ours is new in a folder that we may not open or write.
                Err(error) if matches!(error.kind(), PermissionDenied | ReadOnlyFilesystem) => {}
                outcome => outcome.at("sync", folder)?,
            }
        }
        Ok(())
    }

    fn new_entry(
        &self,
        draft: &Draft,
        content: &[u8],
        measure: &Measure,
        previous: Option<&Entry>,
    ) -> Result<Entry> {
        // Times order the revisions, so this one must be later even if the clock went back.
        let now = timestamp::millis(self.disk.now());
        let previous = previous.and_then(|entry| timestamp::parse_millis(entry.timestamp_text()));
        let time = previous.map_or(now, |previous| now.max(previous + 1));
        let ts = [time, now].into_iter().find_map(timestamp::format_millis).unwrap_or_default();
        loop {
            let entry = draft.to_entry(&id::generate(&ts, self.disk.random()), &ts, measure);
            if !measure.stored || self.store(&entry, content)? {
                return Ok(entry);
            }
        }
    }

    fn commit(&self, entry: &Entry, before: LedgerFile, mut lookup: Lookup<'_>) -> Result<()> {
        let (path, old_len) = (before.path.clone(), before.len());
        let old_identity = before.stat.map(|stat| stat.identity);
        drop(before);

        let line = entry.to_line();
        let added = self.append_lines(&path, &line).inspect_err(|_| {
            if self.open_ledger().is_ok_and(|after| after.len() == old_len) {
                let _ = self.disk.remove(&self.entry_folder(entry.id()));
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
            let end = stat.len as usize;
            lookup.push(&Row::of(entry, end - line.len()..end - 1));
            lookup.save(self, &stat);
            return Ok(());
        }
        // Another program wrote meanwhile. If that was a rewrite, it synced nothing.
        if after.outline()?.rows.iter().any(|row| row.id == entry.id()) {
            self.sync_file(&path)?;
        } else {
            self.append_lines(&path, &line)?;
        }
        self.sync_folder(self.dir())
    }

    fn await_foreign_rewrite(&self) -> Result<()> {
        let start = Instant::now();
        while let Some(age) = self.foreign_rewrite()?
            && age.max(start.elapsed()) < FOREIGN_REWRITE_PATIENCE
        {
            std::thread::sleep(Duration::from_millis(2));
        }
        Ok(())
    }
}
