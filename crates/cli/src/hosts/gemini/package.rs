//! The Gemini CLI extension. It has to lie at a repository's root.

use camino::Utf8Path;
use serde_json::json;

use super::{COMMAND_FILE, Gemini, HOOKS};
use crate::hosts::slash_command;
use crate::setup::check::Check;
use crate::setup::package::{self, File, Installed, NAME, Package};
use crate::setup::{self, SERVER_NAME, Scope, Setup};

const ROOT: &str = "${extensionPath}";
const MANIFEST: &str = "gemini-extension.json";

impl Package for Gemini {
    fn root(&self) -> &'static str {
        ""
    }

    fn files(&self) -> Vec<File> {
        // A server of this name in the settings replaces this one.
        let server = json!({ "command": package::launcher(ROOT), "args": ["mcp"] });
        let manifest = package::manifest(json!({ "mcpServers": { SERVER_NAME: server } }));
        // One command has to serve Bash and PowerShell, and `.` starts a file in both. If the file
        // is missing it fails with 1, which blocks nothing.
        let command = format!(". \"{}\" hook gemini {}", package::launcher(ROOT), package::FLAG);
        vec![
            File::json("", MANIFEST, &manifest),
            File::json("", "hooks/hooks.json", &HOOKS.file(|hook| HOOKS.handler(hook, &command))),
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
        Ok(Some(Installed { folder, removal, obstacles }))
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
