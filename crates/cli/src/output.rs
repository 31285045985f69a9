//! Writing to the terminal.

use std::io::{self, Write};

use scratch_vault_plugin::text::is_unsafe_to_show;
pub use scratch_vault_plugin::text::plain;

/// Standard output, with colour only on a terminal.
pub fn stdout() -> impl Write {
    anstream::stdout().lock()
}

/// Prints a value as indented JSON.
pub fn json(value: &impl serde::Serialize) -> anyhow::Result<()> {
    writeln!(io::stdout().lock(), "{}", plain_json(&serde_json::to_string_pretty(value)?))?;
    Ok(())
}

/// The same JSON, with escapes for the unsafe characters that JSON itself allows in a string.
pub fn plain_json(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for c in json.chars() {
        if c > ' ' && is_unsafe_to_show(c) {
            escaped += &format!("\\u{:04x}", u32::from(c));
        } else {
            escaped.push(c);
        }
    }
    escaped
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

/// [`plain`], for a line of a file.
pub fn plain_with_tabs(line: &str) -> String {
    line.split('\t').map(plain).collect::<Vec<_>>().join("\t")
}
