//! Undoing a wrong guess: a script that real code uses is a file of the project.

use std::collections::BTreeSet;

use scratch_vault_scratch::ScratchDir;

use super::Desk;
use crate::Notes;
use crate::error::Result;
use crate::notes::{self, Stays};
use crate::source::{LARGEST_SOURCE, Source, is_build_file};
use crate::state::{self, Known, Loan, Until};
use crate::tree::{Content, Found, folders_of, join};

const CI_FOLDERS: &[&str] = &[
    ".github/workflows",
    ".circleci",
    ".buildkite",
    ".gitea/workflows",
    ".forgejo/workflows",
    ".vscode",
];

impl Desk<'_> {
    /// Whether a file that the session wrote, or a manifest, Makefile or CI file, already uses this new script.
    pub(super) fn has_real_user(&self, script: &str) -> bool {
        let uses = |file: &String| {
            self.real_text(file).is_some_and(|text| Source::new(file, &text).uses(script))
        };
        self.state.real_files.iter().any(uses) || self.build_files([script]).iter().any(uses)
    }

    fn real_text(&self, file: &str) -> Option<String> {
        self.workspace.text(file, LARGEST_SOURCE).filter(|_| !self.loans.contains_key(file))
    }

    fn link_target(&self, file: &str) -> Option<String> {
        let link = self.real_workspace.join(file);
        self.relative(link.parent()?.join(link.read_link_utf8().ok()?).as_str())
    }

    fn build_files<'p>(&self, scripts: impl IntoIterator<Item = &'p str>) -> Vec<String> {
        let folders: BTreeSet<_> = scripts
            .into_iter()
            .flat_map(folders_of)
            .chain([""])
            .chain(CI_FOLDERS.iter().copied())
            .collect();
        let files = folders.into_iter().flat_map(|folder| {
            self.workspace.names_in(folder).into_iter().map(|name| join(folder, &name))
        });
        files.filter(|file| is_build_file(file)).collect()
    }

    /// Build files are always looked at, since tools such as `npm pkg set` change them without naming them.
    pub(super) fn keep_what_real_files_use(&mut self) -> Result<()> {
        if self.state.held.is_empty() {
            return Ok(());
        }
        let mut files = std::mem::take(&mut self.call.real_files);
        files.extend(self.build_files(self.state.held.keys().map(String::as_str)));
        while let Some(file) = files.pop() {
            let text = self.real_text(&file).unwrap_or_default();
            let (source, linked) = (Source::new(&file, &text), self.link_target(&file));
            for script in self
                .held_paths()
                .into_iter()
                .filter(|script| source.uses(script) || linked.as_ref() == Some(script))
            {
                self.keep(&script, Stays::UsedBy(&file))?;
                files.append(&mut self.call.real_files);
            }
        }
        Ok(())
    }

    /// Puts a held script into the workspace for good.
    pub(super) fn keep(&mut self, path: &str, why: Stays<'_>) -> Result<()> {
        self.release_if_shadowed(path)?;
        if self.loans.contains_key(path) && self.own_loan(path).is_none() {
            return Ok(());
        }
        self.place([path], Until::CallEnds)?;
        if self.own_loan(path).is_some() { self.leave(path, why) } else { Ok(()) }
    }

    /// Puts a script that could not be archived into the workspace, from its only copy.
    pub(super) fn put_back(&mut self, path: &str, content: &Content, why: Stays<'_>) -> Result<()> {
        let lent_copy = self.own_loan(path).and_then(Loan::placed);
        if matches!(self.workspace.read(path, self.entry_limit())?, Found::File(found) if Some(&found.stamp) == lent_copy)
        {
            self.workspace.remove(path)?;
        }
        self.workspace.create(path, content)?;
        self.workspace.sync(path)?;
        self.open_scratch()?.remove(ScratchDir::place_of(path).as_str())?;
        self.leave(path, why)
    }

    /// The file at `path` is the project's from now on, and the model is told why.
    pub(super) fn leave(&mut self, path: &str, why: Stays<'_>) -> Result<()> {
        self.call.notes.retain(|note| !notes::is_about(note, path));
        self.note(notes::stays(path, why));
        if matches!(why, Stays::UsedBy(_) | Stays::Named) {
            state::save(&self.dir.known_file(path), &Known::Promoted)?;
        }
        self.let_go(path)
    }

    /// Forgets the loan and the script, and leaves the workspace as it is.
    pub(super) fn let_go(&mut self, path: &str) -> Result<()> {
        for lent in folders_of(path).chain([path]) {
            self.loans.remove(lent);
        }
        self.writes_real_file(path);
        self.release(path)
    }

    pub fn keep_all(&mut self, paths: &[&str]) -> Result<Notes> {
        for path in paths.iter().filter_map(|path| self.relative(path)).collect::<Vec<_>>() {
            self.adopt(&path)?;
            if self.holds(&path) {
                self.keep(&path, Stays::Named)?;
            }
        }
        Ok(Notes { model: std::mem::take(&mut self.call.notes), person: None })
    }

    pub fn promoted(&mut self, path: &str) -> Result<Notes> {
        // With its time intact, a host can tell that this is still the file that the model last saw.
        if let (Some(held), Found::File(found)) =
            (self.state.held.get(path), self.workspace.read(path, self.entry_limit())?)
            && found.stamp.sha256 == held.stamp.sha256
            && found.stamp.modified != held.stamp.modified
        {
            let _ = self.workspace.set_modified(path, held.stamp.modified);
        }
        state::save(&self.dir.known_file(path), &Known::Promoted)?;
        self.let_go(path)?;
        self.keep_what_real_files_use()?;
        Ok(Notes { model: std::mem::take(&mut self.call.notes), person: None })
    }
}
