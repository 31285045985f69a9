//! Finding one entry, and the revisions of one file.

use crate::ledger::row::{Key, Row, key};
use crate::ledger_writing::lookup::Lookup;
use crate::{Entry, Error, Query, Result, Vault};

impl Vault {
    /// The entry with this id, or else the only one whose id starts with it.
    pub fn find(&self, id_or_prefix: &str) -> Result<Entry> {
        let file = self.open_ledger()?;
        if let Some(lookup) = Lookup::load(self, &file, &[key(id_or_prefix)])
            && let Some(entry) = lookup.with_id(id_or_prefix, &file)?
        {
            return Ok(entry);
        }
        self.find_among(id_or_prefix, &Query::new())
    }

    /// [`find`](Self::find), as if the vault held only what passes the query's filters of
    /// workspace, session and time.
    pub fn find_among(&self, id_or_prefix: &str, query: &Query) -> Result<Entry> {
        let file = self.open_ledger()?;
        let ledger = self.cache.outline(&file)?;
        let is_match = |row: &&Row| {
            !id_or_prefix.is_empty() && row.id.starts_with(id_or_prefix) && query.admits(row)
        };
        let mut matches: Vec<&Row> = ledger.rows.iter().filter(is_match).collect();
        // An exact match sorts first. Of two records with one id, the newer counts.
        matches.sort_by_key(|&row| (&row.id, std::cmp::Reverse(row.age_order())));
        matches.dedup_by(|later, first| later.id == first.id);
        if matches.len() > 1 && matches[0].id != id_or_prefix {
            let ids = matches.iter().map(|row| row.id.clone()).collect();
            return Err(Error::Ambiguous { prefix: id_or_prefix.to_owned(), ids });
        }
        let entry = matches.first().map(|row| file.entry(row)).transpose()?.flatten();
        entry.ok_or_else(|| Error::NotFound { id: id_or_prefix.to_owned() })
    }

    /// Every revision of the entry's file that the vault holds, newest first.
    pub fn revisions(&self, entry: &Entry) -> Result<Vec<Entry>> {
        self.revisions_of(entry.file_key())
    }

    /// The latest revision of the entry's file, unless that is the entry itself.
    pub fn newer_revision(&self, entry: &Entry) -> Result<Option<Entry>> {
        let latest = self.latest_revision(entry.file_id())?;
        Ok(latest.filter(|it| it.id() != entry.id() && it.timestamp() >= entry.timestamp()))
    }

    /// The latest revision of the file with this [id](Entry::file_id).
    pub fn latest_revision(&self, file_id: &str) -> Result<Option<Entry>> {
        let wanted = key(file_id);
        let file = self.open_ledger()?;
        match Lookup::load(self, &file, &[wanted]) {
            Some(lookup) => lookup.latest_of(wanted, &file),
            None => Ok(self.revisions_of(wanted)?.into_iter().next()),
        }
    }

    fn revisions_of(&self, wanted: Key) -> Result<Vec<Entry>> {
        let file = self.open_ledger()?;
        let ledger = self.cache.outline(&file)?;
        let rows = ledger.oldest_first().into_iter().rev().filter(|row| row.file == wanted);
        rows.filter_map(|row| file.entry(row).transpose()).collect()
    }
}
