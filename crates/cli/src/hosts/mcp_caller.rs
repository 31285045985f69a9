//! Tells the MCP server which session is calling it.
//!
//! Most hosts do not say, and adding an argument would rewrite the call. But the hook runs just
//! before, as a child of the same process, so it leaves a note under that process's id.

use std::fs;

use camino::{Utf8Path, Utf8PathBuf};
use serde::{Deserialize, Serialize};

use super::process::host_pid;
use crate::setup::own_folder;

const FOLDER: &str = "hosts/callers";

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct McpCaller {
    pub session: String,
    pub workspace: Utf8PathBuf,
    pub read_only: bool,
}

impl McpCaller {
    pub(super) fn leave(&self, vault: &Utf8Path) -> anyhow::Result<()> {
        own_folder(vault, FOLDER)?;
        Ok(scratch_vault_system::replace(&path(vault), &serde_json::to_vec(self)?)?)
    }

    /// Takes the note away, so that no later process with the same id finds it.
    pub fn take(vault: &Utf8Path) -> Option<Self> {
        let path = path(vault);
        let note = fs::read(&path).ok()?;
        fs::remove_file(path).ok()?;
        serde_json::from_slice(&note).ok()
    }
}

fn path(vault: &Utf8Path) -> Utf8PathBuf {
    vault.join(FOLDER).join(format!("{}.json", host_pid()))
}
