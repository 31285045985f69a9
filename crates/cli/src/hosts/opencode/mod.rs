//! OpenCode. It has no command hooks: its plugin, in `crates/plugin/adapters/opencode`, uses `serve`.

mod package;

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_plugin::adapters;
use serde_json::json;

use super::event::{Event, Request};
use super::{Host, Payload};
use crate::setup::package::Package;
use crate::setup::{self, JsonServer, Launch, OwnFile, Part, Scope, Setup, Syntax};

#[derive(Debug)]
pub struct OpenCode;

const SETTINGS_FILES: [&str; 2] = ["opencode.json", "opencode.jsonc"];

impl Setup for OpenCode {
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
        let file = folder.join("plugins").join("scratch-vault.js");
        let plugin = OwnFile { file, content: adapters::opencode_plugin };
        let entry = |launch: &Launch| json!({ "type": "local", "command": launch.words() });
        let file = settings_file(&folder);
        let server = JsonServer { file, syntax: Syntax::LENIENT, table: "mcp", entry };
        Ok(vec![Box::new(plugin), Box::new(server)])
    }

    fn next_step(&self, _scope: &Scope) -> String {
        "Restart OpenCode.".into()
    }

    fn package(&self) -> Option<&dyn Package> {
        Some(self)
    }
}

impl Host for OpenCode {
    /// The plugin calls the hook for one thing only: to name the session that calls the MCP server.
    fn request(&self, payload: &Payload<'_>) -> Option<Request> {
        let event = Event::VaultTool { read_only: payload.is("agent", "plan") };
        Some(Request::new(
            String::new(),
            payload.text("sessionID")?,
            payload.get("directory")?,
            event,
        ))
    }
}

/// OpenCode merges both spellings. The one that has our entry wins, then the one that exists.
fn settings_file(folder: &Utf8Path) -> Utf8PathBuf {
    let [plain, commented] = SETTINGS_FILES.map(|name| folder.join(name));
    let in_plain =
        setup::read_json(&plain).is_ok_and(|it| it["mcp"][setup::SERVER_NAME].is_object());
    if commented.exists() && !in_plain { commented } else { plain }
}
