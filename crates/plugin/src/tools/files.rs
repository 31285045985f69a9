//! The vault as a person sees it: files, and what has become or will become of each.

use std::collections::HashMap;
use std::time::SystemTime;

use camino::Utf8Path;
use scratch_vault_intercept::{Session, WorkspaceView};
use scratch_vault_store::{Entry, Query};
use serde::{Serialize, Serializer};
use time::OffsetDateTime;
use time::format_description::well_known::Rfc3339;

use crate::workspace::path_below;
use crate::{Engine, Error};

/// A listing reads this many files that have no recorded purpose, and none that is larger than this.
const MAX_READ_FOR_PURPOSE: usize = 200;
const MAX_BYTES_FOR_PURPOSE: u64 = 256 << 10;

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

/// The answer of [`Engine::files`].
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct FileList {
    /// The matches up to the query's limit, newest first.
    pub files: Vec<ArchivedFile>,
    /// How many there would be without the limit.
    pub matched: usize,
    /// The whole vault, whatever the query.
    pub stats: Stats,
    /// How many ledger lines are not records.
    pub unparsable_lines: usize,
    /// What happened in this workspace that the person has not been shown yet.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waiting_line: Option<String>,
}

/// One revision of a file, or an inline run.
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ArchivedFile {
    /// Its ledger record, whose fields it has in JSON too.
    #[serde(flatten, serialize_with = "record")]
    pub entry: Entry,
    /// From the root if it is of this workspace, else whole. An inline run has a label.
    pub path: String,
    /// What it is for.
    pub purpose: Option<String>,
    /// The command that last ran it.
    pub command: Option<String>,
    /// Whether it never had a path.
    pub inline: bool,
    /// How many revisions of it the vault holds.
    pub revisions: usize,
    /// Whether it is pinned.
    pub pinned: bool,
    /// Whether the file is in its workspace for good.
    pub put_back: bool,
    /// The earliest that this entry can go by itself, if that is near. RFC 3339 in JSON.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "timestamp")]
    pub expires: Option<SystemTime>,
}

fn record<S: Serializer>(entry: &Entry, serializer: S) -> Result<S::Ok, S::Error> {
    let mut record = entry.to_json();
    // The file has a field of that name.
    record.as_object_mut().map(|fields| fields.shift_remove("purpose"));
    record.serialize(serializer)
}

fn timestamp<S: Serializer>(time: &Option<SystemTime>, serializer: S) -> Result<S::Ok, S::Error> {
    time.and_then(rfc3339).serialize(serializer)
}

pub(super) fn rfc3339(time: SystemTime) -> Option<String> {
    let seconds = time.duration_since(SystemTime::UNIX_EPOCH).ok()?.as_secs();
    OffsetDateTime::from_unix_timestamp(seconds.try_into().ok()?).ok()?.format(&Rfc3339).ok()
}

impl Engine {
    /// The entries that match, with what a person wants to know of each. Changes nothing.
    pub fn files(&self, session: &Session, query: &Query) -> Result<FileList, Error> {
        let engine = self.current();
        let listing = engine.vault().list(query)?;
        let (roots, expiring) = (engine.roots(session)?, engine.expiring()?);
        // State that cannot be read must not hide the vault's files.
        let view = |root: &str| engine.interceptor.view(Utf8Path::new(root)).ok();
        let mut returns: HashMap<String, HashMap<String, String>> = HashMap::new();
        let mut is_put_back = |entry: &Entry, root: &str, path: &str| {
            let returned = || view(root).as_ref().map(returned_entries).unwrap_or_default();
            Utf8Path::new(root).join(path).is_file()
                && (returns.entry(root.into()).or_insert_with(returned).get(path))
                    .and_then(|id| engine.vault().find(id).ok())
                    .is_some_and(|returned| returned.file_id() == entry.file_id())
        };

        let mut files = Vec::new();
        for item in listing.items {
            let entry = item.entry;
            let here = roots.path_of(&entry);
            let put_back = match (&here, entry.workspace()) {
                (Some(path), _) => is_put_back(&entry, session.workspace().as_str(), path),
                (None, Some(root)) => path_below(root, entry.original_path())
                    .is_some_and(|path| is_put_back(&entry, root, &path)),
                (None, None) => false,
            };
            files.push(ArchivedFile {
                path: here.unwrap_or_else(|| entry.original_path().into()),
                purpose: match files.len() < MAX_READ_FOR_PURPOSE {
                    true => engine.purpose(&entry),
                    false => entry.purpose().map(Into::into),
                },
                command: engine.vault().last_command(entry.file_id()),
                inline: entry.is_inline(),
                revisions: item.revisions,
                pinned: item.pinned,
                put_back,
                expires: expiring.get(entry.id()).copied(),
                entry,
            });
        }
        Ok(FileList {
            files,
            matched: listing.matched,
            stats: Stats::of(&listing.stats),
            unparsable_lines: listing.unparsable_lines,
            waiting_line: view(session.workspace().as_str())
                .and_then(|it| it.waiting_line(session)),
        })
    }

    /// What the file is for: as was recorded, or else by the description of a call that ran it, or its first comment.
    pub fn purpose(&self, entry: &Entry) -> Option<String> {
        self.noted_purpose(entry).or_else(|| {
            let content =
                (entry.bytes() <= MAX_BYTES_FOR_PURPOSE).then(|| self.vault().content(entry));
            purpose_in(entry, &content?.ok()?)
        })
    }

    pub(super) fn noted_purpose(&self, entry: &Entry) -> Option<String> {
        entry.purpose().map(Into::into).or_else(|| self.vault().run_description(entry.file_id()))
    }

    /// A query for the entries that will soon go by themselves, or only for the last copies among them.
    pub fn only_expiring(&self, query: Query, only_last_copies: bool) -> Result<Query, Error> {
        let expiring = self.current().vault().expiring(&self.automatic_purge())?;
        let wanted = expiring.into_iter().filter(|it| it.is_last_copy || !only_last_copies);
        Ok(query.ids(wanted.map(|it| it.id)))
    }

    /// By id, the earliest that each entry which will soon go by itself can do so.
    pub fn expiring(&self) -> Result<HashMap<String, SystemTime>, Error> {
        let expiring = self.current().vault().expiring(&self.automatic_purge())?;
        Ok(expiring.into_iter().map(|it| (it.id, it.earliest)).collect())
    }
}

/// By path, the entry that was last put back there, if that file is still wanted.
fn returned_entries(view: &WorkspaceView) -> HashMap<String, String> {
    let returns = view.operations().iter().filter(|operation| !operation.kind.takes());
    let files = returns.flat_map(|it| &it.files).filter(|file| view.is_wanted(file.path()));
    files.filter_map(|file| Some((file.path().into(), file.entry()?.into()))).collect()
}

pub(super) fn purpose_in(entry: &Entry, content: &[u8]) -> Option<String> {
    let name = entry.original_path().rsplit(['/', '\\']).next()?;
    Some(scratch_vault_classify::purpose(name, content)?.text).filter(|text| !text.is_empty())
}
