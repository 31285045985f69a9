//! The entry point, and the questions that an analysed command answers.

use std::collections::BTreeSet;

use crate::context::{ListFolder, RealPath};
use crate::facts::{Facts, Handling, Role, Use};
use crate::path::{Workspace, stem_and_extension};
use crate::syntax::UNKNOWN;
use crate::{Context, Declined, Output, walk};

/// Reads a command. It never fails: see [`Analysis::declined`].
pub fn analyze<'a>(command: &'a str, context: &Context) -> Analysis<'a> {
    let workspace = context.workspace();
    let (facts, declined) = walk::walk(command, context, &workspace);
    let Context { hides_loans, list_folder, real_path, .. } = *context;
    Analysis { command, workspace, facts, hides_loans, list_folder, real_path, declined }
}

/// What a command runs, reads and creates.
#[derive(Debug)]
pub struct Analysis<'a> {
    pub(crate) command: &'a str,
    pub(crate) workspace: Workspace,
    pub(crate) facts: Facts,
    pub(crate) hides_loans: bool,
    pub(crate) list_folder: Option<ListFolder>,
    pub(crate) real_path: Option<RealPath>,
    declined: Option<Declined>,
}

impl Analysis<'_> {
    /// Why the command was not analysed, if it was not. It then has no outputs and names no paths,
    /// and its plan lends every script whose file name or module name occurs in it.
    pub fn declined(&self) -> Option<Declined> {
        self.declined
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
                Role::Run(_) | Role::Overwrite { .. } | Role::Module => self.literal(used),
                Role::Read
                | Role::Edit
                | Role::Argument
                | Role::Tree { .. }
                | Role::Listed
                | Role::Searched
                | Role::Fed
                    if has_extension =>
                {
                    self.literal(used)
                }
                _ => None,
            };
            if let Some(relative) = path.as_deref().and_then(|path| self.workspace.relative(path))
                && !relative.is_empty()
                && seen.insert(self.workspace.style.fold(relative).into_owned())
                && !matches!(used.role, Role::Overwrite { .. })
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

    /// The files outside the workspace to which the command writes or adds text, as absolute paths,
    /// once each. Copies of other files are left out.
    pub fn writes_elsewhere(&self) -> Vec<String> {
        let written =
            self.facts.written.iter().filter_map(|&it| self.literal(&self.facts.uses[it]));
        let outside = written.filter(|path| self.workspace.relative(path).is_none());
        BTreeSet::from_iter(outside.map(|it| self.workspace.style.display(&it)))
            .into_iter()
            .collect()
    }

    /// The workspace-relative sources that are given to a compiler, or to `go run`, once each.
    /// What the compiler makes is among the [outputs](Self::outputs).
    pub fn compiles(&self) -> Vec<String> {
        self.handled(Handling::Compiled)
    }

    /// The workspace-relative files that are used up as a message or a patch, once each: by
    /// `git commit -F`, `gh --body-file`, `git apply` or `patch`, also through `<` or `cat`.
    pub fn consumes(&self) -> Vec<String> {
        self.handled(Handling::Consumed)
    }

    /// The workspace-relative files that are changed in place, as by `sed -i` or `>>`, once each.
    pub fn edits(&self) -> Vec<String> {
        self.handled(Handling::Edited)
    }

    /// The workspace-relative files in which `make`, `just`, `npm` and the like look for the tasks
    /// that the command starts, once each. Most of them will not exist.
    pub fn task_files(&self) -> Vec<String> {
        self.handled(Handling::Tasks)
    }

    /// The workspace-relative folders that the command makes or unpacks into, once each: by `mkdir`,
    /// `New-Item`, `git clone`, `git init`, `tar -C`, `unzip -d`, `Expand-Archive`, `cp -r`, or
    /// `cargo new` and its like. They may exist.
    pub fn folders_made(&self) -> Vec<String> {
        self.handled(Handling::MadeFolder)
    }

    /// Whether something runs that may open or write files that the command does not name. `ls`,
    /// `cat` and `git status` do not.
    pub fn starts_programs(&self) -> bool {
        self.facts.programs > 0 || self.facts.opens_unnamed
    }

    /// Whether something that the command starts may outlive it.
    pub fn leaves_running(&self) -> bool {
        self.facts.leaves_running
    }

    /// Whether the command commits or publishes files without naming them, as `git add -A`,
    /// `git commit -a` and `npm pack` do.
    pub fn stages_everything(&self) -> bool {
        self.facts.stages_everything
    }

    /// Whether the command puts untracked files under version control without naming each: `git add`
    /// with `-A`, a folder or a pattern, but not `git commit -a`.
    pub fn adds_unnamed(&self) -> bool {
        self.facts.adds_unnamed
    }

    /// Whether Git is to take the files that it [is given](crate::Plan::staged) out of its index, and
    /// fails if one is not there: `git restore --staged`, `git rm`.
    pub fn unstages(&self) -> bool {
        self.facts.unstages
    }

    /// The absolute folder that the shell is in afterwards if every `cd` that is reached succeeds,
    /// or `None` when that depends on more.
    pub fn final_cwd(&self) -> Option<String> {
        self.facts.folder(self.facts.final_folder).map(|path| self.workspace.style.display(path))
    }

    /// Whether a script may be lent on a guess, with no risk that the command takes it up.
    pub(crate) fn may_guess(&self) -> bool {
        !self.facts.sweeps_openly && (self.hides_loans || !self.facts.adds_unnamed)
    }

    fn handled(&self, wanted: Handling) -> Vec<String> {
        let mut seen = BTreeSet::new();
        let handled = self.facts.handled.iter().filter(|(handling, _)| *handling == wanted);
        let paths = handled.map(|(_, path)| path);
        paths.filter(|path| seen.insert(self.workspace.style.fold(path))).cloned().collect()
    }

    pub(crate) fn text(&self, used: &Use) -> &str {
        self.facts.text(self.command, &used.text)
    }

    /// Where a normal path leads in the workspace through links, if that is not where it seems to.
    pub(crate) fn through_links(&self, path: &str) -> Option<String> {
        let workspace = &self.workspace;
        let real = workspace.resolve(None, &self.real_path?(&workspace.style.display(path))?)?;
        let relative = workspace.relative(&real)?;
        let seems = workspace.relative(path);
        (!seems.is_some_and(|seems| workspace.style.same(seems, relative)))
            .then(|| relative.to_owned())
    }

    /// The normal path that a use names without wildcards.
    pub(crate) fn literal(&self, used: &Use) -> Option<String> {
        let (folder, text) = (self.facts.folder(used.folder), self.text(used));
        match used.role {
            _ if used.pattern || text.contains(UNKNOWN) => None,
            Role::Module => self.workspace.resolve(folder, &(text.replace('.', "/") + ".py")),
            _ => self.workspace.resolve(folder, text),
        }
    }
}
