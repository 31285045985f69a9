//! `lookup.bin`, which lets a new process find one record without reading the ledger.
//!
//! It has one slot for each record, with a script's revisions from oldest to newest. The last
//! slot's seal covers all the slots and the ledger's stat, so the file is ignored once it is torn
//! or anyone else has touched the ledger. A slot only points: the record is read from the ledger.

use super::row::{Key, Row, key};
use super::{Ledger, LedgerFile};
use crate::disk::Stat;
use crate::{Entry, Result, Vault, layout};

/// A slot is four little-endian numbers: two keys cut to 32 bits, the record's offset in 64
/// bits and its length in 32. The seal takes the last 32.
const SLOT: usize = 24;
const SCRIPT_AT: usize = 0;
const ID_AT: usize = 4;
const OFFSET_AT: usize = 8;
const LENGTH_AT: usize = 16;
const SEAL_AT: usize = 20;

pub(crate) struct Lookup {
    slots: Vec<[u8; SLOT]>,
    /// How many of the slots the file has.
    saved: usize,
}

fn short(key: Key) -> [u8; 4] {
    (key as u32).to_le_bytes()
}

fn field<const N: usize>(slot: &[u8; SLOT], at: usize) -> [u8; N] {
    std::array::from_fn(|index| slot[at + index])
}

impl Lookup {
    /// `None` unless the file describes exactly this ledger.
    pub(crate) fn load(vault: &Vault, ledger: &LedgerFile) -> Option<Self> {
        let bytes = vault.disk.read(&vault.path(layout::LOOKUP)).ok()?;
        let (slots, []) = bytes.as_chunks::<SLOT>() else { return None };
        let intact = field(slots.last()?, SEAL_AT) == seal(slots, &ledger.stat?);
        intact.then(|| Self { slots: slots.to_vec(), saved: slots.len() })
    }

    pub(crate) fn build(ledger: &Ledger) -> Self {
        let mut lookup = Self { slots: Vec::new(), saved: 0 };
        for row in ledger.oldest_first() {
            lookup.push(row);
        }
        lookup
    }

    /// Adds a record, which must be its script's latest.
    pub(crate) fn push(&mut self, row: &Row) {
        let length = u32::try_from(row.span.len()).unwrap_or(u32::MAX);
        let mut slot = [0; SLOT];
        slot[SCRIPT_AT..ID_AT].copy_from_slice(&short(row.script));
        slot[ID_AT..OFFSET_AT].copy_from_slice(&short(key(&row.id)));
        slot[OFFSET_AT..LENGTH_AT].copy_from_slice(&(row.span.start as u64).to_le_bytes());
        slot[LENGTH_AT..SEAL_AT].copy_from_slice(&length.to_le_bytes());
        self.slots.push(slot);
    }

    pub(crate) fn len(&self) -> usize {
        self.slots.len()
    }

    /// Whether it came from the file, which is saved only once the ledger's name is durable.
    pub(crate) fn was_saved(&self) -> bool {
        self.saved > 0
    }

    /// A failure only costs the next process a read of the ledger.
    pub(crate) fn save(mut self, vault: &Vault, ledger: &Stat) {
        let seal = seal(&self.slots, ledger);
        let path = vault.path(layout::LOOKUP);
        let (saved, unsaved) = self.slots.split_at_mut(self.saved);
        let Some(last) = unsaved.last_mut() else { return };
        last[SEAL_AT..].copy_from_slice(&seal);
        let _ = if saved.is_empty() {
            vault.disk.recreate(&path, unsaved.as_flattened())
        } else {
            vault.disk.append(&path, unsaved.as_flattened())
        };
    }

    pub(crate) fn latest_revision(&self, file: &LedgerFile, script: Key) -> Result<Option<Entry>> {
        self.newest(file, SCRIPT_AT, script, |entry| Row::of(entry, 0..0).script == script)
    }

    pub(crate) fn with_id(&self, file: &LedgerFile, id: &str) -> Result<Option<Entry>> {
        self.newest(file, ID_AT, key(id), |entry| entry.id() == id)
    }

    fn newest(
        &self,
        file: &LedgerFile,
        key_at: usize,
        key: Key,
        is_wanted: impl Fn(&Entry) -> bool,
    ) -> Result<Option<Entry>> {
        for slot in self.slots.iter().rev().filter(|slot| field(slot, key_at) == short(key)) {
            let offset = u64::from_le_bytes(field(slot, OFFSET_AT));
            let length = u32::from_le_bytes(field(slot, LENGTH_AT));
            let entry = Entry::parse(&file.read(offset, length.into())?).filter(&is_wanted);
            if entry.is_some() {
                return Ok(entry);
            }
        }
        Ok(None)
    }
}

fn seal(slots: &[[u8; SLOT]], ledger: &Stat) -> [u8; 4] {
    let sum = slots.iter().fold(0u64, |sum, slot| {
        let keys = u64::from_le_bytes(field(slot, SCRIPT_AT));
        let offset = u64::from_le_bytes(field(slot, OFFSET_AT));
        let length = u64::from(u32::from_le_bytes(field(slot, LENGTH_AT)));
        sum.rotate_left(5).wrapping_add(keys ^ offset ^ (length << 32))
    });
    short(key((sum, slots.len(), ledger)))
}
