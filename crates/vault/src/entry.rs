//! One record of the ledger.

use std::time::SystemTime;

use serde_json::{Map, Value};

use crate::ledger::row::{Key, key};
use crate::{id, sha256_hex, timestamp};

/// The source of a file that a forced promotion overwrote.
pub(crate) const REPLACED: &str = "replaced";
/// The source of a file that a repair found without a record.
pub(crate) const RECOVERED: &str = "repair";
/// The sources of files that a command took, rather than a session made.
const TAKEN: [&str; 3] = ["scratch_import", REPLACED, RECOVERED];
/// All that tells the files which version 0.5's `tidy` took.
const TIDY_SESSION: &str = "tidy";
const RUN_SCRIPT: &str = "run_script";
pub(crate) const FILE_ID: &str = "fileId";

/// One revision of one file: a record of the ledger.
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

    pub(crate) fn with(&self, field: &str, value: impl Into<Value>) -> Self {
        let mut entry = self.clone();
        entry.fields.insert(field.into(), value.into());
        entry
    }

    fn text(&self, key: &str) -> Option<&str> {
        self.fields.get(key)?.as_str()
    }

    /// The id: `YYYYMMDDHHMMSS-xxxxxx` in records that a vault made.
    pub fn id(&self) -> &str {
        self.text("id").unwrap_or_default()
    }

    /// What the revisions of one file share. A record that does not say, as none from before
    /// version 0.6 does, is a file of its own, which goes by the record's id.
    pub fn file_id(&self) -> &str {
        self.stated_file_id().unwrap_or(self.id())
    }

    pub(crate) fn stated_file_id(&self) -> Option<&str> {
        self.text(FILE_ID)
    }

    pub(crate) fn file_key(&self) -> Key {
        key(self.file_id())
    }

    /// The id of the repository that it belongs to.
    pub fn repository(&self) -> Option<&str> {
        self.text("repository")
    }

    /// What the file is for.
    pub fn purpose(&self) -> Option<&str> {
        self.text("purpose").or_else(|| self.reason().filter(|_| self.source() == RUN_SCRIPT))
    }

    /// Whether its content is in the [private folder](crate::Vault::private_dir).
    pub fn is_private(&self) -> bool {
        self.fields.get("private") == Some(&Value::Bool(true))
    }

    /// Whether a session made it, so that a model may see it. A private entry, and one that was
    /// tidied, imported, overwritten or recovered, may be a file that the model is forbidden to read.
    pub fn is_from_session(&self) -> bool {
        is_from_session(self.session_id(), self.source(), self.is_private())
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

    /// Where the file would have been, or a label such as `(inline python)`.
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

    /// Whether the vault took the content. If not, **the file is not archived**.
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

    /// Whether it never had a path, as with an inline run.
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

pub(crate) fn is_from_session(session_id: &str, source: &str, is_private: bool) -> bool {
    !is_private && !TAKEN.contains(&source) && session_id != TIDY_SESSION
}

/// For a draft that names no file.
pub(crate) fn file_id_of_path(workspace: Option<&str>, path: &str) -> String {
    let root = workspace.unwrap_or_default().trim_end_matches(['/', '\\']);
    format!("path-{}", &sha256_hex(format!("{root}\0{path}").as_bytes())[..24])
}

pub(crate) fn is_inline(original_path: &str, source: &str) -> bool {
    source == RUN_SCRIPT
        || original_path.is_empty()
        || (original_path.starts_with('(') && original_path.ends_with(')'))
}
