//! From what a command was found to remove, to paths and patterns of the workspace.

use std::collections::BTreeSet;

use memchr::memmem::find;

use super::{ANYTHING, Deletions, Reach, WILDCARDS};
use crate::facts::{Removal, Role, Trust, Use};
use crate::path::{file_name, stem_and_extension, tail};
use crate::programs::{DELETES_IN_CODE, shell_of};
use crate::syntax::UNKNOWN;
use crate::{Analysis, Context, Origin, analyze, glob};

/// What a program may delete. `name` is its file name, which tells the language. Of a language other
/// than a shell's, only this is known: whether it deletes at all.
pub fn deleted_by_program(name: &str, text: &str, context: &Context) -> Deletions {
    let mut context = context.clone();
    if let Some(shell) = shell_of(&stem_and_extension(name).1.to_ascii_lowercase()) {
        context.shell = shell;
        return analyze(text, &context).deletions();
    }
    let mut deletions = Deletions::new(context.workspace());
    if code_deletes(text) {
        deletions.add("", false, ANYTHING);
    }
    deletions
}

fn code_deletes(code: &str) -> bool {
    DELETES_IN_CODE.iter().any(|mark| find(code.as_bytes(), mark.as_bytes()).is_some())
}

impl Analysis<'_> {
    /// What the command may delete: by `rm`, `git clean`, `find -delete`, `Remove-Item`, `del` and
    /// their kin, by a move onto a file, or by inline code.
    pub fn deletions(&self) -> Deletions {
        let mut deletions = Deletions::new(self.workspace.clone());
        let (uses, removals) = (&self.facts.uses, &self.facts.removals);
        let deletes = self.may_delete();
        let edited = if removals.is_empty() { BTreeSet::new() } else { self.edited_by_moves() };
        for &(index, removal) in removals {
            let used = &uses[index];
            let reach = match removal {
                Removal::Replaced if self.literal(used).is_some_and(|it| edited.contains(&it)) => {
                    continue;
                }
                Removal::MovedTo(to) => {
                    deletions.add_move(self, used, &uses[to], used.folder);
                    // After a `cd` that failed, the shell is most likely where it started.
                    if used.trust != Trust::Sure && !self.facts.folders.is_empty() {
                        deletions.add_move(self, used, &uses[to], Some(0));
                    }
                    // It may be deleted where it is moved to. In the workspace a later command would be seen to.
                    let to = self.literal(&uses[to]);
                    let leaves = to.is_some_and(|to| self.workspace.relative(&to).is_none());
                    if deletes || leaves { ANYTHING } else { continue }
                }
                _ => Reach { is_sure: true, is_tree: removal != Removal::Replaced },
            };
            deletions.add_use(self, used, removal == Removal::DeletedBelow, reach);
        }
        let mut code = uses.iter().filter(|used| used.role == Role::Code);
        if self.facts.deletes_unnamed
            || self.facts.stashes_untracked
            || code.any(|used| code_deletes(self.text(used)))
            || self.declined().is_some() && has_deleting_word(self.command)
        {
            deletions.add("", false, ANYTHING);
        }
        deletions
    }

    /// Whether the command itself deletes anything, in the workspace or elsewhere.
    pub fn may_delete(&self) -> bool {
        let mut removals = self.facts.removals.iter();
        removals.any(|(_, it)| matches!(it, Removal::Deleted | Removal::DeletedBelow))
    }

    /// Whether Git takes untracked files into a stash. They are lost only if that is dropped.
    pub fn stashes_untracked(&self) -> bool {
        self.facts.stashes_untracked
    }

    /// The normal paths that are edited as in `sed … a > next && mv next a`.
    fn edited_by_moves(&self) -> BTreeSet<String> {
        let written = self.outputs().iter().filter(|output| output.origin == Origin::Written);
        let written: BTreeSet<_> = written.map(|output| &output.path).collect();
        let is_next = |origin: &Origin| matches!(origin, Origin::Moved { from: Some(from) } if written.contains(from));
        let moved: Vec<_> =
            self.outputs().iter().filter(|output| is_next(&output.origin)).collect();
        let read = BTreeSet::from_iter(if moved.is_empty() { Vec::new() } else { self.named() });
        let edited = moved.into_iter().filter(|output| read.contains(&output.path));
        let root = Some(self.workspace.root());
        edited.filter_map(|output| self.workspace.resolve(root, &output.path)).collect()
    }
}

