//! The text that a rewrite puts into a command.

use super::{Edit, Plan, Rewrite};
use crate::facts::Site;
use crate::path::{PathStyle, stem_and_extension};
use crate::quote::{quote_like, single_quoted};
use crate::word_list::lists;
use crate::{Analysis, Mobility, Script, Shell, quote};

pub(super) struct Editor<'p> {
    analysis: &'p Analysis<'p>,
    /// Whether the command handles Python's import path itself, once that has been looked for.
    sets_import_path: Option<bool>,
}

impl<'p> Editor<'p> {
    pub fn new(analysis: &'p Analysis<'p>) -> Self {
        Self { analysis, sets_import_path: None }
    }

    /// Rewrites `script` at all of its sites, or at none if one cannot be.
    pub fn rewrite(&mut self, script: &Script, sites: &[usize], plan: &mut Plan) -> bool {
        let Some((to, mobility)) = &script.moved else { return false };
        let extension = stem_and_extension(&script.path).1.to_ascii_lowercase();
        let before = (plan.edits.len(), plan.rewrites.len());
        plan.edits.reserve(sites.len());
        plan.rewrites.reserve(sites.len());
        let mut last = None;
        for site in sites.iter().map(|&index| &self.analysis.facts.sites[index]) {
            let from = &self.analysis.command[site.span.clone()];
            let first_edit = plan.edits.len();
            let possible = lists(site.extensions, &extension)
                && self.replace_path(site, from, to, &mut plan.edits).is_some()
                && (*mobility == Mobility::SelfContained
                    || self.assign_import_path(site, script, &mut plan.edits).is_some());
            // Backticks strip one level of escapes before the shell reads what is between them.
            let garbled =
                |edit: &Edit| site.in_backticks && edit.replacement.contains(['`', '\\', '"']);
            if !possible || plan.edits[first_edit..].iter().any(garbled) {
                plan.edits.truncate(before.0);
                plan.rewrites.truncate(before.1);
                return false;
            }
            // A command in a loop is met once for each value of its variables.
            if last.replace(&site.span) == Some(&site.span) {
                plan.edits.truncate(first_edit);
                continue;
            }
            let (span, script) = (site.span.clone(), script.path.clone());
            plan.rewrites.push(Rewrite { span, from: from.to_owned(), to: to.clone(), script });
        }
        true
    }

    fn replace_path(&self, site: &Site, from: &str, to: &str, edits: &mut Vec<Edit>) -> Option<()> {
        let shell = self.analysis.workspace.shell;
        let word = quote_like(shell, from, to);
        // Wrappers that pass a command on by lines would split it at a line break.
        if to.contains(char::is_control)
            || site.plain_only && to.contains(|c: char| " &|<>^()%!,;=\"".contains(c))
        {
            return None;
        }
        let replacement = if site.bare_command && word != to {
            invocation(&self.analysis.command[..site.span.start], &word)
        } else {
            word.into_owned()
        };
        edits.push(Edit { span: site.span.clone(), replacement });
        Some(())
    }

    /// Puts the script's own folder first on `PYTHONPATH`, as Python would have for a script there.
    fn assign_import_path(
        &mut self,
        site: &Site,
        script: &Script,
        edits: &mut Vec<Edit>,
    ) -> Option<()> {
        let Analysis { command, workspace, facts, .. } = self.analysis;
        let at = site.assign_at?;
        let sets_import_path = *self.sets_import_path.get_or_insert_with(|| {
            let text = workspace.style.fold(command);
            ["PYTHONPATH", "PYTHONSAFEPATH"]
                .iter()
                .any(|name| text.contains(&*workspace.style.fold(name)))
        });
        let folder = workspace.resolve(Some(workspace.root()), &format!("{}/..", script.path))?;
        let folder = workspace.style.display(&folder);
        let separator = if workspace.style == PathStyle::Windows { ';' } else { ':' };
        if sets_import_path || folder.contains(separator) || folder.contains(char::is_control) {
            return None;
        }
        let replacement = match workspace.shell {
            Shell::Bash => {
                let separator = if separator == ';' { "';'" } else { ":" };
                let folder = quote(Shell::Bash, &folder);
                format!("PYTHONPATH={folder}${{PYTHONPATH:+{separator}$PYTHONPATH}} ")
            }
            // The assignment outlasts the statement, so no other program may be there to see it.
            Shell::PowerShell if facts.programs - site.programs_before > 1 => return None,
            Shell::PowerShell => format!(
                "$env:PYTHONPATH = {} + $(if ($env:PYTHONPATH) {{ '{separator}' + $env:PYTHONPATH }}); ",
                single_quoted(Shell::PowerShell, &folder)
            ),
        };
        edits.push(Edit { span: at..at, replacement });
        Some(())
    }
}

/// PowerShell runs a quoted path only behind `&`, which must not join a job's `&` to make `&&`.
pub(super) fn invocation(text_before: &str, quoted: &str) -> String {
    let gap = if text_before.ends_with('&') { " " } else { "" };
    format!("{gap}& {quoted}")
}
