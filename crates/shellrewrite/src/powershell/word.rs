//! Strings, variables and nested commands: everything inside a word.

use super::{Lexer, Nest, is_double_quote, is_single_quote};
use crate::syntax::{Lexed, Part, Scope};

/// The length of the variable name that `text` starts with, a scope such as `env:` included.
pub(super) fn variable_length(text: &str) -> usize {
    let name =
        |text: &str| text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
    let scope = name(text);
    match text[scope..].strip_prefix(':').map(name) {
        Some(length) if length > 0 && scope > 0 => scope + 1 + length,
        _ => scope,
    }
}

fn ends_word(c: char) -> bool {
    matches!(c, ';' | '|' | '&' | '(' | ')' | '{' | '}' | ',') || c.is_whitespace()
}

impl<'a> Lexer<'_, 'a> {
    pub(super) fn step_word(&mut self) -> Lexed {
        let first = self.at == self.word.span.start;
        if first && self.opening()? {
            return Ok(());
        }
        // After a bracket, only a member or an index belongs to the same word.
        let bracketed = !first && self.text[..self.at].ends_with([')', '}']);
        if bracketed && self.text[self.word.span.start..].starts_with(['(', '{', '@']) {
            if self.rest().starts_with(['.', '[']) {
                self.take_until(ends_word);
            }
            return self.close_word();
        }
        let text = self.take_until(|c| {
            ends_word(c) || matches!(c, '$' | '`') || is_single_quote(c) || is_double_quote(c)
        });
        if !text.is_empty() {
            self.word.parts.push(Part::Bare(text));
        }
        let whole = first && text.is_empty();
        if self.eat_if(is_single_quote).is_some() {
            self.single_quotes()?;
            if whole { self.close_word() } else { Ok(()) }
        } else if self.eat_if(is_double_quote).is_some() {
            self.nests.push(Nest::String { here: false, whole });
            Ok(())
        } else if self.eat("$") {
            self.dollar(whole)
        } else if self.eat("`") {
            self.escape();
            Ok(())
        } else {
            self.close_word()
        }
    }

    /// Takes what means something only at the start of a word, and says whether there was any.
    fn opening(&mut self) -> Lexed<bool> {
        let (length, scope, closer) = match self.rest().as_bytes() {
            [b'(', ..] => (1, Scope::Group, ')'),
            [b'@', b'(', ..] => (2, Scope::Group, ')'),
            [b'{', ..] => (1, self.block_scope(), '}'),
            [b'@', b'{', ..] => (2, Scope::Deferred, '}'),
            [b'@', ..] => return self.here_string(),
            [b'~'] | [b'~', b'/' | b'\\' | b' ' | b';' | b'\r' | b'\n', ..] => {
                self.at += 1;
                self.word.parts.push(Part::Variable { name: "HOME", quoted: true });
                return Ok(true);
            }
            _ => return Ok(false),
        };
        self.at += length;
        self.word.parts.push(Part::Unknown);
        self.open_list(scope, closer).map(|()| true)
    }

    fn here_string(&mut self) -> Lexed<bool> {
        self.at += 1;
        let Some(quote) = self.eat_if(|c| is_single_quote(c) || is_double_quote(c)) else {
            // `@name` spreads a variable over the arguments.
            return self.dollar(false).map(|()| true);
        };
        self.take_until(|c| !matches!(c, ' ' | '\t' | '\r'));
        if !self.rest().starts_with('\n') {
            return self.refuse();
        }
        self.word.fixed = true;
        if is_double_quote(quote) {
            self.at += usize::from(here_end(self.rest(), is_double_quote).is_none());
            self.nests.push(Nest::String { here: true, whole: true });
            return Ok(true);
        }
        let rest = self.rest();
        let end = memchr::memchr_iter(b'\n', rest.as_bytes())
            .find_map(|at| Some((at, here_end(&rest[at..], is_single_quote)?)));
        let Some((at, length)) = end else { return self.refuse() };
        self.word.parts.push(Part::Quoted(rest[at.min(1)..at].trim_end_matches('\r')));
        self.at += at + length;
        self.close_word().map(|()| true)
    }

    fn single_quotes(&mut self) -> Lexed {
        loop {
            let text = self.take_until(is_single_quote);
            self.word.parts.push(Part::Quoted(text));
            if self.eat_if(is_single_quote).is_none() {
                return self.refuse();
            }
            match self.eat_if(is_single_quote) {
                Some(doubled) => self.word.parts.push(Part::Escaped(doubled)),
                None => return Ok(()),
            }
        }
    }

    pub(super) fn step_string(&mut self, here: bool, whole: bool) -> Lexed {
        let text = if here {
            self.here_text()
        } else {
            self.take_until(|c| matches!(c, '$' | '`') || is_double_quote(c))
        };
        if !text.is_empty() || self.word.parts.is_empty() {
            self.word.parts.push(Part::Quoted(text));
        }
        if self.eat("$") {
            return self.dollar(false);
        }
        if self.eat("`") {
            self.escape();
            return Ok(());
        }
        if let Some(length) = here_end(self.rest(), is_double_quote) {
            self.at += length;
        } else if self.eat_if(is_double_quote).is_none() {
            return self.refuse();
        } else if let Some(doubled) = self.eat_if(is_double_quote) {
            self.word.parts.push(Part::Escaped(doubled));
            return Ok(());
        }
        self.nests.pop();
        if whole { self.close_word() } else { Ok(()) }
    }

    /// Takes a here-string's text up to its next expansion or its end.
    fn here_text(&mut self) -> &'a str {
        let rest = self.rest();
        let length = memchr::memchr3_iter(b'$', b'`', b'\n', rest.as_bytes())
            .find(|&at| {
                rest.as_bytes()[at] != b'\n' || here_end(&rest[at..], is_double_quote).is_some()
            })
            .unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    fn escape(&mut self) {
        let part = match self.eat_if(|_| true) {
            Some('n') => Part::Escaped('\n'),
            Some('t') => Part::Escaped('\t'),
            Some('r') => Part::Escaped('\r'),
            Some('0' | 'a' | 'b' | 'e' | 'f' | 'u' | 'v') | None => Part::Unknown,
            Some(c) => Part::Escaped(c),
        };
        self.word.parts.push(part);
    }

    /// Reads what follows a `$`. Only a variable that `leads` its word can have members.
    fn dollar(&mut self, leads: bool) -> Lexed {
        if self.eat("(") {
            self.word.parts.push(Part::Unknown);
            return self.open_list(Scope::Group, ')');
        }
        let name = if self.eat("{") {
            let name = self.take_until(|c| c == '}');
            if !self.eat("}") {
                return self.refuse();
            }
            name
        } else {
            let name = &self.rest()[..variable_length(self.rest())];
            self.at += name.len();
            name
        };
        let part = if leads && self.rest().starts_with(['.', '[']) {
            self.take_until(|c| {
                ends_word(c) || matches!(c, '$' | '`') || is_single_quote(c) || is_double_quote(c)
            });
            Part::Unknown
        } else if name.is_empty() {
            self.eat_if(|c| matches!(c, '?' | '$' | '^'))
                .map_or(Part::Quoted("$"), |_| Part::Unknown)
        } else {
            Part::Variable { name, quoted: true }
        };
        self.word.parts.push(part);
        Ok(())
    }
}

/// The length of the line break, quote and `@` that end a here-string, if `text` starts with them.
fn here_end(text: &str, is_quote: fn(char) -> bool) -> Option<usize> {
    let after = text.strip_prefix('\n')?.strip_prefix(is_quote)?.strip_prefix('@')?;
    Some(text.len() - after.len())
}
