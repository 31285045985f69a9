//! Applies operations to a vault and to the model.

mod compare;

use std::collections::HashMap;
use std::time::Duration;

use super::disk::{SimulatedDisk, vault_path};
use super::model::{ENTRY_LIMIT, Label, Model, Record};
use super::{Fault, Operation, Tally};
use crate::disk::Disk;
use crate::timestamp::{self, Millis};
use crate::{Draft, Purge, Result, Vault, layout};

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
    /// Torn lines, which must stay in the ledger or be set aside.
    fragments: Vec<String>,
    labels_used: usize,
    tally: Tally,
}

impl Simulation {
    /// An empty vault with this cap (at least 3). `seed` decides what faults destroy.
    pub fn new(max_entries: usize, seed: u64) -> Self {
        Self::of(SimulatedDisk::new(seed), Books { cap: max_entries.max(3), ..Books::default() })
    }

    fn of(disk: SimulatedDisk, books: Books) -> Self {
        let vault = disk.vault().max_entries(books.cap).max_entry_bytes(ENTRY_LIMIT);
        Self { disk, vault, books }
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
        self.disk.machine().clock += Duration::from_millis(1);
        if operation == Operation::LoseLedger {
            self.lose_ledger();
        }
        let before = self.books.model.clone();
        let (intruder, line) = self.foreign_record();
        self.disk.machine().intrusion = line;
        let outcome = self.perform(operation, fault);
        self.disk.machine().armed = None;
        let struck = self.disk.machine().struck.take();

        if let Some(fault) = struck {
            self.books.tally.faults += 1;
            self.allow_for(fault, &before, intruder);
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
                self.record(script, session, content)?;
            }
            Operation::Use(nth) => {
                let entries = self.entries();
                let Some(index) = usize::from(nth).checked_rem(entries.len()) else {
                    return Ok(());
                };
                let script = self.books.model.records[index].script.clone();
                self.books.model.last_uses.insert(script, self.now());
                arm();
                self.vault.mark_used(entries[index].id())?;
            }
            Operation::Wait(seconds) => {
                self.disk.machine().clock += Duration::from_secs(seconds.into());
            }
            Operation::Purge(seconds) => {
                let cutoff = self.disk.now() - Duration::from_secs(seconds.into());
                let expired = self.books.model.expired(timestamp::millis(cutoff));
                self.books.model.remove(&expired);
                arm();
                self.vault.purge(&Purge::before(cutoff))?;
            }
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

    fn record(&mut self, script: u8, session: u8, content: u8) -> Result<()> {
        let mut record = self.new_record();
        record.session = format!("session-{session}");
        record.executable = content == 5;
        record.content = match content {
            3 => Vec::new(),
            4 => vec![b'x'; ENTRY_LIMIT as usize + 1],
            5 => b"\xff\x001\n".to_vec(),
            other => [b"\xff\x00", format!("{other}\n").as_bytes()].concat(),
        };
        record.stored = content != 4;
        let draft = if script == 0 {
            Draft::new(&record.session, "(inline python)", "run_script")
        } else {
            record.script = format!("/project/_{script}.py");
            Draft::new(&record.session, &record.script, "write")
        };
        let draft =
            draft.call_id(&record.label).mode(if record.executable { 0o755 } else { 0o644 });

        let unchanged = self.books.model.unchanged(&record).map(|latest| latest.label.clone());
        let outcome = self.vault.record(&draft, &record.content);
        let struck = self.disk.machine().struck;
        let Books { model, in_doubt, cap, tally, .. } = &mut self.books;
        let recorded = outcome.inspect_err(|_| {
            in_doubt.insert(record.label.clone(), record.clone());
        })?;
        tally.acknowledged += 1;

        let label = recorded.entry.call_id().unwrap_or_default();
        if recorded.is_new {
            // A stored copy that could not be read is not known to be intact.
            assert!(unchanged.is_none() || struck.is_some(), "{unchanged:?} was recorded again");
            model.records.push(record);
        } else {
            assert_eq!(unchanged.as_deref(), Some(label), "the wrong entry was reused");
            model.last_uses.insert(record.script, record.time);
        }
        let mut records = model.records.iter_mut();
        records.find(|record| record.label == label).expect("its label").acknowledged = true;

        let unseen = usize::from(struck == Some(Fault::Intruder));
        let excess = model.excess(*cap, label, unseen);
        model.remove(&excess);
        Ok(())
    }

    /// A record that is no revision of anything, and has no content yet.
    fn new_record(&mut self) -> Record {
        self.books.labels_used += 1;
        let label = format!("call-{}", self.books.labels_used);
        Record {
            script: label.clone(),
            label,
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
