//! Retention for scratch folders and session state.

use std::collections::BTreeSet;
use std::time::SystemTime;

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_scratch::{clean_segment, idle_folders};

use crate::Interceptor;
use crate::error::Result;
use crate::state::{self, Known, Loans, StateDir};

impl Interceptor {
    /// The scratch folders of the sessions that have been idle since `cutoff` and have nothing on loan.
    pub fn idle_folders(&self, cutoff: SystemTime) -> Result<Vec<Utf8PathBuf>> {
        let mut active = BTreeSet::new();
        for dir in StateDir::all(&self.vault) {
            active.extend(active_sessions(&dir, cutoff)?);
        }
        let mut idle = Vec::new();
        for root in
            BTreeSet::from_iter(self.options.scratch_roots.iter().chain([&self.fallback_root()]))
        {
            idle.extend(idle_folders(root, cutoff)?);
        }
        idle.retain(|folder| folder.file_name().is_some_and(|name| !active.contains(name)));
        Ok(idle)
    }

    /// Forgets those sessions and removes their folders, which it returns. Run it after purging the vault.
    pub fn clear_idle(&self, cutoff: SystemTime) -> Result<Vec<Utf8PathBuf>> {
        for dir in StateDir::all(&self.vault) {
            self.forget_idle(&dir, cutoff)?;
        }
        let mut removed = self.idle_folders(cutoff)?;
        // A folder that cannot be removed, such as another user's, must not stop the rest.
        removed.retain(|folder| std::fs::remove_dir_all(folder).is_ok());
        Ok(removed)
    }

    fn forget_idle(&self, dir: &StateDir, cutoff: SystemTime) -> Result<()> {
        let _lock = dir.lock(&self.vault)?;
        let active = active_sessions(dir, cutoff)?;
        for file in dir.session_files().iter().filter(|file| !active.contains(session_of(file))) {
            state::remove(file)?;
        }
        for file in dir.known_files().iter().filter(|file| is_older(file, cutoff)) {
            if let Ok(Some(Known::Script { held, .. })) = state::load(file)
                && matches!(
                    self.vault.find(&held.entry),
                    Err(scratch_vault_store::Error::NotFound { .. })
                )
            {
                state::remove(file)?;
            }
        }
        Ok(())
    }
}

/// By the names of their files and folders.
fn active_sessions(dir: &StateDir, cutoff: SystemTime) -> Result<BTreeSet<String>> {
    let loans: Loans = state::load(&dir.loans_file())?.unwrap_or_default();
    let lending = loans.values().map(|loan| clean_segment(&loan.session).into_owned());
    let recent = dir.session_files().into_iter().filter(|file| !is_older(file, cutoff));
    Ok(lending.chain(recent.map(|file| session_of(&file).to_owned())).collect())
}

fn session_of(file: &Utf8Path) -> &str {
    file.file_stem().unwrap_or_default()
}

fn is_older(file: &Utf8Path, cutoff: SystemTime) -> bool {
    file.metadata().and_then(|found| found.modified()).is_ok_and(|time| time < cutoff)
}
