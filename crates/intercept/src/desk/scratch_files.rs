//! What the agent does in the scratch folder itself.

use std::path::MAIN_SEPARATOR;

use camino::Utf8Path;
use scratch_vault_scratch::{SCRATCH_VARIABLE, ScratchDir};
use scratch_vault_shellrewrite::{Analysis, Mobility};

use super::{Desk, below, native};
use crate::error::Result;
use crate::source::mobility;
use crate::state::Why;
use crate::tree::{Found, Tree};

impl Desk<'_> {
    /// Archives what changed in the scratch folder, by whatever means.
    pub(super) fn archive_scratch_changes(&mut self) -> Result<()> {
        if self.state.held.is_empty() && self.call.scratch_files.is_empty() {
            return Ok(());
        }
        let scratch = self.open_scratch()?;
        for path in self.held_paths() {
            let Some(content) = self.archive_change(&scratch, &path)? else { continue };
            let lent = self.own_loan(&path).and_then(|loan| loan.placed());
            if lent.is_some_and(|lent| lent.sha256 != content.stamp.sha256) {
                self.bring_in_step(&path)?;
            }
        }
        self.archive_scratch_files(&scratch)
    }

    /// Archives the scripts that the agent itself put in the scratch folder.
    pub(super) fn archive_scratch_files(&self, scratch: &Tree) -> Result<()> {
        // `run_script` has archived its own.
        for place in self.call.scratch_files.iter().filter(|place| !ScratchDir::is_inline(place)) {
            if let Found::File(content) = scratch.read(place, self.entry_limit())? {
                let real = self.scratch.path().join(native(place));
                let why = Why {
                    rule: "scratch-folder".into(),
                    reason: "a script in the session's scratch folder".into(),
                };
                self.record(&real, &real, &content, &why)?;
            }
        }
        Ok(())
    }

    /// Notes a path that the call writes or runs, if it is the agent's own file in the scratch folder.
    pub(super) fn watch_scratch_file(&mut self, given: &str) {
        if Utf8Path::new(given).is_absolute()
            && let Some(place) = below(self.scratch.path(), given)
            && !self.state.held.keys().any(|path| ScratchDir::place_of(path) == native(&place))
            && !self.call.scratch_files.contains(&place)
        {
            self.call.scratch_files.push(place);
        }
    }

    /// Whether a command or a path leads into the scratch folder. If so, what was wiped there is restored first.
    pub(super) fn restore_if_named(&mut self, text: &str) -> Result<bool> {
        let is_named = text.contains(SCRATCH_VARIABLE)
            || self.scratch.path().file_name().is_some_and(|name| text.contains(name));
        if is_named {
            self.scratch.create()?;
            self.held_paths().iter().try_for_each(|path| self.current(path).map(drop))?;
        }
        Ok(is_named)
    }

    /// Notes and tracebacks show a script's scratch path, and the model may run it by that. If the script needs its
    /// place, this gives the command with the workspace path instead.
    pub(super) fn by_workspace_paths(
        &mut self,
        command: &str,
        analysis: &Analysis<'_>,
    ) -> Result<Option<String>> {
        // Such a path means the same in any quotes.
        let is_plain = |path: &str| {
            path.chars().all(|c| c.is_alphanumeric() || "/._-:".contains(c) || c == MAIN_SEPARATOR)
        };
        let runs = analysis.runs();
        let mut changed = command.to_owned();
        for path in self.held_paths() {
            let (moved, home) =
                (self.scratch.path_for(&path), self.session.workspace.join(native(&path)));
            if runs.iter().any(|run| Utf8Path::new(run) == moved)
                && is_plain(home.as_str())
                && !self.workspace.is_taken(&path)
                && let Some(content) = self.current(&path)?
                && mobility(&self.workspace, &path, &content.bytes) != Some(Mobility::SelfContained)
            {
                changed = changed.replace(moved.as_str(), home.as_str());
            }
        }
        Ok(Some(changed).filter(|changed| changed != command))
    }

    /// File tools expand no variables, and would make a folder of that name.
    pub(super) fn expand_scratch_variable(&self, given: &str) -> Option<String> {
        let name = SCRATCH_VARIABLE;
        // Tools that want absolute paths get the workspace put in front.
        let path = given
            .strip_prefix(self.session.workspace.as_str())
            .unwrap_or(given)
            .trim_start_matches(['.', '/', '\\']);
        let spellings = [
            format!("${name}"),
            format!("${{{name}}}"),
            format!("$env:{name}"),
            format!("%{name}%"),
        ];
        let rest = spellings.iter().find_map(|spelling| path.strip_prefix(spelling))?;
        (rest.is_empty() || rest.starts_with(['/', '\\']))
            .then(|| format!("{}{rest}", self.scratch.path()))
    }
}
