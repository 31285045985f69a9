//! Giving a repository its id, when the first file is archived from it.

use scratch_vault_store::sha256_hex;

use crate::machine::{Machine, Put, RootedDir};
use crate::observe::{Checkout, ID_FILE};
use crate::persist::StateDir;
use crate::{Options, Session};

/// What the ledger is to have as the repository of the session's workspace. `None` if that goes by its path.
pub fn repository_label(
    machine: &dyn Machine,
    state_dir: &StateDir<'_>,
    session: &Session,
    options: &Options,
) -> Option<String> {
    let root = machine.real_path(&session.workspace);
    let checkout = Checkout::at(machine, &root)?;
    // A repository of dotfiles is not that of every project below it.
    let is_home =
        |home: &camino::Utf8PathBuf| machine.real_path(home).join(".git") == checkout.git_dir;
    if options.home.as_ref().is_some_and(is_home) {
        return None;
    }
    if checkout.label().is_none() && !session.read_only {
        let id = sha256_hex(format!("{root} {:?} {}", machine.now(), session.owner).as_bytes());
        // If another worktree's session was first, its id counts.
        let how = Put { sync: true, ..Put::default() };
        let _ = RootedDir::new(machine, &checkout.git_dir).put(ID_FILE, &id.as_bytes()[..16], how);
    }
    let label = Checkout::at(machine, &root)?.label()?;
    // Failing costs only that the state does not follow a copy of the folder.
    let _ = (state_dir.exists() && !state_dir.is_anothers(&root))
        .then(|| state_dir.update_identity(&root));
    Some(label)
}
