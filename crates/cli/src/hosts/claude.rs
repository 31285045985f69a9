//! Claude Code.

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_shellrewrite::Shell;
use serde_json::{Value, json};

use super::event::ToolUse;
use super::{Action, Event, Host, Request};
use crate::setup::check::Check;
use crate::setup::{self, Hook, HookShell, HookTable, JsonServer, Part, Scope, Syntax};

#[derive(Debug)]
pub struct Claude;

const TOOLS: Option<&str> = Some("Write|Edit|MultiEdit|Read|Grep|Bash|PowerShell|Monitor");
const TOOLS_AND_OURS: Option<&str> =
    Some("Write|Edit|MultiEdit|Read|Grep|Bash|PowerShell|Monitor|mcp__scratch-vault__.*");

const HOOKS: &[Hook] = &[
    Hook { event: "SessionStart", matcher: None, timeout: 30 },
    Hook { event: "UserPromptSubmit", matcher: None, timeout: 30 },
    Hook { event: "PreToolUse", matcher: TOOLS_AND_OURS, timeout: 30 },
    Hook { event: "PostToolUse", matcher: TOOLS, timeout: 30 },
    Hook { event: "PostToolUseFailure", matcher: TOOLS, timeout: 30 },
    Hook { event: "Stop", matcher: None, timeout: 30 },
    Hook { event: "SessionEnd", matcher: None, timeout: 10 },
];

const SYNTAX: Syntax = Syntax { byte_order_mark: true, ..Syntax::STRICT };

const MANAGED_SETTINGS: &str = if cfg!(target_os = "macos") {
    "/Library/Application Support/ClaudeCode/managed-settings.json"
} else if cfg!(windows) {
    r"C:\Program Files\ClaudeCode\managed-settings.json"
} else {
    "/etc/claude-code/managed-settings.json"
};

impl Host for Claude {
    fn name(&self) -> &'static str {
        "claude"
    }

    fn title(&self) -> &'static str {
        "Claude Code"
    }

    fn folder(&self, scope: &Scope) -> anyhow::Result<Utf8PathBuf> {
        scope.folder("CLAUDE_CONFIG_DIR", ".claude")
    }

    fn parts(&self, scope: &Scope) -> anyhow::Result<Vec<Box<dyn Part>>> {
        let (settings, servers) = match scope {
            Scope::User => {
                let beside =
                    setup::folder_from("CLAUDE_CONFIG_DIR").map_or_else(setup::home, Ok)?;
                ("settings.json", beside.join(".claude.json"))
            }
            // The commands name this machine's binary, so they go in the file that is not shared.
            Scope::Project(root) => ("settings.local.json", root.join(".mcp.json")),
        };
        let hooks = HookTable {
            file: self.folder(scope)?.join(settings),
            syntax: SYNTAX,
            host: self.name(),
            shell: if cfg!(windows) { HookShell::GitBash } else { HookShell::Posix },
            hooks: HOOKS,
            keep_positions: false,
        };
        let entry =
            |binary: &Utf8Path| json!({ "type": "stdio", "command": binary, "args": ["mcp"] });
        let server = JsonServer { file: servers, syntax: SYNTAX, table: "mcpServers", entry };
        Ok(vec![Box::new(hooks), Box::new(server)])
    }

    fn next_step(&self, scope: &Scope) -> String {
        match scope {
            Scope::User => "Restart Claude Code.",
            Scope::Project(_) => {
                "Restart Claude Code, and approve the project's MCP server when it asks."
            }
        }
        .into()
    }

    fn obstacles(&self, scope: &Scope) -> anyhow::Result<Vec<Check>> {
        let set = self.setting(scope, "/disableAllHooks").filter(|(_, off)| *off);
        Ok(Vec::from_iter(set.map(|(file, _)| {
            Check::failed(format!("{file} turns all hooks off"), "remove `disableAllHooks` from it")
        })))
    }

    fn request<'a>(&self, payload: &'a Value) -> Option<Request<'a>> {
        let cwd = payload["cwd"].as_str()?;
        let tool = || Some(ToolUse::new(payload["tool_use_id"].as_str()?, cwd, action(payload)?));
        let ours =
            payload["tool_name"].as_str().is_some_and(|it| it.starts_with("mcp__scratch-vault__"));
        let event = match payload["hook_event_name"].as_str()? {
            "SessionStart" if payload["source"] == "compact" => Event::Refresh,
            "SessionStart" => Event::Start,
            "UserPromptSubmit" => Event::Prompt(typed_by_user(payload["prompt"].as_str()?)),
            "PreToolUse" if ours => {
                Event::VaultTool { read_only: payload["permission_mode"] == "plan" }
            }
            "PreToolUse" => Event::Before(tool()?),
            "PostToolUse" | "PostToolUseFailure" => Event::After(tool()?),
            "Stop" if !subagent_is_running(payload) => Event::TurnEnd,
            "SessionEnd" => Event::End,
            _ => return None,
        };
        // `cwd` follows the shell's `cd`.
        let folder = setup::folder_from("CLAUDE_PROJECT_DIR").unwrap_or_else(|| cwd.into());
        Some(Request { session: payload["session_id"].as_str()?, folder, event })
    }

    fn variables_file(&self, folder: &Utf8Path) -> Option<Utf8PathBuf> {
        // The sandbox makes the temporary folder read-only.
        let sandbox = self.setting(&Scope::Project(folder.to_owned()), "/sandbox/enabled");
        setup::folder_from("CLAUDE_ENV_FILE").filter(|_| !matches!(sandbox, Some((_, true))))
    }
}

impl Claude {
    /// A switch's value, and the file that decides it.
    fn setting(&self, scope: &Scope, pointer: &str) -> Option<(Utf8PathBuf, bool)> {
        let (folder, user) = (self.folder(scope).ok()?, self.folder(&Scope::User).ok()?);
        let local = matches!(scope, Scope::Project(_)).then(|| folder.join("settings.local.json"));
        let shared = [folder.join("settings.json"), user.join("settings.json")];
        [MANAGED_SETTINGS.into()].into_iter().chain(local).chain(shared).find_map(|file| {
            let value = setup::read_json(&file).ok()?.pointer(pointer)?.as_bool()?;
            Some((file, value))
        })
    }
}

fn action(payload: &Value) -> Option<Action<'_>> {
    let input = &payload["tool_input"];
    let text = |name: &str| input[name].as_str();
    let shell =
        |shell, background| Some(Action::Shell { shell, command: text("command")?, background });
    let background = input["run_in_background"] == true;
    match payload["tool_name"].as_str()? {
        "Write" => Some(Action::Write { path: text("file_path")?, content: text("content")? }),
        "Edit" | "MultiEdit" => text("file_path").map(Action::Edit),
        "Read" => text("file_path").map(Action::Read),
        "Grep" => text("path").map(Action::Read),
        "Bash" => shell(Shell::Bash, background),
        "PowerShell" => shell(Shell::PowerShell, background),
        "Monitor" => shell(Shell::Bash, true),
        _ => None,
    }
}

/// The main agent stops while its background subagents still use their scripts. It stops once more
/// when they have reported.
fn subagent_is_running(payload: &Value) -> bool {
    let mut tasks = payload["background_tasks"].as_array().into_iter().flatten();
    tasks.any(|task| task["type"] == "subagent")
}

/// A background task's report arrives as a prompt, but its file names are not the user's words.
fn typed_by_user(prompt: &str) -> &str {
    if prompt.starts_with("<task-notification>") { "" } else { prompt }
}
