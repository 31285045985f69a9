//! What a folder's name says.

use super::name::words;
use super::vocabulary::{COLLECTION_DIRS, PLAN_DIRS, SUITE_PARTS, TEST_DIRS, TOOL_DIRS};
use crate::builtin::lists::PROTECT_DIRS;
use crate::builtin::words::REPRODUCE;
use crate::text::split;

/// What programs print for a value that is missing, mocked or not expanded.
const NON_VALUES: &[&str] = &["undefined", "None", "[object Object]", "MagicMock", "~"];
const TRYING: &[&str] = &["test", "debug"];

pub(crate) struct FolderName<'a> {
    written: &'a str,
    words: Vec<String>,
}

impl<'a> FolderName<'a> {
    pub fn of(path: &'a str) -> Self {
        let written = split(path).1;
        Self { written, words: words(written) }
    }

    /// `.pnpm-store`, `.cargo-home`, `.gocache`, `.playwright-mcp`. A sandbox that bars the home
    /// folder sends such things into the project.
    pub fn is_a_tools(&self) -> bool {
        let is_kept_by_tools = |word: &String| {
            word.ends_with("cache")
                || (self.words.len() > 1 && matches!(&**word, "store" | "home" | "mcp" | "state"))
        };
        self.written.starts_with('.') && self.words.last().is_some_and(is_kept_by_tools)
    }

    pub fn is_an_accident(&self) -> bool {
        NON_VALUES.contains(&self.written) || self.written.starts_with(['<', '%'])
    }

    /// `docs`, `scripts`, `migrations`, `.github`: projects have such a folder though nothing names it.
    pub fn is_conventional(&self) -> bool {
        let lists = [PROTECT_DIRS, TOOL_DIRS, COLLECTION_DIRS, PLAN_DIRS];
        self.written.starts_with('.') || lists.iter().any(|list| self.is_among(list))
    }

    pub fn is_for_tests(&self) -> bool {
        self.is_among(TEST_DIRS) || (self.has(&["test", "tests"]) && self.has(SUITE_PARTS))
    }

    pub fn is_a_reproduction(&self) -> bool {
        self.has(REPRODUCE)
    }

    /// `test_bug`, `repro`, `debug_issue`.
    pub fn is_for_one_try(&self) -> bool {
        let opens_so = self.words.first().is_some_and(|it| TRYING.contains(&&**it));
        self.is_a_reproduction() || (opens_so && self.words.len() > 1)
    }

    /// `testproject`, but `testimonials` too.
    pub fn may_be_for_one_try(&self) -> bool {
        let opens_so = |word: &&str| self.words().next().is_some_and(|it| it.starts_with(word));
        TRYING.iter().any(|word| opens_so(word) && self.written.len() > word.len())
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.words.iter().map(String::as_str)
    }

    fn has(&self, list: &[&str]) -> bool {
        self.words.iter().any(|word| list.contains(&word.as_str()))
    }

    fn is_among(&self, list: &[&str]) -> bool {
        list.iter().any(|it| it.eq_ignore_ascii_case(self.written))
    }
}
