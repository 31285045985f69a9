//! Which folder is the workspace, and which entries and paths belong to it.

use camino::Utf8Path;
use scratch_vault_intercept::{Interceptor, Session, WorkspaceView};
use scratch_vault_store::{Entry, Query};
use scratch_vault_system::same_path;

use crate::Error;
use crate::settings::{Environment, absolute};

/// The workspace of a host or a command that was started in the absolute `folder`: the enclosing
/// repository, else the folder itself. A repository of dotfiles does not make the home folder
/// everyone's workspace.
pub fn workspace_around<'a>(folder: &'a Utf8Path, environment: &Environment) -> &'a Utf8Path {
    let is_home =
        |repository: &Utf8Path| environment.home().is_some_and(|home| same_path(&home, repository));
    let marked = || folder.ancestors().filter(|folder| folder.join(".git").exists());
    let repository = marked().find(|folder| is_repository(folder));
    match repository.or_else(|| marked().find(|folder| !is_shared(folder))) {
        Some(repository) if repository == folder || !is_home(repository) => repository,
        _ => folder,
    }
}

/// While a command runs, a sandbox may put an empty `.git` in each folder that it lets it write to.
fn is_repository(folder: &Utf8Path) -> bool {
    let git = folder.join(".git");
    git.join("HEAD").exists()
        || git.metadata().is_ok_and(|found| found.is_file() && found.len() > 0)
}

/// Whether all users can write to it, as to `/tmp`.
#[cfg(unix)]
fn is_shared(folder: &Utf8Path) -> bool {
    folder.metadata().is_ok_and(|found| std::os::unix::fs::MetadataExt::mode(&found) & 0o002 != 0)
}

#[cfg(not(unix))]
fn is_shared(_: &Utf8Path) -> bool {
    false
}

/// Which entries are one workspace's, and the paths that they have there.
pub(crate) struct WorkspaceRoots {
    view: WorkspaceView,
    query: Query,
}

impl WorkspaceRoots {
    pub fn of(interceptor: &Interceptor, session: &Session) -> Result<Self, Error> {
        let view = interceptor.view(session.workspace())?;
        Ok(Self { query: interceptor.vault().query_owned(|entry| view.owns(entry))?, view })
    }

    pub fn query(&self) -> Query {
        self.query.clone()
    }

    /// The entry's path in this workspace, with `/`, if it is a file from here.
    pub fn path_of(&self, entry: &Entry) -> Option<String> {
        self.view.path_of(entry)
    }

    /// That path, or else the whole path or label that was recorded.
    pub fn label(&self, entry: &Entry) -> String {
        self.path_of(entry).unwrap_or_else(|| entry.original_path().into())
    }
}

/// What follows `root` in `path`, with `/`.
pub(crate) fn path_below(root: impl AsRef<Utf8Path>, path: impl AsRef<Utf8Path>) -> Option<String> {
    let rest = path.as_ref().strip_prefix(root.as_ref()).ok()?;
    Some(rest.iter().collect::<Vec<_>>().join("/")).filter(|rest| !rest.is_empty())
}

/// The workspace-relative paths that a typed one may mean: from the current folder, then from the root.
pub(crate) fn paths_meant_by(typed: &str, session: &Session) -> Vec<String> {
    let root = session.workspace();
    let inside = |base: &Utf8Path| scratch_vault_system::path_below(root, &absolute(base, typed));
    let mut paths: Vec<_> =
        [session.current_folder(), root].into_iter().filter_map(inside).collect();
    paths.dedup();
    paths
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearest_repository_is_the_workspace_unless_it_is_the_home_folder() {
        let temp = tempfile::tempdir().unwrap();
        let home = Utf8Path::from_path(temp.path()).unwrap();
        for folder in [".git/HEAD", "notes/drafts", "shop/.git/HEAD", "shop/src/.git"] {
            std::fs::create_dir_all(home.join(folder)).unwrap();
        }
        let environment = Environment::new(home).var("HOME", home.join("notes/.."));
        for (folder, root) in [("shop/src", "shop"), ("notes/drafts", "notes/drafts"), ("", "")] {
            assert_eq!(workspace_around(&home.join(folder), &environment), home.join(root));
        }
    }

    #[test]
    #[cfg(unix)]
    fn an_empty_git_folder_does_not_make_a_shared_folder_the_workspace() {
        use std::os::unix::fs::PermissionsExt;

        let temp = tempfile::tempdir().unwrap();
        let shared = Utf8Path::from_path(temp.path()).unwrap();
        std::fs::create_dir(shared.join(".git")).unwrap();
        std::fs::set_permissions(shared, std::fs::Permissions::from_mode(0o1777)).unwrap();
        let project = shared.join("project");
        assert_eq!(workspace_around(&project, &Environment::new(shared)), project);
    }
}
