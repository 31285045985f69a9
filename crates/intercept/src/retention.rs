//! Retention for scratch folders and session state.

use std::collections::BTreeSet;
use std::time::SystemTime;

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_scratch::{clean_segment, remove_idle};

use crate::Interceptor;
use crate::error::Result;
use crate::state::{self, Known, Loans, StateDir};

impl Interceptor {
    /// Forgets the sessions that have been idle since `cutoff` and removes their scratch folders, which it returns.
    /// Run it after purging the vault.
    pub fn clear_idle(&self, cutoff: SystemTime) -> Result<Vec<Utf8PathBuf>> {
        let mut active = BTreeSet::new();
        for dir in StateDir::all(&self.vault) {
            self.forget_idle(&dir, cutoff, &mut active)?;
        }
        let in_use =
            |folder: &Utf8Path| folder.file_name().is_some_and(|name| active.contains(name));
        let mut removed = Vec::new();
        for root in self.options.scratch_roots.iter().chain([&self.fallback_root()]) {
            removed.extend(remove_idle(root, cutoff, in_use)?);
        }
        Ok(removed)
    }

    fn forget_idle(
        &self,
        dir: &StateDir,
        cutoff: SystemTime,
        active: &mut BTreeSet<String>,
    ) -> Result<()> {
        let is_old = |file: &Utf8Path| {
            file.metadata().and_then(|found| found.modified()).is_ok_and(|time| time < cutoff)
        };
        let _lock = dir.lock(&self.vault)?;
        let loans: Loans = state::load(&dir.loans_file())?.unwrap_or_default();
        active.extend(loans.values().map(|loan| clean_segment(&loan.session).into_owned()));
        for file in dir.session_files() {
            let name = file.file_stem().unwrap_or_default().to_owned();
            if is_old(&file) && !active.contains(&name) {
                state::remove(&file)?;
            } else {
                active.insert(name);
            }
        }
        for file in dir.known_files().iter().filter(|file| is_old(file)) {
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
