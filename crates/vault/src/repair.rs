//! Fixing what `verify` finds, without deleting anything.

use std::collections::{HashMap, HashSet};

use crate::content::matches_hash;
use crate::draft::Measure;
use crate::entry::RECOVERED;
use crate::error::IoResultExt;
use crate::layout::{self, Area};
use crate::ledger::Ledger;
use crate::writer::Writer;
use crate::{Draft, Entry, Problem, ProblemKind, Result, VerifyReport, id, timestamp};

/// How the ledger has to change.
#[derive(Default)]
struct Amendments {
    /// By id, the right value of `stored`.
    stored: HashMap<String, bool>,
    adopted: Vec<Entry>,
}

impl Amendments {
    fn apply(mut self, ledger: &Ledger) -> Vec<u8> {
        let mut lines = Vec::new();
        for row in &ledger.rows {
            let stored = self.stored.get(&row.id);
            match stored.and_then(|&stored| Some(ledger.entry(row)?.with("stored", stored))) {
                Some(amended) => lines.extend(amended.to_line()),
                None => lines.extend(ledger.lines([row])),
            }
        }
        self.adopted.sort_by_key(Entry::timestamp);
        lines.extend(self.adopted.iter().flat_map(Entry::to_line));
        lines
    }
}

impl Writer<'_> {
    pub(crate) fn repair(&self) -> Result<VerifyReport> {
        let mut problems = self.inspect()?.problems;
        let file = self.open_ledger()?;
        let ledger = file.load()?;
        let rows: HashMap<&str, _> = ledger.rows.iter().map(|row| (&*row.id, row)).collect();

        let mut amendments = Amendments::default();
        for problem in &mut problems {
            let Some(id) = problem.id.as_deref() else { continue };
            let record = rows.get(id).and_then(|row| ledger.entry(row));
            match (problem.kind, record) {
                (ProblemKind::BadMeta, Some(entry)) => self.write_meta(&entry)?,
                (ProblemKind::MissingContent, _) => {
                    self.quarantine_folder(problem.area, id)?;
                    amendments.stored.insert(id.to_owned(), false);
                    problem.detail.push_str("; the record now says that it is not stored");
                }
                (ProblemKind::OrphanFolder, record) => {
                    let is_listed = record.is_some();
                    match self.adopt(problem.area, id, record)? {
                        Some(_) if is_listed => drop(amendments.stored.insert(id.to_owned(), true)),
                        Some(entry) => amendments.adopted.push(entry),
                        None => {
                            self.quarantine_folder(problem.area, id)?;
                            problem
                                .detail
                                .push_str("; it has no sound script, so it went to set-aside/");
                        }
                    }
                }
                _ => {}
            }
        }
        self.replace_ledger(file, &ledger, &amendments.apply(&ledger))?;

        // What counts as repaired is what a second look no longer finds.
        let after = self.inspect()?;
        let subject = |problem: &Problem| (problem.kind, problem.id.clone());
        let remaining: HashSet<_> = after.problems.iter().map(subject).collect();
        problems.retain(|problem| !remaining.contains(&subject(problem)));
        problems.iter_mut().for_each(|problem| problem.repaired = true);
        problems.extend(after.problems);
        Ok(VerifyReport { problems, ..after })
    }

    /// The record for an orphan folder, unless its script is gone or contradicts its record.
    fn adopt(&self, area: Area, id: &str, listed: Option<Entry>) -> Result<Option<Entry>> {
        if !id::is_safe(id) {
            return Ok(None);
        }
        let folder = self.entries_in(area).join(id);
        let Some(script) = self.read_entry_file(&folder, layout::SCRIPT)? else { return Ok(None) };
        let meta = self.read_meta(&folder)?;
        let entry =
            listed.or_else(|| meta.clone()).unwrap_or_else(|| self.describe(area, id, &script));
        if Area::of(&entry) != area || !matches_hash(&entry, &script) {
            return Ok(None);
        }
        let entry = entry.with("stored", true);
        if meta.is_none() {
            self.write_meta(&entry)?;
        }
        self.sync_file(&folder.join(layout::META))?;
        self.sync_script(&entry)?;
        self.sync_entries(area)?;
        Ok(Some(entry))
    }

    /// A record for a script about which nothing is known. Its retention starts now.
    fn describe(&self, area: Area, id: &str, script: &[u8]) -> Entry {
        let now = timestamp::format_millis(timestamp::millis(self.disk.now())).unwrap_or_default();
        Draft::new("unknown", "(recovered)", RECOVERED)
            .reason("found in the vault without a record")
            .private(area == Area::Private)
            .to_entry(id, &now, &Measure { stored: true, ..self.measure(script) }, None)
    }

    fn write_meta(&self, entry: &Entry) -> Result<()> {
        let folder = self.entry_folder(entry);
        self.write_synced(&folder.join(layout::META), &entry.to_meta())?;
        self.sync_folder(&folder)
    }

    fn quarantine_folder(&self, area: Area, name: &str) -> Result<()> {
        let entries = self.entries_in(area);
        let from = entries.join(name);
        if self.disk.stat(&from).if_present().at("examine", &from)?.is_none() {
            return Ok(());
        }
        let quarantine = self.ensure_folder_in(area, layout::QUARANTINE)?;
        self.sync_folder(&self.root_of(area))?;
        let to = quarantine.join(format!("{name}.{:08x}", self.disk.random() as u32));
        self.rename(&from, &to).at("quarantine", &from)?;
        self.sync_folder(&quarantine)?;
        self.sync_folder(&entries)
    }
}
