//! The Gemini CLI extension. It has to lie at a repository's root.

use camino::Utf8Path;
use serde_json::json;

use super::{COMMAND_FILE, Gemini, HOOKS};
use crate::hosts::slash_command;
use crate::setup::check::Check;
use crate::setup::package::{self, File, Installed, NAME, PLUGIN_FOLDER, Package};
use crate::setup::{self, HookStart, SERVER_ARGUMENTS, SERVER_NAME, Scope, Setup};

const ROOT: &str = "extensionPath";
const HOOKS_FILE: &str = "hooks/hooks.json";
/// One command has to serve Bash and PowerShell. `.` starts a file in both, but in PowerShell only
/// one of a kind that Windows runs. So this is a batch file, whose first line `cmd` takes for a remark.
const HOOK_PROGRAM: (&str, &str) = ("bin/gemini-hook.cmd", include_str!("hook.cmd"));
const MANIFEST: &str = "gemini-extension.json";

impl Package for Gemini {
    fn files(&self) -> Vec<File> {
        // A server of this name in the settings replaces this one.
        let launcher = package::launcher(&format!("${{{ROOT}}}/{PLUGIN_FOLDER}"));
        let server = json!({ "command": launcher, "args": SERVER_ARGUMENTS });
        let manifest = package::manifest(json!({ "mcpServers": { SERVER_NAME: server } }));
        // If the file is missing this fails with 1, which blocks nothing.
        let start = HookStart::line(format!(". \"${{{ROOT}}}/{}\"", HOOK_PROGRAM.0));
        vec![
            File::json("", MANIFEST, &manifest),
            File::json("", HOOKS_FILE, &HOOKS.file(|hook| HOOKS.handler(hook, &start))),
            File::text("", HOOK_PROGRAM.0, HOOK_PROGRAM.1.into()),
            File::text("", COMMAND_FILE, slash_command::toml()),
        ]
    }

    fn installed(&self, workspace: &Utf8Path) -> anyhow::Result<Option<Installed>> {
        let extensions = self.folder(&Scope::User)?.join("extensions");
        let folder = extensions.join(NAME);
        if !folder.join(MANIFEST).is_file() {
            return Ok(None);
        }
        let mut obstacles = self.obstacles(&Scope::User, workspace)?;
        let switches = setup::read_json(&extensions.join("extension-enablement.json"))?;
        let rules = switches[NAME]["overrides"].as_array().into_iter().flatten();
        if is_turned_off(rules.filter_map(|rule| rule.as_str()), workspace) {
            let fix = format!("run `gemini extensions enable {NAME}`");
            obstacles.push(Check::failed("the package is turned off", fix));
        }
        let removal = format!("run `gemini extensions uninstall {NAME}`");
        Ok(Some(Installed { folder, hooks: Some((HOOKS_FILE, ROOT)), removal, obstacles }))
    }
}

/// A rule is a folder, with `*` for those below it too and `!` for off. The last that applies decides.
fn is_turned_off<'a>(rules: impl Iterator<Item = &'a str>, workspace: &Utf8Path) -> bool {
    let applies = |rule: &&str| {
        let folder = rule.trim_start_matches('!');
        folder.strip_suffix('*').map_or(workspace == folder, |above| workspace.starts_with(above))
    };
    rules.filter(applies).last().is_some_and(|rule| rule.starts_with('!'))
}
