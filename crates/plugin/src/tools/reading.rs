//! `scratch_list` and `scratch_show`.

use camino::Utf8PathBuf;
use scratch_vault_intercept::Session;
use scratch_vault_store::Query;
use serde::Serialize;
use serde_json::Value;

use crate::{Engine, Error};

/// The whole vault in three numbers.
#[derive(Debug, Clone, Copy, Serialize)]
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
    pub(super) fn of(stats: &scratch_vault_store::Stats) -> Self {
        Self { count: stats.count, bytes: stats.bytes, sessions: stats.sessions }
    }
}

/// The result of `scratch_list`.
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ListResult {
    /// The vault's folder.
    pub vault_dir: Utf8PathBuf,
    /// The calling session.
    pub current_session_id: String,
    /// How many entries follow.
    pub count: usize,
    /// The whole vault, whatever the query.
    pub stats: Stats,
    /// Whole ledger records, newest first.
    pub entries: Vec<Value>,
}

/// The result of `scratch_show`.
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ShowResult {
    /// The whole ledger record.
    pub entry: Value,
    /// The source, if it was asked for; `null` if it was never stored.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub content: Option<Option<String>>,
    /// Why the source is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub content_omitted: Option<String>,
}

impl Engine {
    /// `scratch_list`.
    pub fn list(&self, session: &Session, query: &Query) -> Result<ListResult, Error> {
        let listing = self.vault().list(query)?;
        Ok(ListResult {
            vault_dir: self.vault().dir().to_owned(),
            current_session_id: session.id().to_owned(),
            count: listing.items.len(),
            stats: Stats::of(&listing.stats),
            entries: listing.items.iter().map(|item| item.entry.to_json()).collect(),
        })
    }

    /// `scratch_show`.
    pub fn show(&self, id: &str, include_content: bool) -> Result<ShowResult, Error> {
        let entry = self.vault().find(id)?;
        let (content, omitted) = match (include_content, entry.stored()) {
            (false, _) => (None, Some("includeContent is false")),
            (true, false) => (Some(None), None),
            (true, true) => match String::from_utf8(self.vault().content(&entry)?) {
                Ok(text) => (Some(Some(text)), None),
                Err(_) => {
                    (None, Some("the content is not UTF-8 text; promote it to get its bytes"))
                }
            },
        };
        Ok(ShowResult { entry: entry.to_json(), content, content_omitted: omitted.map(Into::into) })
    }
}
