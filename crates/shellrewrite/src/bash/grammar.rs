//! Operators, keywords and redirections: everything between words.

use std::mem::take;

use super::{Closer, Lexer, Mode, Nest, Operator};
use crate::syntax::{Flow, Item, Lexed, Scope, Word, split_assignment};

/// Longer operators come before those that they start with.
const REDIRECTIONS: [(&str, Operator); 12] = [
    ("&>>", Operator::Flow(Flow::Append)),
    ("&>", Operator::Flow(Flow::Write)),
    (">>", Operator::Flow(Flow::Append)),
    (">|", Operator::Flow(Flow::Write)),
    (">&", Operator::Duplicate),
    (">", Operator::Flow(Flow::Write)),
    ("<<<", Operator::Flow(Flow::HereString)),
    ("<<-", Operator::Document { strips_tabs: true }),
    ("<<", Operator::Document { strips_tabs: false }),
    ("<>", Operator::Flow(Flow::Append)),
    ("<&", Operator::Duplicate),
    ("<", Operator::Flow(Flow::Read)),
];

impl<'a> Lexer<'_, 'a> {
    pub(super) fn step_list(&mut self) -> Lexed {
        self.take_until(|byte| !matches!(byte, b' ' | b'\t'));
        match (self.rest().as_bytes(), self.list.mode) {
            ([], _) => self.close_list(Closer::Input),
            ([b'\\', b'\n', ..], _) => self.skip(2),
            ([b'#', ..], _) => self.skip(self.rest().find('\n').unwrap_or(self.rest().len())),
            ([b'\n', ..], _) => self.line_break(),
            ([b'<' | b'>', b'(', ..], _) => self.open_word(Nest::Word),
            ([b'(' | b')' | b'<' | b'>' | b'&' | b'|', ..], Mode::Test) => self.skip(1),
            ([b'(' | b'|', ..], Mode::CasePattern) => self.skip(1),
            ([b'(', ..], _) => self.open_parenthesis(),
            ([b')', ..], _) => self.close_parenthesis(),
            ([b'<' | b'>', ..] | [b'&', b'>', ..], _) => self.redirection(),
            ([b';' | b'&' | b'|', ..], _) => self.separator(),
            _ => self.open_word(Nest::Word),
        }
    }

    fn skip(&mut self, bytes: usize) -> Lexed {
        self.at += bytes;
        Ok(())
    }

    fn line_break(&mut self) -> Lexed {
        self.at += 1;
        if matches!(self.list.mode, Mode::Command | Mode::ForHeader | Mode::Timed) {
            self.finish_command()?;
            if !self.continued {
                self.emit(Item::End)?;
            }
        }
        self.read_documents()
    }

    fn separator(&mut self) -> Lexed {
        self.finish_command()?;
        let item = if self.eat(";;&") || self.eat(";;") || self.eat(";&") {
            if self.list.closer != Closer::Esac {
                return self.refuse();
            }
            self.list.mode = Mode::CasePattern;
            Item::Arm
        } else if self.eat("&&") {
            Item::And
        } else if self.eat("||") {
            Item::Or
        } else if self.eat("|&") || self.eat("|") {
            Item::Pipe
        } else if self.eat("&") {
            Item::Background
        } else {
            self.at += 1;
            Item::End
        };
        self.emit(item)
    }

    fn redirection(&mut self) -> Lexed {
        let found = REDIRECTIONS.iter().find(|(spelling, _)| self.eat(spelling));
        match (found, self.list.operator) {
            (Some(&(_, operator)), None) => self.list.operator = Some(operator),
            _ => return self.refuse(),
        }
        Ok(())
    }

    fn open_parenthesis(&mut self) -> Lexed {
        let empty_pair = self.rest()[1..].trim_start_matches([' ', '\t']).strip_prefix(')');
        if let Some(after) = empty_pair {
            self.at = self.text.len() - after.len();
            return match take(&mut self.list.command.words).as_slice() {
                [name] => self.define(name),
                [] if self.list.defines => Ok(()),
                _ => self.refuse(),
            };
        }
        if !self.list.command.is_empty() || self.list.operator.is_some() {
            return self.refuse();
        }
        if self.eat("((") {
            return self.open_word(Nest::Brackets { open: 0, arithmetic: true });
        }
        self.at += 1;
        self.open_list(Scope::Subshell, Closer::Parenthesis, Mode::Command)
    }

    fn close_parenthesis(&mut self) -> Lexed {
        self.at += 1;
        match self.list.mode {
            Mode::CasePattern => {
                self.list.mode = Mode::Command;
                Ok(())
            }
            Mode::Array(index) => {
                self.list.mode = Mode::Command;
                let values = self.list.command.words.split_off(index + 1);
                let name = self.list.command.words.pop().and_then(|word| word.bare());
                let name = name.and_then(split_assignment).map(|(name, _)| name);
                self.emit(Item::Values(name, values))
            }
            _ => self.close_list(Closer::Parenthesis),
        }
    }

    fn define(&mut self, name: &Word<'a>) -> Lexed {
        self.list.defines = true;
        self.list.mode = Mode::Command;
        self.emit(Item::Define(&self.text[name.span.clone()]))
    }

    pub(super) fn finish_command(&mut self) -> Lexed {
        if self.list.operator.is_some() {
            return self.refuse();
        }
        let mut command = take(&mut self.list.command);
        match take(&mut self.list.mode) {
            Mode::ForHeader => {
                let name = command.words.first().and_then(Word::bare);
                command.words.drain(..command.words.len().min(2));
                self.emit(Item::Values(name, command.words))
            }
            Mode::Command | Mode::Timed | Mode::CasePattern if command.is_empty() => Ok(()),
            Mode::Command | Mode::Timed => self.emit(Item::Command(command)),
            _ => self.refuse(),
        }
    }

    /// Gives a finished word its place.
    pub(super) fn place(&mut self, word: Word<'a>) -> Lexed {
        let bare = word.bare().unwrap_or("");
        let is_number = !bare.is_empty() && bare.bytes().all(|byte| byte.is_ascii_digit());
        if let Some(operator) = self.list.operator.take() {
            let other_stream = take(&mut self.list.other_stream);
            let flow = match operator {
                Operator::Flow(Flow::Write) if other_stream => Flow::WriteErrors,
                Operator::Flow(flow) => flow,
                Operator::Duplicate if is_number || bare.ends_with('-') => Flow::Descriptor,
                Operator::Duplicate => Flow::Write,
                Operator::Document { strips_tabs } => self.expect_document(&word, strips_tabs),
            };
            self.list.command.redirects.push((flow, word));
            return Ok(());
        }
        if is_number && self.rest().starts_with(['<', '>']) {
            self.list.other_stream = bare != "1";
            return Ok(());
        }
        match (self.list.mode, bare) {
            (Mode::Timed, "-p") => {}
            (Mode::Command | Mode::Timed, _) => return self.command_word(word),
            (Mode::FunctionName, _) => return self.define(&word),
            (Mode::ForHeader, "do") if self.list.command.words.len() <= 1 => {
                return self.finish_command();
            }
            (Mode::CaseHeader, "in") => self.list.mode = Mode::CasePattern,
            (Mode::CasePattern, "esac") => return self.close_list(Closer::Esac),
            (Mode::CaseHeader | Mode::CasePattern, _) => {}
            (Mode::Test, "]]") => self.list.mode = Mode::Command,
            (Mode::ForHeader | Mode::Test | Mode::Array(_), _) => {
                self.list.command.words.push(word);
            }
        }
        Ok(())
    }

    fn command_word(&mut self, word: Word<'a>) -> Lexed {
        let bare = word.bare().unwrap_or("");
        self.list.mode = Mode::Command;
        match if self.list.command.is_empty() { bare } else { "" } {
            "if" => return self.open_list(Scope::Branch, Closer::Fi, Mode::Command),
            "then" | "elif" | "else" => return self.emit(Item::Arm),
            "fi" => return self.close_list(Closer::Fi),
            "while" | "until" => return self.open_list(Scope::Loop, Closer::Done, Mode::Command),
            "for" | "select" => return self.open_list(Scope::Loop, Closer::Done, Mode::ForHeader),
            "do" => return self.emit(Item::Arm),
            "done" => return self.close_list(Closer::Done),
            "case" => return self.open_list(Scope::Branch, Closer::Esac, Mode::CaseHeader),
            "esac" => return self.close_list(Closer::Esac),
            "{" => return self.open_list(Scope::Group, Closer::Brace, Mode::Command),
            "}" => return self.close_list(Closer::Brace),
            "!" => return self.emit(Item::Not),
            "function" => self.list.mode = Mode::FunctionName,
            // After a pipe, `time` is a program like any other.
            "time" if !self.piped => self.list.mode = Mode::Timed,
            keyword => {
                if keyword == "[[" {
                    self.list.mode = Mode::Test;
                } else if bare.ends_with('=') && self.eat("(") {
                    self.list.mode = Mode::Array(self.list.command.words.len());
                }
                self.list.command.words.push(word);
            }
        }
        Ok(())
    }
}
