//! The reverse of a rewrite: a command that runs a script where it is kept gets its own path.

use super::Edit;
use super::edits::invocation;
use crate::facts::{Role, Spelling};
use crate::path::PathStyle;
use crate::quote::quote_like;
use crate::{Analysis, Shell};

pub(crate) fn run_by_own_paths(analysis: &Analysis<'_>, paths: &[(&str, &str)]) -> Option<String> {
    let Analysis { workspace, facts, .. } = analysis;
    let is_path = |role| !matches!(role, Role::Data | Role::Code | Role::Stored | Role::FileNames);
    let uses = facts.uses.iter().enumerate().filter(|(_, used)| is_path(used.role));
    let named: Vec<_> =
        uses.filter_map(|(index, used)| Some((index, analysis.literal(used)?))).collect();
    let mut edits = Vec::new();
    for &(kept_at, home) in paths {
        let Some(kept_at) = workspace.resolve(None, kept_at) else { continue };
        let uses = named.iter().filter(|(_, path)| workspace.style.same(path, &kept_at));
        let uses: Vec<_> = uses.map(|(index, _)| *index).collect();
        // Were one use left, the command would work on two copies.
        if uses.iter().any(|&index| matches!(facts.uses[index].role, Role::Run(_))) {
            let all: Option<Vec<_>> =
                uses.into_iter().map(|index| replace(analysis, index, home)).collect();
            edits.extend(all.into_iter().flatten());
        }
    }
    edits.sort_unstable_by_key(|edit| edit.span.start);
    edits.dedup_by(|later, earlier| later.span.start < earlier.span.end);
    (!edits.is_empty()).then(|| super::apply(analysis.command, &edits))
}

fn replace(analysis: &Analysis<'_>, index: usize, home: &str) -> Option<Edit> {
    let Analysis { command, workspace, facts, .. } = analysis;
    let found = facts.absolute_paths.binary_search_by_key(&index, |spelling| spelling.used).ok()?;
    let Spelling { text, word, .. } = &facts.absolute_paths[found];
    if let Some(span) = text.clone() {
        // Whatever quotes hold the old path hold a plain one with the same separator.
        let separator = if command[span.clone()].contains('\\') { '\\' } else { '/' };
        let respelled = match workspace.style {
            PathStyle::Windows => home.replace(['/', '\\'], &separator.to_string()),
            _ => home.to_owned(),
        };
        if respelled.chars().all(|c| c.is_alphanumeric() || "/._-:".contains(c) || c == separator) {
            return Some(Edit { span, replacement: respelled });
        }
    }
    let span = word.clone().filter(|_| !home.contains(char::is_control))?;
    let quoted = quote_like(workspace.shell, &command[span.clone()], home);
    let site = match facts.uses[index].role {
        Role::Run(site) => site.map(|site| &facts.sites[site]),
        _ => None,
    };
    let is_run = matches!(facts.uses[index].role, Role::Run(_));
    let replacement = match site {
        Some(site) if site.plain_only => return None,
        Some(site) if site.bare_command && quoted != home => {
            invocation(&command[..span.start], &quoted)
        }
        // It may be a command's name, which cannot simply be quoted.
        None if is_run && workspace.shell == Shell::PowerShell => return None,
        _ => quoted.into_owned(),
    };
    Some(Edit { span, replacement })
}
