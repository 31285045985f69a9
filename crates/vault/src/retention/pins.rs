//! Pinned scripts, which never go. A pin is `pinned/<id>`, a copy of one revision's record.

use std::collections::HashSet;

use crate::error::IoResultExt;
use crate::ledger::Outline;
use crate::ledger::row::{Key, Row};
use crate::{Entry, Result, Vault, layout};

impl Vault {
    /// Keeps every revision of the entry's script, later ones too, until it is unpinned. The pin is
    /// synced to disk when this returns. `false` means that it was pinned already.
    pub fn pin(&self, entry: &Entry) -> Result<bool> {
        let writer = self.writer()?;
        // It may have gone while we waited.
        self.find(entry.id())?;
        let (script, ledger) = (Row::of(entry, 0..0).script, self.outline()?);
        let was_pinned = self.pinned_scripts(&ledger)?.contains(&script);

        let folder = self.ensure_folder(layout::PINS)?;
        let (next, path) = (self.path(layout::NEXT_PIN), folder.join(entry.id()));
        writer.write_synced(&next, &entry.to_line())?;
        writer.rename(&next, &path).at("write", &path)?;
        writer.sync_folder(&folder)?;
        writer.sync_way_to_ledger()?;
        writer.mark_pinned(&ledger, &HashSet::from([script]))?;
        Ok(!was_pinned)
    }

    /// Lets the entry's script expire again. `false` means that it was not pinned.
    pub fn unpin(&self, entry: &Entry) -> Result<bool> {
        let writer = self.writer()?;
        let (script, ledger) = (Row::of(entry, 0..0).script, self.outline()?);
        let mut pins = self.pins(&ledger)?;
        pins.retain(|(_, pinned)| *pinned == script);
        if pins.is_empty() {
            return Ok(false);
        }
        writer.mark_unpinned(&ledger, script)?;
        let folder = self.path(layout::PINS);
        for (name, _) in pins {
            self.disk.remove(&folder.join(name)).at("remove a pin from", &folder)?;
        }
        writer.sync_folder(&folder)?;
        Ok(true)
    }

    /// Whether the entry's script is pinned.
    pub fn is_pinned(&self, entry: &Entry) -> Result<bool> {
        Ok(self.pinned_scripts(&*self.outline()?)?.contains(&Row::of(entry, 0..0).script))
    }

    pub(crate) fn pinned_scripts(&self, ledger: &Outline) -> Result<HashSet<Key>> {
        Ok(self.pins(ledger)?.into_iter().map(|(_, script)| script).collect())
    }

    /// Each pin's name and script. The record in it outlasts a revision that an older version
    /// purges, and its name stands in if the record is damaged.
    fn pins(&self, ledger: &Outline) -> Result<Vec<(String, Key)>> {
        let mut pins = Vec::new();
        for name in self.names_in(layout::PINS)? {
            let path = self.path(layout::PINS).join(&name);
            let Some(record) = self.disk.read(&path).if_present().at("read", &path)? else {
                continue;
            };
            let script = match Entry::parse(&record) {
                Some(entry) => Some(Row::of(&entry, 0..0).script),
                None => ledger.rows.iter().find(|row| row.id == name).map(|row| row.script),
            };
            pins.extend(script.map(|script| (name, script)));
        }
        Ok(pins)
    }
}
