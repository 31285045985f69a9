//! What a caller knows about a file before it is recorded.

use std::time::SystemTime;

use serde_json::Value;

use crate::ledger::row::{Key, key};
use crate::{Entry, entry, timestamp};

const MAX_PURPOSE: usize = 200;

/// The description of a file to [record](crate::Vault::record).
#[derive(Clone, Debug)]
#[must_use]
pub struct Draft {
    pub(crate) session_id: String,
    pub(crate) original_path: String,
    pub(crate) source: String,
    pub(crate) workspace: Option<String>,
    pub(crate) mode: Option<u32>,
    pub(crate) is_private: bool,
    file: Option<String>,
    repository: Option<String>,
    purpose: Option<String>,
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
    /// `original_path` is the file's absolute path in the workspace, or a label such as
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
            is_private: false,
            file: None,
            repository: None,
            purpose: None,
            scratch_path: None,
            rule: None,
            reason: None,
            call_id: None,
            modified: None,
        }
    }

    /// Says which file this is. Drafts with one id are revisions of one file, whatever their
    /// session, workspace or path. Any text will do, and [`Entry::file_id`] continues that entry's
    /// file.
    ///
    /// Without it, the workspace and the path stand for the file, and an inline run stands alone.
    pub fn file(self, id: impl AsRef<str>) -> Self {
        Self { file: Some(id.as_ref().to_owned()).filter(|id| !id.is_empty()), ..self }
    }

    /// The id of the repository that the file belongs to.
    pub fn repository(self, id: impl AsRef<str>) -> Self {
        Self { repository: Some(id.as_ref().to_owned()), ..self }
    }

    /// What the file is for, of which 200 characters are kept. A revision without one has that of
    /// the revision before it.
    pub fn purpose(self, text: impl AsRef<str>) -> Self {
        let text: String = text.as_ref().trim().chars().take(MAX_PURPOSE).collect();
        Self { purpose: Some(text).filter(|text| !text.is_empty()), ..self }
    }

    /// With `true`, it is a person's file, which no session made. Its content is stored in the
    /// [private folder](crate::Vault::private_dir), and the ledger gets no purpose for it.
    pub fn private(self, is_private: bool) -> Self {
        Self { is_private, ..self }
    }

    /// The workspace's root.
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

    /// Why the file was set aside, or what an inline run is for.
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

    /// `None` for one that stands alone, and so goes by its entry's id.
    fn file_id(&self) -> Option<String> {
        self.file.clone().or_else(|| {
            let has_path = !entry::is_inline(&self.original_path, &self.source);
            has_path.then(|| entry::file_id_of_path(self.workspace.as_deref(), &self.original_path))
        })
    }

    pub(crate) fn file_key(&self) -> Option<Key> {
        self.file_id().map(key)
    }

    pub(crate) fn to_entry(
        &self,
        id: &str,
        ts: &str,
        measure: &Measure,
        previous: Option<&Entry>,
    ) -> Entry {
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
        let purpose = self.purpose.as_deref().or_else(|| previous?.purpose());
        let optional = [
            mode,
            mtime,
            self.file_id().map(|id| (entry::FILE_ID, id.into())),
            self.repository.as_deref().map(|id| ("repository", id.into())),
            purpose.filter(|_| !self.is_private).map(|text| ("purpose", text.into())),
            self.is_private.then(|| ("private", true.into())),
        ];
        Entry::with_id(id, always.into_iter().chain(optional.into_iter().flatten()))
    }
}
