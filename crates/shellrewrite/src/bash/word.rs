//! Quoting and expansions: everything inside a word.

use std::borrow::Cow;

use super::{Closer, Lexer, Mode, Nest};
use crate::syntax::{Item, Lexed, Part, Scope, name_length};

fn ends_bare_text(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b';' | b'&' | b'|' | b'(' | b')' | b'<' | b'>')
        || starts_quoting(byte)
}

fn starts_quoting(byte: u8) -> bool {
    matches!(byte, b'\'' | b'"' | b'\\' | b'$' | b'`')
}

/// The command that the text between two backticks stands for.
pub(crate) fn unescape_backticks(text: &str) -> Cow<'_, str> {
    if !text.contains('\\') {
        return text.into();
    }
    let mut chars = text.chars().peekable();
    std::iter::from_fn(|| match chars.next()? {
        '\\' => chars.next_if(|c| matches!(c, '\\' | '`' | '$')).or(Some('\\')),
        other => Some(other),
    })
    .collect()
}

impl<'a> Lexer<'_, 'a> {
    pub(super) fn step_word(&mut self) -> Lexed {
        if self.at == self.word.span.start && self.eat("~") {
            let home = self.take_until(|byte| byte == b'/' || ends_bare_text(byte)).is_empty();
            self.word.parts.push(if home {
                Part::Variable { name: "HOME", quoted: true }
            } else {
                Part::Unknown
            });
        }
        let text = self.take_until(ends_bare_text);
        let extended_glob = text.ends_with(['?', '*', '+', '@', '!'])
            && self.rest().starts_with('(')
            && !(text == "!" && self.list.command.is_empty());
        // What bash refuses here, zsh takes for alternatives or a qualifier: `a_(b|c).py`, `a*.py(N)`.
        let zsh_glob = self.rest().starts_with('(')
            && self.list.mode == Mode::Command
            && !self.list.command.is_empty()
            && !text.is_empty()
            && !text.ends_with('=');
        if extended_glob || zsh_glob {
            let before = &text[..text.len() - usize::from(extended_glob)];
            self.word.parts.extend([Part::Bare(before), Part::Bare("*")]);
            self.at += 1;
            return self.open_word(Nest::Brackets { open: 0, arithmetic: false });
        }
        if !text.is_empty() {
            self.word.parts.push(Part::Bare(text));
        }
        match self.rest().as_bytes() {
            [b'<' | b'>', b'(', ..] => self.substitution(2),
            [byte, ..] if starts_quoting(*byte) => self.quoting(false),
            _ => {
                let word = self.close_word();
                self.place(word)
            }
        }
    }

    pub(super) fn step_double_quotes(&mut self) -> Lexed {
        let text = self.take_until(|byte| byte != b'\'' && starts_quoting(byte));
        if !text.is_empty() || self.word.parts.is_empty() {
            self.word.parts.push(Part::Quoted(text));
        }
        if self.eat("\"") {
            self.nests.pop();
            return Ok(());
        }
        self.quoting(true)
    }

    pub(super) fn step_template(&mut self) -> Lexed {
        self.word.parts.clear();
        let rest = self.rest().as_bytes();
        match memchr::memchr3(b'\\', b'$', b'`', rest) {
            Some(length) => {
                self.at += length;
                self.quoting(true)
            }
            None => {
                self.nests.pop();
                Ok(())
            }
        }
    }

    pub(super) fn step_parameter(&mut self, quoted: bool) -> Lexed {
        let text = self.take_until(|byte| byte == b'}' || starts_quoting(byte));
        self.word.parts.push(Part::Quoted(text));
        if !self.eat("}") {
            return self.quoting(quoted);
        }
        let operand = self.close_word();
        self.emit(Item::Values(None, vec![operand]))
    }

    pub(super) fn step_brackets(&mut self, open: usize, arithmetic: bool) -> Lexed {
        self.take_until(|byte| matches!(byte, b'(' | b')') || starts_quoting(byte));
        let open = if self.eat("(") {
            open + 1
        } else if !self.eat(")") {
            return self.quoting(false);
        } else if open > 0 {
            open - 1
        } else if arithmetic && !self.eat(")") {
            // Bash would go back and read two subshells.
            return self.refuse();
        } else {
            self.close_word();
            return Ok(());
        };
        self.nests.pop();
        self.nests.push(Nest::Brackets { open, arithmetic });
        Ok(())
    }

    /// Reads the quote, escape or expansion that comes next.
    fn quoting(&mut self, quoted: bool) -> Lexed {
        let rest = self.rest();
        match rest.as_bytes() {
            [b'\'', ..] => {
                let Some((text, _)) = rest[1..].split_once('\'') else { return self.refuse() };
                self.push(Part::Quoted(text), text.len() + 2)
            }
            [b'"', ..] => {
                self.at += 1;
                self.nests.push(Nest::DoubleQuotes);
                Ok(())
            }
            [b'\\', ..] => match rest[1..].chars().next() {
                Some('\n') => {
                    self.at += 2;
                    Ok(())
                }
                Some(c) if !quoted || matches!(c, '$' | '`' | '"' | '\\' | '\'' | '}') => {
                    if quoted && matches!(c, '\'' | '}') {
                        self.word.parts.push(Part::Quoted("\\"));
                    }
                    self.push(Part::Escaped(c), 1 + c.len_utf8())
                }
                _ => self.push(Part::Quoted("\\"), 1),
            },
            [b'`', ..] => self.backticks(),
            [b'$', ..] => self.dollar(quoted),
            _ => self.refuse(),
        }
    }

    fn push(&mut self, part: Part<'a>, length: usize) -> Lexed {
        self.word.parts.push(part);
        self.at += length;
        Ok(())
    }

    fn dollar(&mut self, quoted: bool) -> Lexed {
        let after = &self.rest()[1..];
        match after.as_bytes() {
            [b'(', b'(', ..] => {
                self.push(Part::Unknown, 3)?;
                self.open_word(Nest::Brackets { open: 0, arithmetic: true })
            }
            _ if after.starts_with("(pwd)") => self.push(Part::Variable { name: "PWD", quoted }, 6),
            [b'(', ..] => self.substitution(2),
            [b'{', ..] => self.parameter(quoted),
            [b'\'', ..] if !quoted => self.ansi_c_quotes(),
            [b'"', ..] if !quoted => self.push(Part::Quoted(""), 1),
            [b'0'..=b'9' | b'@' | b'*' | b'#' | b'?' | b'$' | b'!' | b'-' | b'[', ..] => {
                self.push(Part::Unknown, 2)
            }
            _ => match &after[..name_length(after)] {
                "" => self.push(Part::Quoted("$"), 1),
                name => self.push(Part::Variable { name, quoted }, 1 + name.len()),
            },
        }
    }

    fn parameter(&mut self, quoted: bool) -> Lexed {
        self.at += 2;
        let name = self.take_until(|byte| !byte.is_ascii_alphanumeric() && byte != b'_');
        if self.eat("}") || self.eat("[@]}") || self.eat("[*]}") {
            return self.push(Part::Variable { name, quoted }, 0);
        }
        self.push(Part::Unknown, 0)?;
        self.take_until(|byte| !matches!(byte, b':' | b'-' | b'=' | b'+'));
        self.open_word(Nest::Parameter { quoted })
    }

    fn substitution(&mut self, opener: usize) -> Lexed {
        self.push(Part::Unknown, opener)?;
        self.open_list(Scope::Subshell, Closer::Parenthesis, Mode::Command)
    }

    fn backticks(&mut self) -> Lexed {
        self.at += 1;
        let start = self.at;
        loop {
            self.take_until(|byte| matches!(byte, b'`' | b'\\'));
            if self.eat("`") {
                break;
            }
            if !(self.eat("\\`") || self.eat("\\\\") || self.eat("\\")) {
                return self.refuse();
            }
        }
        self.push(Part::Unknown, 0)?;
        self.emit(Item::Backticks(&self.text[start..self.at - 1], start))
    }

    fn ansi_c_quotes(&mut self) -> Lexed {
        self.at += 2;
        loop {
            let text = self.take_until(|byte| matches!(byte, b'\'' | b'\\'));
            self.word.parts.push(Part::Quoted(text));
            if self.eat("'") {
                return Ok(());
            }
            let Some(c) = self.rest().chars().nth(1) else { return self.refuse() };
            let part = match c {
                'n' => Part::Escaped('\n'),
                't' => Part::Escaped('\t'),
                '\\' | '\'' | '"' => Part::Escaped(c),
                _ => Part::Unknown,
            };
            self.push(part, 1 + c.len_utf8())?;
            let (digits, radix) = match c {
                'x' => (2, 16),
                'u' => (4, 16),
                'U' => (8, 16),
                '0'..='7' => (2, 8),
                _ => continue,
            };
            self.at += self.rest().chars().take(digits).take_while(|c| c.is_digit(radix)).count();
        }
    }
}
