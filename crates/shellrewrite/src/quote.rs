//! Turning text into one literal shell word.

use std::borrow::Cow;

use crate::Shell;
use crate::powershell::{is_double_quote, is_single_quote};

/// Spells `text` as one word that the shell takes literally, with quotes only where it needs them.
///
/// In PowerShell the word is meant as an argument; as a command it also needs `&` when quoted.
///
/// ```
/// use scratch_vault_shellrewrite::{Shell, quote};
///
/// assert_eq!(quote(Shell::Bash, "/tmp/a.py"), "/tmp/a.py");
/// assert_eq!(quote(Shell::Bash, "it's $5"), r"'it'\''s $5'");
/// assert_eq!(quote(Shell::PowerShell, "it's $5"), "'it''s $5'");
/// ```
pub fn quote(shell: Shell, text: &str) -> Cow<'_, str> {
    let safe = |extra: &[u8]| text.bytes().all(|b| b.is_ascii_alphanumeric() || extra.contains(&b));
    let plain = match shell {
        Shell::Bash => !text.is_empty() && safe(b"_-./:+,@"),
        // A leading digit, dot or dash could make it a number or a parameter.
        Shell::PowerShell => {
            text.starts_with(|c: char| c.is_ascii_alphabetic() || matches!(c, '_' | '/' | '\\'))
                && safe(b"_-./:\\")
        }
    };
    if plain { text.into() } else { single_quoted(shell, text).into() }
}

pub(crate) fn single_quoted(shell: Shell, text: &str) -> String {
    let mut word = String::with_capacity(text.len() + 2);
    word.push('\'');
    for c in text.chars() {
        match shell {
            Shell::Bash if c == '\'' => word.push_str(r"'\''"),
            Shell::PowerShell if is_single_quote(c) => word.extend([c, c]),
            _ => word.push(c),
        }
    }
    word.push('\'');
    word
}

/// Like [`quote`], but keeps the kind of quotes that `typed` has where they can hold `text`.
pub(crate) fn quote_like<'t>(shell: Shell, typed: &str, text: &'t str) -> Cow<'t, str> {
    let special = |c| match shell {
        Shell::Bash => matches!(c, '"' | '$' | '`' | '\\' | '!'),
        Shell::PowerShell => matches!(c, '$' | '`') || is_double_quote(c),
    };
    if typed.starts_with('"') && !text.contains(special) {
        format!("\"{text}\"").into()
    } else if typed.starts_with('\'') {
        single_quoted(shell, text).into()
    } else {
        quote(shell, text)
    }
}
