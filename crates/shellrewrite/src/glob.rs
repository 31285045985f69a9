//! Wildcards as shells match them. Patterns come from the command and are used once, so nothing is
//! compiled, and the cost is bounded by the pattern's length times the path's.

use crate::syntax::UNKNOWN;

/// Whether `path` matches `pattern`. A `**` part stands for any number of folders.
pub(crate) fn matches(pattern: &str, path: &str) -> bool {
    wildcard(pattern, path, first_part, |pattern, path| {
        let (part, pattern) = first_part(pattern)?;
        if part == "**" {
            return Some(Step::Star(pattern));
        }
        let (name, path) = first_part(path)?;
        (part == name || matches_name(part, name)).then_some(Step::Match(pattern, path))
    })
}

/// Whether a pattern picks files by nothing but their extension, as `*` and `src/*.py` do.
pub(crate) fn is_broad(pattern: &str) -> bool {
    let (stem, _) = crate::path::stem_and_extension(pattern);
    let outside_classes = stem.split('[').map(|part| part.rsplit(']').next().unwrap_or_default());
    outside_classes.flat_map(str::chars).all(|c| matches!(c, '*' | '?' | '.' | UNKNOWN))
}

fn matches_name(pattern: &str, name: &str) -> bool {
    wildcard(pattern, name, first_char, |pattern, name| {
        let (wanted, pattern) = first_char(pattern)?;
        if matches!(wanted, '*' | UNKNOWN) {
            return Some(Step::Star(pattern));
        }
        let (found, name) = first_char(name)?;
        match (wanted, wanted.eq(&'[').then(|| split_class(pattern)).flatten()) {
            (_, Some((class, rest))) => in_class(class, found).then_some(Step::Match(rest, name)),
            _ => (wanted == '?' || wanted == found).then_some(Step::Match(pattern, name)),
        }
    })
}

/// What remains after one element of a pattern.
enum Step<'t> {
    Star(&'t str),
    Match(&'t str, &'t str),
}

/// Matches element by element, and on a mismatch lets the latest star take one more.
fn wildcard<'t, T>(
    mut pattern: &'t str,
    mut text: &'t str,
    first: impl Fn(&'t str) -> Option<(T, &'t str)>,
    step: impl Fn(&'t str, &'t str) -> Option<Step<'t>>,
) -> bool {
    let mut star = None;
    while !(pattern.is_empty() && text.is_empty()) {
        (pattern, text) = match step(pattern, text) {
            Some(Step::Match(pattern, text)) => (pattern, text),
            Some(Step::Star(rest)) => *star.insert((rest, text)),
            None => match star.and_then(|(rest, taken)| Some((rest, first(taken)?.1))) {
                Some(retry) => *star.insert(retry),
                None => return false,
            },
        };
    }
    true
}

fn first_part(path: &str) -> Option<(&str, &str)> {
    (!path.is_empty()).then(|| path.split_once('/').unwrap_or((path, "")))
}

fn first_char(text: &str) -> Option<(char, &str)> {
    let mut chars = text.chars();
    Some((chars.next()?, chars.as_str()))
}

/// Splits what follows `[` into the class and the rest of the pattern.
fn split_class(pattern: &str) -> Option<(&str, &str)> {
    let named = pattern.starts_with("[:").then(|| pattern.find(":]]")).flatten();
    let end = named.map(|at| at + 2).or_else(|| Some(pattern.get(1..)?.find(']')? + 1))?;
    Some((&pattern[..end], &pattern[end + 1..]))
}

fn in_class(class: &str, found: char) -> bool {
    // Taking `[[:digit:]]` for any character errs towards a loan.
    if class.starts_with("[:") {
        return true;
    }
    let members = class.strip_prefix(['!', '^']);
    let mut rest = members.unwrap_or(class);
    while let Some((low, after)) = first_char(rest) {
        let (high, after) = after.strip_prefix('-').and_then(first_char).unwrap_or((low, after));
        if (low..=high).contains(&found) {
            return members.is_none();
        }
        rest = after;
    }
    members.is_some()
}
