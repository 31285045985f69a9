//! Gemini CLI.

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_store::sha256_hex;
use serde_json::{Value, json};

use super::event::{NATIVE_SHELL, ToolUse};
use super::{Action, Event, Host, Reply, Request};
use crate::setup::check::Check;
use crate::setup::{
    self, Hook, HookShell, HookTable, JsonServer, Part, SERVER_NAME, Scope, Syntax,
};

#[derive(Debug)]
pub struct Gemini;

const TOOLS: Option<&str> = Some("write_file|replace|read_file|grep_search|run_shell_command");
const TOOLS_AND_OURS: Option<&str> =
    Some("write_file|replace|read_file|grep_search|run_shell_command|mcp_scratch-vault_.*");

/// Timeouts are in milliseconds.
const HOOKS: &[Hook] = &[
    Hook { event: "SessionStart", matcher: None, timeout: 30_000 },
    Hook { event: "BeforeAgent", matcher: None, timeout: 30_000 },
    Hook { event: "BeforeTool", matcher: TOOLS_AND_OURS, timeout: 30_000 },
    Hook { event: "AfterTool", matcher: TOOLS, timeout: 30_000 },
    Hook { event: "AfterAgent", matcher: None, timeout: 30_000 },
    Hook { event: "SessionEnd", matcher: None, timeout: 10_000 },
];

impl Host for Gemini {
    fn name(&self) -> &'static str {
        "gemini"
    }

    fn title(&self) -> &'static str {
        "Gemini CLI"
    }

    fn folder(&self, scope: &Scope) -> anyhow::Result<Utf8PathBuf> {
        let parent = match scope {
            Scope::User => setup::folder_from("GEMINI_CLI_HOME").map_or_else(setup::home, Ok)?,
            Scope::Project(root) => root.clone(),
        };
        Ok(parent.join(".gemini"))
    }

    fn parts(&self, scope: &Scope) -> anyhow::Result<Vec<Box<dyn Part>>> {
        let file = self.folder(scope)?.join("settings.json");
        let syntax = Syntax { comments: true, ..Syntax::STRICT };
        let hooks = HookTable {
            file: file.clone(),
            syntax,
            host: self.name(),
            shell: if cfg!(windows) { HookShell::PowerShell } else { HookShell::GuardedBash },
            hooks: HOOKS,
            keep_positions: false,
        };
        let entry = |binary: &Utf8Path| json!({ "command": binary, "args": ["mcp"] });
        Ok(vec![Box::new(hooks), Box::new(JsonServer { file, syntax, table: "mcpServers", entry })])
    }

    fn next_step(&self, _scope: &Scope) -> String {
        "Restart Gemini CLI. It runs hooks only in folders that you have trusted.".into()
    }

    fn obstacles(&self, scope: &Scope) -> anyhow::Result<Vec<Check>> {
        let file = self.folder(scope)?.join("settings.json");
        let off = setup::read_json(&file)?["hooksConfig"]["enabled"] == false;
        let mend = "remove `hooksConfig.enabled` from it";
        Ok(Vec::from_iter(off.then(|| Check::failed(format!("{file} turns all hooks off"), mend))))
    }

    fn request<'a>(&self, payload: &'a Value) -> Option<Request<'a>> {
        let folder = Utf8Path::new(payload["cwd"].as_str()?);
        let event = match payload["hook_event_name"].as_str()? {
            "SessionStart" => Event::Start,
            "BeforeAgent" => Event::Prompt(typed_by_user(payload["prompt"].as_str()?)),
            "BeforeTool" if payload["mcp_context"]["server_name"] == SERVER_NAME => {
                Event::VaultTool { read_only: false }
            }
            "BeforeTool" => Event::Before(tool(payload, folder)?),
            "AfterTool" => Event::After(tool(payload, folder)?),
            "AfterAgent" => Event::TurnEnd,
            "SessionEnd" => Event::End,
            _ => return None,
        };
        Some(Request { session: payload["session_id"].as_str()?, folder: folder.into(), event })
    }

    fn reply(&self, payload: &Value, mut reply: Reply) -> Value {
        let denial = reply.denial.take();
        let mut answer = reply.in_common_form(payload);
        if let Some(reason) = denial {
            answer["decision"] = "deny".into();
            answer["reason"] = reason.into();
        }
        answer
    }
}

fn tool<'a>(payload: &'a Value, folder: &Utf8Path) -> Option<ToolUse<'a>> {
    let (name, input) = (payload["tool_name"].as_str()?, &payload["tool_input"]);
    let text = |name: &str| input[name].as_str();
    let mut cwd = folder.to_owned();
    let action = match name {
        "write_file" => Action::Write { path: text("file_path")?, content: text("content")? },
        "replace" => Action::Edit(text("file_path")?),
        "read_file" => Action::Read(text("file_path")?),
        "grep_search" => Action::Read(text("dir_path")?),
        "run_shell_command" => {
            cwd.extend(text("dir_path"));
            let background = input["is_background"] == true;
            Action::Shell { shell: NATIVE_SHELL, command: text("command")?, background }
        }
        _ => return None,
    };
    // There is no call id. The content is left out of ours, as the user may edit it on approval.
    let identity = json!([name, input["file_path"], input["dir_path"], input["command"]]);
    Some(ToolUse::new(&sha256_hex(identity.to_string().as_bytes())[..16], cwd, action))
}

/// The first prompt arrives behind our own guidance, whose file names are not the user's words.
fn typed_by_user(prompt: &str) -> &str {
    let after_context =
        prompt.strip_prefix("<hook_context>").and_then(|it| it.split_once("</hook_context>"));
    after_context.map_or(prompt, |(_, typed)| typed)
}
