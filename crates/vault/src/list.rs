//! Listing and counting.

use std::time::SystemTime;

use foldhash::{HashMap, HashSet};

use crate::ledger::row::{Key, Row, key};
use crate::timestamp::{self, Millis};
use crate::{Entry, Result, Vault};

/// Which entries to [list](Vault::list). An entry must pass every filter that is set.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Query {
    homes: Option<HashSet<Key>>,
    ids: Option<HashSet<String>>,
    session: Option<Key>,
    since: Option<Millis>,
    before: Option<Millis>,
    text: Option<String>,
    limit: Option<usize>,
    one_per_script: bool,
    pinned: bool,
    from_sessions: bool,
}

impl Query {
    /// Every record.
    pub fn new() -> Self {
        Self::default()
    }

    /// Only the entries with these whole ids.
    pub fn ids(self, ids: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { ids: Some(ids.into_iter().map(Into::into).collect()), ..self }
    }

    /// With `true`, only the entries of pinned files.
    pub fn pinned(self, pinned: bool) -> Self {
        Self { pinned, ..self }
    }

    /// With `true`, only the entries that [a session made](Entry::is_from_session).
    pub fn made_by_sessions(self, from_sessions: bool) -> Self {
        Self { from_sessions, ..self }
    }

    /// Only entries of this session.
    pub fn session(self, session_id: impl AsRef<str>) -> Self {
        Self { session: Some(key(session_id.as_ref())), ..self }
    }

    /// Only entries recorded at this time or later.
    pub fn since(self, time: SystemTime) -> Self {
        Self { since: Some(timestamp::millis(time)), ..self }
    }

    /// Only entries recorded before this time.
    pub fn before(self, time: SystemTime) -> Self {
        Self { before: Some(timestamp::millis(time)), ..self }
    }

    /// Only entries with this text in their path, purpose, reason or content, in any letter case.
    pub fn text(self, text: impl AsRef<str>) -> Self {
        Self { text: Some(text.as_ref().to_lowercase()), ..self }
    }

    /// At most this many items.
    pub fn limit(self, limit: usize) -> Self {
        Self { limit: Some(limit), ..self }
    }

    /// Give only the newest matching revision of each file.
    pub fn one_per_script(self, one_per_script: bool) -> Self {
        Self { one_per_script, ..self }
    }

    pub(crate) fn admits(&self, row: &Row) -> bool {
        self.homes.as_ref().is_none_or(|homes| homes.contains(&row.home))
            && (row.is_from_session || !self.from_sessions)
            && self.ids.as_ref().is_none_or(|ids| ids.contains(&row.id))
            && self.session.is_none_or(|session| row.session == session)
            && self.since.is_none_or(|since| row.time.is_some_and(|time| time >= since))
            && self.before.is_none_or(|before| row.time.is_some_and(|time| time < before))
    }
}

/// The answer of [`Vault::list`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Listing {
    /// The matches up to the limit, newest first.
    pub items: Vec<Listed>,
    /// How many items there would be without the limit.
    pub matched: usize,
    /// The whole vault, whatever the query.
    pub stats: Stats,
    /// How many ledger lines are not records. [`Vault::verify`] names them.
    pub unparsable_lines: usize,
}

/// One item of a [`Listing`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Listed {
    /// The record.
    pub entry: Entry,
    /// How many revisions of its file the vault holds, this one included.
    pub revisions: usize,
    /// Whether its file is [pinned](Vault::pin).
    pub pinned: bool,
}

/// The vault in three numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Records.
    pub count: usize,
    /// The sum of their sizes, stored or not.
    pub bytes: u64,
    /// Distinct sessions.
    pub sessions: usize,
}

impl Stats {
    pub(crate) fn of<'a>(rows: impl IntoIterator<Item = &'a Row>) -> Self {
        let mut stats = Self::default();
        let mut sessions = HashSet::default();
        for row in rows {
            stats.count += 1;
            stats.bytes = stats.bytes.saturating_add(row.bytes);
            sessions.insert(row.session);
        }
        Self { sessions: sessions.len(), ..stats }
    }
}

impl Vault {
    /// The entries that match, newest first. The ledger's order breaks ties.
    pub fn list(&self, query: &Query) -> Result<Listing> {
        let file = self.open_ledger()?;
        let ledger = self.cache.outline(&file)?;
        let pinned = self.pinned_files(&ledger)?;
        let is_wanted =
            |row: &&Row| query.admits(row) && (!query.pinned || pinned.contains(&row.file));
        let mut rows = Vec::new();
        let mut shown = HashSet::default();
        for row in ledger.oldest_first().into_iter().rev().filter(is_wanted) {
            let has_text = match &query.text {
                Some(text) => file.entry(row)?.is_some_and(|entry| self.mentions(&entry, text)),
                None => true,
            };
            if has_text && (!query.one_per_script || shown.insert(row.file)) {
                rows.push(row);
            }
        }
        let matched = rows.len();
        rows.truncate(query.limit.unwrap_or(matched));

        let mut revisions: HashMap<Key, usize> = rows.iter().map(|row| (row.file, 0)).collect();
        for row in &ledger.rows {
            if let Some(count) = revisions.get_mut(&row.file) {
                *count += 1;
            }
        }
        let mut items = Vec::new();
        for row in rows {
            let revisions = revisions[&row.file];
            let pinned = pinned.contains(&row.file);
            items.extend(file.entry(row)?.map(|entry| Listed { entry, revisions, pinned }));
        }
        Ok(Listing {
            items,
            matched,
            stats: Stats::of(&ledger.rows),
            unparsable_lines: ledger.rejects.len(),
        })
    }

    /// Counts the whole vault.
    pub fn stats(&self) -> Result<Stats> {
        Ok(Stats::of(&self.outline()?.rows))
    }

    /// A query for the entries that `owns` accepts. It is asked about one entry of each
    /// [workspace](Entry::workspace) and [repository](Entry::repository), and answers for all.
    pub fn query_owned(&self, mut owns: impl FnMut(&Entry) -> bool) -> Result<Query> {
        let file = self.open_ledger()?;
        let (mut homes, mut seen) = (HashSet::default(), HashSet::default());
        for row in self.cache.outline(&file)?.rows.iter().rev().filter(|row| seen.insert(row.home))
        {
            if file.entry(row)?.is_some_and(|entry| owns(&entry)) {
                homes.insert(row.home);
            }
        }
        Ok(Query { homes: Some(homes), ..Query::new() })
    }

    fn mentions(&self, entry: &Entry, lower_case_text: &str) -> bool {
        let is_in = |field: &str| field.to_lowercase().contains(lower_case_text);
        is_in(entry.original_path())
            || entry.purpose().is_some_and(is_in)
            || entry.reason().is_some_and(is_in)
            || self.content(entry).is_ok_and(|bytes| is_in(&String::from_utf8_lossy(&bytes)))
    }
}
