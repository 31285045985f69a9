//! What a caller knows about a script before it is recorded.

use std::time::SystemTime;

use serde_json::Value;

use crate::ledger::row::{Key, script_key, workspace_key};
use crate::{Entry, entry, timestamp};

/// The description of a script to [record](crate::Vault::record).
#[derive(Clone, Debug)]
#[must_use]
pub struct Draft {
    pub(crate) session_id: String,
    pub(crate) original_path: String,
    pub(crate) source: String,
    pub(crate) workspace: Option<String>,
    pub(crate) mode: Option<u32>,
    scratch_path: Option<String>,
    rule: Option<String>,
    reason: Option<String>,
    call_id: Option<String>,
    modified: Option<SystemTime>,
}

/// What the vault itself finds out about the content.
pub(crate) struct Measure {
    pub(crate) bytes: u64,
    pub(crate) sha256: String,
    pub(crate) stored: bool,
}

impl Draft {
    /// `original_path` is the script's absolute path in the workspace, or a label such as
    /// `(inline python)`. `source` says what produced it, such as `write` or `run_script`.
    pub fn new(
        session_id: impl Into<String>,
        original_path: impl Into<String>,
        source: impl Into<String>,
    ) -> Self {
        Self {
            session_id: session_id.into(),
            original_path: original_path.into(),
            source: source.into(),
            workspace: None,
            mode: None,
            scratch_path: None,
            rule: None,
            reason: None,
            call_id: None,
            modified: None,
        }
    }

    /// The workspace's root. Revisions of one script share it and the original path.
    pub fn workspace(self, root: impl AsRef<str>) -> Self {
        Self { workspace: Some(root.as_ref().to_owned()), ..self }
    }

    /// Where the working copy is.
    pub fn scratch_path(self, path: impl AsRef<str>) -> Self {
        Self { scratch_path: Some(path.as_ref().to_owned()), ..self }
    }

    /// The id of the rule that matched.
    pub fn rule(self, rule: impl AsRef<str>) -> Self {
        Self { rule: Some(rule.as_ref().to_owned()), ..self }
    }

    /// Why the script was set aside, or what an inline run is for.
    pub fn reason(self, reason: impl AsRef<str>) -> Self {
        Self { reason: Some(reason.as_ref().to_owned()), ..self }
    }

    /// The host's id for the tool call.
    pub fn call_id(self, call_id: impl AsRef<str>) -> Self {
        Self { call_id: Some(call_id.as_ref().to_owned()), ..self }
    }

    /// The file's Unix mode. Only the nine permission bits are kept.
    pub fn mode(self, mode: u32) -> Self {
        Self { mode: Some(mode & 0o777), ..self }
    }

    /// The file's modification time.
    pub fn modified(self, time: SystemTime) -> Self {
        Self { modified: Some(time), ..self }
    }

    /// What its revisions share. An inline run has none.
    pub(crate) fn script(&self) -> Option<Key> {
        let workspace = workspace_key(self.workspace.as_deref());
        let is_inline = entry::is_inline(&self.original_path, &self.source);
        (!is_inline).then(|| script_key(workspace, &self.original_path))
    }

    pub(crate) fn to_entry(&self, id: &str, ts: &str, measure: &Measure) -> Entry {
        let always: [(&str, Value); 12] = [
            ("ts", ts.into()),
            ("sessionId", self.session_id.as_str().into()),
            ("workspaceRoot", self.workspace.as_deref().into()),
            ("originalPath", self.original_path.as_str().into()),
            ("scratchPath", self.scratch_path.as_deref().into()),
            ("reason", self.reason.as_deref().into()),
            ("rule", self.rule.as_deref().into()),
            ("source", self.source.as_str().into()),
            ("callId", self.call_id.as_deref().into()),
            ("bytes", measure.bytes.into()),
            ("sha256", measure.sha256.as_str().into()),
            ("stored", measure.stored.into()),
        ];
        let mode = self.mode.map(|mode| ("mode", mode.into()));
        let mtime = self.modified.and_then(timestamp::format_exact).map(|t| ("mtime", t.into()));
        Entry::with_id(id, always.into_iter().chain(mode).chain(mtime))
    }
}
