//! When scripts were last used. A mark is the modification time of an empty file, `used/<id>`.

use std::collections::HashMap;
use std::time::SystemTime;

use crate::error::IoResultExt;
use crate::ledger::Outline;
use crate::ledger::row::Row;
use crate::timestamp::{self, Millis};
use crate::{Error, Result, Vault, id, layout};

/// The marks that a vault holds, and what they say about its scripts.
pub(crate) struct Usage {
    marks: HashMap<String, SystemTime>,
    /// By the id of a script's latest revision: the last use of any revision.
    last_uses: HashMap<String, SystemTime>,
}

impl Usage {
    /// When the script was last used, if `row` is its latest revision.
    pub(crate) fn last_use(&self, row: &Row) -> Option<Millis> {
        self.last_uses.get(&row.id).copied().map(timestamp::millis)
    }
}

impl Vault {
    /// Notes that the script of this entry was used just now, so that a purge spares its latest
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

    pub(crate) fn usage(&self, ledger: &Outline) -> Result<Usage> {
        let mut marks = HashMap::new();
        for id in self.names_in(layout::USE_MARKS)? {
            let path = self.path(layout::USE_MARKS).join(&id);
            if let Some(stat) = self.disk.stat(&path).if_present().at("examine", &path)? {
                marks.insert(id, stat.modified);
            }
        }
        let latest = ledger.latest_revisions();
        let mut last_uses = HashMap::new();
        for row in &ledger.rows {
            if let (Some(&time), Some(latest)) = (marks.get(&row.id), latest.get(&row.script)) {
                let last = last_uses.entry(latest.id.clone()).or_insert(time);
                *last = time.max(*last);
            }
        }
        Ok(Usage { marks, last_uses })
    }

    /// Moves each script's mark to its latest revision, before the older ones go.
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
