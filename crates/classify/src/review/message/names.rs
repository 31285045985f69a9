//! The words of a message that could stand for a file.

use std::ops::Range;

use super::terms::{last_bytes, normalise};
use crate::text::{split, split_extension};

const MAX_NAME_BYTES: usize = 255;
/// Chinese puts no space before a name, so each of this many characters may be its first.
const MAX_UNSPACED_CHARS: usize = 32;

fn in_name(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '-' | '.' | '+' | '~')
}

/// Where `text` has something that could be a file's name, with or without its extension: a word
/// with a dot, an underscore or a hyphen in it, or one that is quoted or part of a path.
pub(super) fn find(text: &str) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    let mut start = 0;
    for piece in text.split_inclusive(|c| !in_name(c)) {
        let run = piece.trim_end_matches(|c| !in_name(c));
        for end in ends(run) {
            for first in starts(&run[..end]) {
                let span = start + first..start + end;
                if span.len() <= MAX_NAME_BYTES && looks_like_a_name(text, &span) {
                    spans.push(span);
                }
            }
        }
        start += piece.len();
    }
    spans
}

/// A name ends with its run of letters, or where another script follows an ASCII one.
fn ends(run: &str) -> impl Iterator<Item = usize> {
    let bytes = run.as_bytes();
    let changes = (1..bytes.len()).filter(|&at| bytes[at - 1].is_ascii() && !bytes[at].is_ascii());
    changes.chain([run.len()]).map(|end| run[..end].trim_end_matches(['.', '-', '~']).len())
}

fn starts(run: &str) -> impl Iterator<Item = usize> {
    let backwards = run.char_indices().rev().take(MAX_NAME_BYTES);
    let wide = backwards.filter(|(_, c)| !c.is_ascii()).take(MAX_UNSPACED_CHARS);
    wide.map(|(at, c)| at + c.len_utf8()).chain([0]).filter(move |&at| at < run.len())
}

fn looks_like_a_name(text: &str, span: &Range<usize>) -> bool {
    text[span.clone()].contains(['.', '_', '-'])
        || text[..span.start].ends_with(['/', '\\', '`', '"'])
        || text[span.end..].starts_with(['/', '\\'])
}

/// What [`find`] would make of the file's name: its last word, in lower case.
pub(super) fn key(path: &str) -> String {
    let name = normalise(split(path).1);
    let mut words = name.trim_end_matches(|c| !in_name(c)).rsplit(|c| !in_name(c));
    words.next().unwrap_or_default().to_owned()
}

/// The name at `span`, with its folder if that is written from the workspace: `tools/check.py`.
pub(super) fn with_folder(text: &str, span: Range<usize>) -> String {
    let before = last_bytes(&text[..span.start], MAX_NAME_BYTES);
    let folders = before.rsplit(|c| !in_name(c) && !matches!(c, '/' | '\\')).next().unwrap_or("");
    let is_relative = !folders.starts_with(['/', '\\', '~']) && folders.is_ascii();
    match folders.rsplit(['/', '\\']).nth(1) {
        Some(folder) if is_relative && !matches!(folder, "." | "..") => {
            format!("{folder}/{}", &text[span])
        }
        _ => text[span].to_owned(),
    }
}

/// What [`with_folder`] may make of a path.
pub(super) fn spellings(path: &str) -> [String; 2] {
    [key(path), format!("{}/{}", key(split(path).0), key(path))]
}

/// The ways to speak of a file without its extension: `check_prices`, `tools.check_prices`. A stem
/// of one plain word is too likely to mean something else.
pub(super) fn stems(path: &str) -> impl Iterator<Item = String> {
    let key = key(path);
    let stem = split_extension(&key).0;
    let folder = split(path).0.to_lowercase().replace('/', ".");
    let module = (!folder.is_empty()).then(|| format!("{folder}.{stem}"));
    let is_compound = stem.trim_start_matches(['_', '.']).contains(['_', '-']);
    is_compound.then(|| stem.to_owned()).into_iter().chain(module)
}
