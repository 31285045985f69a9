//! The operations that protect or remove records.

use std::collections::HashSet;
use std::time::Duration;

use super::Simulation;
use super::compare::label;
use crate::disk::Disk;
use crate::simulation::Operation;
use crate::simulation::disk::vault_path;
use crate::simulation::model::Label;
use crate::timestamp::{self, Millis};
use crate::{Entry, Purge, Result, layout};

impl Simulation {
    /// An operation on one of the entries, if there is any. `arm` sets the fault off.
    pub(super) fn on_entry(&mut self, operation: Operation, nth: u8, arm: impl Fn()) -> Result<()> {
        let entries = self.entries();
        let Some(index) = usize::from(nth).checked_rem(entries.len()) else { return Ok(()) };
        let (entry, now) = (&entries[index], self.now());
        let model = &mut self.books.model;
        let script = model.records[index].script.clone();
        arm();
        match operation {
            Operation::Pin(_) => {
                self.vault.pin(entry)?;
                model.pinned.insert(script.clone());
                self.books.synced_pins.insert(script);
            }
            Operation::Unpin(_) => {
                self.books.synced_pins.remove(&script);
                model.pinned.remove(&script);
                self.vault.unpin(entry)?;
            }
            Operation::Remove(_) => {
                model.remove(&model.revisions_unless_pinned(&script));
                self.vault.remove_files([entry.file_id()])?;
            }
            Operation::Hold(_) => {
                model.held = Some(label(entry));
                self.books.held_id = Some(entry.id().to_owned());
                self.vault = self.books.vault_on(&self.disk);
            }
            _ => {
                model.mark_used(script, now);
                self.vault.mark_used(entry.id())?;
            }
        }
        Ok(())
    }

    pub(super) fn purge(&mut self, seconds: u8, arm: impl Fn()) -> Result<()> {
        let (purge, cutoff) = self.older_than(seconds);
        let expired = self.books.model.expired(cutoff);
        self.books.model.remove(&expired);
        arm();
        self.vault.purge(&purge).map(drop)
    }

    pub(super) fn clean_up(&mut self, seconds: u8, arm: impl Fn()) -> Result<()> {
        let (purge, cutoff) = self.older_than(seconds);
        self.make_due(layout::CLEAN_UP_STAMP);
        arm();
        let outcome = self.vault.clean_up(&purge, Duration::MAX);

        let now = self.now();
        let model = &mut self.books.model;
        model.remove(&model.that_may_go_unasked(model.expired(cutoff), now));
        self.apply_cap(&[]);
        self.books.model.drop_notice_if_run_out(now);
        outcome.map(drop)
    }

    pub(super) fn give_notice(&mut self, seconds: u8, arm: impl Fn()) -> Result<()> {
        let (purge, cutoff) = self.older_than(seconds);
        self.make_due(layout::NOTICE_STAMP);
        arm();
        let notice = self.vault.give_notice(&purge)?;
        let named = self.books.model.awaiting_notice(cutoff, self.books.cap);
        assert_eq!(notice.count, named.len(), "{notice:?} is not about {named:?}");
        assert!(notice.newest.iter().all(|entry| named.contains(&label(entry))), "{notice:?}");
        if !named.is_empty() {
            self.books.notices.push((self.now(), named));
            self.books.model.notice = self.books.notices.last().cloned();
        }
        Ok(())
    }

    /// Drops from the model what the cap takes.
    pub(super) fn apply_cap(&mut self, keep: &[Label]) {
        let (now, cap) = (self.now(), self.books.cap);
        let model = &mut self.books.model;
        model.remove(&model.that_may_go_unasked(model.excess(cap, keep), now));
    }

    /// Follows the vault's pins and notice wherever a fault left them open. No acknowledged pin
    /// may be gone, and nothing may count as told that no caller was given.
    pub(super) fn adopt_protections(&mut self, entries: &[Entry]) {
        let read = |name: &String| {
            let record = self.disk.read(&vault_path(layout::PINS).join(name));
            let entry = Entry::parse(&record.expect("it is listed")).expect("no pin is torn");
            if entry.is_inline() { label(&entry) } else { entry.original_path().to_owned() }
        };
        let pins = self.vault.names_in(layout::PINS).expect("no fault is armed");
        self.books.model.pinned = pins.iter().map(read).collect();
        assert!(self.books.synced_pins.is_subset(&self.books.model.pinned), "a pin was lost");

        let Ok(stat) = self.disk.stat(&vault_path(layout::NOTICE)) else { return };
        let text = self.disk.read(&vault_path(layout::NOTICE)).expect("it is there");
        let ids: HashSet<String> = crate::id::in_whole_lines(&text).collect();
        let named: HashSet<Label> =
            entries.iter().filter(|entry| ids.contains(entry.id())).map(label).collect();
        let time = timestamp::millis(stat.modified);
        let mut notices = self.books.notices.iter();
        assert!(notices.any(|it| it.0 == time && named.is_subset(&it.1)), "nobody got {named:?}");
        self.books.model.notice = Some((time, named));
    }

    fn older_than(&self, seconds: u8) -> (Purge, Millis) {
        let cutoff = self.disk.now() - Duration::from_secs(seconds.into());
        (Purge::before(cutoff), timestamp::millis(cutoff))
    }

    fn make_due(&self, stamp: &str) {
        self.disk.remove(&vault_path(stamp)).expect("no fault is armed");
    }
}
