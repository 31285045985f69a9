//! pi. It has no command hooks: its extension, in `crates/plugin/adapters/pi`, uses `serve`.

use camino::Utf8PathBuf;
use scratch_vault_plugin::adapters;

use super::Host;
use crate::setup::{self, OwnFile, Part, Scope, Setup};

#[derive(Debug)]
pub struct Pi;

impl Setup for Pi {
    fn name(&self) -> &'static str {
        "pi"
    }

    fn title(&self) -> &'static str {
        "pi"
    }

    fn folder(&self, scope: &Scope) -> anyhow::Result<Utf8PathBuf> {
        Ok(match (scope, setup::folder_from("PI_CODING_AGENT_DIR")) {
            (Scope::User, Some(moved)) => moved,
            (Scope::User, None) => setup::home()?.join(".pi").join("agent"),
            (Scope::Project(root), _) => root.join(".pi"),
        })
    }

    fn parts(&self, scope: &Scope) -> anyhow::Result<Vec<Box<dyn Part>>> {
        let file = self.folder(scope)?.join("extensions").join("scratch-vault.js");
        Ok(vec![Box::new(OwnFile { file, content: adapters::pi_extension })])
    }

    fn next_step(&self, scope: &Scope) -> String {
        match scope {
            Scope::User => "Restart pi, or type /reload there.",
            Scope::Project(_) => "Restart pi, and trust this project when it asks.",
        }
        .into()
    }
}

impl Host for Pi {}
