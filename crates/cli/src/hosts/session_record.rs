//! What the hooks remember of a conversation, beyond what the engine does. It holds no message.

use std::fs;
use std::io;
use std::time::Duration;

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_store::sha256_hex;
use serde::{Deserialize, Serialize};

use crate::setup::own_folder;

const FOLDER: &str = "hosts/sessions";
/// As long as hosts keep a conversation. A lost record costs one more copy of the guidance.
const MAX_AGE: Duration = Duration::from_secs(30 * 24 * 60 * 60);

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct SessionRecord {
    pub guidance: Guidance,
    /// Where it has worked besides the workspace that it was started in.
    pub other_workspaces: Vec<Utf8PathBuf>,
    /// The commands of this turn that outlived their calls.
    pub running: Vec<String>,
    /// The conversation to which this subagent belongs.
    pub part_of: Option<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Guidance {
    #[default]
    Unknown,
    /// The next prompt has to carry it.
    Due,
    /// The model got it when its history had been compacted this often.
    Given(usize),
}

impl SessionRecord {
    pub fn load(vault: &Utf8Path, session: &str) -> Self {
        let stored = fs::read(path(vault, session)).ok();
        stored.and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
    }

    /// If the vault cannot be written, the engine says so. Here it only means forgetting.
    pub fn update<T>(vault: &Utf8Path, session: &str, change: impl FnOnce(&mut Self) -> T) -> T {
        let before = Self::load(vault, session);
        let mut after = before.clone();
        let result = change(&mut after);
        if after != before {
            let _ = after.save(vault, session);
        }
        result
    }

    /// Says whether the workspace is new to the conversation.
    pub fn enter(&mut self, workspace: &Utf8Path) -> bool {
        let is_new = !self.other_workspaces.iter().any(|known| known == workspace);
        self.other_workspaces.extend(is_new.then(|| workspace.to_owned()));
        is_new
    }

    fn save(&self, vault: &Utf8Path, session: &str) -> io::Result<()> {
        own_folder(vault, FOLDER)?;
        scratch_vault_system::replace(&path(vault, session), &serde_json::to_vec(self)?)
    }

    pub fn remove_old(vault: &Utf8Path) {
        for entry in fs::read_dir(vault.join(FOLDER)).into_iter().flatten().flatten() {
            let written = entry.metadata().and_then(|it| it.modified());
            if written.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > MAX_AGE)) {
                let _ = fs::remove_file(entry.path());
            }
        }
    }
}

fn path(vault: &Utf8Path, session: &str) -> Utf8PathBuf {
    vault.join(FOLDER).join(format!("{}.json", &sha256_hex(session.as_bytes())[..32]))
}
