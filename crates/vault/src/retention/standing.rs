//! What protects each entry from being removed.

use std::cell::Cell;

use camino::Utf8Path;
use foldhash::{HashMap, HashSet};

use super::notice_file::GivenNotice;
use super::usage::Usage;
use super::{DAY, NOTICE_PERIOD};
use crate::disk::Kind;
use crate::ledger::row::{Key, Origin, Row};
use crate::ledger::{LedgerFile, Outline};
use crate::timestamp::{self, Millis};
use crate::{Entry, LastCopies, Result, Vault, sha256_hex};

/// How many files are looked for in their workspaces at one go: more than the default cap allows.
/// The rest count as last copies, which only keeps them longer.
const MAX_LOOKS: usize = 2500;

/// The facts about one reading of the ledger.
pub(super) struct Standing<'a> {
    vault: &'a Vault,
    pub(super) ledger: &'a Outline,
    pub(super) usage: Usage,
    pub(super) now: Millis,
    pinned: HashSet<Key>,
    in_use: std::collections::HashSet<String>,
    /// For each file, where the latest revision that has content is in the ledger.
    latest_stored: HashMap<Key, usize>,
    notice: Option<GivenNotice>,
    looks: Cell<usize>,
}

impl Vault {
    pub(super) fn standing<'a>(&'a self, ledger: &'a Outline) -> Result<Standing<'a>> {
        let stored =
            ledger.oldest_first().into_iter().filter(|it| it.stored && it.origin == Origin::File);
        Ok(Standing {
            vault: self,
            ledger,
            usage: self.usage(ledger)?,
            now: timestamp::millis(self.disk.now()),
            pinned: self.pinned_files(ledger)?,
            in_use: self.ids_in_use(),
            latest_stored: stored.map(|row| (row.file, row.span.start)).collect(),
            notice: self.read_notice()?,
            looks: Cell::new(0),
        })
    }
}

impl Standing<'_> {
    pub(super) fn is_pinned(&self, row: &Row) -> bool {
        self.pinned.contains(&row.file)
    }

    /// Whether neither a purge nor the cap may take it.
    pub(super) fn is_protected(&self, row: &Row) -> bool {
        self.is_pinned(row) || self.in_use.contains(&row.id)
    }

    /// When it was recorded or, for a latest revision, when its file was last used.
    pub(super) fn idle_since(&self, row: &Row) -> Option<Millis> {
        row.time.max(self.usage.last_use(row))
    }

    /// Whether nothing else in the vault stands for the file that it came from.
    pub(super) fn is_last_copy(&self, row: &Row) -> bool {
        match row.origin {
            Origin::InlineRun => false,
            Origin::File => self.latest_stored.get(&row.file) == Some(&row.span.start),
            Origin::Rescued => row.stored,
        }
    }

    pub(super) fn needs_notice(&self, row: &Row, file: &LedgerFile) -> bool {
        self.vault.last_copies == LastCopies::GoAfterNotice
            && self.is_last_copy(row)
            && !self.is_in_its_workspace(row, file)
    }

    /// When the notice that names it runs out. Using a file takes it off the notice.
    pub(super) fn notice_ends(&self, row: &Row) -> Option<Millis> {
        let notice = self.notice.as_ref().filter(|notice| notice.ids.contains(&row.id))?;
        let is_unused = self.usage.last_use(row).is_none_or(|used| used <= notice.given);
        is_unused.then(|| notice.given.saturating_add(timestamp::span(NOTICE_PERIOD)))
    }

    /// Whether an entry that is due may go without anyone asking for that.
    pub(super) fn may_go_unasked(&self, row: &Row, file: &LedgerFile) -> bool {
        self.notice_ends(row).is_some_and(|end| end <= self.now) || !self.needs_notice(row, file)
    }

    /// Whether the file was kept or put back, and still has these bytes. A young entry never
    /// counts, as its file may be about to leave.
    fn is_in_its_workspace(&self, row: &Row, file: &LedgerFile) -> bool {
        let has_same_bytes = |entry: Entry| {
            let (disk, path) = (&self.vault.disk, Utf8Path::new(entry.original_path()));
            let has_hash = |bytes: Vec<u8>| sha256_hex(&bytes).eq_ignore_ascii_case(entry.sha256());
            // A file in a temporary folder may be wiped at any time.
            path.is_absolute()
                && entry.workspace().is_some_and(|root| path.starts_with(root))
                && entry.bytes() <= self.vault.entry_limit()
                && disk.stat(path).is_ok_and(|it| it.kind == Kind::File && it.len == entry.bytes())
                && disk.read(path).is_ok_and(has_hash)
        };
        self.idle_since(row) < Some(self.now - timestamp::span(DAY))
            && self.looks.replace(self.looks.get() + 1) < MAX_LOOKS
            && file.entry(row).ok().flatten().is_some_and(has_same_bytes)
    }
}
