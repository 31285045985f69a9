//! JavaScript hosts cut text in the middle of an emoji, and JSON can carry the half that is left.

use std::borrow::Cow;

const ESCAPE_LENGTH: usize = r"\ud83d".len();

/// The JSON text with U+FFFD in place of each lone surrogate, which no Rust string can hold.
pub fn replace_lone(json: &str) -> Cow<'_, str> {
    let unit = |at: usize| {
        let digits = json.get(at..at + ESCAPE_LENGTH)?.strip_prefix(r"\u")?;
        u16::from_str_radix(digits, 16).ok()
    };
    let mut fixed = Cow::Borrowed(json);
    let mut next = 0;
    for (at, _) in json.match_indices('\\') {
        if at < next {
            continue;
        }
        next = at + 2;
        match unit(at) {
            Some(0xd800..=0xdbff) if matches!(unit(at + ESCAPE_LENGTH), Some(0xdc00..=0xdfff)) => {
                next = at + 2 * ESCAPE_LENGTH;
            }
            Some(0xd800..=0xdfff) => {
                fixed.to_mut().replace_range(at..at + ESCAPE_LENGTH, r"\ufffd")
            }
            _ => {}
        }
    }
    fixed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_lone_half_is_lost() {
        for (json, text) in [
            (r#""a\ud83d""#, "a\u{fffd}"),
            (r#""\uDE00é\ud83d\n""#, "\u{fffd}é\u{fffd}\n"),
            (r#""\ud83d\ud83d\ude00""#, "\u{fffd}\u{1f600}"),
            (r#""\\ud83d \\\ud83d""#, "\\ud83d \\\u{fffd}"),
        ] {
            assert_eq!(serde_json::from_str::<String>(&replace_lone(json)).unwrap(), text);
        }
    }
}
