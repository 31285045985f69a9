//! The text that a rewrite puts into a command.

use super::{Edit, Plan, Rewrite};
use crate::facts::Site;
use crate::path::stem_and_extension;
use crate::quote::quote_like;
use crate::word_list::lists;
use crate::{Analysis, Script};

/// Rewrites `script` at all of its sites, or at none if one cannot be.
pub(super) fn rewrite(
    analysis: &Analysis<'_>,
    script: &Script,
    sites: &[usize],
    plan: &mut Plan,
) -> bool {
    let Some(to) = &script.moved else { return false };
    let extension = stem_and_extension(&script.path).1.to_ascii_lowercase();
    let before = plan.edits.len();
    plan.edits.reserve(sites.len());
    plan.rewrites.reserve(sites.len());
    let mut last = None;
    for site in sites.iter().map(|&index| &analysis.facts.sites[index]) {
        let runs_it = lists(site.extensions, &extension);
        let Some(replacement) = replacement(analysis, site, to).filter(|_| runs_it) else {
            plan.edits.truncate(before);
            plan.rewrites.truncate(before);
            return false;
        };
        // A command in a loop is met once for each value of its variables.
        if last.replace(&site.span) != Some(&site.span) {
            let (span, script) = (site.span.clone(), script.path.clone());
            let from = analysis.command[span.clone()].to_owned();
            plan.edits.push(Edit { span: span.clone(), replacement });
            plan.rewrites.push(Rewrite { span, from, to: to.clone(), script });
        }
    }
    true
}

fn replacement(analysis: &Analysis<'_>, site: &Site, to: &str) -> Option<String> {
    let word = quote_like(analysis.workspace.shell, &analysis.command[site.span.clone()], to);
    // Wrappers that pass a command on by lines would split it at a line break, and backticks strip
    // one level of escapes before the shell reads what is between them.
    if to.contains(char::is_control)
        || site.plain_only && to.contains(|c: char| " &|<>^()%!,;=\"".contains(c))
        || site.in_backticks && word.contains(['`', '\\', '"'])
    {
        return None;
    }
    Some(match site.bare_command && word != to {
        true => invocation(&analysis.command[..site.span.start], &word),
        false => word.into_owned(),
    })
}

/// PowerShell runs a quoted path only behind `&`, which must not join a job's `&` to make `&&`.
pub(super) fn invocation(text_before: &str, quoted: &str) -> String {
    let gap = if text_before.ends_with('&') { " " } else { "" };
    format!("{gap}& {quoted}")
}
