//! One record of the ledger.

use std::time::SystemTime;

use serde_json::{Map, Value};

use crate::{id, timestamp};

/// The source of a file that a forced promotion overwrote.
pub(crate) const REPLACED: &str = "replaced";
/// The source of a script that a repair found without a record.
pub(crate) const RECOVERED: &str = "repair";

/// One revision of one script: a record of the ledger.
///
/// Other programs write ledgers too, so only the id is certain. A text field that is missing or
/// of the wrong type reads as `None` or `""`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    fields: Map<String, Value>,
}

impl Entry {
    /// `None` unless the fields hold an id that is safe to join to a path.
    pub(crate) fn from_fields(fields: Map<String, Value>) -> Option<Self> {
        let entry = Self { fields };
        id::is_safe(entry.id()).then_some(entry)
    }

    pub(crate) fn parse(json: &[u8]) -> Option<Self> {
        Self::from_fields(serde_json::from_slice(json).ok()?)
    }

    /// A record that we make ourselves, around an id that we generated or checked.
    pub(crate) fn with_id(id: &str, rest: impl IntoIterator<Item = (&'static str, Value)>) -> Self {
        let fields = [("id", id.into())].into_iter().chain(rest);
        Self { fields: fields.map(|(key, value)| (key.to_owned(), value)).collect() }
    }

    pub(crate) fn with_stored(&self, stored: bool) -> Self {
        let mut entry = self.clone();
        entry.fields.insert("stored".into(), stored.into());
        entry
    }

    fn text(&self, key: &str) -> Option<&str> {
        self.fields.get(key)?.as_str()
    }

    /// The id: `YYYYMMDDHHMMSS-xxxxxx` in records that a vault made.
    pub fn id(&self) -> &str {
        self.text("id").unwrap_or_default()
    }

    /// When it was recorded; `None` if the ledger's text is not a time.
    pub fn timestamp(&self) -> Option<SystemTime> {
        timestamp::parse(self.timestamp_text())
    }

    /// When it was recorded, as the ledger spells it.
    pub fn timestamp_text(&self) -> &str {
        self.text("ts").unwrap_or_default()
    }

    /// The session that made it.
    pub fn session_id(&self) -> &str {
        self.text("sessionId").unwrap_or_default()
    }

    /// The workspace's root, in the style of the system that recorded it.
    pub fn workspace(&self) -> Option<&str> {
        self.text("workspaceRoot")
    }

    /// Where the script would have been, or a label such as `(inline python)`.
    pub fn original_path(&self) -> &str {
        self.text("originalPath").unwrap_or_default()
    }

    /// Where its working copy was.
    pub fn scratch_path(&self) -> Option<&str> {
        self.text("scratchPath")
    }

    /// Why it was set aside, or what an inline run was for.
    pub fn reason(&self) -> Option<&str> {
        self.text("reason")
    }

    /// The id of the rule that matched.
    pub fn rule(&self) -> Option<&str> {
        self.text("rule")
    }

    /// What produced it, such as `write`, `edit`, `run_script` or `scratch_import`.
    pub fn source(&self) -> &str {
        self.text("source").unwrap_or_default()
    }

    /// The host's id for the tool call.
    pub fn call_id(&self) -> Option<&str> {
        self.text("callId")
    }

    /// The size of the content, stored or not.
    pub fn bytes(&self) -> u64 {
        self.fields.get("bytes").and_then(Value::as_u64).unwrap_or_default()
    }

    /// The SHA-256 hash of the content, in hex.
    pub fn sha256(&self) -> &str {
        self.text("sha256").unwrap_or_default()
    }

    /// Whether the vault took the content. If not, **the script is not archived**.
    pub fn stored(&self) -> bool {
        self.fields.get("stored") != Some(&Value::Bool(false))
    }

    /// The file's Unix permission bits, if they were recorded.
    pub fn mode(&self) -> Option<u32> {
        self.fields.get("mode")?.as_u64()?.try_into().ok()
    }

    /// Whether the recorded mode has an executable bit.
    pub fn is_executable(&self) -> bool {
        is_executable(self.mode())
    }

    /// The file's modification time, if it was recorded.
    pub fn modified(&self) -> Option<SystemTime> {
        timestamp::parse(self.text("mtime")?)
    }

    /// Whether it never had a path, as with an inline run. Such an entry has no other revisions.
    pub fn is_inline(&self) -> bool {
        is_inline(self.original_path(), self.source())
    }

    /// Whether it is a file that a forced promotion overwrote, rather than one that was set aside.
    pub fn was_replaced(&self) -> bool {
        self.source() == REPLACED
    }

    /// The whole record, unknown fields included, in the ledger's order.
    pub fn to_json(&self) -> Value {
        Value::Object(self.fields.clone())
    }

    pub(crate) fn to_line(&self) -> Vec<u8> {
        format!("{}\n", self.to_json()).into_bytes()
    }

    pub(crate) fn to_meta(&self) -> Vec<u8> {
        format!("{:#}\n", self.to_json()).into_bytes()
    }
}

pub(crate) fn is_executable(mode: Option<u32>) -> bool {
    mode.is_some_and(|mode| mode & 0o111 != 0)
}

pub(crate) fn is_inline(original_path: &str, source: &str) -> bool {
    source == "run_script"
        || original_path.is_empty()
        || (original_path.starts_with('(') && original_path.ends_with(')'))
}
