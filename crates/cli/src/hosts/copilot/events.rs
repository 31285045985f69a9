//! What Copilot CLI sends to a hook.

use std::thread;
use std::time::{Duration, Instant};

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_shellrewrite::Shell;
use serde_json::json;

use super::{COMMAND_FILE, Copilot};
use crate::hosts::event::{Action, Ending, Event, History, Reply, Request, ToolUse};
use crate::hosts::slash_command::{self, Owner};
use crate::hosts::transcript::Transcript;
use crate::hosts::{Host, Payload};

/// A payload does not name its event. The first of these fields that it has tells.
const EVENTS: [(&str, &str); 8] = [
    ("toolResult", "postToolUse"),
    ("error", "postToolUseFailure"),
    ("toolName", "preToolUse"),
    ("prompt", "userPromptSubmitted"),
    ("stopReason", "agentStop"),
    ("agentName", "subagentStart"),
    ("source", "sessionStart"),
    ("reason", "sessionEnd"),
];
const OUR_TOOLS: &str = "scratch-vault-";
const SKILL_START: &str = "<skill-context name=\"scratch\">";
/// The transcript is written a few milliseconds behind the events.
const TRANSCRIPT_TIMEOUT: Duration = Duration::from_secs(1);
const POLL: Duration = Duration::from_millis(10);

impl Host for Copilot {
    fn request(&self, payload: &Payload<'_>) -> Option<Request> {
        let (name, cwd) = (event_name(payload)?, payload.get::<Utf8PathBuf>("cwd")?);
        let in_subagent = payload.has("agentId");
        let event = match name {
            // A resumed history has lost what this event added.
            "sessionStart" => Event::Start(History::Fresh),
            "subagentStart" => Event::SubagentStart { own_session: payload.text("agentId") },
            "userPromptSubmitted" if !in_subagent => prompt(payload.text("prompt")?, &cwd),
            "preToolUse" if payload.text("toolName")?.starts_with(OUR_TOOLS) => {
                Event::VaultTool { read_only: false }
            }
            "preToolUse" => Event::Before(tool(payload, &cwd)?),
            "postToolUse" | "postToolUseFailure" => {
                let tool = tool(payload, &cwd)?;
                let is_shell = matches!(tool.action, Action::Shell { .. });
                Event::After { tool, still_running: is_shell && has_yielded(payload) }
            }
            "agentStop" if !in_subagent => Event::TurnEnd(Ending {
                final_message: final_message(payload),
                ..Ending::default()
            }),
            // `copilot -p` says "complete" after each turn, though it may yet wait for a command.
            "sessionEnd" if !payload.is("reason", "complete") => Event::End,
            _ => return None,
        };
        Some(Request {
            in_subagent,
            ..Request::new(name.into(), payload.text("sessionId")?, cwd, event)
        })
    }

    fn reply(&self, _payload: &Payload<'_>, reply: Reply) -> String {
        let mut answer = json!({});
        if !reply.for_model.is_empty() {
            answer["additionalContext"] = reply.for_model.join("\n").into();
        }
        if let Some(reason) = reply.denial {
            answer["permissionDecision"] = "deny".into();
            answer["permissionDecisionReason"] = reason.into();
        }
        if let Some(output) = reply.command_output {
            answer["handled"] = true.into();
            // It is shown as Markdown, where indented text stays as it is.
            let lines = output.lines().map(|line| format!("    {line}\n"));
            answer["responseContent"] =
                format!("Scratch Vault:\n\n{}", String::from_iter(lines)).into();
        }
        match reply.for_person {
            Some(line) => format!("{}\n{answer}", json!({ "type": "progress", "message": line })),
            None => answer.to_string(),
        }
    }

    fn own_command(&self, workspace: &Utf8Path, from_package: bool) -> Option<&'static str> {
        Owner::find(self, workspace, &[COMMAND_FILE]).command(from_package)
    }
}

fn event_name(payload: &Payload<'_>) -> Option<&'static str> {
    EVENTS.iter().find(|(field, _)| payload.has(field)).map(|(_, name)| *name)
}

fn prompt(text: String, cwd: &Utf8Path) -> Event {
    if text.starts_with("<system_notification>") {
        return Event::Prompt(String::new());
    }
    let words = slash_command::words_after(slash_command::NAME, &text)
        .or_else(|| skill_arguments(&text))
        .filter(|_| Owner::find(&Copilot, cwd, &[COMMAND_FILE]) != Owner::SomeoneElse);
    words.map_or(Event::Prompt(text), Event::Command)
}

/// The terminal expands a skill before the hook sees it: one line, then the skill in tags.
fn skill_arguments(prompt: &str) -> Option<String> {
    let skill = prompt.split_once('\n')?.1.trim_start().strip_prefix(SKILL_START)?;
    let arguments = skill.lines().find_map(|line| line.strip_prefix("ARGUMENTS:"));
    Some(arguments.unwrap_or_default().trim().into())
}

fn tool(payload: &Payload<'_>, cwd: &Utf8Path) -> Option<ToolUse> {
    let (name, input) = (payload.text("toolName")?, payload.object("toolArgs"));
    let shell = |shell| {
        let background = input.is("mode", "async") || input.is_true("detach");
        let (command, description) = (input.text("command")?, input.text("description"));
        Some(Action::Shell { shell, command, background, description })
    };
    let action = match name.as_str() {
        "create" => Action::Write { path: input.text("path")?, content: input.text("file_text")? },
        "edit" => Action::Edit(input.text("path")?),
        "view" => Action::Read(input.text("path")?),
        "grep" | "rg" => Action::Read(input.text("paths")?),
        "apply_patch" => Action::Patch(payload.text("toolArgs").or_else(|| input.text("input"))?),
        "bash" => shell(Shell::Bash)?,
        "powershell" => shell(Shell::PowerShell)?,
        // A server's tools are `<server>-<tool>`, and no built-in one has a hyphen.
        other if other.contains('-') && !other.starts_with(OUR_TOOLS) => {
            Action::Other(input.possible_paths())
        }
        _ => return None,
    };
    Some(ToolUse::without_id(&name, cwd.to_owned(), action))
}

/// Whether a slow command has been left running. Only the last line of its result says so.
fn has_yielded(payload: &Payload<'_>) -> bool {
    let result = payload.object("toolResult").text("textResultForLlm").unwrap_or_default();
    result.lines().next_back().is_some_and(|line| line.contains(" is still running"))
}

/// It is in the transcript alone, once that has got as far as this very event.
fn final_message(payload: &Payload<'_>) -> Option<String> {
    let transcript = || Transcript::open(payload, "transcriptPath");
    let sent_at = payload.get::<u64>("timestamp");
    let is_this_event = |line: &Payload<'_>| {
        let hook = line.object("data");
        let same_time = hook.object("input").get("timestamp") == sent_at;
        (hook.is("hookType", "agentStop") && same_time).then_some(())
    };
    let deadline = Instant::now() + TRANSCRIPT_TIMEOUT;
    while transcript()?.last(is_this_event).is_none() {
        if Instant::now() > deadline {
            return None;
        }
        thread::sleep(POLL);
    }
    transcript()?.last(|line| {
        let is_the_top_agents = line.is("type", "assistant.message") && !line.has("agentId");
        is_the_top_agents.then(|| line.object("data").text("content"))
    })?
}
