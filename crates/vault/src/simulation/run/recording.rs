//! The operations that add records.

use super::Simulation;
use crate::simulation::model::{ENTRY_LIMIT, Label, Record};
use crate::{Draft, Recorded, Result, timestamp};

impl Simulation {
    /// Records each script, session and content. Several go in one batch.
    pub(super) fn record(&mut self, writes: &[(u8, u8, u8)]) -> Result<()> {
        let (drafts, records): (Vec<_>, Vec<_>) = writes.iter().map(|&it| self.draft(it)).unzip();
        let items: Vec<_> = drafts.into_iter().zip(records.iter().map(|it| &*it.content)).collect();
        let outcomes = match &items[..] {
            [(draft, content)] => vec![self.vault.record(draft, content)],
            items => self.vault.record_all(items),
        };

        let (mut labels, mut failure) = (Vec::new(), Ok(()));
        for (record, outcome) in records.into_iter().zip(outcomes) {
            match outcome {
                Ok(recorded) => labels.push(self.acknowledge(record, &recorded)),
                Err(error) => {
                    self.books.in_doubt.insert(record.label.clone(), record);
                    failure = Err(error);
                }
            }
        }
        if !labels.is_empty() {
            self.apply_cap(&labels);
        }
        failure
    }

    fn draft(&mut self, (script, session, content): (u8, u8, u8)) -> (Draft, Record) {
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
            record.is_file = true;
            Draft::new(&record.session, &record.script, "write").private(script == 3)
        };
        (draft.call_id(&record.label).mode(if record.executable { 0o755 } else { 0o644 }), record)
    }

    fn acknowledge(&mut self, mut record: Record, recorded: &Recorded) -> Label {
        let has_struck = self.has_struck();
        let model = &mut self.books.model;
        let unchanged = model.unchanged(&record).map(|latest| latest.label.clone());
        let label = recorded.entry.call_id().unwrap_or_default();
        if recorded.is_new {
            // A stored copy that could not be read is not known to be intact.
            assert!(unchanged.is_none() || has_struck, "{unchanged:?} was recorded again");
            record.time = recorded.entry.timestamp().map_or(0, timestamp::millis);
            model.records.push(record);
        } else {
            assert_eq!(unchanged.as_deref(), Some(label), "the wrong entry was reused");
            model.mark_used(record.script, record.time);
        }
        let mut records = model.records.iter_mut();
        records.find(|record| record.label == label).expect("its label").acknowledged = true;
        self.books.tally.acknowledged += 1;
        label.to_owned()
    }
}
