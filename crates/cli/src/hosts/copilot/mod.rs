//! GitHub Copilot CLI.

mod events;

use camino::{Utf8Path, Utf8PathBuf};
use serde_json::json;

use super::slash_command;
use crate::setup::check::Check;
use crate::setup::{
    self, CommandFile, Hook, HookFile, HookShell, Hooks, JsonServer, Launch, Part, Scope, Setup,
    Syntax,
};

#[derive(Debug)]
pub struct Copilot;

const COMMAND_FILE: &str = "skills/scratch/SKILL.md";

/// Other servers' tools have no common prefix here, so every tool is hooked.
const EVENTS: &[Hook] = &[
    Hook::on("sessionStart"),
    Hook::on("userPromptSubmitted"),
    Hook::on("subagentStart"),
    Hook::on("preToolUse"),
    Hook::on("postToolUse"),
    Hook::on("postToolUseFailure"),
    Hook::on("agentStop"),
    Hook::on("sessionEnd").seconds(10),
];

const HOOKS: Hooks = Hooks::new(
    "copilot",
    if cfg!(windows) { HookShell::PowerShell } else { HookShell::Posix },
    EVENTS,
);

/// Whether this process descends from Copilot CLI, which also runs a project's Claude Code hooks.
pub fn is_the_caller() -> bool {
    std::env::var_os("COPILOT_CLI").is_some()
}

impl Setup for Copilot {
    fn name(&self) -> &'static str {
        "copilot"
    }

    fn title(&self) -> &'static str {
        "Copilot CLI"
    }

    fn folder(&self, scope: &Scope) -> anyhow::Result<Utf8PathBuf> {
        match scope {
            Scope::User => scope.folder("COPILOT_HOME", ".copilot"),
            Scope::Project(root) => Ok(root.join(".github")),
        }
    }

    fn hooks(&self) -> Option<&'static Hooks> {
        Some(&HOOKS)
    }

    fn parts(&self, scope: &Scope) -> anyhow::Result<Vec<Box<dyn Part>>> {
        let folder = self.folder(scope)?;
        let file = folder.join(match scope {
            Scope::User => "mcp-config.json",
            Scope::Project(_) => "mcp.json",
        });
        let entry = |launch: &Launch| json!({ "type": "local", "command": launch.program, "args": launch.args, "tools": ["*"] });
        Ok(vec![
            Box::new(HookFile {
                file: folder.join("hooks").join("scratch-vault.json"),
                hooks: &HOOKS,
            }),
            Box::new(JsonServer { file, syntax: Syntax::LENIENT, table: "mcpServers", entry }),
            Box::new(CommandFile::new(&folder, COMMAND_FILE, slash_command::markdown)),
        ])
    }

    fn next_step(&self, scope: &Scope) -> String {
        match scope {
            Scope::User => "Restart Copilot CLI.",
            Scope::Project(_) => "Restart Copilot CLI, and trust this folder when it asks.",
        }
        .into()
    }

    fn obstacles(&self, _scope: &Scope, workspace: &Utf8Path) -> anyhow::Result<Vec<Check>> {
        let project = self.folder(&Scope::Project(workspace.into()))?.join("copilot");
        let files = [
            project.join("settings.local.json"),
            project.join("settings.json"),
            self.folder(&Scope::User)?.join("settings.json"),
        ];
        for file in files {
            match setup::read_json(&file)?["disableAllHooks"].as_bool() {
                Some(true) => {
                    let fix = "remove `disableAllHooks` from it";
                    return Ok(vec![Check::failed(format!("{file} turns all hooks off"), fix)]);
                }
                Some(false) => break,
                None => {}
            }
        }
        Ok(Vec::new())
    }
}
