//! Retention for scratch folders and session state.

use std::collections::BTreeSet;
use std::time::{Duration, SystemTime};

use camino::Utf8PathBuf;
use scratch_vault_scratch::{clean_segment, idle_folders};

use crate::Interceptor;
use crate::error::Result;
use crate::machine::{RootedDir, Write};
use crate::model::{PathRecord, SessionState};
use crate::persist::StateDir;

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
        dir.remove_path_records(cutoff, |record| {
            matches!(record, PathRecord::Script { held, .. }
                if matches!(self.archive.read(&held.entry, &held.stamp.sha256), Ok(None)))
        })?;
        let Ok(before) = dir.history() else { return Ok(()) };
        let mut history = before.clone();
        history.forget(|time, path| time < cutoff && dir.path_record(path).is_none());
        if history == before { Ok(()) } else { dir.save_history(&history) }
    }
}

/// By the names of their files and folders.
fn active_sessions(dir: &StateDir<'_>, cutoff: SystemTime) -> BTreeSet<String> {
    let is_active = |session: &SessionState| {
        session.files.values().any(|it| it.state.occupies_path() || it.has_writer())
            || (dir.changed_since(cutoff) && session.active.is_some_and(|time| time >= cutoff))
    };
    let live = dir.state().unwrap_or_default().sessions.into_iter().filter(|(_, it)| is_active(it));
    let live = live.flat_map(|(id, it)| [Some(id), it.scratch.file_name().map(str::to_owned)]);
    let lending = dir.legacy_loans().into_iter().map(|(_, session, _)| session);
    let recent = dir.resting_sessions().into_iter().filter(|id| !dir.has_rested_since(id, cutoff));
    live.flatten().chain(lending).chain(recent).map(|id| clean_segment(&id).into_owned()).collect()
}
