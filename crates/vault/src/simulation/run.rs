//! Applies operations to a vault and to the model.

mod compare;
mod recording;
mod retention;

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use super::disk::{SimulatedDisk, vault_path};
use super::model::{ENTRY_LIMIT, Label, Model, Record};
use super::{Fault, Operation, Tally};
use crate::disk::Disk;
use crate::timestamp::{self, Millis};
use crate::{LastCopies, Result, Vault, layout};

/// A vault on a simulated disk, beside a model of what it should hold.
#[derive(Debug)]
pub struct Simulation {
    disk: SimulatedDisk,
    vault: Vault,
    books: Books,
}

#[derive(Clone, Debug, Default)]
struct Books {
    cap: usize,
    model: Model,
    /// Records that a fault left half added or half removed. They may turn up.
    in_doubt: HashMap<Label, Record>,
    /// Torn lines, which must stay in the ledger or be quarantined.
    fragments: Vec<String>,
    /// The scripts whose pins were acknowledged, and so must survive.
    synced_pins: HashSet<String>,
    /// Every notice that a caller was given.
    notices: Vec<(Millis, HashSet<Label>)>,
    held_id: Option<String>,
    labels_used: usize,
    tally: Tally,
}

impl Books {
    fn vault_on(&self, disk: &SimulatedDisk) -> Vault {
        let held: HashSet<String> = self.held_id.iter().cloned().collect();
        let vault = disk.vault().max_entries(self.cap).max_entry_bytes(ENTRY_LIMIT);
        let vault = vault.spare(move || held.clone());
        if self.model.requires_notice {
            vault.last_copies(LastCopies::GoAfterNotice)
        } else {
            vault
        }
    }
}

impl Simulation {
    /// An empty vault with this cap (at least 3). `seed` decides what faults destroy.
    pub fn new(max_entries: usize, seed: u64) -> Self {
        Self::of(SimulatedDisk::new(seed), Books { cap: max_entries.max(3), ..Books::default() })
    }

    fn of(disk: SimulatedDisk, books: Books) -> Self {
        Self { vault: books.vault_on(&disk), disk, books }
    }

    /// An independent copy with another seed and a new tally.
    #[must_use]
    pub fn fork(&self, seed: u64) -> Self {
        let mut machine = self.disk.machine().clone();
        machine.rng = fastrand::Rng::with_seed(seed ^ machine.rng.u64(..));
        Self::of(
            SimulatedDisk::of(machine),
            Books { tally: Tally::default(), ..self.books.clone() },
        )
    }

    /// Applies an operation that has to succeed.
    pub fn apply(&mut self, operation: Operation) {
        self.run(operation, None);
    }

    /// Applies an operation with a fault at its I/O step number `step`, counted from 0. Returns
    /// whether the operation got that far.
    pub fn apply_with_fault(&mut self, operation: Operation, fault: Fault, step: usize) -> bool {
        self.run(operation, Some((fault, step)))
    }

    /// Cuts the power, and checks that a repair then leaves a sound vault.
    pub fn finish(mut self) -> Tally {
        self.apply(Operation::PowerCut);
        self.apply(Operation::Repair);
        self.books.tally
    }

    fn run(&mut self, operation: Operation, fault: Option<(Fault, usize)>) -> bool {
        self.disk.machine().clock += Duration::from_millis(5);
        if operation == Operation::LoseLedger {
            self.lose_ledger();
        }
        let before = self.books.model.clone();
        let outcome = self.perform(operation, fault);
        self.disk.machine().armed = None;
        let struck = self.disk.machine().struck.take();

        if struck.is_some() {
            self.books.tally.faults += 1;
            self.allow_for_fault(&before);
        } else if let Err(error) = outcome {
            panic!("{operation:?} failed without a fault: {error}");
        }
        if struck == Some(Fault::PowerCut) || operation == Operation::PowerCut {
            self.lose_power();
        }
        if struck.is_some() && operation == Operation::LoseLedger {
            self.vault.verify(true).expect("a second repair works");
        }
        let is_exact = struck.is_none()
            && !matches!(
                operation,
                Operation::Repair | Operation::LoseLedger | Operation::PowerCut
            );
        self.compare(is_exact);
        struck.is_some()
    }

    /// Leaves the model as the operation would if it ran to its end.
    fn perform(&mut self, operation: Operation, fault: Option<(Fault, usize)>) -> Result<()> {
        let arm = {
            let disk = self.disk.clone();
            move || disk.machine().armed = fault
        };
        match operation {
            Operation::Record { script, session, content } => {
                arm();
                self.record(&[(script, session, content)])?;
            }
            Operation::RecordBoth(writes) => {
                arm();
                self.record(&writes.map(|(script, content)| (script, 0, content)))?;
            }
            Operation::Use(nth)
            | Operation::Pin(nth)
            | Operation::Unpin(nth)
            | Operation::Remove(nth)
            | Operation::Hold(nth) => self.on_entry(operation, nth, arm)?,
            Operation::Wait(seconds) => {
                self.disk.machine().clock += Duration::from_secs(seconds.into());
            }
            Operation::WaitDays(days) => {
                self.disk.machine().clock += Duration::from_secs(86_400) * days.into();
            }
            Operation::RequireNotice => {
                self.books.model.requires_notice = true;
                self.vault = self.books.vault_on(&self.disk);
            }
            Operation::Purge(seconds) => self.purge(seconds, arm)?,
            Operation::CleanUp(seconds) => self.clean_up(seconds, arm)?,
            Operation::GiveNotice(seconds) => self.give_notice(seconds, arm)?,
            Operation::Repair | Operation::LoseLedger => {
                arm();
                let report = self.vault.verify(true)?;
                assert!(report.is_sound() || self.has_struck(), "not repaired: {report:?}");
            }
            Operation::ForeignAppend => {
                let (record, line) = self.foreign_record();
                self.disk.machine().append_foreign(&line);
                self.books.model.records.push(record);
            }
            Operation::TearLedger => self.tear_ledger(),
            Operation::PowerCut => {}
        }
        Ok(())
    }

    /// A record that is no revision of anything, and has no content yet.
    fn new_record(&mut self) -> Record {
        self.books.labels_used += 1;
        let label = format!("call-{}", self.books.labels_used);
        Record {
            script: label.clone(),
            label,
            is_file: false,
            session: String::new(),
            executable: false,
            content: Vec::new(),
            stored: false,
            time: self.now(),
            acknowledged: false,
        }
    }

    fn foreign_record(&mut self) -> (Record, Vec<u8>) {
        let record = self.new_record();
        let line = serde_json::json!({
            "id": record.label,
            "ts": timestamp::format_millis(record.time),
            "callId": record.label,
            "stored": false,
            "unknown": [record.label],
        });
        (record, format!("{line}\n").into_bytes())
    }

    fn tear_ledger(&mut self) {
        let fragment = format!(r#"{{"id":"{}","ts"#, self.new_record().label);
        self.disk.machine().append_foreign(fragment.as_bytes());
        self.books.fragments.push(fragment);
    }

    fn lose_ledger(&mut self) {
        drop(self.vault.writer().expect("an unfinished removal can be finished"));
        self.disk.remove(&vault_path(layout::LEDGER)).expect("no fault is armed");
        self.disk.sync_folder(self.vault.dir()).expect("no fault is armed");
        self.books.fragments.clear();
        self.books.model.records.retain(|record| record.stored);
    }

    fn has_struck(&self) -> bool {
        self.disk.machine().struck.is_some()
    }

    fn now(&self) -> Millis {
        timestamp::millis(self.disk.now())
    }
}
