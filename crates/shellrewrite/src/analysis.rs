//! The entry point, and the questions that an analysed command answers.

use std::collections::BTreeSet;

use crate::facts::{Facts, Role, Use};
use crate::path::{Workspace, stem_and_extension};
use crate::{Context, Declined, Output, Plan, Script, plan, walk};

/// Reads a command. It never fails: see [`Analysis::declined`].
pub fn analyze<'a>(command: &'a str, context: &Context) -> Analysis<'a> {
    let workspace = context.workspace();
    let (facts, declined) = walk::walk(command, context, &workspace);
    Analysis { command, workspace, facts, declined }
}

/// What a command runs, reads and creates.
#[derive(Debug)]
pub struct Analysis<'a> {
    pub(crate) command: &'a str,
    pub(crate) workspace: Workspace,
    pub(crate) facts: Facts,
    declined: Option<Declined>,
}

impl Analysis<'_> {
    /// Why the command was not analysed, if it was not. It then has no outputs and names no paths,
    /// and its plan lends every script whose file name or module name occurs in it.
    pub fn declined(&self) -> Option<Declined> {
        self.declined
    }

    /// Decides which of `scripts` the command needs, and how it gets each.
    pub fn plan(&self, scripts: &[Script]) -> Plan {
        plan::plan(self, scripts)
    }

    /// Every workspace file that the command names as an output, once each.
    ///
    /// A destination that may be a file or a folder, as in `cp a.py tools`, gives both readings.
    pub fn outputs(&self) -> &[Output] {
        &self.facts.outputs
    }

    /// The workspace-relative files that the command reads or runs by a literal name, once each,
    /// but for those that it writes first. An argument counts only if it has an extension.
    pub fn named(&self) -> Vec<String> {
        let mut seen = BTreeSet::new();
        let mut named = Vec::new();
        for used in &self.facts.uses {
            let text = self.text(used);
            let has_extension = !stem_and_extension(text).1.is_empty() && !text.starts_with('-');
            let path = match used.role {
                Role::Run(_) | Role::Overwrite | Role::Module => self.literal(used),
                Role::Read | Role::Argument | Role::Tree | Role::Listed if has_extension => {
                    self.literal(used)
                }
                _ => None,
            };
            if let Some(relative) = path.as_deref().and_then(|path| self.workspace.relative(path))
                && !relative.is_empty()
                && seen.insert(self.workspace.style.fold(relative).into_owned())
                && used.role != Role::Overwrite
            {
                named.push(relative.to_owned());
            }
        }
        named
    }

    /// The files that the command runs, wherever they lie, as absolute paths, once each.
    pub fn runs(&self) -> Vec<String> {
        let mut seen = BTreeSet::new();
        let runs = self.facts.uses.iter().filter(|used| matches!(used.role, Role::Run(_)));
        runs.filter_map(|used| self.literal(used))
            .map(|path| self.workspace.style.display(&path))
            .filter(|path| seen.insert(path.clone()))
            .collect()
    }

    /// Whether something that the command starts may outlive it.
    pub fn leaves_running(&self) -> bool {
        self.facts.leaves_running
    }

    /// Whether the command takes up untracked files without naming them, as `git add -A` does.
    pub fn stages_everything(&self) -> bool {
        self.facts.stages_everything
    }

    /// The absolute folder that the shell is in afterwards if every `cd` that is reached succeeds,
    /// or `None` when that depends on more.
    pub fn final_cwd(&self) -> Option<String> {
        self.facts.folder(self.facts.final_folder).map(|path| self.workspace.style.display(path))
    }

    pub(crate) fn text(&self, used: &Use) -> &str {
        &(if used.typed { self.command } else { &self.facts.texts })[used.text.clone()]
    }

    /// The normal path that a use names without wildcards.
    fn literal(&self, used: &Use) -> Option<String> {
        let (folder, text) = (self.facts.folder(used.folder), self.text(used));
        match used.role {
            _ if used.pattern => None,
            Role::Module => self.workspace.resolve(folder, &(text.replace('.', "/") + ".py")),
            _ => self.workspace.resolve(folder, text),
        }
    }
}
