//! A file name, taken apart into words.

use crate::text::{pieces, split_extension};

/// Only these are split off a camel-case name: `verifyToken.js` and `fixPaths.js` are modules.
const CAMEL_CASE_VERBS: &[&str] = &["test", "debug", "reproduce", "repro", "tmp"];

/// A file name in the form that the built-in patterns read.
#[derive(Debug)]
pub(crate) struct Name<'a> {
    /// As it was written.
    pub written: &'a str,
    /// In lower case, without the extension.
    pub stem: &'a str,
    /// In lower case, without the dot.
    pub extension: &'a str,
    /// The stem's runs of letters: `test_fix2` has `test` and `fix`.
    pub words: Vec<&'a str>,
}

impl Name<'_> {
    /// Takes `written` apart and hands it to `read`.
    pub fn with<T>(written: &str, read: impl FnOnce(&Name) -> T) -> T {
        let lowered;
        let lower = if written.bytes().any(|b| b.is_ascii_uppercase()) {
            lowered = written.to_ascii_lowercase();
            &lowered
        } else {
            written
        };
        let (stem, extension) = split_extension(lower);
        let mut words: Vec<_> =
            pieces(stem, |byte| byte.is_ascii() && !byte.is_ascii_lowercase()).collect();
        if let Some(verb) = CAMEL_CASE_VERBS.iter().find(|verb| {
            written
                .strip_prefix(**verb)
                .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_uppercase()))
        }) {
            let (first, rest) = words[0].split_at(verb.len());
            // The last word tells a module such as `debugSidePanel` from a script.
            let last = written[verb.len()..][..rest.len()]
                .rfind(|c: char| c.is_ascii_uppercase())
                .unwrap_or(0);
            words.splice(
                ..1,
                [first, &rest[..last], &rest[last..]].into_iter().filter(|word| !word.is_empty()),
            );
        }
        read(&Name { written, stem, extension, words })
    }

    pub fn first_is(&self, list: &[&str]) -> bool {
        self.words.first().is_some_and(|word| list.contains(word))
    }

    pub fn last_is(&self, list: &[&str]) -> bool {
        self.words.last().is_some_and(|word| list.contains(word))
    }

    /// Whether a word after the first is in `list`.
    pub fn later_is(&self, list: &[&str]) -> bool {
        self.words.iter().skip(1).any(|word| list.contains(word))
    }

    /// Whether the stem starts with a word of `list`, and not with a mark or a number.
    pub fn opens_with(&self, list: &[&str]) -> bool {
        self.first_is(list) && self.stem.starts_with(self.words[0])
    }

    /// Whether the stem starts with a word of `list` and goes on: `test_a` or `test2`, not `test`.
    pub fn extends(&self, list: &[&str]) -> bool {
        self.opens_with(list) && self.stem.len() > self.words[0].len()
    }

    /// What stands between the last two dots: `config` in `vite.config.ts`.
    pub fn inner_extension(&self) -> &str {
        split_extension(self.stem).1
    }
}
