//! The short lists of words that the tables and lexers are written in.

/// Whether `word` is in a list of words with spaces between them.
pub(crate) fn lists(list: &str, word: &str) -> bool {
    list.as_bytes().split(|&byte| byte == b' ').any(|item| item == word.as_bytes())
        && !word.is_empty()
}
