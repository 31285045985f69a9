//! Asking at a terminal which files to set aside.

use inquire::{InquireError, MultiSelect};
use scratch_vault_plugin::tidy::{Item, Litter, Report};
use terminal_size::{Height, Width, terminal_size};
use unicode_width::UnicodeWidthStr;

use crate::human;
use crate::output::plain;

/// The question, the help and a line to spare.
const FRAME_LINES: usize = 3;
/// The cursor and the box before each row.
const MARK_COLUMNS: usize = "> [x] ".len();
/// A longer path pushes only its own row out of line.
const MAX_PATH_COLUMN: usize = 40;
const HELP: &str = "space ticks, → all, ← none, type to filter, enter sets aside, esc leaves all";

/// Esc and Ctrl-C choose nothing.
pub fn choose(report: &Report, ticks_all: bool) -> anyhow::Result<Vec<Litter>> {
    let items: Vec<_> = report.items().collect();
    let widest = items.iter().map(|item| plain(&item.path()).width()).max().unwrap_or(0);
    let row = |item: &Item<'_>| {
        let path = plain(&item.path()).to_string();
        let padding = " ".repeat(widest.min(MAX_PATH_COLUMN).saturating_sub(path.width()));
        let (size, age) =
            (human::size(item.bytes()), item.modified().map(human::ago).unwrap_or_default());
        format!("{path}{padding}  {size:>9}  {age:14}  {}", plain(&super::listing::reason(*item)))
    };
    let ticked: Vec<_> =
        (0..items.len()).filter(|&at| ticks_all || items[at].first().is_ticked()).collect();
    let rows: Vec<_> = items.iter().map(row).collect();
    let page = page_size(&rows);
    let answer = MultiSelect::new("Set aside which files?", rows)
        .with_default(&ticked)
        .with_page_size(page)
        .with_help_message(HELP)
        .with_formatter(&|chosen| {
            human::count(chosen.iter().map(|row| items[row.index].files.len()).sum(), "file")
        })
        .raw_prompt();
    match answer {
        Ok(chosen) => Ok(chosen.iter().flat_map(|row| items[row.index].files).cloned().collect()),
        Err(InquireError::OperationCanceled | InquireError::OperationInterrupted) => Ok(Vec::new()),
        Err(error) => Err(anyhow::Error::new(error)
            .context("cannot show the checklist; `tidy --apply` needs none")),
    }
}

/// How many rows fit on the screen, when long ones wrap.
fn page_size(rows: &[String]) -> usize {
    let (Width(columns), Height(lines)) = terminal_size().unwrap_or((Width(80), Height(24)));
    let widest = rows.iter().map(|row| row.width()).max().unwrap_or(0) + MARK_COLUMNS;
    let lines_per_row = widest.div_ceil(usize::from(columns).max(1));
    (usize::from(lines).saturating_sub(FRAME_LINES) / lines_per_row).max(1)
}
