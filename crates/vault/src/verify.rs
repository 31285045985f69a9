//! Comparing the ledger with the entries' folders.

use std::collections::HashSet;
use std::fmt;

use camino::Utf8PathBuf;

use crate::disk::Kind;
use crate::error::IoResultExt;
use crate::layout::Area;
use crate::ledger::Outline;
use crate::{Entry, Error, Result, Vault};

/// What [`Vault::verify`] found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct VerifyReport {
    /// How many records the ledger has, after any repair.
    pub records: usize,
    /// Everything that was wrong, repaired or not.
    pub problems: Vec<Problem>,
}

impl VerifyReport {
    /// Whether nothing is wrong now.
    pub fn is_sound(&self) -> bool {
        self.problems.iter().all(|problem| problem.repaired)
    }
}

/// One fault in a vault. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The kind of fault.
    pub kind: ProblemKind,
    /// The entry or folder that it concerns.
    pub id: Option<String>,
    /// The ledger line that it concerns, counted from 1.
    pub line: Option<usize>,
    /// What is wrong, in words.
    pub detail: String,
    /// Whether this run fixed it.
    pub repaired: bool,
    pub(crate) area: Area,
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.detail)
    }
}

/// The kinds of [`Problem`], with what a repair does about each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ProblemKind {
    /// There are entries but no ledger. A repair rebuilds it.
    MissingLedger,
    /// A line is torn, or is not a record with a usable id. A repair quarantines it.
    BadLine,
    /// No record owns a folder. A repair gives it one, or else quarantines it.
    OrphanFolder,
    /// A stored script is gone. A repair marks its record as not stored.
    MissingContent,
    /// A stored script is not what was recorded. No repair can fix that.
    WrongHash,
    /// A stored script cannot be read. A repair leaves it alone.
    Unreadable,
    /// A `meta.json` is gone or damaged. A repair writes it again from the ledger.
    BadMeta,
}

impl ProblemKind {
    /// A stable name, such as `wrong-hash`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::MissingLedger => "missing-ledger",
            Self::BadLine => "bad-line",
            Self::OrphanFolder => "orphan-folder",
            Self::MissingContent => "missing-content",
            Self::WrongHash => "wrong-hash",
            Self::Unreadable => "unreadable",
            Self::BadMeta => "bad-meta",
        }
    }

    fn problem(self, id: Option<&str>, detail: String) -> Problem {
        Problem {
            kind: self,
            id: id.map(str::to_owned),
            line: None,
            detail,
            repaired: false,
            area: Area::Open,
        }
    }
}

impl Vault {
    /// Checks every line, hash and folder. With `repair` it fixes what it can, and deletes
    /// nothing: what it cannot use goes to `set-aside/`.
    pub fn verify(&self, repair: bool) -> Result<VerifyReport> {
        let report = self.inspect()?;
        if report.problems.is_empty() {
            if repair {
                // An earlier repair may have died just before it synced its new ledger's name.
                self.disk.sync_folder(self.dir()).if_present().at("sync", self.dir())?;
            }
            return Ok(report);
        }
        if repair {
            return self.writer()?.repair();
        }
        // Another writer's work in progress looks like damage, so look again between writers.
        match self.exclude_writers(&self.wait_budget()) {
            Ok(_lock) => self.inspect(),
            Err(busy @ Error::Busy { .. }) => Err(busy),
            Err(_read_only) => Ok(report),
        }
    }

    pub(crate) fn inspect(&self) -> Result<VerifyReport> {
        let file = self.open_ledger()?;
        let ledger = file.load()?;
        let mut problems = bad_lines(&ledger);
        let mut owned: HashSet<Utf8PathBuf> = HashSet::new();
        for entry in ledger.rows.iter().filter_map(|row| ledger.entry(row)).filter(Entry::stored) {
            problems.extend(self.inspect_entry(&entry));
            owned.insert(self.entry_folder(&entry));
        }
        if file.stat.is_some() {
            for id in self.interrupted_removal()?.unwrap_or_default() {
                owned.extend(Area::BOTH.map(|area| self.entries_in(area).join(&id)));
            }
        }

        for (area, name) in &self.entry_folders()? {
            let path = self.entries_in(*area).join(name);
            if owned.contains(&path) {
                continue;
            }
            let found = self.disk.stat(&path).if_present().at("examine", &path)?;
            // File managers leave files such as `.DS_Store`.
            if found.is_some_and(|found| found.kind != Kind::File) {
                let detail = format!("the folder {name:?} in entries belongs to no record");
                let problem = ProblemKind::OrphanFolder.problem(Some(name), detail);
                problems.push(Problem { area: *area, ..problem });
            }
        }
        if file.stat.is_none() && !problems.is_empty() {
            let detail = format!("the ledger {} is missing", file.path);
            problems.insert(0, ProblemKind::MissingLedger.problem(None, detail));
        }
        Ok(VerifyReport { records: ledger.rows.len(), problems })
    }

    fn inspect_entry(&self, entry: &Entry) -> Option<Problem> {
        let (id, folder) = (entry.id(), self.entry_folder(entry));
        let (kind, detail) = match self.content(entry).and_then(|_| self.read_meta(&folder)) {
            Ok(Some(_)) => return None,
            Ok(None) => {
                (ProblemKind::BadMeta, format!("the meta.json of entry {id} is missing or damaged"))
            }
            Err(error @ Error::MissingContent { .. }) => {
                (ProblemKind::MissingContent, error.to_string())
            }
            Err(error @ Error::WrongHash { .. }) => (ProblemKind::WrongHash, error.to_string()),
            Err(error) => (ProblemKind::Unreadable, error.to_string()),
        };
        Some(Problem { area: Area::of(entry), ..kind.problem(Some(id), detail) })
    }
}

fn bad_lines(ledger: &Outline) -> Vec<Problem> {
    let rejected = ledger.rejects.iter().map(|reject| reject.line);
    let mut lines: Vec<usize> = rejected.chain(ledger.fused_lines.iter().copied()).collect();
    lines.sort_unstable();
    lines.dedup();
    let problem = |line| {
        let detail =
            format!("line {line} of the ledger is torn, or is not a record with a valid id");
        Problem { line: Some(line), ..ProblemKind::BadLine.problem(None, detail) }
    };
    lines.into_iter().map(problem).collect()
}
