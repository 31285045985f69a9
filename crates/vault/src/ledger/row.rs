//! The few facts about a record that listing and retention need for every line.

use std::borrow::Cow;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use serde::{Deserialize, Deserializer, de};

use crate::timestamp::{self, Millis};
use crate::{Entry, entry, id};

/// Stands for a value in comparisons. It may differ between builds.
pub(crate) type Key = u64;

pub(crate) fn key(value: impl Hash) -> Key {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

pub(crate) fn workspace_key(root: Option<&str>) -> Key {
    key(root.map(|root| root.trim_end_matches(['/', '\\'])))
}

/// Shared by the revisions of one script.
pub(crate) fn script_key(workspace: Key, original_path: &str) -> Key {
    key((workspace, original_path))
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Row {
    /// Where the record is in the ledger.
    pub(crate) span: Range<usize>,
    pub(crate) id: String,
    pub(crate) time: Option<Millis>,
    pub(crate) bytes: u64,
    pub(crate) session: Key,
    pub(crate) workspace: Key,
    pub(crate) script: Key,
}

impl Row {
    /// `Some` exactly when [`Entry::parse`] accepts the same bytes.
    pub(crate) fn parse(json: &[u8], span: Range<usize>) -> Option<Self> {
        let json = str::from_utf8(json).ok().filter(|json| json.starts_with('{'))?;
        match serde_json::from_str::<Usual>(json) {
            Ok(usual) => id::is_safe(&usual.id).then(|| usual.into_row(span)),
            Err(_) => Some(Self::of(&Entry::parse(json.as_bytes())?, span)),
        }
    }

    pub(crate) fn of(entry: &Entry, span: Range<usize>) -> Self {
        let usual = Usual {
            id: entry.id().into(),
            ts: entry.timestamp_text().into(),
            session_id: entry.session_id().into(),
            workspace_root: entry.workspace().map(|root| Text(root.into())),
            original_path: entry.original_path().into(),
            source: entry.source().into(),
            bytes: entry.bytes(),
            ..Usual::default()
        };
        usual.into_row(span)
    }

    /// Sorts from oldest to newest. The ledger's order breaks ties, and no time is oldest.
    pub(crate) fn age_order(&self) -> (Option<Millis>, usize) {
        (self.time, self.span.start)
    }
}

/// A record with no field of an unknown name or type, which parses without building a map.
/// The fields that a row does not need are parsed too, so that a bad one is noticed.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct Usual<'a> {
    #[serde(borrow)]
    id: Cow<'a, str>,
    #[serde(borrow)]
    ts: Cow<'a, str>,
    #[serde(borrow)]
    session_id: Cow<'a, str>,
    #[serde(borrow)]
    workspace_root: Option<Text<'a>>,
    #[serde(borrow)]
    original_path: Cow<'a, str>,
    scratch_path: Option<AnyText>,
    reason: Option<AnyText>,
    rule: Option<AnyText>,
    #[serde(borrow)]
    source: Cow<'a, str>,
    call_id: Option<AnyText>,
    bytes: u64,
    sha256: Option<AnyText>,
    stored: bool,
    mode: Option<u32>,
    mtime: Option<AnyText>,
}

impl Usual<'_> {
    fn into_row(self, span: Range<usize>) -> Row {
        let workspace = workspace_key(self.workspace_root.as_ref().map(|root| &*root.0));
        let script = if entry::is_inline(&self.original_path, &self.source) {
            key(&self.id)
        } else {
            script_key(workspace, &self.original_path)
        };
        Row {
            span,
            time: timestamp::parse_millis(&self.ts),
            bytes: self.bytes,
            session: key(&self.session_id),
            workspace,
            script,
            id: self.id.into_owned(),
        }
    }
}

/// serde borrows a `Cow` only where it is a field of its own.
#[derive(Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

/// A string that is checked and dropped. `IgnoredAny` would let bad escapes through.
struct AnyText;

impl<'de> Deserialize<'de> for AnyText {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(Self)
    }
}

impl de::Visitor<'_> for AnyText {
    type Value = Self;

    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("a string")
    }

    fn visit_str<E>(self, _: &str) -> Result<Self, E> {
        Ok(self)
    }
}
