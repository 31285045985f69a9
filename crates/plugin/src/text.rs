//! Text from file names, ledgers and projects' files, made safe to show.

use std::borrow::Cow;

/// Whether a terminal could take the character for a command, or reorder the text around it.
pub fn is_unsafe_to_show(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Escapes every character that [is unsafe to show](is_unsafe_to_show).
pub fn plain(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unsafe_to_show) {
        return text.into();
    }
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if is_unsafe_to_show(c) { escaped.extend(c.escape_default()) } else { escaped.push(c) }
    }
    escaped.into()
}

/// A file's bytes as text, in UTF-8 unless a byte-order mark says UTF-16. `None` for binary
/// content, which is told as Git tells it: by a zero byte.
pub fn as_text(bytes: &[u8]) -> Option<Cow<'_, str>> {
    Some(scratch_vault_system::text(bytes)).filter(|text| !text.contains('\0'))
}

/// At most `length` characters of it, and an ellipsis if there were more.
pub fn shortened(text: &str, length: usize) -> Cow<'_, str> {
    match text.char_indices().nth(length) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}

/// `a, b, c and 2 more`.
pub fn first_few<'a>(items: impl ExactSizeIterator<Item = &'a str>, shown: usize) -> String {
    let more = items.len().saturating_sub(shown);
    let list = items.take(shown).collect::<Vec<_>>().join(", ");
    if more == 0 { list } else { format!("{list} and {more} more") }
}
