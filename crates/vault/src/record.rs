//! Adding revisions.

use std::io::ErrorKind::{PermissionDenied, ReadOnlyFilesystem};

use foldhash::HashMap;

use crate::draft::Measure;
use crate::error::IoResultExt;
use crate::layout::{self, Area};
use crate::ledger::LedgerFile;
use crate::ledger::row::Key;
use crate::ledger_writing::lookup::Lookup;
use crate::writer::Writer;
use crate::{Draft, Entry, Result, Vault, entry, id, sha256_hex, timestamp};

/// The answer of [`Vault::record`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Recorded {
    /// The entry that holds the content. Check [`Entry::stored`] before deleting another copy.
    pub entry: Entry,
    /// `false` if the file was unchanged, and `entry` is its existing latest revision.
    pub is_new: bool,
}

/// Something to record. It is hashed before the lock is taken.
pub(crate) struct Item<'a> {
    draft: &'a Draft,
    content: &'a [u8],
    measure: Measure,
}

impl Vault {
    /// Archives `content`. The entry is synced to disk when this returns.
    ///
    /// No revision is added if the file's latest one is of the same session, has the same path,
    /// bytes and executable bit, and is intact: that one is marked as used. Every inline run is
    /// recorded. Content over the [limit](Self::entry_limit) gets a record but is not stored.
    pub fn record(&self, draft: &Draft, content: &[u8]) -> Result<Recorded> {
        self.record_and_trim(&[self.item(draft, content)])?.remove(0)
    }

    /// [`record`](Self::record) for each item, in order, under one lock and with one append to the
    /// ledger. No item pushes another of them out at the cap.
    pub fn record_all(&self, items: &[(Draft, &[u8])]) -> Vec<Result<Recorded>> {
        if items.is_empty() {
            return Vec::new();
        }
        let items: Vec<_> = items.iter().map(|(draft, bytes)| self.item(draft, bytes)).collect();
        self.record_and_trim(&items)
            .unwrap_or_else(|error| items.iter().map(|_| Err(error.repeated(self.dir()))).collect())
    }

    fn record_and_trim(&self, items: &[Item<'_>]) -> Result<Vec<Result<Recorded>>> {
        let writer = self.writer()?;
        let (outcomes, count) = writer.record(items)?;
        let ids: Vec<_> = outcomes.iter().flatten().map(|it| it.entry.id()).collect();
        if !ids.is_empty() {
            // The entries are safe whatever becomes of this, and the next record tries again.
            let _ = writer.trim(count, &ids);
        }
        Ok(outcomes)
    }

    pub(crate) fn item<'a>(&self, draft: &'a Draft, content: &'a [u8]) -> Item<'a> {
        Item { draft, content, measure: self.measure(content) }
    }

    pub(crate) fn measure(&self, content: &[u8]) -> Measure {
        let bytes = content.len() as u64;
        Measure { bytes, sha256: sha256_hex(content), stored: bytes <= self.entry_limit() }
    }
}

impl Writer<'_> {
    /// One outcome for each item, and how many records the ledger now has.
    pub(crate) fn record(&self, items: &[Item<'_>]) -> Result<(Vec<Result<Recorded>>, usize)> {
        let file = self.open_ledger()?;
        let files: Vec<Key> = items.iter().filter_map(|item| item.draft.file_key()).collect();
        let lookup = match Lookup::load(self, &file, &files) {
            Some(lookup) => lookup,
            None => Lookup::build(&file.outline()?, &files),
        };
        self.ensure_folder(layout::ENTRIES)?;
        if !lookup.was_saved() {
            self.sync_way_to_ledger()?;
        }

        let mut written = HashMap::default();
        let outcomes: Vec<_> =
            items.iter().map(|item| self.write(item, &file, &lookup, &mut written)).collect();
        let recorded: Vec<&Recorded> = outcomes.iter().flatten().collect();
        let new: Vec<&Entry> = recorded.iter().filter(|it| it.is_new).map(|it| &it.entry).collect();
        self.sync_contents(&recorded).inspect_err(|_| self.discard(&new))?;

        let count = lookup.count() + new.len();
        if !new.is_empty() {
            self.append_records(&new, file, lookup)?;
        } else if let Some(stat) = file.stat.filter(|_| !lookup.was_saved()) {
            // Whoever wrote the reused records may never sync.
            self.sync_file(&file.path)?;
            lookup.save(self, &stat);
        }
        Ok((outcomes, count))
    }

    /// Writes the item's folder, unsynced, unless its latest revision will do. `written` has the
    /// revisions that are not in the ledger yet.
    fn write(
        &self,
        item: &Item<'_>,
        file: &LedgerFile,
        lookup: &Lookup,
        written: &mut HashMap<Key, Entry>,
    ) -> Result<Recorded> {
        let Some(key) = item.draft.file_key() else {
            return Ok(Recorded { entry: self.new_entry(item, None)?, is_new: true });
        };
        let latest = match written.get(&key) {
            Some(entry) => Some(entry.clone()),
            None => lookup.latest_of(key, file)?,
        };
        match latest {
            Some(entry) if self.is_unchanged(&entry, item) => {
                self.mark_used(entry.id())?;
                Ok(Recorded { entry, is_new: false })
            }
            _ => {
                let entry = self.new_entry(item, latest.as_ref())?;
                written.insert(key, entry.clone());
                Ok(Recorded { entry, is_new: true })
            }
        }
    }

    fn is_unchanged(&self, latest: &Entry, item: &Item<'_>) -> bool {
        latest.sha256() == item.measure.sha256
            && latest.original_path() == item.draft.original_path
            && latest.is_private() == item.draft.is_private
            && latest.session_id() == item.draft.session_id
            && latest.is_executable() == entry::is_executable(item.draft.mode)
            && if latest.stored() { self.content(latest).is_ok() } else { !item.measure.stored }
    }

    /// Reused entries too: whoever wrote one may have died before syncing it, or may never sync.
    fn sync_contents(&self, recorded: &[&Recorded]) -> Result<()> {
        for Recorded { entry, is_new } in recorded.iter().filter(|it| it.entry.stored()) {
            if *is_new {
                self.sync_file(&self.entry_folder(entry).join(layout::META))?;
            }
            self.sync_script(entry)?;
        }
        if recorded.iter().any(|it| it.entry.stored() && it.entry.is_private()) {
            self.sync_entries(Area::Private)?;
        }
        self.sync_entries(Area::Open)
    }

    /// Syncs the vault's folder and those above it. Whoever made them, or last renamed the ledger,
    /// may not have.
    pub(crate) fn sync_way_to_ledger(&self) -> Result<()> {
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

    fn new_entry(&self, item: &Item<'_>, previous: Option<&Entry>) -> Result<Entry> {
        // Times order the revisions, so this one must be later even if the clock went back.
        let now = timestamp::millis(self.disk.now());
        let before = previous.and_then(|entry| timestamp::parse_millis(entry.timestamp_text()));
        let time = before.map_or(now, |before| now.max(before + 1));
        let ts = [time, now].into_iter().find_map(timestamp::format_millis).unwrap_or_default();
        loop {
            let id = id::generate(&ts, self.disk.random());
            let entry = item.draft.to_entry(&id, &ts, &item.measure, previous);
            if !item.measure.stored || self.store(&entry, item.content)? {
                return Ok(entry);
            }
        }
    }
}
