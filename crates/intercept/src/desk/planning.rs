//! Which held scripts a command needs, and which of those can stay where they are.

use std::collections::{BTreeMap, BTreeSet};

use scratch_vault_shellrewrite::{Analysis, Context, Mobility, Plan, Script, Shell, analyze};

use super::Desk;
use crate::ShellCall;
use crate::error::Result;
use crate::source::{Source, mobility};
use crate::tree::{folder_of, folders_of};

/// The held scripts that a command needs, and how each can run from the scratch folder, if it can.
pub type Needs = BTreeMap<String, Option<Mobility>>;

/// The ways in which Python starts a test runner.
const RUNS_TESTS: &[&str] = &["pytest.main", "\"pytest", "'pytest", "-m pytest", "discover"];

impl Desk<'_> {
    /// `anywhere` is given where the shell's folder is only a guess, and adds the loans that any folder might need.
    pub(super) fn plan(
        &mut self,
        call: &ShellCall<'_>,
        analysis: &Analysis<'_>,
        anywhere: Option<&Context>,
    ) -> Result<(Plan, Needs)> {
        let unmoved = self.scripts(&Needs::new());
        let outline = analysis.plan(&unmoved);
        let mut used = outline.lends.clone();
        used.extend(
            anywhere
                .into_iter()
                .flat_map(|context| analyze(call.command, context).plan(&unmoved).lends),
        );
        used.extend(
            call.program.into_iter().flat_map(|(name, text)| self.needed_by(name, text, &unmoved)),
        );
        for place in &self.call.scratch_files {
            let text = self.open_scratch()?.text(place, self.entry_limit()).unwrap_or_default();
            used.extend(self.needed_by(place, &text, &unmoved));
        }
        let mut pinned: BTreeSet<_> = used[outline.lends.len()..].iter().cloned().collect();

        // `rm _a.py && git add -A` must not bring back, and so commit, what `_a.py` would have run.
        let follow = outline.executes || !analysis.stages_everything();
        let mut needs = Needs::new();
        while let Some(path) = used.pop() {
            if needs.contains_key(&path) {
                continue;
            }
            let Some(content) = self.current(&path)? else { continue };
            let others = if follow {
                self.needed_by(&path, &String::from_utf8_lossy(&content.bytes), &unmoved)
            } else {
                Vec::new()
            };
            let is_free = others.is_empty() && self.own_loan(&path).is_none();
            needs.insert(
                path.clone(),
                mobility(&self.workspace, &path, &content.bytes).filter(|_| is_free),
            );
            pinned.extend(others.iter().cloned());
            used.extend(others);
        }
        needs
            .iter_mut()
            .filter(|(path, _)| pinned.contains(*path))
            .for_each(|(_, mobility)| *mobility = None);
        Ok((if needs.is_empty() { outline } else { analysis.plan(&self.scripts(&needs)) }, needs))
    }

    /// The held scripts that a script may open when it runs.
    fn needed_by(&self, path: &str, text: &str, scripts: &[Script]) -> Vec<String> {
        let source = Source::new(path, text);
        let mut needed: Vec<_> =
            self.state.held.keys().filter(|other| source.may_need(other)).cloned().collect();
        let (shell, commands) = match source.extension() {
            "sh" | "bash" | "zsh" => (Shell::Bash, text),
            "ps1" => (Shell::PowerShell, text),
            "py" if RUNS_TESTS.iter().any(|way| text.contains(way)) => (Shell::Bash, "pytest"),
            _ => return needed,
        };
        needed.extend(
            analyze(commands, &Context::new(shell, self.session.workspace.as_str()))
                .plan(scripts)
                .lends,
        );
        needed
    }

    fn scripts(&self, needs: &Needs) -> Vec<Script> {
        let describe = |path: &String| {
            let mut script = Script::new(path.as_str());
            if let Some(Some(mobility)) = needs.get(path) {
                script = script.moved_to(self.scratch.path_for(path).as_str(), *mobility);
            }
            match self.own_folder(path) {
                Some(folder) => script.own_folder(folder),
                None => script,
            }
        };
        self.state.held.keys().map(describe).collect()
    }

    /// The outermost folder above a held script that is there for scratch alone.
    pub(super) fn own_folder<'p>(&self, path: &'p str) -> Option<&'p str> {
        let is_named_for_scratch =
            self.state.held.get(path).is_some_and(|held| held.why.rule == "scratch-dir");
        let missing = folders_of(path)
            .find(|folder| !self.workspace.has(folder) || self.loans.contains_key(*folder));
        missing.or(is_named_for_scratch.then(|| folder_of(path)))
    }
}
