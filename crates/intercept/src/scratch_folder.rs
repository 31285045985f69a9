//! Which folder is a session's scratch folder.

use std::time::Duration;

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_scratch::ScratchDir;

use crate::machine::GitQuery;
use crate::{Interceptor, Session, persist};

/// A file in the folder that says which workspace its copies are of.
pub const WORKSPACE_MARK: &str = ".workspace";
const GIT_TIMEOUT: Duration = Duration::from_secs(1);

impl Interceptor {
    /// The session's scratch folder. It may not exist yet.
    pub fn scratch_dir(&self, session: &Session) -> ScratchDir {
        self.scratch_dir_for(session, &self.machine.real_path(&session.workspace))
    }

    /// A scratch folder inside the vault, for a shell that cannot see the temporary folder.
    pub fn fallback_scratch_dir(&self, session: &Session) -> ScratchDir {
        ScratchDir::new(&self.fallback_root(), &session.id)
    }

    pub(crate) fn fallback_root(&self) -> Utf8PathBuf {
        self.vault.dir().join("scratch")
    }

    pub(crate) fn scratch_dir_for(&self, session: &Session, workspace: &Utf8Path) -> ScratchDir {
        let key = persist::key(workspace.as_str());
        let mark =
            |dir: &ScratchDir| Some(self.machine.read(dir.path(), WORKSPACE_MARK, 64).ok()?.0);
        let is_usable = |(at, root): &(usize, &Utf8PathBuf)| {
            let real = self.machine.real_path(root);
            let inside = root.strip_prefix(&session.workspace).or(real.strip_prefix(workspace));
            let Ok(inside) = inside else { return true };
            let folders = inside.iter().chain([&*session.id]);
            let ignores = GitQuery::Ignores(&Vec::from_iter(folders).join("/"));
            // A folder that has our mark was found to be ignored before.
            (*at == 0 && self.options.scratch_root_may_be_inside)
                && (mark(&ScratchDir::new(root, &session.id)).is_some()
                    || self.machine.git(workspace, ignores, GIT_TIMEOUT).is_ok())
        };
        let root = self.options.scratch_roots.iter().enumerate().find(is_usable);
        let root = root.map_or_else(|| self.fallback_root(), |(_, root)| root.clone());
        match ScratchDir::new(&root, &session.id) {
            // A session that goes on in a second checkout must not mix the two's scripts.
            own if mark(&own).is_some_and(|mark| !mark.is_empty() && mark != key.as_bytes()) => {
                ScratchDir::new(&root, &format!("{}-{}", session.id, &key[..8]))
            }
            own => own,
        }
    }
}
