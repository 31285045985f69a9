//! When files were last used. A mark is the modification time of an empty file, `used/<id>`.

use std::time::{Duration, SystemTime};

use foldhash::HashMap;

use crate::error::IoResultExt;
use crate::ledger::Outline;
use crate::ledger::row::Row;
use crate::timestamp::{self, Millis};
use crate::{Error, Result, Vault, id, layout};

/// Before version 0.6, a pin dated its file's mark ten years ahead. No clock is this far out.
const TOO_FAR_AHEAD: Duration = Duration::from_secs(365 * 24 * 60 * 60);

/// The marks that a vault holds, and what they say about its files.
pub(crate) struct Usage {
    marks: HashMap<String, SystemTime>,
    /// By the id of a file's latest revision: the last use of any revision.
    last_uses: HashMap<String, SystemTime>,
}

impl Usage {
    /// When the file was last used, if `row` is its latest revision.
    pub(crate) fn last_use(&self, row: &Row) -> Option<Millis> {
        self.last_uses.get(&row.id).copied().map(timestamp::millis)
    }
}

impl Vault {
    /// Notes that the file of this entry was used just now, so that a purge spares its latest
    /// revision and the cap drops it later. It takes no lock and syncs nothing.
    pub fn mark_used(&self, id: &str) -> Result<()> {
        if !id::is_safe(id) || !self.exists()? {
            return Err(Error::NotFound { id: id.to_owned() });
        }
        self.mark(id, self.disk.now())
    }

    fn mark(&self, id: &str, time: SystemTime) -> Result<()> {
        let path = self.ensure_folder(layout::USE_MARKS)?.join(id);
        self.disk.touch(&path, time).at("write", &path)
    }

    fn marks(&self) -> Result<HashMap<String, SystemTime>> {
        let mut marks = HashMap::default();
        for id in self.names_in(layout::USE_MARKS)? {
            let path = self.path(layout::USE_MARKS).join(&id);
            if let Some(stat) = self.disk.stat(&path).if_present().at("examine", &path)? {
                marks.insert(id, stat.modified);
            }
        }
        Ok(marks)
    }

    pub(super) fn drop_marks_dated_ahead(&self) -> Result<()> {
        let (folder, limit) = (self.path(layout::USE_MARKS), self.disk.now() + TOO_FAR_AHEAD);
        let mut ahead = self.marks()?.into_iter().filter(|(_, time)| *time > limit);
        ahead.try_for_each(|(id, _)| {
            self.disk.remove(&folder.join(id)).at("remove a mark from", &folder)
        })
    }

    pub(crate) fn usage(&self, ledger: &Outline) -> Result<Usage> {
        let (mut marks, limit) = (self.marks()?, self.disk.now() + TOO_FAR_AHEAD);
        marks.retain(|_, time| *time <= limit);
        let latest = if marks.is_empty() { HashMap::default() } else { ledger.latest_revisions() };
        let mut last_uses = HashMap::default();
        for row in &ledger.rows {
            if let (Some(&time), Some(latest)) = (marks.get(&row.id), latest.get(&row.file)) {
                let last = last_uses.entry(latest.id.clone()).or_insert(time);
                *last = time.max(*last);
            }
        }
        Ok(Usage { marks, last_uses })
    }

    /// Moves each file's mark to its latest revision, before the older ones go.
    pub(crate) fn hand_on_marks(&self, usage: &Usage) -> Result<()> {
        let mut moved =
            usage.last_uses.iter().filter(|(id, time)| usage.marks.get(*id) != Some(time));
        moved.try_for_each(|(id, &time)| self.mark(id, time))
    }

    /// Removes the marks that say nothing once `removed` are gone.
    pub(crate) fn drop_spent_marks(&self, usage: &Usage, removed: &[&Row]) {
        let handed_on = usage.marks.keys().filter(|id| !usage.last_uses.contains_key(*id));
        let ended =
            removed.iter().map(|row| &row.id).filter(|id| usage.last_uses.contains_key(*id));
        for id in handed_on.chain(ended) {
            // One that stays is dropped next time.
            let _ = self.disk.remove(&self.path(layout::USE_MARKS).join(id));
        }
    }
}
