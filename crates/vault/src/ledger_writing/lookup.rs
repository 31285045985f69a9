//! `lookup.bin`, which lets a new process find one record without reading the ledger.
//!
//! It has one slot for each record, with a file's revisions from oldest to newest. The last
//! slot's seal covers all the slots and the ledger's stat, so the file is ignored once it is torn
//! or anyone else has touched the ledger. A slot only points: the record is read from the ledger.

use crate::disk::Stat;
use crate::ledger::row::{Key, Row, key};
use crate::ledger::{LedgerFile, Outline};
use crate::{Entry, Result, Vault, layout};

const SLOTS_PER_READ: usize = 1024;

/// Six little-endian words in the file. Keys are cut to 32 bits.
#[derive(Clone, Copy)]
struct Slot {
    file: u32,
    id: u32,
    offset: u64,
    length: u32,
    seal: u32,
}

impl Slot {
    const SIZE: usize = 24;

    fn of(row: &Row) -> Self {
        Self {
            file: row.file as u32,
            id: key(&row.id) as u32,
            offset: row.span.start as u64,
            length: u32::try_from(row.span.len()).unwrap_or(u32::MAX),
            seal: 0,
        }
    }

    fn decode(bytes: &[u8; Self::SIZE]) -> Self {
        let word = |index: usize| u32::from_le_bytes(bytes.as_chunks().0[index]);
        let offset = u64::from(word(2)) | u64::from(word(3)) << 32;
        Self { file: word(0), id: word(1), offset, length: word(4), seal: word(5) }
    }

    fn encode(&self) -> impl Iterator<Item = u8> {
        let Self { file, id, offset, length, seal } = *self;
        let words = [file, id, offset as u32, (offset >> 32) as u32, length, seal];
        words.into_iter().flat_map(u32::to_le_bytes)
    }
}

/// What one pass over the slots has found.
pub(crate) struct Lookup {
    /// The keys of the files or ids that it is for, sorted.
    wanted: Vec<u32>,
    candidates: Vec<Slot>,
    count: usize,
    checksum: u64,
    unsaved: Vec<Slot>,
}

impl Lookup {
    fn new(wanted: &[Key]) -> Self {
        let mut wanted: Vec<u32> = wanted.iter().map(|&key| key as u32).collect();
        wanted.sort_unstable();
        let (candidates, unsaved) = Default::default();
        Self { wanted, candidates, count: 0, checksum: 0, unsaved }
    }

    /// `None` unless the file describes exactly this ledger.
    pub(crate) fn load(vault: &Vault, ledger: &LedgerFile, wanted: &[Key]) -> Option<Self> {
        const CHUNK: usize = SLOTS_PER_READ * Slot::SIZE;
        let file = vault.disk.open(&vault.path(layout::LOOKUP)).ok()?;
        let (mut lookup, mut seal) = (Self::new(wanted), None);
        loop {
            let chunk = file.read((lookup.count * Slot::SIZE) as u64, CHUNK as u64).ok()?;
            let (slots, []) = chunk.as_chunks() else { return None };
            for slot in slots.iter().map(Slot::decode) {
                lookup.note(slot);
                seal = Some(slot.seal);
            }
            if chunk.len() < CHUNK {
                return (seal? == lookup.seal(&ledger.stat?)).then_some(lookup);
            }
        }
    }

    pub(crate) fn build(ledger: &Outline, wanted: &[Key]) -> Self {
        let mut lookup = Self::new(wanted);
        for row in ledger.oldest_first() {
            lookup.push(row);
        }
        lookup
    }

    /// Adds a record, which must be its file's latest.
    pub(crate) fn push(&mut self, row: &Row) {
        let slot = Slot::of(row);
        self.note(slot);
        self.unsaved.push(slot);
    }

    fn note(&mut self, slot: Slot) {
        let Slot { file, id, offset, length, .. } = slot;
        let digest = (u64::from(file) << 32 | u64::from(id)) ^ offset ^ u64::from(length) << 32;
        self.checksum = self.checksum.rotate_left(5).wrapping_add(digest);
        self.count += 1;
        if [file, id].iter().any(|key| self.wanted.binary_search(key).is_ok()) {
            self.candidates.push(slot);
        }
    }

    fn seal(&self, ledger: &Stat) -> u32 {
        key((self.checksum, self.count, ledger)) as u32
    }

    /// How many records the ledger has.
    pub(crate) fn count(&self) -> usize {
        self.count
    }

    /// Whether it came from the file, which is saved only once the ledger is durable.
    pub(crate) fn was_saved(&self) -> bool {
        self.unsaved.len() < self.count
    }

    /// A failure only costs the next process a read of the ledger.
    pub(crate) fn save(mut self, vault: &Vault, ledger: &Stat) {
        let seal = self.seal(ledger);
        let Some(last) = self.unsaved.last_mut() else { return };
        last.seal = seal;
        let bytes: Vec<u8> = self.unsaved.iter().flat_map(Slot::encode).collect();
        let path = vault.path(layout::LOOKUP);
        let _ = if self.was_saved() {
            vault.disk.append(&path, &bytes)
        } else {
            vault.disk.recreate(&path, &bytes)
        };
    }

    /// The latest revision of one of the wanted files.
    pub(crate) fn latest_of(&self, file: Key, ledger: &LedgerFile) -> Result<Option<Entry>> {
        let slots = self.candidates.iter().filter(|slot| slot.file == file as u32);
        Self::newest(slots, ledger, |entry| entry.file_key() == file)
    }

    /// The newest record with one of the wanted ids.
    pub(crate) fn with_id(&self, id: &str, ledger: &LedgerFile) -> Result<Option<Entry>> {
        Self::newest(self.candidates.iter(), ledger, |entry| entry.id() == id)
    }

    fn newest<'a>(
        slots: impl DoubleEndedIterator<Item = &'a Slot>,
        ledger: &LedgerFile,
        is_wanted: impl Fn(&Entry) -> bool,
    ) -> Result<Option<Entry>> {
        for slot in slots.rev() {
            let json = ledger.read(slot.offset, slot.length.into())?;
            if let Some(entry) = Entry::parse(&json).filter(&is_wanted) {
                return Ok(Some(entry));
            }
        }
        Ok(None)
    }
}
