//! Writing to the terminal.

use std::borrow::Cow;
use std::io::{self, Write};

/// Standard output, with colour only on a terminal.
pub fn stdout() -> impl Write {
    anstream::stdout().lock()
}

/// Prints a value as indented JSON.
pub fn json(value: &impl serde::Serialize) -> anyhow::Result<()> {
    writeln!(io::stdout().lock(), "{}", serde_json::to_string_pretty(value)?)?;
    Ok(())
}

/// Prints a warning on standard error.
pub fn warn(message: impl std::fmt::Display) {
    complain("warning", anstyle::AnsiColor::Yellow, &message.to_string());
}

/// Prints an error on standard error.
pub fn error(message: impl std::fmt::Display) {
    complain("error", anstyle::AnsiColor::Red, &message.to_string());
}

fn complain(label: &str, colour: anstyle::AnsiColor, message: &str) {
    let style = colour.on_default().bold();
    let lines: Vec<_> = message.lines().map(plain).collect();
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", lines.join("\n"));
}

/// Escapes control characters, so that text from a file name or a ledger cannot drive the terminal.
pub fn plain(text: &str) -> Cow<'_, str> {
    let unsafe_char =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(unsafe_char) {
        return text.into();
    }
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if unsafe_char(c) { escaped.extend(c.escape_default()) } else { escaped.push(c) }
    }
    escaped.into()
}
