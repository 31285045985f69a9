//! The files that a user's message names.

use super::words::mentions;
use crate::tree::file_name;

const LONGEST_NAME: usize = 255;
const LONGEST_EXTENSION: usize = 5;

/// Whatever in a message could be a file's name, in lower case. The message itself is never stored.
pub fn file_names_in(message: &str) -> impl Iterator<Item = String> {
    let ends_name =
        |c: char| c.is_whitespace() || "/\\\"'`<>|:,;()[]{}*?@=，。、：；（）「」“”".contains(c);
    message.split(ends_name).filter(|word| word.len() <= LONGEST_NAME).filter_map(|word| {
        // Chinese and Japanese put no space after a name, so the word is cut after its last extension.
        let end = word.rmatch_indices('.').find_map(|(dot, _)| {
            let length = word[dot + 1..].bytes().take_while(u8::is_ascii_alphanumeric).count();
            (dot > 0 && (1..=LONGEST_EXTENSION).contains(&length)).then_some(dot + 1 + length)
        })?;
        Some(word[..end].to_lowercase())
    })
}

pub fn is_named(names: &[String], path: &str) -> bool {
    let name = file_name(path).to_lowercase();
    file_names_in(&name).last().is_some_and(|name| names.iter().any(|word| mentions(word, &name)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(message: &str, path: &str) -> bool {
        is_named(&file_names_in(message).collect::<Vec<_>>(), path)
    }

    #[test]
    fn a_message_names_a_file_however_it_is_punctuated() {
        for message in [
            "write test_fix.py.",
            "`./Test_Fix.py`",
            "see @a/test_fix.py:3",
            "请写test_fix.py和b.py文件",
            "**test_fix.py**",
        ] {
            assert!(names(message, "test_fix.py"), "{message}");
        }
        assert!(names("make \"_my probe.py\"", "_my probe.py"));
    }

    #[test]
    fn part_of_another_name_is_no_mention() {
        for message in ["my_test_fix.py", "test_fix.pyc", "test_fix.py.bak", "test_fix"] {
            assert!(!names(message, "test_fix.py"), "{message}");
        }
    }
}
