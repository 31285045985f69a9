//! The Codex plugin, and the marketplace that lists it.

use camino::Utf8Path;
use serde_json::json;

use super::{Codex, HOOKS, config, obstacles_to};
use crate::setup::check::Check;
use crate::setup::package::{self, File, Installed, NAME, PLUGIN_FOLDER, Package};
use crate::setup::{
    FORWARDED_VARIABLES, HookStart, Registered, SERVER_ARGUMENTS, SERVER_NAME, Scope, Setup,
};

const ROOT: &str = "PLUGIN_ROOT";
const HOOKS_FILE: &str = "codex/hooks.json";

impl Package for Codex {
    fn files(&self) -> Vec<File> {
        let source = json!({ "source": "local", "path": format!("./{PLUGIN_FOLDER}") });
        let marketplace = json!({ "name": NAME, "plugins": [{ "name": NAME, "source": source }] });
        let manifest = package::manifest(
            json!({ "hooks": format!("./{HOOKS_FILE}"), "mcpServers": "./codex/servers.json" }),
        );
        // Codex expands no variable here. A server of this name in `config.toml` replaces this one.
        let server = json!({
            "command": package::launcher("."),
            "args": SERVER_ARGUMENTS,
            "cwd": ".",
            "env_vars": FORWARDED_VARIABLES,
        });
        let servers = json!({ "mcpServers": { SERVER_NAME: server } });
        let arguments = format!("hook codex {}", package::FLAG);
        let launcher = package::launcher(&format!("${{{ROOT}}}"));
        let start = HookStart::line(format!("exec \"{launcher}\" {arguments}"));
        let program = package::launcher(&format!("$env:{ROOT}"));
        let hooks = HOOKS.file(|hook| {
            let mut handler = HOOKS.handler(hook, &start);
            handler["commandWindows"] = format!("& \"{program}.exe\" {arguments}").into();
            handler
        });
        vec![
            File::json("", ".agents/plugins/marketplace.json", &marketplace),
            File::json(PLUGIN_FOLDER, ".codex-plugin/plugin.json", &manifest),
            File::json(PLUGIN_FOLDER, HOOKS_FILE, &hooks),
            File::json(PLUGIN_FOLDER, "codex/servers.json", &servers),
        ]
    }

    fn installed(&self, _workspace: &Utf8Path) -> anyhow::Result<Option<Installed>> {
        let (config, file) = config()?;
        let plugins = config.get("plugins").and_then(|plugins| plugins.as_table_like());
        let ours =
            plugins.and_then(|plugins| plugins.iter().find(|(id, _)| package::is_our_id(id)));
        let Some((id, settings)) = ours else { return Ok(None) };

        let marketplace = id.split_once('@').map_or(NAME, |(_, marketplace)| marketplace);
        let mut cache = self.folder(&Scope::User)?;
        cache.extend(["plugins", "cache", marketplace, NAME]);
        let versions = cache.read_dir_utf8().into_iter().flatten().flatten();
        let newest = versions.max_by_key(|it| it.metadata().and_then(|it| it.modified()).ok());
        let folder = newest.map_or(cache, |it| it.into_path());

        let hooks = Registered::all(&crate::setup::read_body(&folder.join(HOOKS_FILE))?)?;
        let mut obstacles = obstacles_to(&hooks, &[format!("{id}:{HOOKS_FILE}")])?;
        if settings.get("enabled").and_then(|it| it.as_bool()) == Some(false) {
            let fix = format!("set `enabled = true` for {id} in {file}");
            obstacles.push(Check::failed("the package is turned off", fix));
        }
        Ok(Some(Installed {
            folder,
            hooks: Some((HOOKS_FILE, ROOT)),
            removal: format!("run `codex plugin remove {id}`"),
            obstacles,
        }))
    }
}
