//! The PowerShell lexer: one pass, with its own stack.
//!
//! Expressions are not parsed. They are split into words like commands, and marked as running
//! nothing, so that the strings and the nested commands in them are still seen.

mod grammar;
mod word;

use crate::syntax::{Command, Declined, Flow, Item, Lexed, MAX_DEPTH, Scope, Sink, Word};

pub(crate) fn is_single_quote(c: char) -> bool {
    matches!(c, '\'' | '\u{2018}'..='\u{201b}')
}

pub(crate) fn is_double_quote(c: char) -> bool {
    matches!(c, '"' | '\u{201c}'..='\u{201e}')
}

/// Lexes a command.
pub(crate) fn lex<'a>(text: &'a str, sink: Sink<'_, 'a>) -> Lexed {
    let mut lexer = Lexer {
        text,
        at: 0,
        nests: vec![Nest::List],
        list: List::default(),
        outer_lists: Vec::new(),
        word: Word::default(),
        outer_words: Vec::new(),
        continued: false,
        sink,
    };
    while let Some(&nest) = lexer.nests.last() {
        match nest {
            Nest::List => lexer.step_list()?,
            Nest::Word => lexer.step_word()?,
            Nest::String { here, whole } => lexer.step_string(here, whole)?,
        }
    }
    Ok(())
}

/// What the lexer is in the middle of.
#[derive(Debug, Clone, Copy)]
enum Nest {
    List,
    Word,
    /// A string that expands; `whole` when its word started with it, and so ends with it.
    String {
        here: bool,
        whole: bool,
    },
}

#[derive(Debug, Default)]
struct List<'a> {
    /// The bracket that ends it, or none for the whole command.
    closer: Option<char>,
    command: Command<'a>,
    /// The redirection that waits for its word.
    operator: Option<Flow>,
    /// A keyword has announced a block of this kind.
    block: Option<Scope>,
    /// The next word names a function.
    defines: bool,
    /// The words are the arguments of a .NET method.
    is_call: bool,
}

struct Lexer<'s, 'a> {
    text: &'a str,
    at: usize,
    nests: Vec<Nest>,
    list: List<'a>,
    outer_lists: Vec<List<'a>>,
    word: Word<'a>,
    outer_words: Vec<Word<'a>>,
    /// The last token was an operator after which a line break means nothing.
    continued: bool,
    sink: Sink<'s, 'a>,
}

impl<'a> Lexer<'_, 'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    fn eat(&mut self, prefix: &str) -> bool {
        let found = self.rest().starts_with(prefix);
        self.at += if found { prefix.len() } else { 0 };
        found
    }

    fn eat_if(&mut self, wanted: impl Fn(char) -> bool) -> Option<char> {
        let found = self.peek().filter(|&c| wanted(c))?;
        self.at += found.len_utf8();
        Some(found)
    }

    fn take_until(&mut self, stops: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(stops).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    fn refuse<T>(&self) -> Lexed<T> {
        Err(Declined::Syntax { at: self.at })
    }

    fn emit(&mut self, item: Item<'a>) -> Lexed {
        self.continued = matches!(item, Item::Pipe | Item::And | Item::Or);
        (self.sink)(&item, &[])
    }

    fn open_list(&mut self, scope: Scope, closer: char) -> Lexed {
        if self.outer_lists.len() >= MAX_DEPTH {
            return Err(Declined::TooDeep);
        }
        let inner = List { closer: Some(closer), ..List::default() };
        self.outer_lists.push(std::mem::replace(&mut self.list, inner));
        self.nests.push(Nest::List);
        self.emit(Item::Open(scope))
    }

    fn close_list(&mut self, closer: Option<char>) -> Lexed {
        self.finish_command()?;
        if self.list.closer != closer {
            return self.refuse();
        }
        self.nests.pop();
        match self.outer_lists.pop() {
            Some(outer) => {
                self.at += 1;
                self.list = outer;
                self.emit(Item::Close)
            }
            None => self.emit(Item::End),
        }
    }

    fn open_word(&mut self) {
        self.continued = false;
        self.outer_words.push(std::mem::replace(&mut self.word, Word::at(self.at)));
        self.nests.push(Nest::Word);
    }

    fn close_word(&mut self) -> Lexed {
        self.nests.pop();
        self.word.span.end = self.at;
        let word = std::mem::replace(&mut self.word, self.outer_words.pop().unwrap_or_default());
        self.place(word)
    }
}
