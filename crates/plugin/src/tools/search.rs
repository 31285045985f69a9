//! `find`: ranking files by their purpose, name and content.

use std::collections::HashMap;

use scratch_vault_intercept::Session;
use scratch_vault_store::{Entry, Query};

use super::files::{FileList, purpose_in};
use crate::text::as_text;
use crate::{Engine, Error};

/// What a term counts in a file's purpose, its path, its last command and its content.
const WEIGHTS: [f64; 4] = [4.0, 3.0, 1.0, 1.0];
const MAX_TERMS: usize = 64;

impl Engine {
    /// Up to `limit` of the files that pass `among` and have any of these words, best first. Only a
    /// file's latest revision is searched. Of two that are as good, the newer comes first.
    pub fn search(
        &self,
        session: &Session,
        among: &Query,
        words: &str,
        limit: usize,
    ) -> Result<FileList, Error> {
        let terms = terms(words);
        if terms.len() > MAX_TERMS {
            return Err(Error::Arguments(format!("a search can have at most {MAX_TERMS} words")));
        }
        let engine = self.current();
        let roots = engine.roots(session)?;
        let items = engine.vault().list(&among.clone().one_per_script(true))?.items;
        let weigh = |entry: &Entry| {
            let content = engine.vault().content(entry).unwrap_or_default();
            let purpose = engine.noted_purpose(entry).or_else(|| purpose_in(entry, &content));
            let command = engine.vault().last_command(entry.file_id());
            let fields = [
                &*purpose.unwrap_or_default(),
                &roots.label(entry),
                &command.unwrap_or_default(),
                &as_text(&content).unwrap_or_default(),
            ];
            weights(&terms, fields)
        };
        let found = scratch_vault_system::read_each(&items, |item| weigh(&item.entry));
        let best = best_first(&found);

        let ids = best.iter().take(limit).map(|&index| items[index].entry.id());
        let places: HashMap<&str, usize> = ids.clone().zip(0..).collect();
        let mut list = engine.files(session, &among.clone().ids(ids))?;
        list.files.sort_by_key(|file| places.get(file.entry.id()).copied());
        Ok(FileList { matched: best.len(), ..list })
    }
}

/// Chinese, Japanese and Korean, where a word may start anywhere.
fn is_unspaced(character: char) -> bool {
    matches!(character, '\u{3040}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{3ffff}')
}

/// The stem of each word, and each two characters in a row of text that has no spaces.
fn terms(words: &str) -> Vec<String> {
    let mut terms = Vec::new();
    for word in searchable(words).split(|it: char| !it.is_alphanumeric()) {
        let characters: Vec<char> = word.chars().collect();
        for run in characters.chunk_by(|a, b| is_unspaced(*a) == is_unspaced(*b)) {
            match run {
                [first, _, ..] if is_unspaced(*first) => {
                    terms.extend(run.windows(2).map(String::from_iter))
                }
                _ => terms.push(stem(&String::from_iter(run)).to_owned()),
            }
        }
    }
    terms.sort();
    terms.dedup();
    terms
}

/// A term matches the start of a word, so without its ending it finds the word's other forms.
fn stem(word: &str) -> &str {
    let endings = [("ing", 4), ("ies", 4), ("ed", 4), ("es", 4), ("e", 4), ("y", 4), ("s", 3)];
    let without =
        |(ending, least): (&str, usize)| word.strip_suffix(ending).filter(|it| it.len() >= least);
    endings.into_iter().find_map(without).unwrap_or(word)
}

/// In lower case, with the words of `camelCase` apart.
fn searchable(text: &str) -> String {
    let mut lower = String::with_capacity(text.len());
    let mut follows_lower_case = false;
    for character in text.chars() {
        if follows_lower_case && character.is_uppercase() {
            lower.push(' ');
        }
        follows_lower_case = character.is_lowercase();
        match character.is_ascii() {
            true => lower.push(character.to_ascii_lowercase()),
            false => lower.extend(character.to_lowercase()),
        }
    }
    lower
}

