//! Options and operands, as `getopt` tells them apart.

use crate::walk::Arg;
use crate::word_list::lists;

#[derive(Debug)]
pub(super) enum Token<'t> {
    /// An option's name, without dashes.
    Flag(&'t str),
    Valued(&'t str, Arg<'t>),
    Operand(&'t Arg<'t>),
}

#[derive(Debug)]
pub(super) struct Tokens<'t> {
    /// The arguments not yet looked at.
    pub rest: &'t [Arg<'t>],
    valued: &'static str,
    /// What is left of a group of short options, and the argument that holds it.
    group: Option<(&'t str, &'t Arg<'t>)>,
    ended: bool,
}

/// Splits `args`. `valued` lists the options that take a value, short and long, without dashes.
pub(super) fn tokens<'t>(args: &'t [Arg<'t>], valued: &'static str) -> Tokens<'t> {
    Tokens { rest: args, valued, group: None, ended: false }
}

pub(super) fn operands<'t>(args: &'t [Arg<'t>], valued: &'static str) -> Vec<Arg<'t>> {
    let operand =
        |token| if let Token::Operand(arg) = token { Some(Arg::clone(arg)) } else { None };
    tokens(args, valued).filter_map(operand).collect()
}

impl<'t> Tokens<'t> {
    /// Takes what follows the latest short option in its argument, as the `.bak` of `-i.bak`.
    pub fn attached(&mut self) -> &'t str {
        self.group.take().map_or("", |(rest, _)| rest)
    }

    fn take_value(&mut self, name: &'t str) -> Token<'t> {
        match self.rest.split_off_first() {
            Some(value) => Token::Valued(name, value.with(&*value.text)),
            None => Token::Flag(name),
        }
    }

    fn short(&mut self, group: &'t str, arg: &'t Arg<'t>) -> Token<'t> {
        let (name, more) = group.split_at(group.chars().next().map_or(0, char::len_utf8));
        if !lists(self.valued, name) {
            self.group = (!more.is_empty()).then_some((more, arg));
            Token::Flag(name)
        } else if more.is_empty() {
            self.take_value(name)
        } else {
            Token::Valued(name, arg.with(more))
        }
    }
}

impl<'t> Iterator for Tokens<'t> {
    type Item = Token<'t>;

    fn next(&mut self) -> Option<Token<'t>> {
        if let Some((group, arg)) = self.group.take() {
            return Some(self.short(group, arg));
        }
        let mut arg = self.rest.split_off_first()?;
        if !self.ended && arg.text == "--" {
            self.ended = true;
            arg = self.rest.split_off_first()?;
        }
        let option = arg.text.strip_prefix('-').filter(|option| !self.ended && !option.is_empty());
        let Some(option) = option else { return Some(Token::Operand(arg)) };
        let Some(long) = option.strip_prefix('-') else { return Some(self.short(option, arg)) };
        Some(match long.split_once('=') {
            Some((name, value)) => Token::Valued(name, arg.with(value)),
            None if lists(self.valued, long) => self.take_value(long),
            None => Token::Flag(long),
        })
    }
}
