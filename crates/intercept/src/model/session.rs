//! What is remembered of one session, its turn and its calls.

use std::collections::{BTreeMap, BTreeSet};
use std::time::SystemTime;

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_scratch::ScratchDir;
use serde::{Deserialize, Serialize};

use super::{Fingerprint, Note};

const MAX_CODE_FILES: usize = 500;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct SessionState {
    pub owner: Owner,
    /// When it last started, or began or ended a turn.
    pub active: Option<SystemTime>,
    /// The folder that its scratch copies are in.
    pub scratch: Utf8PathBuf,
    /// Whether it has made or used a file that the vault holds. Most sessions never do, and are spared the search.
    pub has_scripts: bool,
    pub calls: BTreeMap<String, PendingCall>,
    pub turn: Option<Turn>,
    /// The id of its latest turn that left a new file.
    pub last_turn: Option<String>,
    /// What the review needs of the person's messages. The messages themselves are never stored.
    pub requests: String,
    /// The project's source files that it wrote or edited, oldest first.
    pub code_files: Vec<String>,
    /// The manifests, Makefiles and CI files, as they were when last searched for uses of its scripts.
    pub build_files: Option<Fingerprint>,
    /// For the model, each with the call that it arose in.
    pub notes: Vec<(Option<String>, Note)>,
    /// The kinds of note whose long form the model has had.
    pub explained: BTreeSet<String>,
    /// Whether the person has been told that Git gives no answer.
    pub warned_of_git: bool,
    /// Whether the workspace proved too large to list.
    pub skips_listing: bool,
    /// Whether the person has been told what a listing left out.
    pub told_of_skipping: bool,
    /// Where each persistent shell stands; `None` is unknown.
    pub shell_folders: BTreeMap<String, Option<String>>,
}

impl SessionState {
    pub fn scratch_dir(&self) -> ScratchDir {
        scratch_dir_at(&self.scratch)
    }

    /// Notes a source file of the project that could come to use a script.
    pub fn remember_code_file(&mut self, path: &str) {
        if !self.code_files.iter().any(|known| known == path) {
            self.code_files.push(path.to_owned());
            self.code_files.drain(..self.code_files.len().saturating_sub(MAX_CODE_FILES));
        }
    }
}

pub(super) fn scratch_dir_at(path: &Utf8Path) -> ScratchDir {
    ScratchDir::new(path.parent().unwrap_or(path), path.file_name().unwrap_or_default())
}

/// The host's process.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Owner {
    pub pid: u32,
    /// Tells it from a later process with its id, which in a container is the rule.
    pub started: Option<u64>,
}

/// A call between its `before` and its `after`. One that concerns no file is not remembered, and costs no write.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct PendingCall {
    pub started: Option<SystemTime>,
    pub kind: CallKind,
    /// Whether a turn has ended since it began.
    pub outlived_turn: bool,
    /// The held scripts whose scratch copies it may change.
    pub copies: BTreeSet<String>,
    /// The scripts that it holds though it does not name them, as it might come across them.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub guarded: BTreeSet<String>,
    /// Whether it hands Git every untracked file, and so any that another session writes meanwhile.
    pub adds_unnamed: bool,
    /// The paths that Git's index may have for its sake, with no content.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub marked: BTreeSet<String>,
    /// The agent's own scripts that it writes or runs in the scratch folder, relative to that.
    pub scratch_files: BTreeSet<String>,
    /// The project's source files that it may change.
    pub code_files: BTreeSet<String>,
    /// The files of this turn that it runs or compiles.
    pub runs: BTreeSet<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum CallKind {
    Read,
    Write,
    Edit,
    #[default]
    #[serde(other)]
    Shell,
}

impl CallKind {
    /// The ledger's `source` for what such a call changes.
    pub fn source(self) -> &'static str {
        match self {
            Self::Write => "write",
            Self::Edit => "edit",
            Self::Read | Self::Shell => "shell",
        }
    }
}

/// The evidence that the review will need.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Turn {
    pub began: SystemTime,
    /// Whether the untracked files were listed as it began.
    pub has_baseline: bool,
    /// The files that it made, or changed while they were held.
    pub files: BTreeMap<String, Evidence>,
    /// The older files that it may have changed, as they were before.
    pub touched: BTreeMap<String, Fingerprint>,
    /// The folders that its commands made.
    #[serde(default)]
    pub folders: BTreeSet<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Evidence {
    /// `None` unless it is the agent's alone.
    pub maker: Option<MadeBy>,
    pub copied_from: Option<String>,
    /// Whether it was written under another name.
    pub is_moved: bool,
    /// Whether its text stood in the command.
    pub is_typed_out: bool,
    /// Whether a command gave it to a scheduler or a service manager.
    pub is_scheduled: bool,
    /// The files of this turn that ran in the call that made it.
    pub made_by: BTreeSet<String>,
    /// The outermost of the folders that were made for it.
    pub new_folder: Option<String>,
    pub ran: bool,
    pub read: bool,
    pub consumed: bool,
    /// Whether it was set aside in an earlier turn, which the person has heard of.
    pub is_rewrite: bool,
    /// Whether it was kept from a `git add` that the agent takes to have staged it.
    pub is_withheld: bool,
    /// That of the first call to write or run it which had one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// The one that last ran it, while the vault does not have it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum MadeBy {
    FileTool,
    Command,
    /// The call only mentions the path.
    Program,
}
