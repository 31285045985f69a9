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

use std::fmt;
use std::time::Duration;

use scratch_vault_intercept::litter::Scope;
pub use scratch_vault_intercept::litter::{Error, InUse, Item, Litter, Report};
use scratch_vault_intercept::{Handled, Judged};

use crate::{Engine, Session};

/// A person can wait for thousands of files, where a tool call cannot.
const TIME_LIMIT: Duration = Duration::from_secs(600);

/// A search of one workspace. It honours the user's and the project's settings, but not their `enabled`, since it
/// is asked for by name.
pub struct Tidy<'a> {
    engine: Engine,
    session: Session,
    within: Vec<String>,
    tracked: bool,
    progress: Box<dyn FnMut(usize) + 'a>,
}

impl<'a> Tidy<'a> {
    /// A search of the session's workspace.
    pub fn new(engine: &Engine, session: &Session) -> Self {
        let (engine, session) =
            (engine.for_session(session), session.clone().time_limit(TIME_LIMIT));
        Self { engine, session, within: Vec::new(), tracked: false, progress: Box::new(|_| ()) }
    }

    /// Reports only these files and what lies in these folders, given from the workspace root.
    #[must_use]
    pub fn within(self, paths: impl IntoIterator<Item = String>) -> Self {
        Self { within: paths.into_iter().collect(), ..self }
    }

    /// Whether it is about the files that Git tracks, in place of the others.
    #[must_use]
    pub fn tracked(self, tracked: bool) -> Self {
        Self { tracked, ..self }
    }

    /// Sets what to tell how many files have been searched for uses of the litter.
    #[must_use]
    pub fn on_progress(self, progress: impl FnMut(usize) + 'a) -> Self {
        Self { progress: Box::new(progress), ..self }
    }

    /// The files that a review has pointed out, or that look like litter by themselves. Changes nothing.
    pub fn list(&mut self) -> Result<Report, Error> {
        self.find(if self.tracked { Scope::Tracked } else { Scope::Untracked })
    }

    /// Whether Git tracks a file whose name says that it is litter for sure.
    pub fn sees_tracked_litter(&mut self) -> bool {
        self.find(Scope::TrackedByName).is_ok_and(|it| it.files.iter().any(Litter::is_ticked))
    }

    /// The litter among the files that are staged as new, or that the commits since `base` add.
    pub fn check(&mut self, base: Option<&str>) -> Result<Report, Error> {
        self.find(Scope::Added(base))
    }

    /// Archives the files and removes them, as one operation that `undo` reverses. The removal of tracked ones is
    /// staged.
    pub fn set_aside(&self, files: &[Litter]) -> Result<Vec<Handled>, crate::Error> {
        self.engine.may_remove(&self.session)?;
        let judged =
            |it: &Litter| Judged::new(&it.path, it.kind, &it.rule, &it.reason).own(it.is_own);
        let (interceptor, files) =
            (self.engine.interceptor(), Vec::from_iter(files.iter().map(judged)));
        Ok(match self.tracked {
            true => interceptor.set_aside_tracked(&self.session, &files)?,
            false => interceptor.set_aside(&self.session, &files)?,
        })
    }

    fn find(&mut self, scope: Scope<'_>) -> Result<Report, Error> {
        self.engine.interceptor().find_litter(
            &self.session,
            scope,
            &self.within,
            &mut self.progress,
        )
    }
}

impl fmt::Debug for Tidy<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tidy").field("root", &self.session.workspace()).finish_non_exhaustive()
    }
}
