//! Reading `index.jsonl`, the only truth about what the vault holds.

mod flat_json;
mod outline;
pub(crate) mod row;

use std::fmt;
use std::ops::Deref;
use std::sync::{Arc, Mutex, PoisonError};

use camino::Utf8PathBuf;
pub(crate) use outline::Outline;
use row::Row;

use crate::disk::{Disk, OpenFile, Stat};
use crate::error::IoResultExt;
use crate::{Entry, Result};

/// Small enough to stay in the processor's cache: fresh memory costs more than parsing does.
const CHUNK: usize = 64 << 10;

/// The ledger, open for reading. An absent one reads as empty.
pub(crate) struct LedgerFile {
    pub(crate) path: Utf8PathBuf,
    file: Option<Box<dyn OpenFile>>,
    /// How it stood when it was opened.
    pub(crate) stat: Option<Stat>,
}

impl LedgerFile {
    pub(crate) fn open(disk: &dyn Disk, path: Utf8PathBuf) -> Result<Self> {
        let file = disk.open(&path).if_present().at("read the ledger", &path)?;
        let stat = file.as_ref().map(|file| file.stat()).transpose().at("examine", &path)?;
        Ok(Self { path, file, stat })
    }

    pub(crate) fn read(&self, offset: u64, limit: u64) -> Result<Vec<u8>> {
        let Some(file) = &self.file else { return Ok(Vec::new()) };
        file.read(offset, limit).at("read the ledger", &self.path)
    }

    pub(crate) fn len(&self) -> u64 {
        self.stat.map_or(0, |stat| stat.len)
    }

    pub(crate) fn load(&self) -> Result<Ledger> {
        Ok(Ledger::parse(self.read(0, u64::MAX)?))
    }

    pub(crate) fn outline(&self) -> Result<Outline> {
        self.outline_in_chunks(CHUNK)
    }

    pub(crate) fn outline_in_chunks(&self, mut size: usize) -> Result<Outline> {
        let (mut outline, mut offset) = (Outline::default(), 0);
        loop {
            let chunk = self.read(offset as u64, size as u64)?;
            if chunk.len() < size {
                outline.extend(&chunk, offset);
                return Ok(outline);
            }
            match memchr::memrchr(b'\n', &chunk) {
                Some(end) => {
                    outline.extend(&chunk[..=end], offset);
                    offset += end + 1;
                }
                None => size *= 2,
            }
        }
    }

    /// `None` only if someone has overwritten the file in place since `row` was read.
    pub(crate) fn entry(&self, row: &Row) -> Result<Option<Entry>> {
        let json = self.read(row.span.start as u64, row.span.len() as u64)?;
        Ok(Entry::parse(&json).filter(|entry| entry.id() == row.id))
    }
}

/// The whole ledger at one moment, for those who check or rewrite it.
pub(crate) struct Ledger {
    pub(crate) text: Vec<u8>,
    outline: Outline,
}

impl Deref for Ledger {
    type Target = Outline;

    fn deref(&self) -> &Outline {
        &self.outline
    }
}

impl Ledger {
    pub(crate) fn parse(text: Vec<u8>) -> Self {
        let mut outline = Outline::default();
        outline.extend(&text, 0);
        Self { text, outline }
    }

    /// The record exactly as it was written.
    pub(crate) fn json(&self, row: &Row) -> &[u8] {
        &self.text[row.span.clone()]
    }

    pub(crate) fn entry(&self, row: &Row) -> Option<Entry> {
        Entry::parse(self.json(row))
    }

    /// The rows as a ledger of their own.
    pub(crate) fn lines<'a>(&self, rows: impl IntoIterator<Item = &'a Row>) -> Vec<u8> {
        rows.into_iter().flat_map(|row| [self.json(row), b"\n"]).collect::<Vec<_>>().concat()
    }
}

/// The last outline that a reader made, good for as long as the file's stat is the same.
#[derive(Default)]
pub(crate) struct Cache(Mutex<Option<(Option<Stat>, Arc<Outline>)>>);

impl Cache {
    pub(crate) fn outline(&self, file: &LedgerFile) -> Result<Arc<Outline>> {
        let mut cached = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let outline = match cached.take().filter(|(stat, _)| *stat == file.stat) {
            Some((_, outline)) => outline,
            None => Arc::new(file.outline()?),
        };
        *cached = Some((file.stat, Arc::clone(&outline)));
        Ok(outline)
    }
}

impl fmt::Debug for Cache {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Cache").finish_non_exhaustive()
    }
}
