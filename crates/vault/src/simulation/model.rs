//! What a vault should hold, as a plain list with no I/O.

use std::collections::HashMap;

use crate::timestamp::Millis;

pub(super) const ENTRY_LIMIT: u64 = 64;

/// Names a record before it has an id. It travels in the record's `callId`.
pub(super) type Label = String;

#[derive(Clone, Debug)]
pub(super) struct Record {
    pub(super) label: Label,
    /// Equal for the revisions of one script.
    pub(super) script: String,
    pub(super) session: String,
    pub(super) executable: bool,
    pub(super) content: Vec<u8>,
    pub(super) stored: bool,
    pub(super) time: Millis,
    /// Whether `record` has returned it, so that it must survive a power cut.
    pub(super) acknowledged: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Model {
    /// Oldest first.
    pub(super) records: Vec<Record>,
    pub(super) last_uses: HashMap<String, Millis>,
}

impl Model {
    fn latest(&self, script: &str) -> Option<&Record> {
        self.records.iter().rfind(|record| record.script == script)
    }

    fn last_use(&self, record: &Record) -> Option<Millis> {
        let is_latest = self.latest(&record.script)?.label == record.label;
        self.last_uses.get(&record.script).copied().filter(|_| is_latest)
    }

    /// The latest revision, if `next` would add nothing to it.
    pub(super) fn unchanged(&self, next: &Record) -> Option<&Record> {
        self.latest(&next.script).filter(|latest| {
            (&latest.session, latest.executable, &latest.content)
                == (&next.session, next.executable, &next.content)
        })
    }

    pub(super) fn expired(&self, cutoff: Millis) -> Vec<Label> {
        let has_expired =
            |record: &&Record| self.last_use(record).max(Some(record.time)) < Some(cutoff);
        self.records.iter().filter(has_expired).map(|record| record.label.clone()).collect()
    }

    /// What the cap drops, given that the record `keep` stays and there are `unseen` newer ones.
    pub(super) fn excess(&self, cap: usize, keep: &str, unseen: usize) -> Vec<Label> {
        let count = self.records.len() + unseen;
        if count <= cap + cap / 10 {
            return Vec::new();
        }
        let mut others: Vec<_> = self.records.iter().filter(|it| it.label != keep).collect();
        others.sort_by_key(|record| self.last_use(record).max(Some(record.time)));
        others.iter().take(count - cap).map(|record| record.label.clone()).collect()
    }

    pub(super) fn remove(&mut self, labels: &[Label]) {
        self.records.retain(|record| !labels.contains(&record.label));
        let records = &self.records;
        self.last_uses.retain(|script, _| records.iter().any(|record| record.script == *script));
    }

    pub(super) fn labels(&self) -> Vec<Label> {
        self.records.iter().map(|record| record.label.clone()).collect()
    }
}
