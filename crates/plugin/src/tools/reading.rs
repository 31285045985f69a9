//! `scratch_list` and `scratch_show`.

use std::collections::BTreeMap;

use camino::Utf8PathBuf;
use scratch_vault_intercept::Session;
use scratch_vault_store::{Entry, Query};
use serde::Serialize;
use serde_json::{Value, json};

use super::arguments::{self, unless_empty};
use super::files::{ArchivedFile, FileList, Stats, rfc3339};
use crate::text::shortened;
use crate::{Engine, Error};

const DEFAULT_LIMIT: usize = 50;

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
    /// Whole ledger records, newest first; or with `brief`, each file's id and path.
    pub entries: Vec<Value>,
    /// With `brief`, how many files the limit left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub more: Option<usize>,
    /// The ids of those entries whose files are pinned.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pinned_ids: Vec<String>,
    /// The ids of those whose files are in their workspace for good.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub put_back_ids: Vec<String>,
    /// By id, the earliest that those which will soon go by themselves can do so, in RFC 3339.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub expiring: BTreeMap<String, String>,
    /// What happened in this workspace that the person has not been shown yet.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waiting_line: Option<String>,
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
    pub(super) fn list_for_model(
        &self,
        session: &Session,
        given: &arguments::List,
    ) -> Result<ListResult, Error> {
        let limit = given.limit.unwrap_or(DEFAULT_LIMIT);
        let reach = self.query_for_model(session)?;
        let query = unless_empty(&given.session_id).into_iter().fold(reach, Query::session);
        let files = match unless_empty(&given.query) {
            Some(words) => self.search(session, &query, words, limit)?,
            None if given.brief == Some(true) => {
                self.files(session, &query.one_per_script(true).limit(limit))?
            }
            None => return self.list(session, &query.limit(limit)),
        };
        Ok(self.brief(session, files))
    }

    /// The whole records of the entries that match.
    pub fn list(&self, session: &Session, query: &Query) -> Result<ListResult, Error> {
        let FileList { files, stats, waiting_line, .. } = self.files(session, query)?;
        let ids = |has: fn(&ArchivedFile) -> bool| {
            files.iter().filter(|file| has(file)).map(|file| file.entry.id().to_owned()).collect()
        };
        let expiry = |file: &ArchivedFile| Some((file.entry.id().into(), rfc3339(file.expires?)?));
        let record = |file: &ArchivedFile| {
            described(&file.entry, file.purpose.clone(), file.command.clone())
        };
        Ok(ListResult {
            pinned_ids: ids(|file| file.pinned),
            put_back_ids: ids(|file| file.put_back),
            expiring: files.iter().filter_map(expiry).collect(),
            waiting_line,
            ..self.list_of(session, stats, files.iter().map(record).collect())
        })
    }

    /// `scratch_list` with `brief` or `query`: one short item for each file.
    fn brief(&self, session: &Session, list: FileList) -> ListResult {
        let item = |file: &ArchivedFile| {
            let mut item = json!({ "id": file.entry.id(), "path": file.path });
            for (name, text) in [("purpose", &file.purpose), ("command", &file.command)] {
                if let Some(text) = text {
                    item[name] = shortened(text, 80).into();
                }
            }
            if file.put_back {
                item["putBack"] = true.into();
            }
            item
        };
        ListResult {
            more: Some(list.matched - list.files.len()).filter(|&more| more > 0),
            ..self.list_of(session, list.stats, list.files.iter().map(item).collect())
        }
    }

    fn list_of(&self, session: &Session, stats: Stats, entries: Vec<Value>) -> ListResult {
        ListResult {
            vault_dir: self.current().vault().dir().to_owned(),
            current_session_id: session.id().to_owned(),
            count: entries.len(),
            stats,
            entries,
            more: None,
            pinned_ids: Vec::new(),
            put_back_ids: Vec::new(),
            expiring: BTreeMap::new(),
            waiting_line: None,
        }
    }

    /// `scratch_show`, by id. [`find`](Self::find) gives the id for a name.
    pub fn show(&self, id: &str, include_content: bool) -> Result<ShowResult, Error> {
        let engine = self.current();
        let entry = engine.vault().find(id)?;
        let (content, omitted) = match (include_content, entry.stored()) {
            (false, _) => (None, Some("includeContent is false")),
            (true, false) => (Some(None), None),
            (true, true) => match String::from_utf8(engine.vault().content(&entry)?) {
                Ok(text) if !text.contains('\0') => (Some(Some(text)), None),
                _ => (None, Some("the content is not UTF-8 text; promote it to get its bytes")),
            },
        };
        let command = engine.vault().last_command(entry.file_id());
        let entry = described(&entry, engine.purpose(&entry), command);
        Ok(ShowResult { entry, content, content_omitted: omitted.map(Into::into) })
    }
}

/// The ledger record, with what is known of its file beside it.
fn described(entry: &Entry, purpose: Option<String>, command: Option<String>) -> Value {
    let mut record = entry.to_json();
    for (name, text) in [("purpose", purpose), ("command", command)] {
        if let Some(text) = text {
            record[name] = text.into();
        }
    }
    record
}
