//! Finds litter of every kind: in a workspace, or in what a commit adds.
//!
//! ```
//! use scratch_vault_plugin::settings::Environment;
//! use scratch_vault_plugin::tidy::Tidy;
//! use scratch_vault_plugin::{Engine, Session};
//!
//! # let temp = tempfile::tempdir()?;
//! # let root = camino::Utf8Path::from_path(temp.path()).ok_or("not UTF-8")?;
//! # let workspace = root.join("project");
//! # std::fs::create_dir(&workspace)?;
//! # let environment = Environment::new(root).var("DSH_HOME", root.join("home")).var("TMPDIR", root.as_str()).var("TMP", root.as_str());
//! std::fs::write(workspace.join("FIX_SUMMARY.md"), "# All done")?;
//! let (engine, session) = (Engine::load(&environment), Session::new("session-1", &workspace));
//!
//! let mut tidy = Tidy::new(&engine, &session);
//! let report = tidy.list()?;
//! assert_eq!(report.files[0].path, "FIX_SUMMARY.md");
//!
//! tidy.set_aside(&report.files)?;
//! assert!(!workspace.join("FIX_SUMMARY.md").exists());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod check;
mod git;
mod list;
mod looks;
mod report;

use std::fmt;

use camino::Utf8Path;
use scratch_vault_classify::Classifier;
use scratch_vault_intercept::{Handled, Judged};

pub use self::report::{Litter, Report};
use crate::scan::Progress;
use crate::scan::walk::{self, Repositories};
use crate::{Engine, Session};

/// Why litter could not be looked for, or set aside.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Git is missing or failed. This is what it said.
    #[error("cannot ask Git what was added: {0}")]
    Git(String),
    /// The base names no commit, or none that shares history with `HEAD`.
    #[error(
        "{0:?} is no commit that shares history with HEAD; a shallow clone needs `git fetch --unshallow` first"
    )]
    UnknownBase(String),
    /// The session's state or the vault cannot be used.
    #[error(transparent)]
    Engine(#[from] crate::Error),
}

/// A search of one workspace. It honours the user's and the project's settings, but not their `enabled`, since it
/// is asked for by name.
pub struct Tidy<'a> {
    engine: Engine,
    session: &'a Session,
    within: Vec<String>,
    thorough: bool,
    progress: Box<dyn FnMut(Progress) + 'a>,
}

impl<'a> Tidy<'a> {
    /// A search of the session's workspace.
    pub fn new(engine: &Engine, session: &'a Session) -> Self {
        let engine = engine.for_session(session);
        Self { engine, session, within: Vec::new(), thorough: false, progress: Box::new(|_| ()) }
    }

    /// Reports only these files and what lies in these folders, given from the workspace root.
    #[must_use]
    pub fn within(self, paths: impl IntoIterator<Item = String>) -> Self {
        Self { within: paths.into_iter().collect(), ..self }
    }

    /// Whether the whole project is searched for uses of the litter. Otherwise only the 5,000 files
    /// nearest the root are, which bounds the time on a large project.
    #[must_use]
    pub fn thorough(self, thorough: bool) -> Self {
        Self { thorough, ..self }
    }

    /// Sets what to call after each file.
    #[must_use]
    pub fn on_progress(self, progress: impl FnMut(Progress) + 'a) -> Self {
        Self { progress: Box::new(progress), ..self }
    }

    /// Archives the files and removes them, as one batch that `undo` puts back.
    pub fn set_aside(&self, files: &[Litter]) -> Result<Vec<Handled>, Error> {
        self.engine.may_remove(self.session)?;
        let judged =
            files.iter().map(|file| Judged::new(&file.path, file.kind, &file.rule, &file.reason));
        let handled =
            self.engine.interceptor().set_aside(self.session, &judged.collect::<Vec<_>>());
        Ok(handled.map_err(crate::Error::from)?)
    }

    fn classifier(&self) -> Classifier {
        Classifier::new(&self.engine.settings().rules().enabled(true))
    }

    fn walk(&mut self, warnings: &mut Vec<String>) -> Vec<String> {
        let files = walk::files(self.session.workspace(), Repositories::Entered);
        let files = files.filter_map(|file| file.map_err(|warning| warnings.push(warning)).ok());
        files
            .enumerate()
            .inspect(|(at, _)| (self.progress)(Progress::Walking(at + 1)))
            .map(|(_, path)| path)
            .collect()
    }

    fn leave_out_used(&mut self, report: &mut Report, others: Vec<String>) {
        let progress = |read| (self.progress)(Progress::Reading(read));
        report.leave_out_used(self.session.workspace(), others, self.thorough, progress);
    }

    fn is_within(&self, path: &str) -> bool {
        self.within.is_empty() || self.within.iter().any(|it| Utf8Path::new(path).starts_with(it))
    }
}

impl fmt::Debug for Tidy<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tidy").field("root", &self.session.workspace()).finish_non_exhaustive()
    }
}