fn has_deleting_word(text: &str) -> bool {
    let words = ["rm", "ri", "rd", "del", "erase", "clean", "-delete", "remove-item"];
    let mut found = text.split(|c: char| !c.is_ascii_alphabetic() && c != '-');
    found.any(|found| words.iter().any(|word| word.eq_ignore_ascii_case(found)))
}

impl Deletions {
    fn add_use(&mut self, analysis: &Analysis<'_>, used: &Use, is_below: bool, reach: Reach) {
        let text = analysis.text(used);
        let unknown = text.rfind(UNKNOWN);
        let end = tail(text, unknown);
        let is_certain = used.trust == Trust::Sure || self.workspace.is_absolute(text);
        if text.starts_with(UNKNOWN) || !is_certain {
            let is_sure = reach.is_sure && !end.chars().all(|c| WILDCARDS.contains(&c));
            let anywhere = if end.is_empty() { "**".into() } else { format!("**/{end}") };
            // A move to an unknown place, as to `$(mktemp)`, is not taken to replace just anything.
            if is_sure || reach.is_tree {
                self.add(&anywhere, true, Reach { is_sure, ..reach });
            }
        }
        // `find` also tries the path where it starts.
        if let Some((start, name)) = text.split_once("/**/")
            && let Some(start) = self.workspace.resolve(analysis.facts.folder(used.folder), start)
            && let Some(start) = self.workspace.relative(&start).filter(|it| !it.is_empty())
        {
            let is_tree = glob::matches(name, file_name(start));
            self.add(start, true, Reach { is_tree, ..reach });
        }
        // An unknown part may stand for several folders.
        let open = text
            .find(UNKNOWN)
            .or_else(|| is_below.then(|| text.find(WILDCARDS).unwrap_or(text.len())));
        let spelt = match open.map(|at| text[..at].rfind('/').map_or(0, |slash| slash + 1)) {
            Some(_) if text.starts_with(UNKNOWN) => return,
            Some(at) if unknown.is_some() => format!("{}**/{end}", &text[..at]),
            Some(at) => format!("{}**/{}", &text[..at], &text[at..]),
            None => text.to_owned(),
        };
        let is_pattern = used.pattern || open.is_some();
        let Some(path) = self.workspace.resolve(analysis.facts.folder(used.folder), &spelt) else {
            return;
        };
        if let Some(relative) = self.part_in_workspace(&path, is_pattern, reach) {
            self.add(&relative, is_pattern, reach);
        }
        // A link is itself deleted, unless a `/` follows it.
        let (folder, name) =
            path.rsplit_once('/').filter(|_| !text.ends_with('/')).unwrap_or((&path, ""));
        if let Some(real) = analysis.through_links(folder) {
            self.add(format!("{real}/{name}").trim_matches('/'), is_pattern, reach);
        }
    }

    /// What a normal path or pattern holds of the workspace, though it may start above it.
    fn part_in_workspace(&self, path: &str, is_pattern: bool, reach: Reach) -> Option<String> {
        if let Some(relative) = self.workspace.relative(path) {
            return Some(relative.to_owned());
        }
        let style = self.workspace.style;
        let mut rest = path.trim_end_matches('/');
        for folder in self.workspace.root().split('/') {
            let (part, after) = rest.split_once('/').unwrap_or((rest, ""));
            if is_pattern && part == "**" {
                break;
            }
            let matches = is_pattern && glob::matches(&style.fold(part), &style.fold(folder));
            if !rest.is_empty() && !matches && !style.same(part, folder) {
                return None;
            }
            rest = after;
        }
        (reach.is_tree || !rest.is_empty()).then(|| rest.to_owned())
    }
}
