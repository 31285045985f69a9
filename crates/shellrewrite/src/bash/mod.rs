//! The bash lexer: one pass, with its own stack.

mod document;
mod grammar;
mod word;

use crate::syntax::{Command, Declined, Document, Flow, Item, Lexed, MAX_DEPTH, Scope, Sink, Word};

pub(crate) use word::unescape_backticks;

/// Lexes a command.
pub(crate) fn lex<'a>(text: &'a str, sink: Sink<'_, 'a>) -> Lexed {
    Lexer::new(text, sink, Nest::List).run()
}

/// Lexes the substitutions in the body of an unquoted here-document.
pub(crate) fn lex_template<'a>(text: &'a str, sink: Sink<'_, 'a>) -> Lexed {
    Lexer::new(text, sink, Nest::Template).run()
}

/// What the lexer is in the middle of.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Nest {
    List,
    Word,
    DoubleQuotes,
    /// What follows the name in `${name:-…}`.
    Parameter {
        quoted: bool,
    },
    /// `((…))` or an extended glob, with this many brackets open.
    Brackets {
        open: usize,
        arithmetic: bool,
    },
    Template,
}

/// What ends a list of commands.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
enum Closer {
    #[default]
    Input,
    Parenthesis,
    Brace,
    Fi,
    Done,
    Esac,
}

/// What the words of a list mean at the moment.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
enum Mode {
    #[default]
    Command,
    ForHeader,
    CaseHeader,
    CasePattern,
    /// Inside `[[ … ]]`.
    Test,
    /// Inside `name=( … )`, whose `name=` is the word with this index.
    Array(usize),
    FunctionName,
    /// After the keyword `time`.
    Timed,
}

#[derive(Debug, Clone, Copy)]
enum Operator {
    Flow(Flow),
    /// `>&`, which takes a descriptor or a file.
    Duplicate,
    Document {
        strips_tabs: bool,
    },
}

#[derive(Debug, Default)]
struct List<'a> {
    closer: Closer,
    mode: Mode,
    command: Command<'a>,
    /// The redirection that waits for its word.
    operator: Option<Operator>,
    /// It is for another descriptor than standard output.
    other_stream: bool,
    /// The next compound command is a function's body.
    defines: bool,
}

struct Lexer<'s, 'a> {
    text: &'a str,
    at: usize,
    nests: Vec<Nest>,
    list: List<'a>,
    outer_lists: Vec<List<'a>>,
    word: Word<'a>,
    outer_words: Vec<Word<'a>>,
    documents: Vec<Document<'a>>,
    unread: Vec<document::Unread>,
    /// Items that wait for the body of a here-document.
    queue: Vec<Item<'a>>,
    /// The last item was an operator after which a line break means nothing.
    continued: bool,
    piped: bool,
    sink: Sink<'s, 'a>,
}

impl<'s, 'a> Lexer<'s, 'a> {
    fn new(text: &'a str, sink: Sink<'s, 'a>, nest: Nest) -> Self {
        Self {
            text,
            at: 0,
            nests: vec![nest],
            list: List::default(),
            outer_lists: Vec::new(),
            word: Word::default(),
            outer_words: Vec::new(),
            documents: Vec::new(),
            unread: Vec::new(),
            queue: Vec::new(),
            continued: false,
            piped: false,
            sink,
        }
    }

    fn run(mut self) -> Lexed {
        while let Some(&nest) = self.nests.last() {
            match nest {
                Nest::List => self.step_list()?,
                Nest::Word => self.step_word()?,
                Nest::DoubleQuotes => self.step_double_quotes()?,
                Nest::Parameter { quoted } => self.step_parameter(quoted)?,
                Nest::Brackets { open, arithmetic } => self.step_brackets(open, arithmetic)?,
                Nest::Template => self.step_template()?,
            }
        }
        self.flush()
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn eat(&mut self, prefix: &str) -> bool {
        let found = self.rest().starts_with(prefix);
        self.at += if found { prefix.len() } else { 0 };
        found
    }

    /// Takes the bytes up to the first that `stops`, which must be ASCII.
    fn take_until(&mut self, stops: impl Fn(u8) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.bytes().position(stops).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    fn refuse<T>(&self) -> Lexed<T> {
        Err(Declined::Syntax { at: self.at })
    }

    fn emit(&mut self, item: Item<'a>) -> Lexed {
        self.continued = matches!(item, Item::Pipe | Item::And | Item::Or);
        self.piped = matches!(item, Item::Pipe);
        if self.unread.is_empty() {
            return (self.sink)(&item, &self.documents);
        }
        self.queue.push(item);
        Ok(())
    }

    fn flush(&mut self) -> Lexed {
        self.queue.drain(..).try_for_each(|item| (self.sink)(&item, &self.documents))
    }

    fn open_list(&mut self, scope: Scope, closer: Closer, mode: Mode) -> Lexed {
        if self.outer_lists.len() >= MAX_DEPTH {
            return Err(Declined::TooDeep);
        }
        let scope = if std::mem::take(&mut self.list.defines) { Scope::Deferred } else { scope };
        let inner = List { closer, mode, ..List::default() };
        self.outer_lists.push(std::mem::replace(&mut self.list, inner));
        self.nests.push(Nest::List);
        self.emit(Item::Open(scope))
    }

    fn close_list(&mut self, closer: Closer) -> Lexed {
        self.finish_command()?;
        if self.list.closer != closer {
            return self.refuse();
        }
        self.nests.pop();
        match self.outer_lists.pop() {
            Some(outer) => {
                self.list = outer;
                self.emit(Item::Close)
            }
            None => self.emit(Item::End),
        }
    }

    /// Starts a word of its own, and sets aside the one that it interrupts.
    fn open_word(&mut self, nest: Nest) -> Lexed {
        if self.outer_words.len() > MAX_DEPTH {
            return Err(Declined::TooDeep);
        }
        self.outer_words.push(std::mem::replace(&mut self.word, Word::at(self.at)));
        self.nests.push(nest);
        Ok(())
    }

    fn close_word(&mut self) -> Word<'a> {
        self.nests.pop();
        self.word.span.end = self.at;
        std::mem::replace(&mut self.word, self.outer_words.pop().unwrap_or_default())
    }
}
