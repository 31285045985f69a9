//! The Claude Code plugin, and the marketplace that lists it.

use camino::Utf8Path;
use scratch_vault_system::same_path;
use serde_json::json;

use super::{Claude, HOOKS, settings_files, switch};
use crate::hosts::slash_command;
use crate::setup::check::Check;
use crate::setup::package::{self, ABOUT, File, Installed, NAME, PLUGIN_FOLDER, Package};
use crate::setup::{self, HookStart, SERVER_ARGUMENTS, SERVER_NAME, Scope, Setup};

const ROOT: &str = "CLAUDE_PLUGIN_ROOT";
const HOOKS_FILE: &str = "claude/hooks.json";

impl Package for Claude {
    fn files(&self) -> Vec<File> {
        let marketplace = json!({
            "name": NAME,
            "description": ABOUT,
            "owner": { "name": "Scratch Vault" },
            "plugins": [{ "name": NAME, "description": ABOUT, "source": format!("./{PLUGIN_FOLDER}") }],
        });
        let launcher = package::launcher(&format!("${{{ROOT}}}"));
        // No line would suit both Bash and PowerShell.
        let start = HookStart::program(&launcher, &["hook", "claude", package::FLAG]);
        let arguments = [SERVER_ARGUMENTS, [package::FLAG, "claude"]].concat();
        let server = json!({ "command": launcher, "args": arguments });
        let manifest = package::manifest(json!({
            "author": { "name": "Scratch Vault" },
            "license": env!("CARGO_PKG_LICENSE"),
            "hooks": format!("./{HOOKS_FILE}"),
            "skills": "./claude/skills",
            "mcpServers": { SERVER_NAME: server },
        }));
        vec![
            File::json("", ".claude-plugin/marketplace.json", &marketplace),
            File::json(PLUGIN_FOLDER, ".claude-plugin/plugin.json", &manifest),
            File::json(PLUGIN_FOLDER, HOOKS_FILE, &HOOKS.file(|hook| HOOKS.handler(hook, &start))),
            File::text(PLUGIN_FOLDER, "claude/skills/scratch/SKILL.md", slash_command::markdown()),
        ]
    }

    fn installed(&self, workspace: &Utf8Path) -> anyhow::Result<Option<Installed>> {
        let list = self.folder(&Scope::User)?.join("plugins").join("installed_plugins.json");
        let list = setup::read_json(&list)?;
        let mut plugins = list["plugins"].as_object().into_iter().flatten();
        let Some((id, copies)) = plugins.find(|(id, _)| package::is_our_id(id)) else {
            return Ok(None);
        };
        let copy = copies.as_array().into_iter().flatten().find(|copy| {
            copy["projectPath"]
                .as_str()
                .is_none_or(|project| workspace.ancestors().any(|it| same_path(it, project.into())))
        });
        let Some(folder) = copy.and_then(|copy| copy["installPath"].as_str()) else {
            return Ok(None);
        };
        let mut obstacles = self.obstacles(&Scope::User, workspace)?;
        if switch(settings_files(workspace), &format!("/enabledPlugins/{id}"))
            .is_none_or(|it| !it.1)
        {
            let fix = format!("run `claude plugin enable {id}`");
            obstacles.push(Check::failed("the package is turned off", fix));
        }
        let removal = format!("run `claude plugin uninstall {id}`");
        Ok(Some(Installed {
            folder: folder.into(),
            hooks: Some((HOOKS_FILE, ROOT)),
            removal,
            obstacles,
        }))
    }
}
