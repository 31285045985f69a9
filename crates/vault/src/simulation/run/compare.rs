//! Compares the vault with the model, allowing only for what a fault may excuse.

use std::collections::HashSet;
use std::time::Duration;

use super::{Books, Simulation};
use crate::disk::Disk;
use crate::simulation::disk::vault_path;
use crate::simulation::model::{Label, Model, Record};
use crate::{Entry, Query, layout, timestamp};

pub(super) fn label(entry: &Entry) -> Label {
    entry.call_id().unwrap_or(entry.id()).to_owned()
}

impl Simulation {
    /// An operation that was struck may have done any part of its work, and nothing else.
    pub(super) fn allow_for_fault(&mut self, before: &Model) {
        let books = &mut self.books;
        let kept = books.model.labels();
        for record in before.records.iter().filter(|record| !kept.contains(&record.label)) {
            books.in_doubt.insert(record.label.clone(), record.clone());
        }
    }

    pub(super) fn lose_power(&mut self) {
        {
            let machine = &mut *self.disk.machine();
            machine.tree.lose_power(&mut machine.rng);
            machine.clock += Duration::from_secs(60);
        }
        let unsynced = self.books.model.records.extract_if(.., |record| !record.acknowledged);
        self.books.in_doubt.extend(unsynced.map(|record| (record.label.clone(), record)));
        self.books.fragments.clear();
        self.vault.cache = Default::default();
    }

    /// The vault's records, oldest first.
    pub(super) fn entries(&self) -> Vec<Entry> {
        let listing = self.vault.list(&Query::new()).expect("the vault can be listed");
        listing.items.into_iter().rev().map(|item| item.entry).collect()
    }

    pub(super) fn compare(&mut self, is_exact: bool) {
        let entries = self.entries();
        let found: Vec<Label> = entries.iter().map(label).collect();
        let expected = self.books.model.labels();
        let distinct: HashSet<&Label> = found.iter().collect();
        assert_eq!(distinct.len(), found.len(), "a record is there twice: {found:?}");
        if is_exact {
            assert_eq!(found, expected, "the vault differs from the model");
        } else {
            let lost: Vec<_> = expected.iter().filter(|label| !found.contains(label)).collect();
            assert!(lost.is_empty(), "lost {lost:?}; the vault has {found:?}");
            self.adopt(&entries);
            self.adopt_protections(&entries);
        }

        for (entry, record) in entries.iter().zip(&self.books.model.records) {
            assert_eq!(self.vault.find(entry.id()).ok().as_ref(), Some(entry));
            assert_eq!(entry.stored(), record.stored, "{entry:?}");
            if record.stored {
                assert_eq!(self.vault.content(entry).expect("content is intact"), record.content);
            }
        }
        let lines = vault_path(layout::QUARANTINE).join(layout::QUARANTINED_LINES);
        let texts = [vault_path(layout::LEDGER), lines].map(|path| self.disk.read(&path));
        let text = texts.map(Result::unwrap_or_default).concat();
        for fragment in &self.books.fragments {
            let is_kept = memchr::memmem::find(&text, fragment.as_bytes()).is_some();
            assert!(is_kept, "the torn line {fragment} was dropped");
        }
    }

    /// Makes the model follow the vault wherever the outcome was open.
    fn adopt(&mut self, entries: &[Entry]) {
        let Books { model, in_doubt, .. } = &mut self.books;
        let mut certain = std::mem::take(&mut model.records);
        model.last_uses.clear();
        model.notice = None;
        for entry in entries {
            let label = label(entry);
            let known = certain.extract_if(.., |record| record.label == label).next();
            let mut record = known.or_else(|| in_doubt.remove(&label)).unwrap_or_else(|| {
                assert_eq!(entry.source(), "repair", "{entry:?} came from nowhere");
                recovered(entry, self.vault.content(entry).expect("a repair hashed it"))
            });
            record.time = entry.timestamp().map_or(0, timestamp::millis);

            // Use marks are not synced, so a fault may cost any of them.
            if let Ok(mark) = self.disk.stat(&vault_path(layout::USE_MARKS).join(entry.id())) {
                model.mark_used(record.script.clone(), timestamp::millis(mark.modified));
            }
            model.records.push(record);
        }
    }
}

/// The record that a repair makes for a script whose `meta.json` was never written.
fn recovered(entry: &Entry, content: Vec<u8>) -> Record {
    Record {
        label: label(entry),
        script: label(entry),
        is_file: true,
        session: String::new(),
        executable: false,
        content,
        stored: true,
        time: 0,
        acknowledged: false,
    }
}
