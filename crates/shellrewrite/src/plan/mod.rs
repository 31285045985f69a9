//! Deciding, for each held script, between a rewrite, a loan and nothing.

mod by_path;
mod edits;
mod held;
mod indirect;
mod mentions;
mod needs;
mod own_paths;

use std::ops::Range;

use crate::{Analysis, Script};
pub use indirect::started_by_program;

/// How a command gets the held scripts that it needs.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plan {
    /// The command to run: the original with `edits` applied.
    pub command: String,
    /// The paths that were replaced, in the command's order.
    pub rewrites: Vec<Rewrite>,
    /// Every change, in the command's order. No two overlap.
    pub edits: Vec<Edit>,
    /// The scripts that must be at their own paths while the command runs.
    pub lends: Vec<String>,
    /// Those of `lends` that Git's own arguments name, by path, pattern or own folder. They must not
    /// be hidden from it.
    pub staged: Vec<String>,
    /// Those of `lends` that the command is sure to leave as they are.
    pub only_read: Vec<String>,
    /// The scripts that the command does not name, but would come across if they lay in the workspace:
    /// a linter, a search, `tar` and `"$SCRIPT"` would, and `git stash pop` refuses to write over one.
    /// They are to be lent too. A bare listing and `git add -A` get none.
    pub guards: Vec<String>,
    /// The [own folders](Script::own_folder) that must exist while it runs, outermost first.
    pub folders: Vec<String>,
    /// Whether the command runs a held script, as far as can be told.
    pub executes: bool,
}

/// A word that now names a script where it is kept.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rewrite {
    /// The word's bytes in the original command.
    pub span: Range<usize>,
    /// The word as typed, with its quotes.
    pub from: String,
    /// The path that it now names, without quotes.
    pub to: String,
    /// The script's workspace-relative path.
    pub script: String,
}

/// One change to the command's text.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edit {
    /// The bytes of the original command that are replaced.
    pub span: Range<usize>,
    /// What stands there instead.
    pub replacement: String,
}

impl Analysis<'_> {
    /// Decides which of `scripts` the command needs, and how it gets each.
    pub fn plan(&self, scripts: &[Script]) -> Plan {
        plan(self, scripts)
    }

    /// Whether a script that comes [only by name](Script::only_by_name), or its folder, may be needed
    /// though its path is not among the [named](Self::named) ones: the command has a pattern, a
    /// folder, a module, program text or an unknown word. What the programs and tasks that it starts
    /// may need is not counted.
    pub fn may_name_others(&self) -> bool {
        self.declined().is_some() || self.facts.uses.iter().any(|it| needs::is_inexact(self, it))
    }

    /// The held tests that the test runners in `task_texts`, the texts of its
    /// [task files](Self::task_files), would find.
    pub fn tests_started(&self, task_texts: &[&str], scripts: &[Script]) -> Vec<String> {
        if self.may_guess() { indirect::tests_in_tasks(task_texts, scripts) } else { Vec::new() }
    }

    /// The command with scripts that it runs where they are kept named by their own paths instead,
    /// or `None` if nothing changes. Each pair is two absolute paths: where it is kept, and its own.
    ///
    /// A script's path is replaced wherever the command uses it as a path, or else nowhere.
    pub fn run_by_own_paths(&self, paths: &[(&str, &str)]) -> Option<String> {
        own_paths::run_by_own_paths(self, paths)
    }
}

fn plan(analysis: &Analysis<'_>, scripts: &[Script]) -> Plan {
    let mut plan = Plan::default();
    let needs = needs::needs(analysis, scripts);
    let facts = &analysis.facts;
    // Only a script that runs from where it is kept is known to open nothing unnamed.
    let movable = needs.iter().filter(|need| !need.lend && need.script.moved.is_some());
    let plain_runs: usize = movable.map(|need| need.sites.len()).sum();
    // A commit's hook may add what is lent, which a checkout alone does not make worth the risk.
    let meets_all = facts.opens_unnamed
        || facts.programs > plain_runs
        || facts.restores_stash
        || facts.checks_out && !facts.commits;
    for mut need in needs {
        let script = need.script;
        let may_guess = analysis.may_guess() && !need.staged;
        let is_met = may_guess && (meets_all || need.is_met);
        // Were it rewritten, the rest of the command would not find it.
        need.lend |= need.guessed && may_guess || is_met && !need.sites.is_empty();
        let guards = is_met && !script.only_by_name && !need.lend;
        plan.executes |= need.executes;
        plan.folders.extend(need.folders());
        if need.lend
            || !need.sites.is_empty() && !edits::rewrite(analysis, script, &need.sites, &mut plan)
        {
            plan.lends.push(script.path.clone());
            plan.staged.extend(need.staged.then(|| script.path.clone()));
            plan.only_read.extend((!need.may_change).then(|| script.path.clone()));
        } else if guards {
            plan.guards.push(script.path.clone());
        }
    }
    plan.folders.sort();
    plan.folders.dedup();
    plan.rewrites.sort_unstable_by_key(|rewrite| rewrite.span.start);
    plan.edits.sort_unstable_by_key(|edit| (edit.span.start, edit.span.end));
    plan.command = apply(analysis.command, &plan.edits);
    plan
}

fn apply(command: &str, edits: &[Edit]) -> String {
    let added: usize = edits.iter().map(|edit| edit.replacement.len()).sum();
    let mut result = String::with_capacity(command.len() + added);
    let mut copied = 0;
    for edit in edits {
        result.extend([&command[copied..edit.span.start], &edit.replacement]);
        copied = edit.span.end;
    }
    result + &command[copied..]
}
