//! Statements, operators, keywords and redirections: everything between words.

use std::mem::take;

use super::word::variable_length;
use super::{Lexer, is_double_quote, is_single_quote};
use crate::syntax::{Flow, Form, Item, Lexed, Part, Scope, Word};
use crate::word_list::lists;

/// Commands that run a script block here and now.
const RUN_BLOCKS: &str = "% foreach-object ? where where-object measure-command";

fn is_line_break(c: char) -> bool {
    matches!(c, '\n' | '\r')
}

impl<'a> Lexer<'_, 'a> {
    pub(super) fn step_list(&mut self) -> Lexed {
        self.take_until(|c| !c.is_whitespace() || is_line_break(c));
        if self.eat("`\r\n") || self.eat("`\n") {
            return Ok(());
        }
        let starts = self.list.command.is_empty() && self.list.command.form == Form::Plain;
        match self.rest().as_bytes() {
            [] => self.close_list(None),
            [closer @ (b')' | b'}'), ..] => self.close_list(Some(char::from(*closer))),
            [b'#', ..] => {
                self.take_until(is_line_break);
                Ok(())
            }
            [b'<', b'#', ..] => {
                let Some(length) = self.rest()[2..].find("#>") else { return self.refuse() };
                self.at += length + 4;
                Ok(())
            }
            [b'<', ..] => self.refuse(),
            [b'\n' | b'\r', ..] => self.line_break(),
            [b';', ..] => self.separator(1, Item::End),
            [b'&', b'&', ..] => self.separator(2, Item::And),
            [b'|', b'|', ..] => self.separator(2, Item::Or),
            [b'|', ..] => self.separator(1, Item::Pipe),
            [b'&', ..] | [b'.', b' ' | b'\t' | b'{' | b'(' | b'"' | b'\'' | b'$', ..] if starts => {
                self.list.command.form = Form::Invoked;
                self.at += 1;
                Ok(())
            }
            [b'&', ..] => self.separator(1, Item::Background),
            [b',', ..] => self.comma(),
            [b'>', ..] | [b'1'..=b'6' | b'*', b'>', ..] => self.redirection(),
            [b'{', ..] if self.list.block.is_some() => self.keyword_block(),
            _ => {
                if !(starts && self.assignment()) {
                    self.open_word();
                }
                Ok(())
            }
        }
    }

    fn line_break(&mut self) -> Lexed {
        self.take_until(|c| !c.is_whitespace());
        if self.continued || self.list.is_call || self.rest().starts_with('|') {
            return Ok(());
        }
        self.separator(0, Item::End)
    }

    fn separator(&mut self, length: usize, item: Item<'a>) -> Lexed {
        self.finish_command()?;
        self.at += length;
        self.emit(item)
    }

    fn comma(&mut self) -> Lexed {
        self.at += 1;
        self.continued = true;
        if let Some(word) = self.list.command.words.last_mut() {
            word.continues = !self.list.is_call;
            word.fixed = true;
        }
        Ok(())
    }

    fn redirection(&mut self) -> Lexed {
        let other_stream = !matches!(self.take_until(|c| c == '>'), "" | "1" | "*");
        if self.list.operator.is_some() {
            return self.refuse();
        }
        if self.eat(">>") {
            self.list.operator = Some(Flow::Append);
        } else if !(self.eat(">&1") || self.eat(">&2")) {
            self.at += 1;
            self.list.operator = Some(if other_stream { Flow::WriteErrors } else { Flow::Write });
        }
        Ok(())
    }

    /// Takes `$name =`, or the `$name in` of a loop.
    fn assignment(&mut self) -> bool {
        let Some(after) = self.rest().strip_prefix('$') else { return false };
        let (name, after) = after.split_at(variable_length(after));
        let after = after.trim_start_matches([' ', '\t']);
        let Some(value) = ["=", "+=", "in "].iter().find_map(|sign| after.strip_prefix(sign))
        else {
            return false;
        };
        self.list.command.assigns = Some(name);
        self.list.block = None;
        self.at = self.text.len() - value.len();
        self.continued = true;
        true
    }

    fn keyword_block(&mut self) -> Lexed {
        let scope = self.list.block.take().unwrap_or(Scope::Deferred);
        self.finish_command()?;
        self.at += 1;
        self.open_list(scope, '}')
    }

    /// When a script block that stands as a word runs.
    pub(super) fn block_scope(&self) -> Scope {
        let command = &self.list.command;
        let named = |word: Option<&Word<'_>>, names| {
            word.and_then(Word::bare).is_some_and(|text| lists(names, &text.to_ascii_lowercase()))
        };
        if command.words.is_empty() && command.form == Form::Invoked {
            Scope::Group
        } else if command.words.len() <= 2
            && named(command.words.first(), RUN_BLOCKS)
            && !named(command.words.last(), "-parallel")
        {
            Scope::Loop
        } else {
            Scope::Deferred
        }
    }

    pub(super) fn finish_command(&mut self) -> Lexed {
        if self.list.operator.is_some() {
            return self.refuse();
        }
        let command = take(&mut self.list.command);
        if command.is_empty() { Ok(()) } else { self.emit(Item::Command(command)) }
    }

    /// Gives a finished word its place.
    pub(super) fn place(&mut self, word: Word<'a>) -> Lexed {
        let typed = &self.text[word.span.clone()];
        let command = &mut self.list.command;
        if let Some(flow) = self.list.operator.take() {
            command.redirects.push((flow, word));
        } else if take(&mut self.list.defines) {
            return self.emit(Item::Define(typed));
        } else if command.words.is_empty() && command.form == Form::Plain {
            return self.first_word(word, typed);
        } else if command.form == Form::Expression && matches!(typed, "=" | "+=") {
            self.finish_command()?;
            self.list.command.assigns = Some("");
            self.continued = true;
        } else if typed == "--%" {
            self.verbatim_arguments();
        } else {
            command.words.push(word);
        }
        Ok(())
    }

    fn first_word(&mut self, word: Word<'a>, typed: &'a str) -> Lexed {
        let keyword = word.bare().filter(|text| text.len() <= 8).map(str::to_ascii_lowercase);
        match keyword.as_deref().unwrap_or("") {
            "if" | "elseif" | "else" | "catch" | "try" => self.list.block = Some(Scope::Branch),
            "finally" | "begin" | "end" => self.list.block = Some(Scope::Group),
            "foreach" | "for" | "while" | "do" | "process" => self.list.block = Some(Scope::Loop),
            "switch" | "trap" => self.list.block = Some(Scope::Deferred),
            "function" | "filter" | "class" | "enum" => {
                self.list.block = Some(Scope::Deferred);
                self.list.defines = true;
            }
            "return" | "param" | "until" => {}
            _ if word.bare().is_some_and(|text| text.starts_with('[') && text.contains("::"))
                && self.eat("(") =>
            {
                self.open_list(Scope::Group, ')')?;
                self.list.is_call = true;
                self.list.command.words.push(word);
            }
            _ => {
                let is_value =
                    |c| "$(@[{-+!".contains(c) || is_single_quote(c) || is_double_quote(c);
                if typed.starts_with(is_value)
                    || typed.bytes().all(|b| b.is_ascii_digit() || b == b'.')
                {
                    self.list.command.form = Form::Expression;
                } else {
                    // The `while` that ends a `do` loop has no block.
                    self.list.block = None;
                }
                self.list.command.words.push(word);
            }
        }
        Ok(())
    }

    /// After `--%`, the rest of the line goes to the program as it stands.
    fn verbatim_arguments(&mut self) {
        let mut quoted = false;
        let rest = self.rest();
        let ends = |c| {
            quoted ^= is_double_quote(c);
            is_line_break(c) || c == '|' && !quoted
        };
        let line = &rest[..rest.find(ends).unwrap_or(rest.len())];
        let span = self.at..self.at + line.len();
        self.at = span.end;
        // Splitting at quotes and at blanks offers both readings of a quoted name with a space.
        let quoted = line.split('"').skip(1).step_by(2);
        for text in line.split([' ', '\t', '"']).chain(quoted).filter(|text| !text.is_empty()) {
            let parts = [Part::Quoted(text)].into();
            self.list.command.words.push(Word {
                span: span.clone(),
                parts,
                fixed: true,
                continues: false,
            });
        }
    }
}
