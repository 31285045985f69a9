//! Finding which of many paths a text may speak of, in one pass over the text.

use std::collections::{BTreeSet, HashMap};

use crate::paths::file_name;

/// Paths, each filed under the longest word of its name.
#[derive(Debug)]
pub struct Names(HashMap<String, Vec<String>>);

impl Names {
    pub fn of<'p>(paths: impl IntoIterator<Item = &'p str>) -> Self {
        let mut by_word: HashMap<_, Vec<_>> = HashMap::new();
        for path in paths {
            let name = file_name(path);
            let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
            let word = words(stem).max_by_key(|word| word.len()).unwrap_or_default();
            by_word.entry(word.to_owned()).or_default().push(path.to_owned());
        }
        Self(by_word)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// All that the text names or imports are among these.
    pub fn candidates_in(&self, text: &str) -> BTreeSet<&str> {
        let known = words(text).chain([""]).filter(|word| self.0.contains_key(*word));
        let known: BTreeSet<_> = known.collect();
        known.into_iter().flat_map(|word| &self.0[word]).map(String::as_str).collect()
    }
}

/// Only ASCII makes a word, since Chinese puts no space before or after a name.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

#[test]
fn a_text_finds_the_paths_that_it_names_or_imports() {
    let names = Names::of(["tmp/check-prices.py", "_util.py", "other.py", "检查.py"]);
    let found = names.candidates_in("import _util; 运行check-prices.py");
    assert_eq!(Vec::from_iter(found), ["_util.py", "tmp/check-prices.py", "检查.py"]);
}
