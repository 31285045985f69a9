//! Finds the throwaway scripts that are already in a workspace, and changes nothing.
//!
//! ```
//! use camino::Utf8Path;
//! use scratch_vault_classify::Classifier;
//! use scratch_vault_plugin::scan::Scan;
//!
//! let folder = tempfile::tempdir()?;
//! let root = Utf8Path::from_path(folder.path()).expect("a UTF-8 path");
//! std::fs::write(root.join("main.py"), "import _rates")?;
//! std::fs::write(root.join("_rates.py"), "VAT = 0.2")?;
//! std::fs::write(root.join("_probe.py"), "print(1)")?;
//!
//! let report = Scan::new(root, &Classifier::default()).run();
//! assert_eq!(report.litter.len(), 1);
//! assert_eq!(report.litter[0].path, "_probe.py");
//! assert_eq!(report.in_use[0].used_by, "main.py");
//! # Ok::<(), std::io::Error>(())
//! ```

pub(crate) mod uses;
pub(crate) mod walk;

use std::fmt;
use std::time::SystemTime;

use camino::Utf8Path;
use scratch_vault_classify::{Action, Classifier, PathStyle, Verdict, Workspace};
use scratch_vault_intercept::facts::DiskFacts;

use self::uses::Need;
use self::walk::Repositories;

/// An untracked file that the classifier would have diverted.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Litter {
    /// From the workspace root, with `/` separators.
    pub path: String,
    /// Why it counts as litter.
    pub verdict: Verdict,
    /// Its size.
    pub bytes: u64,
    /// When it last changed, where the platform records that.
    pub modified: Option<SystemTime>,
}

/// A file that looks like litter, but that the project imports or runs.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct InUse {
    /// From the workspace root, with `/` separators.
    pub path: String,
    /// A file that refers to it.
    pub used_by: String,
}

/// What a scan found.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The litter, by path.
    pub litter: Vec<Litter>,
    /// What is left out of `litter` because the project uses it, by path.
    pub in_use: Vec<InUse>,
    /// How many files were looked at.
    pub examined: usize,
    /// What could not be read or asked.
    pub warnings: Vec<String>,
}

/// How far a scan has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// This many names have been judged.
    Walking(usize),
    /// This many of the project's files have been searched for uses of the litter.
    Reading(usize),
}

/// One pass over a workspace. It honours ignore files, and enters no link, nested repository or
/// virtual environment.
pub struct Scan<'a> {
    root: &'a Utf8Path,
    classifier: &'a Classifier,
    thorough: bool,
    spared: Box<dyn Fn(&str) -> bool + 'a>,
    progress: Box<dyn FnMut(Progress) + 'a>,
}

impl<'a> Scan<'a> {
    /// A scan of the workspace at the absolute path `root`.
    pub fn new(root: &'a Utf8Path, classifier: &'a Classifier) -> Self {
        let (spared, progress) = (Box::new(|_: &str| false), Box::new(|_| ()));
        Self { root, classifier, thorough: false, spared, progress }
    }

    /// Whether all of the project's code is searched for uses of the litter. Otherwise only the
    /// 5,000 files nearest the root are, which bounds the time on a large project.
    #[must_use]
    pub fn thorough(self, thorough: bool) -> Self {
        Self { thorough, ..self }
    }

    /// Sets which workspace-relative paths are never litter: promoted files, and those on loan.
    #[must_use]
    pub fn spare(self, spared: impl Fn(&str) -> bool + 'a) -> Self {
        Self { spared: Box::new(spared), ..self }
    }

    /// Sets what to call after each file.
    #[must_use]
    pub fn on_progress(self, progress: impl FnMut(Progress) + 'a) -> Self {
        Self { progress: Box::new(progress), ..self }
    }

    /// Runs the scan.
    pub fn run(mut self) -> Report {
        let mut report = Report::default();
        let others = self.judge_all(&mut report);
        let suspects: Vec<_> = report.litter.iter().map(|file| (&*file.path, Need::Run)).collect();
        let progress = |read| (self.progress)(Progress::Reading(read));
        report.in_use = uses::find(self.root, &suspects, others, self.thorough, progress);
        report.litter.sort_by(|a, b| a.path.cmp(&b.path));
        let in_use = &report.in_use;
        report.litter.retain(|file| in_use.binary_search_by(|u| u.path.cmp(&file.path)).is_err());
        report
    }

    /// Puts the suspects in `report`, and returns the other files.
    fn judge_all(&mut self, report: &mut Report) -> Vec<String> {
        let workspace = Workspace::new(self.root.as_str(), PathStyle::NATIVE);
        let facts = DiskFacts::new(self.root).absent(true);
        let mut others = Vec::new();
        for file in walk::files(self.root, Repositories::Skipped) {
            let Ok(path) = file.map_err(|warning| report.warnings.push(warning)) else { continue };
            report.examined += 1;
            (self.progress)(Progress::Walking(report.examined));
            let verdict =
                self.classifier.classify(&workspace, self.root.join(&path).as_str(), &facts);
            if verdict.action() == Action::Vault && !(self.spared)(&path) {
                // A file that has gone since the walk saw it is litter no more.
                if let Ok(metadata) = self.root.join(&path).symlink_metadata() {
                    let (bytes, modified) = (metadata.len(), metadata.modified().ok());
                    report.litter.push(Litter { path, verdict, bytes, modified });
                }
            } else {
                others.push(path);
            }
        }
        let unsure = |why| format!("{why}; any file may be tracked, and so is left out");
        report.warnings.extend(facts.git_failure().map(unsure));
        others
    }
}

impl fmt::Debug for Scan<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scan").field("root", &self.root).finish_non_exhaustive()
    }
}
