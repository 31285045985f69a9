//! What a vault should hold, as a plain list with no I/O.

use std::collections::{HashMap, HashSet};

use crate::timestamp::Millis;

pub(super) const ENTRY_LIMIT: u64 = 64;
const WEEK: Millis = 7 * 24 * 60 * 60 * 1000;

/// Names a record before it has an id. It travels in the record's `callId`.
pub(super) type Label = String;

#[derive(Clone, Debug)]
pub(super) struct Record {
    pub(super) label: Label,
    /// Equal for the revisions of one script.
    pub(super) script: String,
    /// Whether it came from a workspace, or may have.
    pub(super) is_file: bool,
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
    pub(super) pinned: HashSet<String>,
    pub(super) held: Option<Label>,
    pub(super) requires_notice: bool,
    /// When it was given, and what it named.
    pub(super) notice: Option<(Millis, HashSet<Label>)>,
}

fn labels<'a>(records: impl IntoIterator<Item = &'a Record>) -> Vec<Label> {
    records.into_iter().map(|record| record.label.clone()).collect()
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

    pub(super) fn mark_used(&mut self, script: String, time: Millis) {
        let last_use = self.last_uses.entry(script).or_default();
        *last_use = time.max(*last_use);
    }

    fn unprotected(&self) -> impl Iterator<Item = &Record> {
        let is_held = |record: &Record| self.held.as_ref() == Some(&record.label);
        self.records.iter().filter(move |it| !self.pinned.contains(&it.script) && !is_held(it))
    }

    fn needs_notice(&self, record: &Record) -> bool {
        let last = self.records.iter().rfind(|it| it.script == record.script && it.stored);
        self.requires_notice && record.is_file && last.is_some_and(|it| it.label == record.label)
    }

    pub(super) fn expired(&self, cutoff: Millis) -> Vec<Label> {
        labels(self.unprotected().filter(|it| self.last_use(it).max(Some(it.time)) < Some(cutoff)))
    }

    /// What is over the cap, given that the records in `keep` stay.
    pub(super) fn excess(&self, cap: usize, keep: &[Label]) -> Vec<Label> {
        let count = self.records.len();
        if count <= cap + cap / 10 {
            return Vec::new();
        }
        let mut others: Vec<_> =
            self.unprotected().filter(|it| !keep.contains(&it.label)).collect();
        others.sort_by_key(|it| (self.needs_notice(it), self.last_use(it).max(Some(it.time))));
        labels(others.into_iter().take(count - cap))
    }

    pub(super) fn that_may_go_unasked(&self, due: Vec<Label>, now: Millis) -> Vec<Label> {
        let has_had_notice = |record: &Record| {
            self.notice.as_ref().is_some_and(|(given, named)| {
                named.contains(&record.label)
                    && given + WEEK <= now
                    && self.last_use(record) <= Some(*given)
            })
        };
        let due = self.records.iter().filter(|record| due.contains(&record.label));
        labels(due.filter(|record| !self.needs_notice(record) || has_had_notice(record)))
    }

    pub(super) fn awaiting_notice(&self, cutoff: Millis, cap: usize) -> HashSet<Label> {
        let due = [self.expired(cutoff), self.excess(cap, &[])].concat();
        let due = self.records.iter().filter(|record| due.contains(&record.label));
        labels(due.filter(|it| self.notice.is_none() && self.needs_notice(it)))
            .into_iter()
            .collect()
    }

    pub(super) fn drop_notice_if_run_out(&mut self, now: Millis) {
        self.notice.take_if(|(given, _)| *given + WEEK <= now);
    }

    pub(super) fn revisions_unless_pinned(&self, script: &str) -> Vec<Label> {
        labels(
            self.records.iter().filter(|it| it.script == script && !self.pinned.contains(script)),
        )
    }

    /// A script's use is forgotten with its latest revision.
    pub(super) fn remove(&mut self, labels: &[Label]) {
        let mut last_uses = std::mem::take(&mut self.last_uses);
        last_uses
            .retain(|script, _| self.latest(script).is_some_and(|it| !labels.contains(&it.label)));
        self.last_uses = last_uses;
        self.records.retain(|record| !labels.contains(&record.label));
    }

    pub(super) fn labels(&self) -> Vec<Label> {
        labels(&self.records)
    }
}
