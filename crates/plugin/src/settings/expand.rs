//! Paths as people write them in settings.

use camino::{Utf8Path, Utf8PathBuf};

use super::Environment;
use super::paths::{absolute, after_tilde};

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
