//! Whether a message is in a language that the word lists cover.

use super::terms::first_bytes;

/// Frequent in English requests and answers, and no word of its neighbour languages.
#[rustfmt::skip]
const ENGLISH: &[&str] = &[
    "the", "and", "it", "its", "this", "that", "these", "those", "with", "for", "from", "of", "you",
    "your", "my", "our", "are", "be", "been", "not", "now", "can", "could", "should", "would",
    "please", "what", "why", "how", "where", "which", "when", "there", "they", "them", "have",
    "does", "did", "but", "if", "all", "any", "at", "by", "up", "out", "into", "still", "again",
    "yes", "go", "fix", "fixed", "add", "added", "make", "write", "run", "use", "done", "new",
    "update", "updated", "create", "created", "remove", "implement", "find", "change", "works",
    "let's", "lets", "like", "you're", "i'm", "it's", "don't", "doesn't", "need", "want", "just",
    "some", "more", "next", "then", "than", "about", "after", "before", "only", "were", "fails",
    "check", "show", "try", "get", "give", "keep", "move", "rename", "build", "looks", "good",
];

/// People say what they want before they paste a log, which is in English whoever pastes it.
const OPENING_BYTES: usize = 400;
const MIN_WORDS: usize = 3;
const MAX_WORDS_PER_ENGLISH_WORD: usize = 8;
const MIN_OTHER_LETTERS: usize = 3;

/// Whether the lower-case `text` is in English or Chinese, or has too few words to be in another.
pub(super) fn is_known(text: &str) -> bool {
    if has_other_letters(text) {
        return false;
    }
    let opening = first_bytes(text, OPENING_BYTES);
    let words =
        opening.split_whitespace().map(|word| word.trim_matches(|c: char| !c.is_alphanumeric()));
    let words: Vec<_> =
        words.filter(|word| !word.is_empty() && word.chars().all(char::is_alphabetic)).collect();
    let english = words.iter().filter(|word| ENGLISH.contains(word)).count();
    opening.contains(is_han)
        || words.len() < MIN_WORDS
        || english * MAX_WORDS_PER_ENGLISH_WORD >= words.len()
}

pub(super) fn has_other_letters(text: &str) -> bool {
    let is_other = |c: &char| c.is_alphabetic() && !c.is_ascii() && !is_han(*c);
    first_bytes(text, OPENING_BYTES).chars().filter(is_other).count() >= MIN_OTHER_LETTERS
}

fn is_han(c: char) -> bool {
    matches!(c, '\u{3400}'..='\u{9fff}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn english_and_chinese_are_known() {
        for text in [
            "why is the total wrong?",
            "fix issue 73.",
            "continue",
            "",
            "總額不對",
            "修复 cart 的 bug",
        ] {
            assert!(is_known(text), "{text}");
        }
    }

    #[test]
    fn other_languages_are_not() {
        for text in [
            "necesito algo que revise los precios",
            "kirjoita jotain joka tarkistaa hinnat",
            "warum ist die summe in cart.py falsch?",
            "почему сумма неверна?",
            "合計が間違っています",
            "합계가 틀렸습니다",
        ] {
            assert!(!is_known(text), "{text}");
        }
    }
}
