//! Finding listed words and phrases in lower-case prose.

use std::borrow::Cow;
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

/// Words and phrases, separated by `|`. One in Latin letters matches whole words, where a `*` at either
/// end stands for more letters. One in another script matches anywhere.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Terms(pub &'static str);

impl Terms {
    /// Each place where a term stands, term by term.
    pub fn find(self, text: &str) -> impl Iterator<Item = Range<usize>> {
        self.0.split('|').flat_map(move |term| {
            let (term, is_prefix) = term.strip_suffix('*').map_or((term, false), |t| (t, true));
            let (term, is_suffix) = term.strip_prefix('*').map_or((term, false), |t| (t, true));
            let (opens, closes) =
                (term.starts_with(in_word) && !is_suffix, term.ends_with(in_word) && !is_prefix);
            // `contains` is far quicker than a search for positions, and mostly says no.
            let searched = if text.contains(term) { text } else { "" };
            searched.match_indices(term).map(|(at, term)| at..at + term.len()).filter(move |span| {
                !(opens && text[..span.start].ends_with(in_word)
                    || closes && text[span.end..].starts_with(in_word))
            })
        })
    }

    pub fn are_in(self, text: &str) -> bool {
        self.find(text).next().is_some()
    }

    pub fn start(self, text: &str) -> bool {
        self.find(first_bytes(text, MAX_TERM_BYTES)).any(|span| span.start == 0)
    }

    pub fn end(self, text: &str) -> bool {
        let tail = last_bytes(text, MAX_TERM_BYTES);
        self.find(tail).any(|span| span.end == tail.len())
    }
}

const MAX_TERM_BYTES: usize = 32;
const MAX_SENTENCES: usize = 1000;

fn in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

pub(super) fn first_bytes(text: &str, count: usize) -> &str {
    &text[..text.floor_char_boundary(count)]
}

pub(super) fn last_bytes(text: &str, count: usize) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(count))..]
}

/// The form that terms are written in: lower case, with plain apostrophes and composed accents.
pub(super) fn normalise(message: &str) -> String {
    let text = message.to_lowercase().replace('’', "'");
    if text.is_ascii() { text } else { text.nfc().collect() }
}

/// The two ends of a message that has more than `most` bytes. Its middle is something pasted.
pub(super) fn shortened(message: &str, most: usize) -> Cow<'_, str> {
    match message.len() > most {
        true => [first_bytes(message, most / 2), last_bytes(message, most / 2)].join("\n").into(),
        false => message.into(),
    }
}

/// The sentences and lines of `text`. The dot in a file's name ends none.
pub(super) fn sentences(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.split(['\n', '。', '！', '？', '；']);
    lines.flat_map(|line| line.split(". ").flat_map(|s| s.split("? ")).flat_map(|s| s.split("! ")))
}

/// The sentences outside fenced blocks. Of a very long message only the two ends are read, since its
/// middle is something pasted.
pub(super) fn prose(text: &str) -> Vec<&str> {
    let unfenced = lines(text).filter(|(_, fenced)| !fenced);
    both_ends(unfenced.flat_map(|(line, _)| sentences(line)).collect(), MAX_SENTENCES)
}

pub(super) fn both_ends<T>(mut items: Vec<T>, most: usize) -> Vec<T> {
    if items.len() > most {
        items.drain(most / 2..items.len() - most / 2);
    }
    items
}

/// Each line, with whether it lies in a fenced block. The fences themselves are left out.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (&str, bool)> {
    let mut fenced = false;
    text.lines().filter_map(move |line| {
        let is_fence = line.trim_start().starts_with("```") && line.matches("```").count() == 1;
        fenced ^= is_fence;
        (!is_fence).then_some((line, fenced))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn latin_terms_match_whole_words_and_chinese_ones_anywhere() {
        let terms = Terms("test|verif*|脚本");
        for text in ["a test.", "verified", "写个脚本吧", "写test吧"] {
            assert!(terms.are_in(text), "{text}");
        }
        for text in ["latest", "tested", "test_cart", "unverified", "脚"] {
            assert!(!terms.are_in(text), "{text}");
        }
    }
}
