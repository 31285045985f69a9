//! When scripts were last used. A mark is the modification time of an empty file, `used/<id>`.

use std::collections::{HashMap, HashSet};
use std::time::{Duration, SystemTime};

use crate::error::IoResultExt;
use crate::ledger::Outline;
use crate::ledger::row::{Key, Row};
use crate::timestamp::{self, Millis};
use crate::writer::Writer;
use crate::{Error, Result, Vault, id, layout};

/// Version 0.4 knows no pins, but spares the latest revision of a script that was used lately. So
/// a pinned script is marked as used this far ahead.
const PIN_MARK_LEAD: Duration = Duration::from_secs(10 * 365 * 24 * 60 * 60);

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
        let now = self.disk.now();
        if self.has_pin_mark(id, now) { Ok(()) } else { self.mark(id, now) }
    }

    /// Whether the mark is as far ahead of `now` as only a pin puts it.
    fn has_pin_mark(&self, id: &str, now: SystemTime) -> bool {
        let mark = self.disk.stat(&self.path(layout::USE_MARKS).join(id));
        mark.is_ok_and(|mark| mark.modified > now + PIN_MARK_LEAD / 2)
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

impl Writer<'_> {
    /// Gives each of these scripts the mark of a pin, unless it has one. Version 0.4 sets a mark
    /// back when it uses the script, so the clean-up does this too.
    pub(super) fn mark_pinned(&self, ledger: &Outline, scripts: &HashSet<Key>) -> Result<()> {
        let now = self.disk.now();
        for (script, latest) in ledger.latest_revisions() {
            if scripts.contains(&script) && !self.has_pin_mark(&latest.id, now) {
                self.mark(&latest.id, now + PIN_MARK_LEAD)?;
            }
        }
        Ok(())
    }

    /// Takes that mark back. It is synced, or a power cut could spare the script for years.
    pub(super) fn mark_unpinned(&self, ledger: &Outline, script: Key) -> Result<()> {
        let folder = self.ensure_folder(layout::USE_MARKS)?;
        for row in ledger.rows.iter().filter(|row| row.script == script) {
            self.disk.remove(&folder.join(&row.id)).at("remove a mark from", &folder)?;
        }
        self.sync_folder(&folder)
    }
}
