//! The few facts about a record that listing and retention need for every line.

use std::borrow::Cow;
use std::hash::{BuildHasher, Hash};
use std::ops::Range;

use super::flat_json::{FlatObject, Scalar};
use crate::layout::Area;
use crate::timestamp::{self, Millis};
use crate::{Entry, entry, id};

/// Stands for a value in comparisons. It may differ between builds.
pub(crate) type Key = u64;

pub(crate) fn key(value: impl Hash) -> Key {
    foldhash::quality::FixedState::default().hash_one(value)
}

/// Where an entry's content came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    InlineRun,
    /// A file in a workspace, which a later revision supersedes.
    File,
    /// A file that was about to be overwritten, or an orphan. No revision stands for it.
    Rescued,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Row {
    /// Where the record is in the ledger.
    pub(crate) span: Range<usize>,
    pub(crate) id: String,
    pub(crate) time: Option<Millis>,
    pub(crate) bytes: u64,
    pub(crate) session: Key,
    /// Its workspace and repository together.
    pub(crate) home: Key,
    pub(crate) file: Key,
    /// Its workspace and path, if the record names no file. Old pins go by that.
    pub(crate) old_place: Option<Key>,
    pub(crate) is_from_session: bool,
    pub(crate) area: Area,
    pub(crate) origin: Origin,
    pub(crate) stored: bool,
}

impl Row {
    /// `Some` exactly when [`Entry::parse`] accepts the same bytes.
    pub(crate) fn parse(json: &[u8], span: Range<usize>) -> Option<Self> {
        let json = str::from_utf8(json).ok().filter(|json| json.starts_with('{'))?;
        match Fields::read_quickly(json) {
            Some(fields) => id::is_safe(&fields.id).then(|| fields.into_row(span)),
            None => Some(Self::of(&Entry::parse(json.as_bytes())?, span)),
        }
    }

    pub(crate) fn of(entry: &Entry, span: Range<usize>) -> Self {
        let fields = Fields {
            id: entry.id().into(),
            ts: entry.timestamp_text().into(),
            session_id: entry.session_id().into(),
            workspace: entry.workspace().map(Cow::from),
            original_path: entry.original_path().into(),
            source: entry.source().into(),
            bytes: entry.bytes(),
            stored: entry.stored(),
            file_id: entry.stated_file_id().map(Cow::from),
            repository: entry.repository().map(Cow::from),
            is_private: entry.is_private(),
        };
        fields.into_row(span)
    }

    /// Sorts from oldest to newest. The ledger's order breaks ties, and no time is oldest.
    pub(crate) fn age_order(&self) -> (Option<Millis>, usize) {
        (self.time, self.span.start)
    }
}

/// What a row is made from. A field of the wrong type counts as absent, as in [`Entry`].
struct Fields<'a> {
    id: Cow<'a, str>,
    ts: Cow<'a, str>,
    session_id: Cow<'a, str>,
    workspace: Option<Cow<'a, str>>,
    original_path: Cow<'a, str>,
    source: Cow<'a, str>,
    bytes: u64,
    stored: bool,
    file_id: Option<Cow<'a, str>>,
    repository: Option<Cow<'a, str>>,
    is_private: bool,
}

impl<'a> Fields<'a> {
    fn read_quickly(json: &'a str) -> Option<Self> {
        let mut record = FlatObject::open(json)?;
        let id = record.member(r#""id":"#).text()?;
        let ts = record.member(r#""ts":"#).text().unwrap_or_default();
        let session_id = record.member(r#""sessionId":"#).text().unwrap_or_default();
        let workspace = record.member(r#""workspaceRoot":"#).text();
        let original_path = record.member(r#""originalPath":"#).text().unwrap_or_default();
        record.member(r#""scratchPath":"#);
        record.member(r#""reason":"#);
        record.member(r#""rule":"#);
        let source = record.member(r#""source":"#).text().unwrap_or_default();
        record.member(r#""callId":"#);
        let bytes = record.member(r#""bytes":"#).count().unwrap_or_default();
        record.member(r#""sha256":"#);
        let stored = record.member(r#""stored":"#).flag() != Some(false);
        record.member(r#""mode":"#);
        record.member(r#""mtime":"#);
        let file_id = record.member(r#""fileId":"#).text();
        let repository = record.member(r#""repository":"#).text();
        record.member(r#""purpose":"#);
        let is_private = record.member(r#""private":"#).flag() == Some(true);
        let mut fields = Self {
            id,
            ts,
            session_id,
            workspace,
            original_path,
            source,
            bytes,
            stored,
            file_id,
            repository,
            is_private,
        };
        while !record.is_finished() {
            let (name, value) = record.any_member()?;
            fields.set(name, value);
        }
        Some(fields)
    }

    /// For a member that is out of its usual place, or unknown.
    fn set(&mut self, name: &str, value: Scalar<'a>) {
        let text = || value.text().unwrap_or_default();
        match name {
            "id" => self.id = text(),
            "ts" => self.ts = text(),
            "sessionId" => self.session_id = text(),
            "workspaceRoot" => self.workspace = value.text(),
            "originalPath" => self.original_path = text(),
            "source" => self.source = text(),
            "bytes" => self.bytes = value.count().unwrap_or_default(),
            "stored" => self.stored = value.flag() != Some(false),
            "fileId" => self.file_id = value.text(),
            "repository" => self.repository = value.text(),
            "private" => self.is_private = value.flag() == Some(true),
            _ => {}
        }
    }

    fn into_row(self, span: Range<usize>) -> Row {
        let workspace =
            key(self.workspace.as_deref().map(|root| root.trim_end_matches(['/', '\\'])));
        let is_inline = entry::is_inline(&self.original_path, &self.source);
        let is_old = self.file_id.is_none() && !is_inline;
        let origin = match &*self.source {
            entry::REPLACED | entry::RECOVERED => Origin::Rescued,
            _ if is_inline => Origin::InlineRun,
            _ => Origin::File,
        };
        Row {
            span,
            time: timestamp::parse_millis(&self.ts),
            bytes: self.bytes,
            session: key(&self.session_id),
            home: key((workspace, self.repository.as_deref())),
            file: key(self.file_id.as_deref().unwrap_or(&self.id)),
            old_place: is_old.then(|| key((workspace, &*self.original_path))),
            is_from_session: entry::is_from_session(
                &self.session_id,
                &self.source,
                self.is_private,
            ),
            area: if self.is_private { Area::Private } else { Area::Open },
            origin,
            stored: self.stored,
            id: self.id.into_owned(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_reader_agrees_with_serde_on_every_small_edit() {
        let line = r#"{"id":"a1","ts":"2026-01-02T03:04:05.678Z", "sessionId": "s\u00e9","workspaceRoot":null,"originalPath":"C:\\é\\\"x\"","reason":"\ud83d\ude00\n","bytes":10,"later":"x","stored":false,"fileId":"f","repository":"r","private":true,"ts": 7,"source":"repair"}"#;
        assert!(Fields::read_quickly(line).is_some());
        for at in 0..line.len() {
            for edit in ["", "\"", "\\", " ", "\t", "0", "-", "e", ",", "}", "é", "\0"] {
                for cut in [0, 1] {
                    let bytes = line.as_bytes();
                    let json = [&bytes[..at], edit.as_bytes(), &bytes[at + cut..]].concat();
                    let json = json.trim_ascii();
                    let by_serde = Entry::parse(json).map(|entry| Row::of(&entry, 0..0));
                    assert_eq!(Row::parse(json, 0..0), by_serde, "{}", json.escape_ascii());
                }
            }
        }
    }
}
