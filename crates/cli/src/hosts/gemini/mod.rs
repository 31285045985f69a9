//! Gemini CLI.

mod events;
mod package;

use camino::{Utf8Path, Utf8PathBuf};
use serde_json::json;

use super::slash_command;
use crate::setup::check::Check;
use crate::setup::package::Package;
use crate::setup::{
    self, CommandFile, Hook, HookShell, HookStart, HookTable, Hooks, JsonServer, Launch, Part,
    Scope, Setup, Syntax,
};

#[derive(Debug)]
pub struct Gemini;

const TOOLS: &str = "^(write_file|replace|read_file|grep_search|run_shell_command|mcp_.*)$";
const HOOK_NAME: &str = "scratch-vault";
const COMMAND_FILE: &str = "commands/scratch.toml";
const SYNTAX: Syntax = Syntax { comments: true, ..Syntax::STRICT };

const EVENTS: &[Hook] = &[
    Hook::on("SessionStart"),
    Hook::on("BeforeAgent"),
    Hook::on("BeforeTool").matching(TOOLS),
    Hook::on("AfterTool").matching(TOOLS),
    Hook::on("AfterAgent"),
    Hook::on("SessionEnd").seconds(10),
];

const HOOKS: Hooks = Hooks {
    name: Some(HOOK_NAME),
    timeout_units_per_second: 1000,
    ..Hooks::new(
        "gemini",
        if cfg!(windows) { HookShell::PowerShell } else { HookShell::GuardedBash },
        EVENTS,
    )
};

impl Setup for Gemini {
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

    fn hooks(&self) -> Option<&'static Hooks> {
        Some(&HOOKS)
    }

    fn parts(&self, scope: &Scope) -> anyhow::Result<Vec<Box<dyn Part>>> {
        let folder = self.folder(scope)?;
        let file = folder.join("settings.json");
        let entry = |launch: &Launch| json!({ "command": launch.program, "args": launch.args });
        Ok(vec![
            Box::new(HookTable { file: file.clone(), syntax: SYNTAX, hooks: &HOOKS }),
            Box::new(JsonServer { file, syntax: SYNTAX, table: "mcpServers", entry }),
            Box::new(CommandFile::new(&folder, COMMAND_FILE, slash_command::toml)),
        ])
    }

    fn next_step(&self, _scope: &Scope) -> String {
        "Restart Gemini CLI. It runs hooks only in folders that you have trusted.".into()
    }

    /// The user's switches and the project's both count, whichever of the two has the hooks.
    fn obstacles(&self, _scope: &Scope, workspace: &Utf8Path) -> anyhow::Result<Vec<Check>> {
        let files = [self.folder(&Scope::Project(workspace.into()))?, self.folder(&Scope::User)?];
        let mut checks = Vec::new();
        let mut enabled = None;
        for file in files.into_iter().map(|folder| folder.join("settings.json")) {
            let switches = &setup::read_json(&file)?["hooksConfig"];
            if enabled.is_none() && switches["enabled"] == false {
                let fix = "remove `hooksConfig.enabled` from it";
                checks.push(Check::failed(format!("{file} turns all hooks off"), fix));
            }
            enabled = enabled.or(switches["enabled"].as_bool());
            // A hook with no name is listed by its command.
            let is_ours =
                |hook: &str| hook == HOOK_NAME || HOOKS.binary_in(&HookStart::line(hook)).is_some();
            let disabled = switches["disabled"].as_array().into_iter().flatten();
            if disabled.filter_map(|hook| hook.as_str()).any(is_ours) {
                let fix = "remove them from its `hooksConfig.disabled`";
                checks.push(Check::failed(format!("{file} turns our hooks off"), fix));
            }
        }
        Ok(checks)
    }

    fn package(&self) -> Option<&dyn Package> {
        Some(self)
    }
}
