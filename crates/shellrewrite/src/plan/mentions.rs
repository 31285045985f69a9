//! Recognising a script by its name alone: in program text, as a module, or as a test.

use crate::facts::Family;
use crate::path::{ancestors, file_name, stem_and_extension};
use crate::word_list::lists;

fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// The text before and after each place where `name` stands as a word of its own.
fn occurrences<'t>(text: &'t str, name: &'t str) -> impl Iterator<Item = (&'t str, &'t str)> {
    let found = (text.len() >= name.len() && !name.is_empty())
        .then(|| memchr::memmem::find_iter(text.as_bytes(), name));
    let around = found.into_iter().flatten().map(|at| (&text[..at], &text[at + name.len()..]));
    // `\n_probe.py` in a string has a line break before the name.
    let starts = |before: &str| {
        !before.ends_with(is_word) || before.ends_with("\\n") || before.ends_with("\\t")
    };
    around.filter(move |(before, after)| starts(before) && !after.starts_with(is_word))
}

/// Whether `text` holds the script's file name, and not just a longer one.
pub(super) fn names_file(text: &str, script: &str) -> bool {
    let longer =
        |after: &str| after.strip_prefix('.').is_some_and(|rest| rest.starts_with(is_word));
    occurrences(text, file_name(script)).any(|(_, after)| !longer(after))
}

/// Whether program text may open, run or import the script.
pub(super) fn in_code(text: &str, script: &str) -> bool {
    let (stem, extension) = stem_and_extension(script);
    let name = if lists("sh bash zsh fish", extension) { file_name(script) } else { stem };
    occurrences(text, name).next().is_some()
}

/// Whether program text loads the script as a module, and does not merely share a word with it.
pub(super) fn imports(text: &str, script: &str) -> bool {
    /// How many words may stand between the keyword and the name, as in `import a, b, name`.
    const REACH: usize = 8;
    const KEYWORDS: &str = "import from require require_relative use load import_module __import__";
    occurrences(text, stem_and_extension(script).0).any(|(before, _)| {
        let near = &before[before.ceil_char_boundary(before.len().saturating_sub(200))..];
        let statement = near.rsplit(['\n', ';']).next().unwrap_or(near);
        let words = statement.rsplit(|c| !is_word(c)).filter(|word| !word.is_empty());
        statement.ends_with("-m ") || words.take(REACH).any(|word| lists(KEYWORDS, word))
    })
}

/// Whether an argument is spelt like a module, as `_probe` and `app:server` are. A plain word such as
/// `test` is more often a verb, and `a.txt` is a file.
pub(super) fn is_module_name(argument: &str) -> bool {
    let name = file_name(argument);
    !name.chars().all(char::is_alphabetic)
        && !name.rfind('.').is_some_and(|at| is_extension(&name[at..]))
}

fn is_extension(ending: &str) -> bool {
    ending.len() <= 5 && ending.starts_with('.') && !ending.contains(char::is_uppercase)
}

/// Whether a string in program text is this folder, or a pattern in it.
pub(super) fn quotes_folder(text: &str, folder: &str) -> bool {
    const QUOTES: [char; 3] = ['"', '\'', '`'];
    occurrences(text, folder).any(|(before, after)| {
        let after = after.strip_prefix('/').unwrap_or(after);
        before.strip_suffix("./").unwrap_or(before).ends_with(QUOTES)
            && (after.starts_with(QUOTES) || after.starts_with('*'))
    })
}

/// Whether the last part of an argument, such as `pkg.test_fix.Case` or `_probe`, names the script as a module.
pub(super) fn as_module(name: &str, script: &str) -> bool {
    let (stem, extension) = stem_and_extension(script);
    name.contains(stem)
        && !name.contains(char::is_whitespace)
        && occurrences(name, stem).any(|(before, after)| {
            (before.is_empty() || before.ends_with('.'))
                && (after.is_empty() || after.starts_with([':', '.']) && !is_extension(after))
                && after.split('.').nth(1) != Some(extension)
        })
}

/// Whether a runner of this family would take the script for a test.
pub(super) fn is_test(script: &str, family: Family) -> bool {
    let (stem, extension) = stem_and_extension(script);
    let fits = match family {
        Family::Python => extension == "py",
        Family::JavaScript => lists("js mjs cjs jsx ts mts cts tsx", extension),
        Family::Any => true,
    };
    let stem = stem.to_ascii_lowercase();
    fits && (stem.starts_with("test")
        || ["test", "tests", "spec"].iter().any(|suffix| stem.ends_with(suffix))
        || ancestors(script).any(|folder| lists("test tests __tests__ spec", file_name(folder))))
}
