//! Finding names in text.

fn is_name_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// The text before and after each place where `name` stands whole: not as part of `my_name`, `a-name` or `name.bak`.
pub fn occurrences<'t>(text: &'t str, name: &'t str) -> impl Iterator<Item = (&'t str, &'t str)> {
    text.match_indices(name).map(|(start, _)| (&text[..start], &text[start + name.len()..])).filter(
        |(before, after)| {
            let runs_on = after.strip_prefix('.').unwrap_or(after).starts_with(is_name_char);
            !runs_on && !before.ends_with(|c| is_name_char(c) || c == '-')
        },
    )
}

pub fn mentions(text: &str, name: &str) -> bool {
    occurrences(text, name).next().is_some()
}

/// Whether `name` stands as a folder or a package does: in a path, in quotes, or in an import.
pub fn names_folder(text: &str, name: &str) -> bool {
    text.match_indices(name).any(|(start, _)| {
        let (before, after) = (&text[..start], &text[start + name.len()..]);
        let is_whole = !before.ends_with(|c| is_name_char(c) || c == '-')
            && !after.starts_with(|c| is_name_char(c) || c == '-');
        let is_set_off = before.ends_with(['/', '\\'])
            || after.starts_with(['/', '\\'])
            || before.ends_with(is_quote);
        let leads_to_it = ["from ", "import ", "mod ", "cd ", "-m ", "-C ", ": ", "= ", "- ", "("];
        is_whole && (is_set_off || leads_to_it.iter().any(|word| before.ends_with(word)))
    })
}

/// The text after each place where `word` is a whole identifier.
pub fn after_word<'t>(text: &'t str, word: &'t str) -> impl Iterator<Item = &'t str> {
    text.match_indices(word).filter_map(|(start, _)| {
        let after = &text[start + word.len()..];
        (!text[..start].ends_with(is_name_char) && !after.starts_with(is_name_char))
            .then_some(after)
    })
}

pub fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '`')
}

/// A path without its extension, and that extension in lower case.
pub fn split_extension(path: &str) -> (&str, String) {
    match path.rsplit_once('.') {
        Some((stem, extension)) if !extension.contains('/') => {
            (stem, extension.to_ascii_lowercase())
        }
        _ => (path, String::new()),
    }
}

/// `path` as seen from `folder`, with `.` and `..` worked out.
pub fn resolve(folder: &str, path: &str) -> String {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(path.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}
