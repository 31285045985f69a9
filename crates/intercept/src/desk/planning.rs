//! Which held scripts a command needs, and which of those can stay where they are.

use std::collections::{BTreeMap, BTreeSet};

use scratch_vault_classify::Rule;
use scratch_vault_shellrewrite::{Analysis, Context, Mobility, Plan, Script, analyze};

use super::Desk;
use crate::ShellCall;
use crate::error::Result;
use crate::source::mobility;
use crate::tree::{folder_of, folders_of, is_below};

/// The held scripts that a command needs, and how each can run from the scratch folder, if it can.
pub type Needs = BTreeMap<String, Option<Mobility>>;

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
        if unmoved.is_empty() {
            return Ok((outline, Needs::new()));
        }
        let mut pinned = BTreeSet::from_iter(self.needed_indirectly(call, analysis, &unmoved));
        pinned.extend(
            anywhere
                .into_iter()
                .flat_map(|context| analyze(call.command, context).plan(&unmoved).lends),
        );

        // `rm _a.py && git add -A` must not bring back, and so commit, what `_a.py` would have run.
        let follow = outline.executes || !analysis.stages_everything();
        let mut used: Vec<_> = outline.lends.iter().chain(&pinned).cloned().collect();
        let mut needs = Needs::new();
        while let Some(path) = used.pop() {
            if needs.contains_key(&path) {
                continue;
            }
            let Some(content) = self.current(&path)? else { continue };
            let text = String::from_utf8_lossy(&content.bytes);
            let others = if follow { self.needed_by(&path, &text, &unmoved) } else { Vec::new() };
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
        let plan = if needs.is_empty() { outline } else { analysis.plan(&self.scripts(&needs)) };

        // Tools find their settings and modules beside what they are given, so a scripts' folder comes whole.
        if plan.rewrites.is_empty() {
            let stands_in = analysis.final_cwd().and_then(|folder| self.relative(&folder));
            let is_entered = |own: &str| {
                stands_in.as_ref().is_some_and(|folder| folder == own || is_below(folder, own))
            };
            let run: BTreeSet<_> = needs
                .keys()
                .filter(|_| plan.executes && !analysis.stages_everything())
                .filter_map(|path| self.own_folder(path))
                .collect();
            let comes = |path: &&String| {
                self.own_folder(path).is_some_and(|own| run.contains(own) || is_entered(own))
            };
            let along: Vec<_> =
                self.state.held.keys().filter(comes).map(|path| (path.clone(), None)).collect();
            needs.extend(along);
        }
        Ok((plan, needs))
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
            self.state.held.get(path).is_some_and(|held| held.why.rule == Rule::ScratchDir.id());
        let missing = folders_of(path)
            .find(|folder| !self.workspace.has(folder) || self.loans.contains_key(*folder));
        missing.or(is_named_for_scratch.then(|| folder_of(path)))
    }
}
