//! Which checkout a state belongs to. It follows a folder that is renamed or moved, and is not handed to another
//! repository that comes to have the same path.

use std::time::{Duration, SystemTime};

use camino::{Utf8Path, Utf8PathBuf};
use serde::{Deserialize, Serialize};

use super::{StateDir, key};
use crate::error::Result;
use crate::machine::{Archive, LockGuard, Machine, RootedDir, Write};
use crate::model::SessionState;
use crate::observe::Checkout;

const IDENTITY: &str = "v3/workspace.json";
/// Where 0.5 had it. State is looked for before it is migrated.
const EARLIER_IDENTITY: &str = "v2/workspace.json";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Identity {
    root: Utf8PathBuf,
    /// The folder's inode and creation time, which a rename keeps. Inodes alone are soon reused.
    folder: Option<(u64, SystemTime)>,
    pub former_roots: Vec<Utf8PathBuf>,
    /// As the ledger has it. Only the main checkout's state follows a copy.
    repository: Option<String>,
    is_main: bool,
    /// When it took the place of another repository. Older entries of this path are that one's.
    pub since: Option<SystemTime>,
}

impl<'m> StateDir<'m> {
    /// The workspace's state, though it may still be filed under an earlier name. `None` if it has none.
    pub fn find(machine: &'m dyn Machine, vault: &Utf8Path, workspace: &Utf8Path) -> Option<Self> {
        let own = Self::of(machine, vault, workspace);
        if own.exists() && !own.is_anothers(workspace) {
            return Some(own);
        }
        let folder = folder_at(machine, workspace);
        let main_label = |root: &Utf8Path| {
            Checkout::at(machine, root).filter(|it| it.is_main).and_then(|it| it.label())
        };
        let label = main_label(workspace);
        Self::all(machine, vault).into_iter().find(|dir| {
            let known = dir.stored_identity();
            let is_renamed = folder.is_some() && known.folder == folder;
            let is_copied = label.is_some() && known.is_main && known.repository == label;
            (is_renamed && folder_at(machine, &known.root) != folder && !dir.is_anothers(workspace))
                || (is_copied && (known.root == workspace || main_label(&known.root) != label))
        })
    }

    /// Whether this is the state of a repository other than the one that is at `root` now.
    pub fn is_anothers(&self, root: &Utf8Path) -> bool {
        self.stored_identity().repository.is_some_and(|known| {
            Checkout::at(self.machine, root).is_some_and(|it| it.is_other_than(&known))
        })
    }

    /// The id that the repository had, if it has lost that while a turn is under way in this very folder.
    pub fn lost_repository_id(&self, root: &Utf8Path) -> Option<String> {
        let known = self.stored_identity();
        let id = known.repository?.split('/').next()?.to_owned();
        Checkout::at(self.machine, root).filter(|it| it.label().is_none())?;
        let is_at_work = |it: &SessionState| it.turn.is_some() && self.machine.is_alive(it.owner);
        (known.folder == folder_at(self.machine, root)
            && self.state().ok()??.sessions.values().any(is_at_work))
        .then_some(id)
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
        let rename = |dir: &Self, to: &str| {
            // Windows renames no folder in which a file is open.
            drop(dir.lock(timeout)?);
            vault_dir.write(Write::Rename { from: &name(dir), to })
        };
        let since = own.is_anothers(workspace).then(|| machine.now());
        if let Some(now) = since {
            // The other repository may have moved, and will find its state by its identity.
            rename(&own, &format!("state/{}", key(&format!("{workspace} {now:?}"))))?;
        }
        if let Some(earlier) = Self::find(machine, vault, workspace).filter(|_| !own.exists()) {
            let _ = rename(&earlier, &name(&own));
        }
        vault_dir.write(Write::MakeFolder(&format!("{}/v3/log", name(&own))))?;
        for folder in ["", "state", &name(&own), &format!("{}/v3", name(&own))] {
            vault_dir.write(Write::SyncFolder(folder))?;
        }
        let lock = own.lock(timeout)?;
        let identity = own.identity(workspace);
        own.save_versioned(
            IDENTITY,
            &Identity { since: since.or(identity.since), ..identity },
            false,
        )?;
        Ok(lock)
    }

    fn stored_identity(&self) -> Identity {
        let load = |file| self.load_versioned(file).ok().flatten();
        load(IDENTITY).or_else(|| load(EARLIER_IDENTITY)).unwrap_or_default()
    }

    /// As it should be, now that the workspace is at `root`.
    pub fn identity(&self, root: &Utf8Path) -> Identity {
        let mut known = self.stored_identity();
        let earlier = std::mem::replace(&mut known.root, root.to_owned());
        known.former_roots.push(earlier);
        known.former_roots.retain(|former| former != root && former != "");
        if let Some(checkout) = Checkout::at(self.machine, root)
            && let Some(label) = checkout.label()
        {
            (known.repository, known.is_main) = (Some(label), checkout.is_main);
        }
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
