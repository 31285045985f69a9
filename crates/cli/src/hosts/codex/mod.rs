//! Codex.

mod events;
mod package;
mod trust;

use camino::{Utf8Path, Utf8PathBuf};
use toml_edit::DocumentMut;

use crate::setup::check::Check;
use crate::setup::package::Package;
use crate::setup::{
    self, Hook, HookShell, HookTable, Hooks, Part, Registered, Scope, Setup, Syntax, TomlServer,
};

#[derive(Debug)]
pub struct Codex;

const TOOLS: &str = "^(Bash|apply_patch|mcp__.*)$";

/// Codex allows the last two events no more than 3 seconds.
const EVENTS: &[Hook] = &[
    Hook::on("SessionStart"),
    Hook::on("UserPromptSubmit"),
    Hook::on("SubagentStart"),
    Hook::on("PreToolUse").matching(TOOLS),
    Hook::on("PostToolUse").matching(TOOLS),
    Hook::on("Stop"),
    Hook::on("Interrupt").seconds(3),
    Hook::on("SessionEnd").seconds(3),
];

const HOOKS: Hooks = Hooks {
    keep_positions: true,
    ..Hooks::new(
        "codex",
        if cfg!(windows) { HookShell::PowerShell } else { HookShell::Posix },
        EVENTS,
    )
};

impl Setup for Codex {
    fn name(&self) -> &'static str {
        "codex"
    }

    fn title(&self) -> &'static str {
        "Codex"
    }

    fn folder(&self, scope: &Scope) -> anyhow::Result<Utf8PathBuf> {
        scope.folder("CODEX_HOME", ".codex")
    }

    fn hooks(&self) -> Option<&'static Hooks> {
        Some(&HOOKS)
    }

    fn parts(&self, scope: &Scope) -> anyhow::Result<Vec<Box<dyn Part>>> {
        let folder = self.folder(scope)?;
        let server = TomlServer { file: folder.join("config.toml") };
        Ok(vec![Box::new(hook_table(folder.join("hooks.json"))), Box::new(server)])
    }

    fn next_step(&self, _scope: &Scope) -> String {
        format!("Now {}. Until then `codex exec` skips them without a word.", trust::HOW_TO_TRUST)
    }

    fn obstacles(&self, scope: &Scope, _workspace: &Utf8Path) -> anyhow::Result<Vec<Check>> {
        let file = self.folder(scope)?.join("hooks.json");
        // Codex may know its folder by the real path.
        let real = scratch_vault_system::real_path(&file).into_string();
        let hooks = hook_table(file.clone()).registered(&setup::read_body(&file)?)?;
        obstacles_to(&hooks, &[file.to_string(), real])
    }

    fn package(&self) -> Option<&dyn Package> {
        Some(self)
    }
}

fn hook_table(file: Utf8PathBuf) -> HookTable {
    HookTable { file, syntax: Syntax::STRICT, hooks: &HOOKS }
}

/// The user's settings, and their file.
fn config() -> anyhow::Result<(DocumentMut, Utf8PathBuf)> {
    let file = Codex.folder(&Scope::User)?.join("config.toml");
    Ok((setup::read_body(&file)?.parse()?, file))
}

/// What keeps the hooks in a file from running. `sources` are the file's names in Codex.
fn obstacles_to(hooks: &[Registered], sources: &[String]) -> anyhow::Result<Vec<Check>> {
    let (config, file) = config()?;
    let mut checks = vec![trust::check(hooks, sources, &config)];
    if config.get("features").and_then(|it| it.get("hooks")?.as_bool()) == Some(false) {
        let fix = "remove `hooks = false` from its [features]";
        checks.push(Check::failed(format!("{file} turns all hooks off"), fix));
    }
    Ok(checks)
}
