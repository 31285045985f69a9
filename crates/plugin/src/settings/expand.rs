//! Paths as people write them in settings.

use camino::{Utf8Component, Utf8Path, Utf8PathBuf};

use super::Environment;

/// Expands a leading `~`, `%VAR%`, `$VAR` and `${VAR}`, and starts a relative result from `base`.
/// The error is the name of a variable that is not set.
pub(super) fn path(
    text: &str,
    base: &Utf8Path,
    environment: &Environment,
) -> Result<Utf8PathBuf, String> {
    let Some(rest) = after_tilde(text) else {
        return Ok(absolute(base, &variables(text, environment)?));
    };
    let home = environment.home().ok_or("HOME")?;
    Ok(absolute(&home, &variables(rest, environment)?))
}

/// What follows a leading `~` that stands for the home folder.
pub(super) fn after_tilde(text: &str) -> Option<&str> {
    let rest = text.strip_prefix('~')?;
    (rest.is_empty() || rest.starts_with(['/', '\\'])).then(|| rest.trim_start_matches(['/', '\\']))
}

/// `path` from `base`, with `.` and `..` resolved by text.
pub(crate) fn absolute(base: &Utf8Path, path: &str) -> Utf8PathBuf {
    let mut resolved = Utf8PathBuf::new();
    for component in base.join(path).components() {
        if component != Utf8Component::ParentDir {
            resolved.push(component);
        } else {
            resolved.pop();
        }
    }
    resolved
}

/// A variable's value is never expanded again, so it may hold `$` or `%`.
fn variables(mut text: &str, environment: &Environment) -> Result<String, String> {
    let dollars = |text| {
        shellexpand::env_with_context(text, |name| environment.get(name).map(Some).ok_or(()))
            .map_err(|error| error.var_name)
    };
    let mut expanded = String::new();
    while let Some((before, name, after)) = percent_variable(text) {
        expanded += &dollars(before)?;
        expanded += environment.get(name).ok_or(name)?;
        text = after;
    }
    Ok(expanded + &dollars(text)?)
}

fn percent_variable(text: &str) -> Option<(&str, &str, &str)> {
    text.match_indices('%').find_map(|(at, _)| {
        let (name, after) = text[at + 1..].split_once('%')?;
        let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
            && name.chars().all(|c| c.is_ascii_alphanumeric() || "_()".contains(c));
        is_name.then_some((&text[..at], name, after))
    })
}
