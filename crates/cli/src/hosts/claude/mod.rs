//! Claude Code.

mod events;
mod package;

use camino::{Utf8Path, Utf8PathBuf};
use serde_json::json;

use super::slash_command;
use crate::setup::check::Check;
use crate::setup::package::Package;
use crate::setup::{
    self, CommandFile, Hook, HookShell, HookTable, Hooks, JsonServer, Launch, Part, Scope, Setup,
    Syntax,
};

#[derive(Debug)]
pub struct Claude;

const TOOLS: &str =
    "^(Write|Edit|MultiEdit|NotebookEdit|Read|Grep|Bash|PowerShell|Monitor|mcp__.*)$";

/// Only events that have long existed: an older client drops a whole settings file for one that it
/// does not know. `Interrupt` and `StopFailure` would not help anyway. The person goes on from
/// there, and an `Edit` of a script that has left fails before any hook can bring it back.
const EVENTS: &[Hook] = &[
    Hook::on("SessionStart"),
    Hook::on("UserPromptSubmit"),
    Hook::on("SubagentStart"),
    Hook::on("PreToolUse").matching(TOOLS),
    Hook::on("PostToolUse").matching(TOOLS),
    Hook::on("PostToolUseFailure").matching(TOOLS),
    Hook::on("Stop"),
    Hook::on("SessionEnd").seconds(10),
];

const HOOKS: Hooks = Hooks::new(
    "claude",
    if cfg!(windows) { HookShell::GitBashOrPowerShell } else { HookShell::Posix },
    EVENTS,
);

/// Where `/scratch` can be defined. `init` writes the first.
const COMMAND_FILES: [&str; 2] = ["commands/scratch.md", "skills/scratch/SKILL.md"];

const SYNTAX: Syntax = Syntax { byte_order_mark: true, ..Syntax::STRICT };

const MANAGED_FOLDER: &str = if cfg!(target_os = "macos") {
    "/Library/Application Support/ClaudeCode"
} else if cfg!(windows) {
    r"C:\Program Files\ClaudeCode"
} else {
    "/etc/claude-code"
};

impl Setup for Claude {
    fn name(&self) -> &'static str {
        "claude"
    }

    fn title(&self) -> &'static str {
        "Claude Code"
    }

    fn folder(&self, scope: &Scope) -> anyhow::Result<Utf8PathBuf> {
        scope.folder("CLAUDE_CONFIG_DIR", ".claude")
    }

    fn hooks(&self) -> Option<&'static Hooks> {
        Some(&HOOKS)
    }

    fn parts(&self, scope: &Scope) -> anyhow::Result<Vec<Box<dyn Part>>> {
        let (settings, servers) = match scope {
            Scope::User => {
                let beside =
                    setup::folder_from("CLAUDE_CONFIG_DIR").map_or_else(setup::home, Ok)?;
                ("settings.json", beside.join(".claude.json"))
            }
            // The commands name this user's binary, so they go in the file that is not shared.
            Scope::Project(root) => ("settings.local.json", root.join(".mcp.json")),
        };
        let folder = self.folder(scope)?;
        let entry =
            |it: &Launch| json!({ "type": "stdio", "command": it.program, "args": it.args });
        Ok(vec![
            Box::new(HookTable { file: folder.join(settings), syntax: SYNTAX, hooks: &HOOKS }),
            Box::new(JsonServer { file: servers, syntax: SYNTAX, table: "mcpServers", entry }),
            Box::new(CommandFile::new(&folder, COMMAND_FILES[0], slash_command::markdown)),
        ])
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

    fn obstacles(&self, _scope: &Scope, workspace: &Utf8Path) -> anyhow::Result<Vec<Check>> {
        let all_off = switch(settings_files(workspace), "/disableAllHooks").filter(|(_, on)| *on);
        let managed_only = switch(managed_files(), "/allowManagedHooksOnly").filter(|(_, on)| *on);
        let all_off = all_off.map(|(file, _)| {
            Check::failed(format!("{file} turns all hooks off"), "remove `disableAllHooks` from it")
        });
        let managed_only = managed_only.map(|(file, _)| {
            let fix = "ask your administrator to add these hooks there, or to lift `allowManagedHooksOnly`";
            Check::failed(format!("{file} allows only its own hooks"), fix)
        });
        Ok(all_off.into_iter().chain(managed_only).collect())
    }

    fn package(&self) -> Option<&dyn Package> {
        Some(self)
    }
}

/// The administrator's settings, the strongest first.
fn managed_files() -> Vec<Utf8PathBuf> {
    let folder = Utf8PathBuf::from(MANAGED_FOLDER);
    let extra = folder.join("managed-settings.d").read_dir_utf8().into_iter().flatten().flatten();
    let mut files: Vec<_> = extra.map(|it| it.into_path()).collect();
    files.retain(|file| file.extension() == Some("json"));
    files.sort_by(|a, b| b.cmp(a));
    files.push(folder.join("managed-settings.json"));
    files
}

/// All the settings that apply, the strongest first.
fn settings_files(workspace: &Utf8Path) -> Vec<Utf8PathBuf> {
    let mut files = managed_files();
    if let Ok(folder) = Claude.folder(&Scope::Project(workspace.to_owned())) {
        files.extend([folder.join("settings.local.json"), folder.join("settings.json")]);
    }
    files.extend(Claude.folder(&Scope::User).map(|folder| folder.join("settings.json")));
    files
}

/// A switch's value, and the first of the files that has it.
fn switch(files: Vec<Utf8PathBuf>, pointer: &str) -> Option<(Utf8PathBuf, bool)> {
    files.into_iter().find_map(|file| {
        let value = setup::read_json(&file).ok()?.pointer(pointer)?.as_bool()?;
        Some((file, value))
    })
}
