//! Pinned files, which never go. A pin is `pinned/<id>`, a copy of one revision's record.

use foldhash::{HashMap, HashSet};

use crate::error::IoResultExt;
use crate::ledger::Outline;
use crate::ledger::row::{Key, Row, key};
use crate::writer::Writer;
use crate::{Entry, Result, Vault, entry, layout};

struct Pin {
    name: String,
    /// Several if it is from before version 0.6, when a pin was on a path.
    files: Vec<Key>,
}

impl Vault {
    /// Keeps every revision of the entry's file, later ones too, until it is unpinned. The pin is
    /// synced to disk when this returns. `false` means that it was pinned already.
    pub fn pin(&self, entry: &Entry) -> Result<bool> {
        let writer = self.writer()?;
        // It may have gone while we waited.
        self.find(entry.id())?;
        let was_pinned = self.is_pinned(entry)?;
        if !was_pinned {
            writer.write_pin(entry)?;
        }
        writer.sync_folder(&self.path(layout::PINS))?;
        writer.sync_way_to_ledger()?;
        Ok(!was_pinned)
    }

    /// Lets the entry's file expire again. `false` means that it was not pinned.
    pub fn unpin(&self, entry: &Entry) -> Result<bool> {
        let writer = self.writer()?;
        let (file, folder) = (self.open_ledger()?, self.path(layout::PINS));
        let ledger = self.cache.outline(&file)?;
        let mut pins = self.pins(&ledger)?;
        pins.retain(|pin| pin.files.contains(&entry.file_key()));
        if pins.is_empty() {
            return Ok(false);
        }

        // The other files that these pins cover get pins of their own first.
        let others = pins.iter().flat_map(|pin| &pin.files).filter(|it| **it != entry.file_key());
        let latest = ledger.latest_revisions();
        let others: HashSet<&Key> = others.collect();
        let (replacing, added): (Vec<&Row>, Vec<&Row>) = (others.into_iter())
            .filter_map(|other| latest.get(other).copied())
            .partition(|row| pins.iter().any(|pin| pin.name == row.id));
        for rows in [&added, &replacing].into_iter().filter(|rows| !rows.is_empty()) {
            for row in rows {
                file.entry(row)?.iter().try_for_each(|other| writer.write_pin(other))?;
            }
            writer.sync_folder(&folder)?;
        }
        for pin in pins.iter().filter(|pin| replacing.iter().all(|row| row.id != pin.name)) {
            self.disk.remove(&folder.join(&pin.name)).at("remove a pin from", &folder)?;
        }
        writer.sync_folder(&folder)?;
        Ok(true)
    }

    /// Whether the entry's file is pinned.
    pub fn is_pinned(&self, entry: &Entry) -> Result<bool> {
        Ok(self.pinned_files(&*self.outline()?)?.contains(&entry.file_key()))
    }

    pub(crate) fn pinned_files(&self, ledger: &Outline) -> Result<HashSet<Key>> {
        Ok(self.pins(ledger)?.into_iter().flat_map(|pin| pin.files).collect())
    }

    /// A pin's record outlasts a damaged ledger, and its name stands in for a damaged record.
    fn pins(&self, ledger: &Outline) -> Result<Vec<Pin>> {
        let mut pins = Vec::new();
        let mut by_place: Option<HashMap<Key, Vec<Key>>> = None;
        for name in self.names_in(layout::PINS)? {
            let path = self.path(layout::PINS).join(&name);
            let Some(record) = self.disk.read(&path).if_present().at("read", &path)? else {
                continue;
            };
            let entry = Entry::parse(&record);
            let own = entry.as_ref().map(|entry| Row::of(entry, 0..0));
            let Some(row) = own.as_ref().or_else(|| ledger.rows.iter().find(|it| it.id == name))
            else {
                continue;
            };
            let mut files = vec![row.file];
            if let Some(place) = row.old_place {
                let by_place = by_place.get_or_insert_with(|| old_files_by_place(ledger));
                files.extend(by_place.get(&place).into_iter().flatten());
                files.extend(
                    entry.map(|it| key(entry::file_id_of_path(it.workspace(), it.original_path()))),
                );
            }
            pins.push(Pin { name, files });
        }
        Ok(pins)
    }
}

impl Writer<'_> {
    fn write_pin(&self, entry: &Entry) -> Result<()> {
        let path = self.ensure_folder(layout::PINS)?.join(entry.id());
        let next = self.path(layout::NEXT_PIN);
        self.write_synced(&next, &entry.with(entry::FILE_ID, entry.file_id()).to_line())?;
        self.rename(&next, &path).at("write", &path)
    }
}

fn old_files_by_place(ledger: &Outline) -> HashMap<Key, Vec<Key>> {
    let mut files: HashMap<Key, Vec<Key>> = HashMap::default();
    for row in &ledger.rows {
        if let Some(place) = row.old_place {
            files.entry(place).or_default().push(row.file);
        }
    }
    files
}
