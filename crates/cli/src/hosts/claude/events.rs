//! What Claude Code sends to a hook.

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_shellrewrite::Shell;

use super::{COMMAND_FILES, Claude, settings_files, switch};
use crate::hosts::event::{Action, Ending, Event, History, Reply, Request, ToolUse};
use crate::hosts::slash_command::{self, Owner};
use crate::hosts::{Host, Payload, is_called_by_copilot};
use crate::setup;

/// As `init` registers the server, and as the plugin does.
const OUR_TOOLS: [&str; 2] = ["mcp__scratch-vault__", "mcp__plugin_scratch-vault_scratch-vault__"];
/// A plugin's command answers to this name too.
const COMMAND_IN_FULL: &str = "/scratch-vault:scratch";
const MACHINE_SOURCES: [&str; 4] = ["system", "loop_wakeup", "schedule_wakeup", "poll_event"];
/// The background tasks that call tools.
const AGENT_TASKS: [&str; 3] = ["subagent", "workflow", "teammate"];

impl Host for Claude {
    fn request(&self, payload: &Payload<'_>) -> Option<Request> {
        if is_from_another_host(payload) {
            return None;
        }
        let (name, cwd) = (payload.text("hook_event_name")?, payload.get::<Utf8PathBuf>("cwd")?);
        // `cwd` follows the shell's `cd`, and into worktrees.
        let started_in = setup::folder_from("CLAUDE_PROJECT_DIR").unwrap_or_else(|| cwd.clone());
        let tool = || {
            let id = payload.text("tool_use_id")?;
            Some(ToolUse { id, cwd: cwd.clone(), action: action(payload)? })
        };
        let event = match name.as_str() {
            "SessionStart" if payload.is("source", "compact") => Event::Compacted,
            "SessionStart" if payload.is("source", "resume") => Event::Start(History::Kept),
            "SessionStart" => Event::Start(History::Fresh),
            "SubagentStart" => Event::SubagentStart { own_session: None },
            "UserPromptSubmit" => prompt(payload, &started_in)?,
            "PreToolUse" if is_ours(&payload.text("tool_name")?) => {
                Event::VaultTool { read_only: payload.is("permission_mode", "plan") }
            }
            "PreToolUse" => Event::Before(tool()?),
            "PostToolUse" | "PostToolUseFailure" => tool()?.returned(),
            "Stop" => Event::TurnEnd(ending(payload)?),
            "SessionEnd" => Event::End,
            _ => return None,
        };
        Some(Request { started_in, ..Request::new(name, payload.text("session_id")?, cwd, event) })
    }

    fn reply(&self, payload: &Payload<'_>, reply: Reply) -> String {
        let is_command = reply.command_output.is_some();
        let mut answer = reply.in_common_form(payload);
        if is_command {
            answer["hookSpecificOutput"]["hookEventName"] = payload.text("hook_event_name").into();
            answer["hookSpecificOutput"]["suppressOriginalPrompt"] = true.into();
        }
        answer.to_string()
    }

    fn is_watched(&self, _payload: &Payload<'_>) -> bool {
        match std::env::var_os("CLAUDE_CODE_SESSION_ATTENDED") {
            Some(attended) => attended != "0",
            None => std::env::var_os("CLAUDE_CODE_ENTRYPOINT").is_none_or(|it| it != "sdk-cli"),
        }
    }

    fn own_command(&self, workspace: &Utf8Path, from_package: bool) -> Option<&'static str> {
        let short = Owner::find(self, workspace, &COMMAND_FILES).command(from_package);
        short.or(from_package.then_some(COMMAND_IN_FULL))
    }

    fn variables_file(&self, started_in: &Utf8Path) -> Option<Utf8PathBuf> {
        let file = setup::folder_from("CLAUDE_ENV_FILE")?;
        // The sandbox makes the temporary folder read-only.
        let sandbox = switch(settings_files(started_in), "/sandbox/enabled");
        sandbox.is_none_or(|(_, on)| !on).then_some(file)
    }
}

/// Cursor and Copilot CLI run Claude Code's hooks too, with tools and replies of their own.
fn is_from_another_host(payload: &Payload<'_>) -> bool {
    let cursor = payload.has("cursor_version") || payload.has("workspace_roots");
    // The variable alone may be inherited by a Claude Code that Copilot CLI has started.
    cursor || (payload.has("timestamp") && is_called_by_copilot())
}

fn is_ours(tool: &str) -> bool {
    OUR_TOOLS.iter().any(|prefix| tool.starts_with(prefix))
}

fn prompt(payload: &Payload<'_>, started_in: &Utf8Path) -> Option<Event> {
    let text = payload.text("prompt").filter(|_| !payload.has("agent_id"))?;
    let is_typed = !text.starts_with("<task-notification>")
        && !MACHINE_SOURCES.iter().any(|source| payload.is("source", source));
    if !is_typed {
        return Some(Event::Prompt(String::new()));
    }
    let words = slash_command::words_after(slash_command::NAME, &text)
        .filter(|_| Owner::find(&Claude, started_in, &COMMAND_FILES) != Owner::SomeoneElse)
        .or_else(|| slash_command::words_after(COMMAND_IN_FULL, &text));
    Some(words.map_or(Event::Prompt(text), Event::Command))
}

fn action(payload: &Payload<'_>) -> Option<Action> {
    let input = payload.object("tool_input");
    let shell = |shell, background| {
        let (command, description) = (input.text("command")?, input.text("description"));
        Some(Action::Shell { shell, command, background, description })
    };
    let background = input.is_true("run_in_background");
    match payload.text("tool_name")?.as_str() {
        "Write" => {
            Some(Action::Write { path: input.text("file_path")?, content: input.text("content")? })
        }
        "Edit" | "MultiEdit" => input.text("file_path").map(Action::Edit),
        "NotebookEdit" => input.text("notebook_path").map(Action::Edit),
        "Read" => input.text("file_path").map(Action::Read),
        "Grep" => input.text("path").map(Action::Read),
        "Bash" => shell(Shell::Bash, background),
        "PowerShell" => shell(Shell::PowerShell, background),
        "Monitor" => shell(Shell::Bash, true),
        tool if tool.starts_with("mcp__") && !is_ours(tool) => {
            Some(Action::Other(input.possible_paths()))
        }
        _ => None,
    }
}

/// The main agent stops while agents in the background still use their scripts. That ends no turn:
/// it stops once more when they have reported.
fn ending(payload: &Payload<'_>) -> Option<Ending> {
    let tasks: Vec<Payload<'_>> = payload.get("background_tasks").unwrap_or_default();
    let is_agent = |task: &Payload<'_>| AGENT_TASKS.iter().any(|kind| task.is("type", kind));
    (!tasks.iter().any(is_agent)).then(|| Ending {
        final_message: payload.text("last_assistant_message"),
        running: tasks.iter().filter_map(|task| task.text("command")).collect(),
        calls_go_on: false,
    })
}
