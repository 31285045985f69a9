//! A host, as far as setting it up goes.

use camino::{Utf8Path, Utf8PathBuf};

use super::check::Check;
use super::package::{Installed, Package};
use super::{Hooks, Part, Scope};

/// Where a host keeps its settings, and what we put there.
pub trait Setup: Sync + std::fmt::Debug {
    /// Its name on our command line, which is also its program's.
    fn name(&self) -> &'static str;

    /// Its name for people.
    fn title(&self) -> &'static str;

    /// The folder of its settings.
    fn folder(&self, scope: &Scope) -> anyhow::Result<Utf8PathBuf>;

    /// The events for which it starts `hook`. A host with an adapter has none.
    fn hooks(&self) -> Option<&'static Hooks> {
        None
    }

    /// What `init` adds to its files. The first part carries the events.
    fn parts(&self, scope: &Scope) -> anyhow::Result<Vec<Box<dyn Part>>>;

    /// What the user must still do after `init`.
    fn next_step(&self, scope: &Scope) -> String;

    /// What else could keep a complete registration from working in this workspace.
    fn obstacles(&self, _scope: &Scope, _workspace: &Utf8Path) -> anyhow::Result<Vec<Check>> {
        Ok(Vec::new())
    }

    /// What its own installer takes, if we make that.
    fn package(&self) -> Option<&dyn Package> {
        None
    }

    /// The package that it has installed for this workspace, if any.
    fn installed_package(&self, workspace: &Utf8Path) -> anyhow::Result<Option<Installed>> {
        self.package().map_or(Ok(None), |package| package.installed(workspace))
    }
}
