//! Questions that change nothing.

use camino::Utf8Path;

use crate::error::Result;
use crate::interceptor::real_path;
use crate::source::{Source, is_code};
use crate::state::{self, Loans, StateDir};
use crate::{Interceptor, Sighting, report};

/// What is remembered about one workspace.
#[derive(Debug)]
pub struct WorkspaceView {
    dir: StateDir,
    loans: Loans,
}

impl Interceptor {
    /// Reads what is remembered about a workspace. Creates nothing.
    pub fn view(&self, workspace: &Utf8Path) -> Result<WorkspaceView> {
        let dir = StateDir::of(&self.vault, &real_path(workspace));
        let loans = state::load(&dir.loans_file())?.unwrap_or_default();
        Ok(WorkspaceView { dir, loans })
    }
}

impl WorkspaceView {
    /// Whether a script was promoted to this workspace-relative path.
    pub fn is_promoted(&self, relative: &str) -> bool {
        self.dir.is_promoted(relative)
    }

    /// Whether the file at this workspace-relative path is a session's script, there for the time being.
    pub fn is_on_loan(&self, relative: &str) -> bool {
        self.loans.contains_key(relative)
    }

    /// The files that `report` or `deny` mode would have moved, newest first.
    pub fn sightings(&self) -> Result<Vec<Sighting>> {
        report::load(&self.dir)
    }
}

/// Whether a file of this name is worth reading for [`file_uses_script`]: code is, prose and data are not.
pub fn file_can_use_scripts(path: &str) -> bool {
    is_code(path)
}

/// Whether the file at `path`, which holds `text`, imports or runs `script`. Both paths are workspace-relative.
///
/// ```
/// use scratch_vault_intercept::file_uses_script;
///
/// assert!(file_uses_script("shop/fees.py", "import _rates", "_rates.py"));
/// assert!(!file_uses_script("NOTES.md", "python _rates.py", "_rates.py"));
/// ```
pub fn file_uses_script(path: &str, text: &str, script: &str) -> bool {
    is_code(path) && Source::new(path, text).uses(script)
}
