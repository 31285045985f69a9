//! The paths that a command or a program mentions.

use super::LONGEST_PATH;
use super::words::{is_quote, split_extension};

const MAX_EXTENSION_BYTES: usize = 8;

/// Whatever could be the path of a file: a word with an extension, set off by quotes or spaces. In `os.path.join(`
/// and `row.total,` it is not.
pub fn paths_in(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| c.is_whitespace() || is_quote(c) || "=;&|<>".contains(c));
    let is_path = |word: &&str| {
        let (stem, extension) = split_extension(word);
        word.len() <= LONGEST_PATH
            && word.chars().all(|c| c.is_alphanumeric() || "_-./\\:@+".contains(c))
            && !word.contains("://")
            && !stem.is_empty()
            && extension.len() <= MAX_EXTENSION_BYTES
            && extension.starts_with(|c: char| c.is_ascii_alphabetic())
    };
    // A patch puts `b/` in front.
    words.filter(is_path).flat_map(|word| [Some(word), word.strip_prefix("b/")]).flatten()
}

#[test]
fn only_words_that_stand_alone_count() {
    let text = "open('out/a.png', 'w'); os.path.join(x.y, 1.5) --to=b/c.json http://d.org/e.js";
    assert_eq!(Vec::from_iter(paths_in(text)), ["out/a.png", "b/c.json", "c.json"]);
}