/// For each term, the sum of the weights of the fields that have it.
fn weights(terms: &[String], fields: [&str; 4]) -> Vec<f64> {
    // As it stands too, so that `github` finds `GitHub`.
    let fields = fields.map(|text| [searchable(text), text.to_ascii_lowercase()]);
    let has = |text: &String, term: &str| {
        let is_in_word = |before: char| before.is_alphabetic() && !is_unspaced(before);
        let is_digit = |it: char| it.is_ascii_digit();
        let starts_word = |(at, _): (usize, &str)| {
            let (before, after) = (&text[..at], &text[at + term.len()..]);
            // Issue 73 is neither 173 nor 731.
            let is_in_number = (term.starts_with(is_digit) && before.ends_with(is_digit))
                || (term.ends_with(is_digit) && after.starts_with(is_digit));
            !before.ends_with(is_in_word) && !is_in_number
        };
        let may_start_anywhere = term.starts_with(is_unspaced);
        text.contains(term) && (may_start_anywhere || text.match_indices(term).any(starts_word))
    };
    let weight = |term: &String| {
        let having =
            fields.iter().zip(WEIGHTS).filter(|(forms, _)| forms.iter().any(|it| has(it, term)));
        having.map(|(_, weight)| weight).sum()
    };
    terms.iter().map(weight).collect()
}

/// The indices of the files that have any term. A term that few files have counts for more, and so
/// does having more of the terms.
fn best_first(files: &[Vec<f64>]) -> Vec<usize> {
    let rarity = |term: usize| {
        let having = files.iter().filter(|weights| weights[term] > 0.0).count();
        // A logarithm in quarter steps. `ln` would have every hook load the system's maths library.
        let ratio = 1.0 + files.len() as f64 / having.max(1) as f64;
        f64::from((ratio.powi(4) as u128).ilog2())
    };
    let rarities: Vec<f64> = (0..files.first().map_or(0, Vec::len)).map(rarity).collect();
    let score = |weights: &Vec<f64>| {
        let found = || weights.iter().zip(&rarities).filter(|(weight, _)| **weight > 0.0);
        let sum: f64 = found().map(|(weight, rarity)| weight * rarity).sum();
        sum * found().map(|(_, rarity)| rarity).sum::<f64>()
    };
    let mut scored: Vec<_> = files.iter().map(score).enumerate().filter(|it| it.1 > 0.0).collect();
    scored.sort_by(|a, b| b.1.total_cmp(&a.1));
    scored.into_iter().map(|(index, _)| index).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ranked(words: &str, files: &[[&str; 4]]) -> Vec<usize> {
        let terms = terms(words);
        best_first(&files.iter().map(|&fields| weights(&terms, fields)).collect::<Vec<_>>())
    }

    #[test]
    fn a_purpose_outranks_a_name_and_a_name_the_content() {
        let files = [
            ["", "a.py", "", "x = roundTotal()"],
            ["", "b.py", "", "the background"],
            ["", "check_rounding.py", "", ""],
            ["Totals are rounded twice", "c.py", "", ""],
        ];
        assert_eq!(ranked("Rounding", &files), [3, 2, 0]);
        assert_eq!(ranked("...", &files), [0; 0]);
    }

    #[test]
    fn rare_words_and_more_words_count_for_more() {
        let files = [
            ["the cart", "", "", ""],
            ["the tax", "", "", ""],
            ["", "", "", "the VAT query on GitHub"],
        ];
        assert_eq!(ranked("the vat queries github", &files)[0], 2);
    }

    #[test]
    fn a_number_is_found_whole() {
        let files = ["issue 731", "issue 173", "issue 73"].map(|purpose| [purpose, "", "", ""]);
        assert_eq!(ranked("73", &files), [2]);
    }

    #[test]
    fn chinese_needs_no_spaces() {
        let files = [
            ["", "", "", "print('购买')"],
            ["", "", "", "检查购物车的total"],
            ["", "税.py", "", ""],
        ];
        for (words, expected) in [("购物车总价", 1), ("total", 1), ("税", 2)] {
            assert_eq!(ranked(words, &files), [expected], "{words}");
        }
    }
}
