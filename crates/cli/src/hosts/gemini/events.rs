//! What Gemini CLI sends to a hook.

use camino::{Utf8Path, Utf8PathBuf};

use super::{COMMAND_FILE, Gemini};
use crate::hosts::event::{Action, Ending, Event, History, NATIVE_SHELL, Reply, Request, ToolUse};
use crate::hosts::slash_command::{self, Owner};
use crate::hosts::transcript::Transcript;
use crate::hosts::{Host, Payload};
use crate::setup::SERVER_NAME;

const ATTACHMENTS_START: &str = "\n--- Content from referenced files ---";
const NO_RESPONSE: &str = "[no response text]";

impl Host for Gemini {
    fn request(&self, payload: &Payload<'_>) -> Option<Request> {
        let (name, cwd) = (payload.text("hook_event_name")?, payload.get::<Utf8PathBuf>("cwd")?);
        let is_ours = payload.object("mcp_context").is("server_name", SERVER_NAME);
        let event = match name.as_str() {
            "SessionStart" if payload.is("source", "clear") => Event::Start(History::Cleared),
            // A resumed history has lost what hooks added.
            "SessionStart" => Event::Start(History::Fresh),
            "BeforeAgent" => prompt(&payload.text("prompt")?),
            "BeforeTool" if is_ours => Event::VaultTool { read_only: false },
            "BeforeTool" => Event::Before(tool(payload, &cwd)?),
            "AfterTool" if !is_ours => tool(payload, &cwd)?.returned(),
            "AfterAgent" => Event::TurnEnd(Ending {
                final_message: final_message(payload),
                ..Ending::default()
            }),
            "SessionEnd" => Event::End,
            _ => return None,
        };
        Some(Request::new(name, payload.text("session_id")?, cwd, event))
    }

    fn reply(&self, payload: &Payload<'_>, mut reply: Reply) -> String {
        let (denial, output) = (reply.denial.take(), reply.command_output.take());
        let mut answer = reply.in_common_form(payload);
        if let Some(reason) = denial {
            answer["decision"] = "deny".into();
            answer["reason"] = reason.into();
        }
        // This is shown as information, where a denial would be a warning. The heading that it
        // follows would push a table's first row out of line.
        if let Some(output) = output {
            answer["continue"] = false.into();
            answer["stopReason"] = format!("Scratch Vault answered.\n{output}").into();
        }
        answer.to_string()
    }

    fn own_command(&self, workspace: &Utf8Path, from_package: bool) -> Option<&'static str> {
        Owner::find(self, workspace, &[COMMAND_FILE]).command(from_package)
    }

    /// `PreCompress` fires before every request, whether or not a compression is due.
    fn compactions(&self, payload: &Payload<'_>) -> usize {
        let transcript = Transcript::open(payload, "transcript_path");
        transcript.map_or(0, |it| it.count_lines_with("<state_snapshot>"))
    }
}

/// The first prompt can arrive behind our own guidance, and any before the files that it attaches.
/// Neither is the person's words.
fn prompt(whole: &str) -> Event {
    let after_context =
        whole.strip_prefix("<hook_context>").and_then(|it| it.split_once("</hook_context>"));
    let text = after_context.map_or(whole, |(_, rest)| rest);
    let typed = text.split_once(ATTACHMENTS_START).map_or(text, |(typed, _)| typed);
    slash_command::words_after(slash_command::NAME, typed)
        .map_or_else(|| Event::Prompt(typed.into()), Event::Command)
}

fn tool(payload: &Payload<'_>, folder: &Utf8Path) -> Option<ToolUse> {
    let (name, input) = (payload.text("tool_name")?, payload.object("tool_input"));
    let mut cwd = folder.to_owned();
    let action = match name.as_str() {
        "write_file" => {
            Action::Write { path: input.text("file_path")?, content: input.text("content")? }
        }
        "replace" => Action::Edit(input.text("file_path")?),
        "read_file" => Action::Read(input.text("file_path")?),
        "grep_search" => Action::Read(input.text("dir_path")?),
        "run_shell_command" => {
            cwd.extend(input.text("dir_path"));
            let background = input.is_true("is_background");
            let (command, description) = (input.text("command")?, input.text("description"));
            Action::Shell { shell: NATIVE_SHELL, command, background, description }
        }
        other if other.starts_with("mcp_") => Action::Other(input.possible_paths()),
        _ => return None,
    };
    Some(ToolUse::without_id(&name, cwd, action))
}

/// The event joins all that the model said in the turn, such as "I will write `_probe.py`". The
/// transcript has the last message alone.
fn final_message(payload: &Payload<'_>) -> Option<String> {
    let all = payload.text("prompt_response").filter(|text| text != NO_RESPONSE)?;
    let last = Transcript::open(payload, "transcript_path").and_then(|transcript| {
        transcript.last(|line| line.text("content").filter(|_| line.is("type", "gemini")))
    });
    let is_the_end = |last: &String| !last.trim().is_empty() && all.trim().ends_with(last.trim());
    Some(last.filter(is_the_end).unwrap_or(all))
}
