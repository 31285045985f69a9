//! Aligned tables for people.

use std::fmt;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use crate::output::plain;

/// Rows of text under a heading. Cells are escaped, and the last column is not padded.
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
        for (index, row) in self.rows.iter().enumerate() {
            let cells =
                row.iter().zip(widths).zip(self.right_aligned).map(|((cell, width), right)| {
                    let padding = " ".repeat(width - cell.width());
                    if right { format!("{padding}{cell}") } else { format!("{cell}{padding}") }
                });
            let style = if index == 0 { Style::new().bold() } else { Style::new() };
            writeln!(f, "{style}{}{style:#}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
        }
        Ok(())
    }
}

/// Prints labelled values, one a line, with the values aligned.
pub fn fields(out: &mut dyn std::io::Write, fields: &[(&str, String)]) -> std::io::Result<()> {
    let width = fields.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
    let dim = Style::new().dimmed();
    fields.iter().try_for_each(|(label, value)| {
        writeln!(out, "{dim}{label:width$}{dim:#}  {}", plain(value))
    })
}
