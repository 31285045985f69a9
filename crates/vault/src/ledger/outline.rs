//! Splitting a ledger into records, and whatever else it holds.

use std::ops::Range;

use foldhash::HashMap;

use super::row::{Key, Row};

const RECORD_START: &[u8] = br#"{"id":"#;

/// Where everything in a ledger is, without the text.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Outline {
    /// The records, in the ledger's order.
    pub(crate) rows: Vec<Row>,
    /// Whatever is neither a record nor blank.
    pub(crate) rejects: Vec<Reject>,
    /// The numbers of the lines on which a record shares its line with something else.
    pub(crate) fused_lines: Vec<usize>,
    lines_ended: usize,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Reject {
    pub(crate) line: usize,
    pub(crate) span: Range<usize>,
}

impl Outline {
    /// Adds the ledger's next lines, which start at `offset`. Only the last part may end in the
    /// middle of a line.
    pub(super) fn extend(&mut self, text: &[u8], offset: usize) {
        let mut start = 0;
        for end in memchr::memchr_iter(b'\n', text) {
            self.add_line(&text[start..end], offset + start);
            self.lines_ended += 1;
            start = end + 1;
        }
        self.add_line(&text[start..], offset + start);
    }

    fn add_line(&mut self, line: &[u8], offset: usize) {
        let in_ledger = |span: Range<usize>| offset + span.start..offset + span.end;
        let parse = |span: Range<usize>| Row::parse(&line[span.clone()], in_ledger(span));
        let whole = trim(line, 0..line.len());
        if whole.is_empty() {
            return;
        }
        if let Some(row) = parse(whole.clone()) {
            return self.rows.push(row);
        }
        // A writer that did not end a torn line has fused its record to it.
        let rows_before = self.rows.len();
        let (mut start, mut rejected_from) = (whole.start, whole.start);
        for end in memchr::memmem::find_iter(line, RECORD_START).chain([whole.end]) {
            if let Some(row) = parse(trim(line, start..end)) {
                self.reject(in_ledger(rejected_from..start));
                self.rows.push(row);
                rejected_from = end;
            }
            start = end;
        }
        self.reject(in_ledger(rejected_from..whole.end));
        if self.rows.len() > rows_before {
            self.fused_lines.push(self.lines_ended + 1);
        }
    }

    fn reject(&mut self, span: Range<usize>) {
        if !span.is_empty() {
            self.rejects.push(Reject { line: self.lines_ended + 1, span });
        }
    }

    pub(crate) fn oldest_first(&self) -> Vec<&Row> {
        let mut rows: Vec<&Row> = self.rows.iter().collect();
        rows.sort_by_key(|row| row.age_order());
        rows
    }

    /// The latest revision of each file.
    pub(crate) fn latest_revisions(&self) -> HashMap<Key, &Row> {
        self.oldest_first().into_iter().map(|row| (row.file, row)).collect()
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
