//! What `init` and `uninstall` did, for people and as JSON.

use std::io::Write;

use anstyle::{AnsiColor, Style};
use camino::{Utf8Path, Utf8PathBuf};
use serde::Serialize;

use super::Change;
use crate::output::{self, plain};

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    host: &'static str,
    pub dry_run: bool,
    files: Vec<FileReport>,
    /// Other programs that were run, each as its arguments.
    pub commands: Vec<Vec<String>>,
    pub warnings: Vec<String>,
    /// What the user must still do or should know.
    pub notes: Vec<String>,
}

#[derive(Debug, Serialize)]
struct FileReport {
    path: Utf8PathBuf,
    holds: Vec<&'static str>,
    action: Action,
    /// Only in a dry run.
    #[serde(skip_serializing_if = "Option::is_none")]
    diff: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Action {
    Create,
    Update,
    Remove,
    Keep,
}

impl Report {
    pub fn new(host: &'static str, dry_run: bool) -> Self {
        let (files, commands, warnings, notes) = Default::default();
        Self { host, dry_run, files, commands, warnings, notes }
    }

    /// Makes the change, unless this is a dry run, and records it.
    pub fn apply(&mut self, change: &Change, vault: &Utf8Path) -> anyhow::Result<()> {
        if !self.dry_run {
            change.apply(vault)?;
        }
        self.record(change);
        Ok(())
    }

    /// Applies a change that takes something away, if there is any. Folders below `root` that it
    /// leaves empty go too.
    pub fn remove(
        &mut self,
        change: &Change,
        vault: &Utf8Path,
        root: Option<&Utf8Path>,
    ) -> anyhow::Result<()> {
        if !change.is_needed() {
            return Ok(());
        }
        self.apply(change, vault)?;
        if let Some(root) = root.filter(|_| !self.dry_run) {
            let mut folders = change.file.ancestors().skip(1).take_while(|folder| *folder != root);
            // The first folder that still holds something ends it.
            let _ = folders.try_for_each(std::fs::remove_dir);
        }
        Ok(())
    }

    fn record(&mut self, change: &Change) {
        let (before, after) = (change.before.as_deref(), change.after.as_deref());
        let action = match (before, after) {
            (None, None) => return,
            _ if before == after => Action::Keep,
            (None, _) => Action::Create,
            (_, None) => Action::Remove,
            _ => Action::Update,
        };
        let diff = (self.dry_run && action != Action::Keep).then(|| {
            let name = |text: Option<&str>| text.map_or("/dev/null", |_| change.file.as_str());
            similar::TextDiff::from_lines(before.unwrap_or(""), after.unwrap_or(""))
                .unified_diff()
                .header(name(before), name(after))
                .to_string()
        });
        self.files.push(FileReport {
            path: change.file.clone(),
            holds: change.labels.clone(),
            action,
            diff,
        });
    }

    pub fn changes_anything(&self) -> bool {
        !self.commands.is_empty() || self.files.iter().any(|file| file.action != Action::Keep)
    }

    pub fn print(&self, json: bool) -> anyhow::Result<()> {
        if json {
            return output::json(self);
        }
        let mut out = output::stdout();
        let tense = |done, planned| if self.dry_run { planned } else { done };
        for file in &self.files {
            let verb = match file.action {
                Action::Create => tense("Created", "Would create"),
                Action::Update => tense("Updated", "Would update"),
                Action::Remove => tense("Removed", "Would remove"),
                Action::Keep => "Unchanged",
            };
            writeln!(out, "{verb} {} ({})", plain(file.path.as_str()), file.holds.join(", "))?;
            for line in file.diff.iter().flat_map(|diff| diff.lines()) {
                let style = match line.as_bytes().first() {
                    Some(b'+') => AnsiColor::Green.on_default(),
                    Some(b'-') => AnsiColor::Red.on_default(),
                    _ => Style::new(),
                };
                let cells: Vec<_> = line.split('\t').map(plain).collect();
                writeln!(out, "{style}{}{style:#}", cells.join("\t"))?;
            }
        }
        for command in &self.commands {
            let line = shlex::try_join(command.iter().map(String::as_str))?;
            writeln!(out, "{} {}", tense("Ran", "Would run"), plain(&line))?;
        }
        for note in &self.notes {
            writeln!(out, "{}", plain(note))?;
        }
        self.warnings.iter().for_each(output::warn);
        Ok(())
    }
}
