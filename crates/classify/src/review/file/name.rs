//! A name of any kind of file, taken apart into words.

use crate::text::split_extension;

#[derive(Debug)]
pub(crate) struct FileName<'a> {
    pub written: &'a str,
    /// In lower case, without the extension.
    pub stem: String,
    /// In lower case, without the dot.
    pub extension: String,
    /// The stem's runs of ASCII letters, in lower case. `TestFormat2` has `test` and `format`.
    pub words: Vec<String>,
}

impl<'a> FileName<'a> {
    pub fn new(written: &'a str) -> Self {
        let (stem, extension) = split_extension(written);
        let (words, stem) = (words(stem), stem.to_lowercase());
        Self { written, stem, extension: extension.to_ascii_lowercase(), words }
    }

    pub fn first_is(&self, list: &[&str]) -> bool {
        self.words.first().is_some_and(|word| list.contains(&word.as_str()))
    }

    pub fn last_is(&self, list: &[&str]) -> bool {
        self.words.last().is_some_and(|word| list.contains(&word.as_str()))
    }

    pub fn has(&self, list: &[&str]) -> bool {
        self.words.iter().any(|word| list.contains(&word.as_str()))
    }

    pub fn has_only(&self, list: &[&str]) -> bool {
        !self.words.is_empty() && self.words.iter().all(|word| list.contains(&word.as_str()))
    }

    /// For Chinese, which has no spaces to split at.
    pub fn contains(&self, list: &[&str]) -> bool {
        !self.stem.is_ascii() && list.iter().any(|part| self.stem.contains(part))
    }

    pub fn extension_is(&self, list: &[&str]) -> bool {
        list.contains(&self.extension.as_str())
    }

    pub fn has_digit(&self) -> bool {
        self.stem.contains(|c: char| c.is_ascii_digit())
    }

    /// `2026-01-31` or `20260131`.
    pub fn has_date(&self) -> bool {
        self.digits_from_year() >= "YYYYMMDD".len()
    }

    /// A date with a time of day.
    pub fn has_time(&self) -> bool {
        self.digits_from_year() >= "YYYYMMDDhhmm".len()
    }

    fn digits_from_year(&self) -> usize {
        let from_year = self.stem.find("20").map_or("", |at| &self.stem[at..]);
        let stamp =
            from_year.bytes().take_while(|b| b.is_ascii_digit() || matches!(b, b'-' | b'_' | b't'));
        stamp.filter(u8::is_ascii_digit).count()
    }

    pub fn is_in_capitals(&self) -> bool {
        let stem = split_extension(self.written).0;
        !self.words.is_empty() && !stem.contains(|c: char| c.is_ascii_lowercase())
    }
}

pub(super) fn words(text: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut previous = ' ';
    for c in text.chars() {
        let starts_word = !previous.is_ascii_alphabetic()
            || (previous.is_ascii_lowercase() && c.is_ascii_uppercase());
        match words.last_mut() {
            _ if !c.is_ascii_alphabetic() => {}
            Some(word) if !starts_word => word.push(c.to_ascii_lowercase()),
            _ => words.push(c.to_ascii_lowercase().to_string()),
        }
        previous = c;
    }
    words
}
