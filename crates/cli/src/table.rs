//! Aligned tables for people.

use std::fmt;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use crate::output::plain;

const NARROWEST_COLUMN: usize = 24;

/// Rows of text under a heading. Cells are escaped, and on a terminal the last column wraps between words.
#[derive(Debug)]
pub struct Table<const N: usize> {
    rows: Vec<[String; N]>,
    right_aligned: [bool; N],
}

impl<const N: usize> Table<N> {
    pub fn new(heading: [&str; N]) -> Self {
        Self { rows: vec![heading.map(Into::into)], right_aligned: [false; N] }
    }

    /// For a column of numbers.
    pub fn right_align(mut self, column: usize) -> Self {
        self.right_aligned[column] = true;
        self
    }

    pub fn row(&mut self, cells: [&str; N]) {
        self.rows.push(cells.map(|cell| plain(cell).into_owned()));
    }
}

impl<const N: usize> fmt::Display for Table<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widths: [usize; N] = std::array::from_fn(|column| {
            self.rows.iter().map(|row| row[column].width()).max().unwrap_or(0)
        });
        let columns = terminal_columns();
        for (index, row) in self.rows.iter().enumerate() {
            let cells = row.iter().zip(widths).zip(self.right_aligned);
            let mut cells: Vec<_> = cells
                .map(|((cell, width), right)| {
                    let padding = " ".repeat(width - cell.width());
                    if right { format!("{padding}{cell}") } else { format!("{cell}{padding}") }
                })
                .collect();
            let last = cells.pop().unwrap_or_default();
            let line = wrapped(&(cells.join("  ") + "  "), last.trim_end(), columns);
            let style = if index == 0 { Style::new().bold() } else { Style::new() };
            writeln!(f, "{style}{}{style:#}", line.trim_end())?;
        }
        Ok(())
    }
}

/// How wide the terminal is, if the output goes to one. A host's own terminal is not ours to write to.
fn terminal_columns() -> Option<usize> {
    terminal_size::terminal_size_of(std::io::stdout()).map(|(width, _)| width.0.into())
}

/// `text` after `start`, in lines that fit. It goes below `start` if that leaves too little room.
fn wrapped(start: &str, text: &str, columns: Option<usize>) -> String {
    let Some(columns) = columns.filter(|columns| start.width() + text.width() > *columns) else {
        return format!("{start}{text}");
    };
    let is_beside = start.width() + NARROWEST_COLUMN <= columns;
    let indent = " ".repeat(if is_beside { start.width() } else { 4 });
    let options = textwrap::Options::new(columns)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .initial_indent(if is_beside { start } else { &indent })
        .subsequent_indent(&indent);
    let lines = textwrap::fill(text, options);
    if is_beside { lines } else { format!("{}\n{lines}", start.trim_end()) }
}

/// Prints labelled values, one a line, with the values aligned.
pub fn fields(out: &mut dyn std::io::Write, fields: &[(&str, String)]) -> std::io::Result<()> {
    let width = fields.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
    let dim = Style::new().dimmed();
    fields.iter().try_for_each(|(label, value)| {
        let line = wrapped(&format!("{label:width$}  "), &plain(value), terminal_columns());
        let (label, value) = line.split_at(label.len());
        writeln!(out, "{dim}{label}{dim:#}{value}")
    })
}

#[test]
fn the_last_column_wraps_between_words() {
    let reason = "a report on the agent's own work, which nobody asked for";
    let beside = wrapped("FIX_SUMMARY.md  ", reason, Some(50));
    assert_eq!(
        beside,
        "FIX_SUMMARY.md  a report on the agent's own work,\n                which nobody asked for"
    );
    let below = wrapped("FIX_SUMMARY.md  ", reason, Some(38));
    assert_eq!(
        below,
        "FIX_SUMMARY.md\n    a report on the agent's own work,\n    which nobody asked for"
    );
}
