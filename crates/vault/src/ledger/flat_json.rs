//! A quick reader for the JSON that nearly every ledger line is: one object of simple values,
//! with known names in a known order. Other names cost a little more.
//!
//! Listing reads every line, and with serde alone that took most of its time. This accepts
//! nothing that serde would not, and leaves to serde whatever it declines.

use std::borrow::Cow;

#[derive(Clone, Copy)]
pub(super) enum Scalar<'a> {
    /// A string with no escapes, without its quotes.
    Plain(&'a str),
    /// A valid string with escapes, with its quotes.
    Escaped(&'a str),
    Count(u64),
    Flag(bool),
    /// `null`, or no such member.
    Other,
}

impl<'a> Scalar<'a> {
    #[inline]
    pub(super) fn text(self) -> Option<Cow<'a, str>> {
        match self {
            Self::Plain(text) => Some(text.into()),
            Self::Escaped(quoted) => serde_json::from_str(quoted).ok().map(Cow::Owned),
            _ => None,
        }
    }

    pub(super) fn flag(self) -> Option<bool> {
        if let Self::Flag(flag) = self { Some(flag) } else { None }
    }

    pub(super) fn count(self) -> Option<u64> {
        if let Self::Count(count) = self { Some(count) } else { None }
    }
}

pub(super) struct FlatObject<'a> {
    rest: &'a str,
    /// What comes before the next member.
    separator: char,
}

impl<'a> FlatObject<'a> {
    pub(super) fn open(json: &'a str) -> Option<Self> {
        // Unlike a search with an early exit, this compiles to vector instructions.
        let has_no_control_byte = json.bytes().fold(u8::MAX, u8::min) >= b' ';
        has_no_control_byte.then_some(Self { rest: json, separator: '{' })
    }

    /// Reads the next member if it starts with `label`, which is a quoted name and a colon.
    /// Inlining turns that comparison into one with a constant.
    #[inline(always)]
    pub(super) fn member(&mut self, label: &str) -> Scalar<'a> {
        let found = after_space(self.rest.strip_prefix(self.separator))
            .and_then(|rest| after_space(rest.strip_prefix(label)))
            .and_then(scalar);
        let Some((value, rest)) = found else { return Scalar::Other };
        *self = Self { rest, separator: ',' };
        value
    }

    /// Reads the next member, if its name has no escapes and its value is simple.
    pub(super) fn any_member(&mut self) -> Option<(&'a str, Scalar<'a>)> {
        let (name, rest) = scalar(after_space(self.rest.strip_prefix(self.separator))?)?;
        let Scalar::Plain(name) = name else { return None };
        let (value, rest) = scalar(after_space(rest.strip_prefix(':'))?)?;
        *self = Self { rest, separator: ',' };
        Some((name, value))
    }

    /// Whether the members that were read are all that it has.
    pub(super) fn is_finished(&self) -> bool {
        self.rest == "}" && self.separator == ','
    }
}

#[inline(always)]
fn after_space(text: Option<&str>) -> Option<&str> {
    text.map(|text| text.strip_prefix(' ').unwrap_or(text))
}

#[inline(always)]
fn scalar(text: &str) -> Option<(Scalar<'_>, &str)> {
    let Some(inside) = text.strip_prefix('"') else { return word(text) };
    let (plain, rest) = inside.split_at(memchr::memchr2(b'"', b'\\', inside.as_bytes())?);
    match rest.strip_prefix('"') {
        Some(rest) => Some((Scalar::Plain(plain), rest)),
        None => escaped_string(text, 1 + plain.len()),
    }
}

fn word(text: &str) -> Option<(Scalar<'_>, &str)> {
    let (token, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphanumeric).count());
    match token.as_bytes() {
        b"null" => Some((Scalar::Other, rest)),
        b"true" | b"false" => Some((Scalar::Flag(token == "true"), rest)),
        [b'0'] | [b'1'..=b'9', ..] => Some((Scalar::Count(token.parse().ok()?), rest)),
        _ => None,
    }
}

/// `at` is the first backslash.
fn escaped_string(text: &str, mut at: usize) -> Option<(Scalar<'_>, &str)> {
    let bytes = text.as_bytes();
    let mut is_surely_valid = true;
    while bytes[at] == b'\\' {
        is_surely_valid &= matches!(bytes.get(at + 1)?, b'"' | b'\\' | b'n');
        at += 2;
        at += memchr::memchr2(b'"', b'\\', &bytes[at..])?;
    }
    let (quoted, rest) = text.split_at(at + 1);
    let string = Scalar::Escaped(quoted);
    (is_surely_valid || string.text().is_some()).then_some((string, rest))
}
