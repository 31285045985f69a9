//! An entry's folder: the script's bytes and a copy of its record.

use std::io::ErrorKind;

use camino::Utf8Path;
use sha2::{Digest, Sha256};

use crate::disk::{Kind, Stat};
use crate::error::IoResultExt;
use crate::layout::{self, Area};
use crate::writer::Writer;
use crate::{Entry, Error, Result, Vault, id};

/// The SHA-256 hash of `bytes` in lower-case hex, as the ledger holds it.
pub fn sha256_hex(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

/// A record that another program wrote without a hash accepts any content.
pub(crate) fn matches_hash(entry: &Entry, bytes: &[u8]) -> bool {
    entry.sha256().is_empty() || entry.sha256().eq_ignore_ascii_case(&sha256_hex(bytes))
}

impl Vault {
    /// The entry's bytes, checked against its hash.
    pub fn content(&self, entry: &Entry) -> Result<Vec<u8>> {
        let id = entry.id().to_owned();
        if !entry.stored() {
            return Err(Error::NotStored { id, bytes: entry.bytes() });
        }
        let folder = self.entry_folder(entry);
        let path = folder.join(layout::SCRIPT);
        match self.read_entry_file(&folder, layout::SCRIPT)? {
            Some(bytes) if matches_hash(entry, &bytes) => Ok(bytes),
            Some(_) => Err(Error::WrongHash { id, path }),
            None => Err(Error::MissingContent { id, path }),
        }
    }

    /// The bytes of the entry with exactly this id, private or not, without a look at the ledger.
    /// `None` if they are gone or do not have this hash.
    pub fn read_stored(&self, id: &str, sha256: &str) -> Result<Option<Vec<u8>>> {
        for area in Area::BOTH.into_iter().filter(|_| id::is_safe(id)) {
            let bytes = self.read_entry_file(&self.entries_in(area).join(id), layout::SCRIPT)?;
            if bytes.as_ref().is_some_and(|bytes| sha256.eq_ignore_ascii_case(&sha256_hex(bytes))) {
                return Ok(bytes);
            }
        }
        Ok(None)
    }

    /// The size of all stored files, orphans included, in bytes.
    pub fn disk_usage(&self) -> Result<u64> {
        self.entry_folders()?.iter().try_fold(0, |total: u64, (area, name)| {
            let script =
                self.stat_entry_file(&self.entries_in(*area).join(name), layout::SCRIPT)?;
            Ok(total.saturating_add(script.map_or(0, |script| script.len)))
        })
    }

    /// `None` unless it is a regular file in a real folder: a link could lead anywhere.
    fn stat_entry_file(&self, folder: &Utf8Path, name: &str) -> Result<Option<Stat>> {
        let found = self.disk.stat(folder).if_present().at("examine", folder)?;
        if found.is_none_or(|found| found.kind != Kind::Folder) {
            return Ok(None);
        }
        let path = folder.join(name);
        let found = self.disk.stat(&path).if_present().at("examine", &path)?;
        Ok(found.filter(|found| found.kind == Kind::File))
    }

    pub(crate) fn read_entry_file(&self, folder: &Utf8Path, name: &str) -> Result<Option<Vec<u8>>> {
        if self.stat_entry_file(folder, name)?.is_none() {
            return Ok(None);
        }
        let path = folder.join(name);
        self.disk.read(&path).if_present().at("read", &path)
    }

    /// The folder's `meta.json`, if it is the record of an entry that belongs there.
    pub(crate) fn read_meta(&self, folder: &Utf8Path) -> Result<Option<Entry>> {
        let meta = self.read_entry_file(folder, layout::META)?;
        Ok(meta.and_then(|json| Entry::parse(&json)).filter(|it| self.entry_folder(it) == folder))
    }
}

impl Writer<'_> {
    /// Writes a new entry's folder, unsynced. `false` means that its id is taken.
    pub(crate) fn store(&self, entry: &Entry, bytes: &[u8]) -> Result<bool> {
        if entry.is_private() {
            self.ensure_folder_in(Area::Private, layout::ENTRIES)?;
        }
        let folder = self.entry_folder(entry);
        match self.disk.create_folder(&folder) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => return Ok(false),
            outcome => outcome.at("create", &folder)?,
        }
        let write = |name: &str, bytes: &[u8]| {
            let path = folder.join(name);
            self.disk.create_file(&path, bytes).at("write", &path)
        };
        let outcome =
            write(layout::SCRIPT, bytes).and_then(|()| write(layout::META, &entry.to_meta()));
        if outcome.is_err() {
            let _ = self.disk.remove(&folder);
        }
        outcome.map(|()| true)
    }

    /// Removes the folders of new entries that never reached the ledger.
    pub(crate) fn discard(&self, entries: &[&Entry]) {
        for entry in entries.iter().filter(|entry| entry.stored()) {
            // One that stays is an orphan, which `verify` finds.
            let _ = self.disk.remove(&self.entry_folder(entry));
        }
    }

    /// Makes an entry's script durable, once `entries/` is synced too.
    pub(crate) fn sync_script(&self, entry: &Entry) -> Result<()> {
        let folder = self.entry_folder(entry);
        self.sync_file(&folder.join(layout::SCRIPT))?;
        self.sync_folder(&folder)
    }
}
