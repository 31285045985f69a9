//! Which folder is the workspace.

use camino::{Utf8Path, Utf8PathBuf};

use crate::settings::Environment;

/// The workspace of a host or a command that was started in the absolute `folder`: the enclosing
/// repository, else the folder itself. A repository of dotfiles does not make the home folder
/// everyone's workspace.
pub fn workspace_around<'a>(folder: &'a Utf8Path, environment: &Environment) -> &'a Utf8Path {
    let is_home = |repository: &Utf8Path| {
        environment.home().is_some_and(|home| real_path(&home) == real_path(repository))
    };
    match folder.ancestors().find(|folder| folder.join(".git").exists()) {
        Some(repository) if repository == folder || !is_home(repository) => repository,
        _ => folder,
    }
}

/// The path with its links resolved, or as it is if it does not exist.
pub(crate) fn real_path(path: &Utf8Path) -> Utf8PathBuf {
    let real = dunce::canonicalize(path).ok().and_then(|real| Utf8PathBuf::try_from(real).ok());
    real.unwrap_or_else(|| path.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearest_repository_is_the_workspace_unless_it_is_the_home_folder() {
        let temp = tempfile::tempdir().unwrap();
        let home = Utf8Path::from_path(temp.path()).unwrap();
        for folder in [".git", "notes/drafts", "shop/.git", "shop/src"] {
            std::fs::create_dir_all(home.join(folder)).unwrap();
        }
        let environment = Environment::new(home).var("HOME", home.join("notes/.."));
        for (folder, root) in [("shop/src", "shop"), ("notes/drafts", "notes/drafts"), ("", "")] {
            assert_eq!(workspace_around(&home.join(folder), &environment), home.join(root));
        }
    }
}
