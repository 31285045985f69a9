//! The workspaces of one conversation.
//!
//! It has the one in which the host was started, which takes in every worktree and repository
//! below it. A repository elsewhere becomes a workspace of its own once a call is made there.

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_plugin::settings::Environment;
use scratch_vault_plugin::workspace_around;
use scratch_vault_system::{path_below, real_path, same_path};

#[derive(Debug)]
pub struct Workspaces<'a> {
    pub first: Utf8PathBuf,
    /// `None` if the command line has named the only workspace.
    environment: Option<&'a Environment>,
}

impl<'a> Workspaces<'a> {
    pub fn around(started_in: &Utf8Path, environment: &'a Environment) -> Self {
        let first = workspace_around(started_in, environment).to_owned();
        Self { first, environment: Some(environment) }
    }

    pub fn only(workspace: Utf8PathBuf) -> Self {
        Self { first: workspace, environment: None }
    }

    /// The one in which work in `folder` is judged.
    pub fn of<'f>(&'f self, folder: &'f Utf8Path) -> &'f Utf8Path {
        let Some(environment) = self.environment.filter(|_| !folder.starts_with(&self.first))
        else {
            return &self.first;
        };
        let other = workspace_around(folder, environment);
        let is_inside =
            same_path(other, &self.first) || path_below(&self.first, &real_path(other)).is_some();
        let is_separate = other.join(".git").exists() && !is_inside;
        if is_separate { other } else { &self.first }
    }
}
