//! What a hook is asked and what it answers, in no host's format.

use camino::Utf8PathBuf;
use scratch_vault_plugin::{Notes, Shell};
use scratch_vault_store::sha256_hex;
use serde_json::{Value, json};

use super::Payload;

#[derive(Debug)]
pub struct Request {
    /// The event's name in the host.
    pub name: String,
    pub session: String,
    /// Whether `session` may be a subagent's own id, and not that of the conversation.
    pub in_subagent: bool,
    /// Where the host was started.
    pub started_in: Utf8PathBuf,
    /// Where the agent is now.
    pub cwd: Utf8PathBuf,
    pub event: Event,
}

impl Request {
    /// An event of an agent that stays where it was started.
    pub fn new(name: String, session: String, cwd: Utf8PathBuf, event: Event) -> Self {
        Self { name, session, in_subagent: false, started_in: cwd.clone(), cwd, event }
    }
}

#[derive(Debug)]
pub enum Event {
    Start(History),
    /// The model has a fresh context in the middle of a turn, so it needs the guidance again.
    Compacted,
    /// It has a context of its own and, in some hosts, an id under which its calls arrive.
    SubagentStart {
        own_session: Option<String>,
    },
    /// What the person typed, which is nothing in a turn that a machine began.
    Prompt(String),
    /// The person typed our command, followed by these words.
    Command(String),
    Before(ToolUse),
    /// A call has returned, however it went.
    After {
        tool: ToolUse,
        /// Its command has not finished, and the host will not say so again.
        still_running: bool,
    },
    /// One of the MCP server's tools is about to be called.
    VaultTool {
        read_only: bool,
    },
    TurnEnd(Ending),
    End,
}

/// What the model has in its context as a session starts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum History {
    /// Nothing of ours.
    Fresh,
    /// All that it was told before.
    Kept,
    /// Nothing of ours, and the host drops what this event's reply has for it.
    Cleared,
}

/// What the host says as a turn ends.
#[derive(Debug, Default)]
pub struct Ending {
    pub final_message: Option<String>,
    /// The commands that go on though their calls have returned.
    pub running: Vec<String>,
    /// Whether a call that has not returned may still be running.
    pub calls_go_on: bool,
}

#[derive(Debug)]
pub struct ToolUse {
    /// The same before and after the call.
    pub id: String,
    /// Where its command starts, and its relative paths too.
    pub cwd: Utf8PathBuf,
    pub action: Action,
}

impl ToolUse {
    /// For a host that gives its calls no ids. A file's content is left out of ours, as the person
    /// may edit it on approval.
    pub fn without_id(tool: &str, cwd: Utf8PathBuf, action: Action) -> Self {
        let subject = match &action {
            Action::Write { path, .. } | Action::Edit(path) | Action::Read(path) => json!(path),
            Action::Patch(text) | Action::Shell { command: text, .. } => json!(text),
            Action::Other(paths) => json!(paths),
        };
        let id = sha256_hex(json!([tool, cwd, subject]).to_string().as_bytes())[..16].into();
        Self { id, cwd, action }
    }

    pub fn returned(self) -> Event {
        Event::After { tool: self, still_running: false }
    }
}

#[derive(Debug)]
pub enum Action {
    Write {
        path: String,
        content: String,
    },
    Edit(String),
    Read(String),
    /// The text of an `apply_patch` call.
    Patch(String),
    Shell {
        shell: Shell,
        command: String,
        background: bool,
        /// What the model says that it is for.
        description: Option<String>,
    },
    /// Another server's tool, with those of its arguments that may be paths.
    Other(Vec<String>),
}

/// The language of a shell tool that goes by one name on every system.
pub const NATIVE_SHELL: Shell = if cfg!(windows) { Shell::PowerShell } else { Shell::Bash };

#[derive(Debug, Default, PartialEq)]
pub struct Reply {
    pub for_model: Vec<String>,
    pub for_person: Option<String>,
    /// The reason for refusing the call. There is no way to approve one.
    pub denial: Option<String>,
    /// What our command printed. The prompt goes no further.
    pub command_output: Option<String>,
}

impl From<Notes> for Reply {
    fn from(notes: Notes) -> Self {
        Self { for_model: notes.model, for_person: notes.person, ..Self::default() }
    }
}

impl Reply {
    pub fn add(&mut self, notes: Notes) {
        self.for_model.extend(notes.model);
        self.tell(notes.person);
    }

    /// Adds a line for the person, unless it is there already.
    fn tell(&mut self, line: Option<String>) {
        match (&mut self.for_person, line) {
            (Some(lines), Some(line)) if !lines.contains(&line) => lines.extend(["\n", &line]),
            (None, line) => self.for_person = line,
            _ => {}
        }
    }

    /// The form that Claude Code introduced. Codex voids a reply with any other key.
    pub fn in_common_form(self, payload: &Payload<'_>) -> Value {
        let mut specific = json!({ "hookEventName": payload.text("hook_event_name") });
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
        if let Some(output) = self.command_output {
            reply["decision"] = "block".into();
            reply["reason"] = output.into();
        }
        reply
    }
}
