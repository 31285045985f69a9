//! OpenCode. It has no command hooks: its plugin, in `crates/plugin/adapters/opencode`, uses `serve`.

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_plugin::adapters;
use serde_json::{Value, json};

use super::{Event, Host, Request};
use crate::setup::{self, JsonServer, OwnFile, Part, Scope, Syntax};

#[derive(Debug)]
pub struct OpenCode;

impl Host for OpenCode {
    fn name(&self) -> &'static str {
        "opencode"
    }

    fn title(&self) -> &'static str {
        "OpenCode"
    }

    fn folder(&self, scope: &Scope) -> anyhow::Result<Utf8PathBuf> {
        Ok(match scope {
            Scope::User => scope.folder("XDG_CONFIG_HOME", ".config")?.join("opencode"),
            Scope::Project(root) => root.join(".opencode"),
        })
    }

    fn parts(&self, scope: &Scope) -> anyhow::Result<Vec<Box<dyn Part>>> {
        let folder = self.folder(scope)?;
        let plugin =
            OwnFile { file: folder.join("plugins").join("scratch-vault.js"), content: plugin };
        let entry = |binary: &Utf8Path| json!({ "type": "local", "command": [binary, "mcp"] });
        let file = settings_file(&folder);
        let server = JsonServer { file, syntax: Syntax::LENIENT, table: "mcp", entry };
        Ok(vec![Box::new(plugin), Box::new(server)])
    }

    fn next_step(&self, _scope: &Scope) -> String {
        "Restart OpenCode.".into()
    }

    /// The plugin calls the hook for one thing only: to name the session that calls the MCP server.
    fn request<'a>(&self, payload: &'a Value) -> Option<Request<'a>> {
        Some(Request {
            session: payload["sessionID"].as_str()?,
            folder: payload["directory"].as_str()?.into(),
            event: Event::VaultTool { read_only: payload["agent"] == "plan" },
        })
    }
}

/// OpenCode merges both spellings. The one that has our entry wins, then the one that exists.
fn settings_file(folder: &Utf8Path) -> Utf8PathBuf {
    let [plain, commented] = ["opencode.json", "opencode.jsonc"].map(|name| folder.join(name));
    let in_plain =
        setup::read_json(&plain).is_ok_and(|it| it["mcp"][setup::SERVER_NAME].is_object());
    if commented.exists() && !in_plain { commented } else { plain }
}

fn plugin(binary: &Utf8Path) -> String {
    let wired = format!("const HOOK_BINARY = {}", json!(binary));
    adapters::opencode_plugin(binary).replacen("const HOOK_BINARY = ''", &wired, 1)
}
