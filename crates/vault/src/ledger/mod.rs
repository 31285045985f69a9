//! Reading `index.jsonl`, the only truth about what the vault holds.

pub(crate) mod lookup;
mod rewrite;
pub(crate) mod rewrite_lock;
pub(crate) mod row;

use std::collections::HashMap;
use std::fmt;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use camino::Utf8PathBuf;
use row::{Key, Row};

use crate::disk::{OpenFile, Stat};
use crate::error::IoResultExt;
use crate::{Entry, Result, Vault, layout};

const RECORD_START: &[u8] = br#"{"id":"#;

/// The ledger, open for reading. An absent one reads as empty.
pub(crate) struct LedgerFile {
    pub(crate) path: Utf8PathBuf,
    file: Option<Box<dyn OpenFile>>,
    /// How it stood when it was opened.
    pub(crate) stat: Option<Stat>,
}

impl LedgerFile {
    pub(crate) fn read(&self, offset: u64, limit: u64) -> Result<Vec<u8>> {
        let Some(file) = &self.file else { return Ok(Vec::new()) };
        file.read(offset, limit).at("read the ledger", &self.path)
    }

    pub(crate) fn parse(&self) -> Result<Ledger> {
        Ok(Ledger::parse(self.read(0, u64::MAX)?))
    }

    pub(crate) fn len(&self) -> u64 {
        self.stat.map_or(0, |stat| stat.len)
    }
}

/// The ledger's bytes at one moment, and what they hold.
#[derive(Default)]
pub(crate) struct Ledger {
    pub(crate) text: Vec<u8>,
    /// The records, in the ledger's order.
    pub(crate) rows: Vec<Row>,
    /// Whatever is neither a record nor blank.
    pub(crate) rejects: Vec<Reject>,
    /// The numbers of the lines on which a record shares its line with something else.
    pub(crate) fused_lines: Vec<usize>,
}

pub(crate) struct Reject {
    pub(crate) line: usize,
    pub(crate) span: Range<usize>,
}

impl Ledger {
    pub(crate) fn parse(text: Vec<u8>) -> Self {
        let mut ledger = Self::default();
        let mut start = 0;
        for (index, end) in memchr::memchr_iter(b'\n', &text).chain([text.len()]).enumerate() {
            ledger.add_line(&text, start..end, index + 1);
            start = end + 1;
        }
        Self { text, ..ledger }
    }

    fn add_line(&mut self, text: &[u8], span: Range<usize>, line: usize) {
        let parse = |span: &Range<usize>| Row::parse(&text[span.clone()], span.clone());
        let span = trim(text, span);
        if span.is_empty() {
            return;
        }
        if let Some(row) = parse(&span) {
            return self.rows.push(row);
        }
        // A writer that did not end a torn line has fused its record to it.
        let starts = memchr::memmem::find_iter(&text[span.clone()], RECORD_START);
        let rows_before = self.rows.len();
        let mut start = span.start;
        let mut rejected_from = span.start;
        for end in starts.map(|at| span.start + at).chain([span.end]) {
            if let Some(row) = parse(&trim(text, start..end)) {
                self.reject(rejected_from..start, line);
                self.rows.push(row);
                rejected_from = end;
            }
            start = end;
        }
        self.reject(rejected_from..span.end, line);
        if self.rows.len() > rows_before {
            self.fused_lines.push(line);
        }
    }

    fn reject(&mut self, span: Range<usize>, line: usize) {
        if !span.is_empty() {
            self.rejects.push(Reject { line, span });
        }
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

    pub(crate) fn oldest_first(&self) -> Vec<&Row> {
        let mut rows: Vec<&Row> = self.rows.iter().collect();
        rows.sort_by_key(|row| row.age_order());
        rows
    }

    /// The latest revision of each script.
    pub(crate) fn latest_revisions(&self) -> HashMap<Key, &Row> {
        self.oldest_first().into_iter().map(|row| (row.script, row)).collect()
    }
}

/// Drops white space, byte-order marks, and the zeros that a power cut can leave of an append.
fn trim(text: &[u8], mut span: Range<usize>) -> Range<usize> {
    loop {
        match &text[span.clone()] {
            [0xef, 0xbb, 0xbf, ..] => span.start += 3,
            [b' ' | b'\t' | b'\r' | 0, ..] => span.start += 1,
            [.., b' ' | b'\t' | b'\r' | 0] => span.end -= 1,
            _ => return span,
        }
    }
}

/// The last ledger that was parsed, good for as long as the file's stat is the same.
#[derive(Default)]
pub(crate) struct Cache(Mutex<Option<(Option<Stat>, Arc<Ledger>)>>);

impl fmt::Debug for Cache {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Cache").finish_non_exhaustive()
    }
}

impl Vault {
    pub(crate) fn open_ledger(&self) -> Result<LedgerFile> {
        let path = self.path(layout::LEDGER);
        let file = self.disk.open(&path).if_present().at("read the ledger", &path)?;
        let stat = file.as_ref().map(|file| file.stat()).transpose().at("examine", &path)?;
        Ok(LedgerFile { path, file, stat })
    }

    /// The ledger for a reader. Whoever rewrites it parses it afresh.
    pub(crate) fn ledger(&self) -> Result<Arc<Ledger>> {
        let file = self.open_ledger()?;
        let mut cached = self.cache.0.lock().unwrap_or_else(PoisonError::into_inner);
        let ledger = match cached.take().filter(|(stat, _)| *stat == file.stat) {
            Some((_, ledger)) => ledger,
            None => Arc::new(file.parse()?),
        };
        *cached = Some((file.stat, Arc::clone(&ledger)));
        Ok(ledger)
    }
}
