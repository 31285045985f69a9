//! What a hook is asked and what it answers, in no host's format.

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_shellrewrite::Shell;
use serde_json::{Value, json};

#[derive(Debug)]
pub struct Request<'a> {
    pub session: &'a str,
    /// Where the host was started.
    pub folder: Utf8PathBuf,
    pub event: Event<'a>,
}

#[derive(Debug)]
pub enum Event<'a> {
    Start,
    /// The model has a fresh context in the middle of a turn, so it needs the guidance again.
    Refresh,
    Prompt(&'a str),
    Before(ToolUse<'a>),
    /// A call has ended, however it went.
    After(ToolUse<'a>),
    /// One of the MCP server's tools is about to be called.
    VaultTool {
        read_only: bool,
    },
    TurnEnd,
    End,
}

#[derive(Debug)]
pub struct ToolUse<'a> {
    /// The same before and after the call.
    pub id: String,
    /// Where its command starts, and its relative paths too.
    pub cwd: Utf8PathBuf,
    pub action: Action<'a>,
}

impl<'a> ToolUse<'a> {
    pub fn new(id: impl Into<String>, cwd: impl AsRef<Utf8Path>, action: Action<'a>) -> Self {
        Self { id: id.into(), cwd: cwd.as_ref().to_owned(), action }
    }
}

#[derive(Debug)]
pub enum Action<'a> {
    Write {
        path: &'a str,
        content: &'a str,
    },
    Edit(&'a str),
    Read(&'a str),
    /// The text of an `apply_patch` call.
    Patch(&'a str),
    Shell {
        shell: Shell,
        command: &'a str,
        background: bool,
    },
}

/// The language of a shell tool that goes by one name on every system.
pub const NATIVE_SHELL: Shell = if cfg!(windows) { Shell::PowerShell } else { Shell::Bash };

#[derive(Debug, Default, PartialEq)]
pub struct Reply {
    pub for_model: Vec<String>,
    pub for_person: Option<String>,
    /// The reason for refusing the call. There is no way to approve one.
    pub denial: Option<String>,
}

impl Reply {
    /// The form that Claude Code introduced. Codex voids a reply with any other key.
    pub fn in_common_form(self, payload: &Value) -> Value {
        let mut specific = json!({ "hookEventName": payload["hook_event_name"] });
        let mut reply = json!({});
        if !self.for_model.is_empty() {
            specific["additionalContext"] = self.for_model.join("\n").into();
        }
        if let Some(reason) = &self.denial {
            specific["permissionDecision"] = "deny".into();
            specific["permissionDecisionReason"] = reason.as_str().into();
        }
        if !self.for_model.is_empty() || self.denial.is_some() {
            reply["hookSpecificOutput"] = specific;
        }
        if let Some(line) = self.for_person {
            reply["systemMessage"] = line.into();
        }
        reply
    }
}
