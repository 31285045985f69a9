//! Giving a repository its id, when the first file is archived from it.

use camino::Utf8Path;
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
        let seed = format!("{root} {:?} {}", machine.now(), session.owner);
        let new = || sha256_hex(seed.as_bytes())[..16].to_owned();
        write_id(machine, &checkout, &state_dir.lost_repository_id(&root).unwrap_or_else(new));
    }
    let label = Checkout::at(machine, &root)?.label()?;
    // Failing costs only that the state does not follow a copy of the folder.
    let _ = (state_dir.exists() && !state_dir.is_anothers(&root))
        .then(|| state_dir.update_identity(&root));
    Some(label)
}

/// An agent that deletes `.git` and starts afresh is still in the same project, whose files must stay in reach.
pub fn restore_repository_id(machine: &dyn Machine, state_dir: &StateDir<'_>, root: &Utf8Path) {
    if let Some(id) = state_dir.lost_repository_id(root)
        && let Some(checkout) = Checkout::at(machine, root)
    {
        write_id(machine, &checkout, &id);
    }
}

/// If another worktree's session was first, its id counts.
fn write_id(machine: &dyn Machine, checkout: &Checkout, id: &str) {
    let how = Put { sync: true, ..Put::default() };
    let _ = RootedDir::new(machine, &checkout.git_dir).put(ID_FILE, id.as_bytes(), how);
}
