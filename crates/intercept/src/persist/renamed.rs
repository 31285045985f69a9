//! State follows a workspace whose folder is renamed.

use std::time::{Duration, SystemTime};

use camino::{Utf8Path, Utf8PathBuf};
use serde::{Deserialize, Serialize};

use super::StateDir;
use crate::error::Result;
use crate::machine::{Archive, LockGuard, Machine, RootedDir, Write};

const IDENTITY: &str = "v2/workspace.json";

/// Which folder a state belongs to.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Identity {
    root: Utf8PathBuf,
    /// The folder's inode and creation time, which a rename keeps. Inodes alone are soon reused.
    folder: Option<(u64, SystemTime)>,
    pub former_roots: Vec<Utf8PathBuf>,
}

impl<'m> StateDir<'m> {
    /// The workspace's state, though it may still be filed under an earlier name. `None` if it has none.
    pub fn find(machine: &'m dyn Machine, vault: &Utf8Path, workspace: &Utf8Path) -> Option<Self> {
        let own = Self::of(machine, vault, workspace);
        if own.exists() {
            return Some(own);
        }
        let folder = Some(folder_at(machine, workspace)?);
        Self::all(machine, vault).into_iter().find(|dir| {
            matches!(dir.load_versioned::<Identity>(IDENTITY), Ok(Some(known))
                if known.folder == folder && folder_at(machine, &known.root) != folder)
        })
    }

    /// Makes the workspace's state folder, or renames the one that it had under an earlier name, and locks it.
    pub fn create(
        machine: &'m dyn Machine,
        archive: &dyn Archive,
        vault: &Utf8Path,
        workspace: &Utf8Path,
        timeout: Duration,
    ) -> Result<LockGuard> {
        archive.create_dir()?;
        let (own, vault_dir) =
            (Self::of(machine, vault, workspace), RootedDir::new(machine, vault));
        let name = |dir: &Self| format!("state/{}", dir.dir.root().file_name().unwrap_or_default());
        if let Some(earlier) = Self::find(machine, vault, workspace) {
            // Windows renames no folder in which a file is open.
            drop(earlier.lock(timeout)?);
            let _ = vault_dir.write(Write::Rename { from: &name(&earlier), to: &name(&own) });
        }
        vault_dir.write(Write::MakeFolder(&format!("{}/v2", name(&own))))?;
        for folder in ["", "state", &name(&own)] {
            vault_dir.write(Write::SyncFolder(folder))?;
        }
        let lock = own.lock(timeout)?;
        own.update_identity(workspace)?;
        Ok(lock)
    }

    /// As it should be, now that the workspace is at `root`.
    pub fn identity(&self, root: &Utf8Path) -> Identity {
        let mut known: Identity = self.load_versioned(IDENTITY).ok().flatten().unwrap_or_default();
        let earlier = std::mem::replace(&mut known.root, root.to_owned());
        known.former_roots.push(earlier);
        known.former_roots.retain(|former| former != root && former != "");
        Identity { folder: folder_at(self.machine, root), ..known }
    }

    pub fn update_identity(&self, root: &Utf8Path) -> Result<()> {
        let identity = self.identity(root);
        match self.load_versioned::<Identity>(IDENTITY) {
            Ok(Some(known)) if known == identity => Ok(()),
            _ => self.save_versioned(IDENTITY, &identity, false),
        }
    }
}

fn folder_at(machine: &dyn Machine, root: &Utf8Path) -> Option<(u64, SystemTime)> {
    let stat = machine.stat(root).ok()?;
    Some((stat.inode, stat.created?))
}
