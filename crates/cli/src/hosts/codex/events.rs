//! What Codex sends to a hook.

use camino::{Utf8Path, Utf8PathBuf};

use super::Codex;
use crate::hosts::event::{Action, Ending, Event, History, NATIVE_SHELL, Request, ToolUse};
use crate::hosts::transcript::Transcript;
use crate::hosts::{Host, Payload, slash_command};
use crate::vault_commands::slash;

/// Codex refuses a slash command that it does not know before any hook runs, but passes this on.
const COMMAND: &str = "scratch:";
const OUR_TOOLS: &str = "mcp__scratch_vault__";

impl Host for Codex {
    fn request(&self, payload: &Payload<'_>) -> Option<Request> {
        let (name, cwd) = (payload.text("hook_event_name")?, payload.get::<Utf8PathBuf>("cwd")?);
        let tool = || {
            let id = payload.text("tool_use_id")?;
            Some(ToolUse { id, cwd: cwd.clone(), action: action(payload)? })
        };
        let event = match name.as_str() {
            "SessionStart" if payload.is("source", "compact") => Event::Compacted,
            "SessionStart" if payload.is("source", "resume") => Event::Start(History::Kept),
            "SessionStart" => Event::Start(History::Fresh),
            "SubagentStart" => Event::SubagentStart { own_session: None },
            // With an `agent_id` it is a subagent's brief.
            "UserPromptSubmit" if !payload.has("agent_id") => prompt(payload.text("prompt")?),
            "PreToolUse" => Event::Before(tool()?),
            "PostToolUse" => tool()?.returned(),
            // A slow command yields to the model, and its `PostToolUse` comes when it has finished.
            "Stop" | "Interrupt" => Event::TurnEnd(Ending {
                final_message: payload.text("last_assistant_message"),
                running: Vec::new(),
                calls_go_on: true,
            }),
            "SessionEnd" => Event::End,
            _ => return None,
        };
        // A call's `cwd` is its own `workdir`; the hook itself starts in the session's folder.
        let folder = match event {
            Event::Before(_) | Event::After { .. } => crate::args::current_dir().unwrap_or(cwd),
            _ => cwd,
        };
        Some(Request::new(name, payload.text("session_id")?, folder, event))
    }

    /// Only the transcript tells `codex exec`, which shows nothing of a hook's, from the terminal.
    fn is_watched(&self, payload: &Payload<'_>) -> bool {
        let first = Transcript::open(payload, "transcript_path").and_then(Transcript::first_line);
        let session = first.as_deref().and_then(|line| Payload::parse(line).ok());
        session.is_none_or(|session| !session.object("payload").is("source", "exec"))
    }

    fn own_command(&self, _workspace: &Utf8Path, _from_package: bool) -> Option<&'static str> {
        Some(COMMAND)
    }
}

/// A sentence can start with our word too, so only a command that we know is taken for one.
fn prompt(text: String) -> Event {
    let words = slash_command::words_after(COMMAND, &text).filter(|words| {
        !text.trim().contains('\n') && words.split_whitespace().next().is_none_or(slash::knows)
    });
    words.map_or(Event::Prompt(text), Event::Command)
}

fn action(payload: &Payload<'_>) -> Option<Action> {
    let input = payload.object("tool_input");
    match payload.text("tool_name")?.as_str() {
        _ if payload.is_true("tool_target_is_remote") => None,
        "apply_patch" => input.text("command").map(Action::Patch),
        "Bash" => {
            let command = input.text("command")?;
            Some(Action::Shell {
                shell: NATIVE_SHELL,
                command,
                background: false,
                description: None,
            })
        }
        tool if tool.starts_with("mcp__") && !tool.replace('-', "_").starts_with(OUR_TOOLS) => {
            Some(Action::Other(input.possible_paths()))
        }
        _ => None,
    }
}
