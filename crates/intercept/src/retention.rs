//! Retention for scratch folders and session state.

use std::collections::BTreeSet;
use std::time::{Duration, SystemTime};

use camino::Utf8PathBuf;
use scratch_vault_scratch::{clean_segment, idle_folders};

use crate::Interceptor;
use crate::error::Result;
use crate::machine::{RootedDir, Write};
use crate::model::{Record, Revision, SessionState, Standing};
use crate::persist::{Catalog, StateDir, migrate};

impl Interceptor {
    /// The scratch folders of the sessions that have been idle since `cutoff` and have nothing on loan.
    pub fn idle_folders(&self, cutoff: SystemTime) -> Result<Vec<Utf8PathBuf>> {
        let dirs = StateDir::all(&*self.machine, self.vault.dir());
        let active: BTreeSet<_> =
            dirs.iter().flat_map(|dir| active_sessions(dir, cutoff)).collect();
        let mut idle = Vec::new();
        let fallback = self.fallback_root();
        for root in BTreeSet::from_iter(self.options.scratch_roots.iter().chain([&fallback])) {
            idle.extend(idle_folders(root, cutoff)?);
        }
        idle.retain(|folder| folder.file_name().is_some_and(|name| !active.contains(name)));
        Ok(idle)
    }

    /// Forgets those sessions and removes their folders, which it returns. Run it after purging the vault. A workspace
    /// that is in use just now is left for the next time.
    pub fn clear_idle(&self, cutoff: SystemTime) -> Result<Vec<Utf8PathBuf>> {
        for dir in StateDir::all(&*self.machine, self.vault.dir()) {
            if let Ok(_lock) = dir.lock(Duration::ZERO) {
                self.forget_idle(&dir, cutoff)?;
            }
        }
        let mut removed = self.idle_folders(cutoff)?;
        // A folder that cannot be removed, such as another user's, must not stop the rest.
        removed.retain(|folder| {
            folder.parent().zip(folder.file_name()).is_some_and(|(root, name)| {
                RootedDir::new(&*self.machine, root).write(Write::RemoveTree(name)).is_ok()
            })
        });
        Ok(removed)
    }

    fn forget_idle(&self, dir: &StateDir<'_>, cutoff: SystemTime) -> Result<()> {
        let active = active_sessions(dir, cutoff);
        for id in dir.resting_sessions().iter().filter(|id| !active.contains(*id)) {
            dir.remove_resting_session(id)?;
        }
        self.forget_expired(dir, cutoff)
    }

    /// Forgets the files that have left the vault, so that neither a call nor `undo` looks for them.
    fn forget_expired(&self, dir: &StateDir<'_>, cutoff: SystemTime) -> Result<()> {
        let mut catalog = Catalog::of(self.machine.clone(), dir);
        let is_expired =
            |it: &Revision| matches!(self.archive.read(&it.entry, &it.version.sha256), Ok(None));
        let has_copy = |path: &str, record: &Record| {
            record.scratch_dir().is_some_and(|it| self.machine.stat(&it.path_for(path)).is_ok())
        };
        let expired = catalog.paths(Standing::Stored).filter(|path| {
            catalog
                .stored(path)
                .is_none_or(|it| it.state.revision().is_none_or(is_expired) && !has_copy(path, &it))
        });
        for path in expired.map(str::to_owned).collect::<Vec<_>>() {
            catalog.set(&path, None);
        }
        catalog.save()?;
        for mut operation in dir.log()?.0.into_iter().filter(|it| it.time < cutoff) {
            let count = operation.files.len();
            operation.files.retain(|file| file.revision.as_ref().is_some_and(|it| !is_expired(it)));
            if operation.files.len() < count {
                dir.save_operation(&mut operation)?;
            }
        }
        Ok(())
    }
}

/// By the names of their files and folders.
fn active_sessions(dir: &StateDir<'_>, cutoff: SystemTime) -> BTreeSet<String> {
    let Ok(Some(state)) = dir.state() else { return migrate::active_sessions(dir, cutoff) };
    let is_active = |(id, session): &(&String, &SessionState)| {
        state.holds().any(|hold| hold.session == **id)
            || (dir.changed_since(cutoff) && session.active.is_some_and(|time| time >= cutoff))
    };
    let live = state.sessions.iter().filter(is_active);
    let live =
        live.flat_map(|(id, it)| [Some(id.clone()), it.scratch.file_name().map(str::to_owned)]);
    let recent = dir.resting_sessions().into_iter().filter(|id| !dir.has_rested_since(id, cutoff));
    live.flatten().chain(recent).map(|id| clean_segment(&id).into_owned()).collect()
}
