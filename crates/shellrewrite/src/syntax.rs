//! What both lexers make of a command: a flat stream of items, with byte spans.

use std::ops::Range;

use smallvec::SmallVec;

use crate::facts::Quoting;

/// The longest command that is analysed, in bytes.
pub const MAX_BYTES: usize = 8 << 20;

/// The deepest nesting of substitutions, groups and compound commands that is analysed.
pub const MAX_DEPTH: usize = 1000;

/// Stands for text that is only known when the command runs. No real path or argument holds it.
pub(crate) const UNKNOWN: char = '\0';

/// Why a command was not analysed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Declined {
    /// It is longer than [`MAX_BYTES`].
    #[error("the command is longer than {} MiB", MAX_BYTES >> 20)]
    TooLong,
    /// It nests deeper than [`MAX_DEPTH`].
    #[error("the command nests deeper than {MAX_DEPTH} levels")]
    TooDeep,
    /// Its variables, braces or nested commands expand to many times its own length.
    #[error("the command expands to many times its own length")]
    TooComplex,
    /// It has an unclosed quote or bracket, or other syntax that the lexer does not accept.
    #[error("the command's syntax is not understood at byte {at}")]
    Syntax {
        /// The byte offset at which the lexer stopped.
        at: usize,
    },
}

pub(crate) type Lexed<T = ()> = Result<T, Declined>;

/// Takes each item as soon as it is complete, with the here-documents read so far.
pub(crate) type Sink<'s, 'a> = &'s mut dyn FnMut(&Item<'a>, &[Document<'a>]) -> Lexed;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Part<'a> {
    /// Unquoted text, in which wildcards and braces count.
    Bare(&'a str),
    Quoted(&'a str),
    Escaped(char),
    Variable {
        name: &'a str,
        quoted: bool,
    },
    Unknown,
}

#[derive(Debug, Default)]
pub(crate) struct Word<'a> {
    pub span: Range<usize>,
    pub parts: SmallVec<[Part<'a>; 1]>,
    /// Another spelling of the same text could mean something else here.
    pub fixed: bool,
    /// A comma joins it to the next word, in a PowerShell array.
    pub continues: bool,
}

impl<'a> Word<'a> {
    pub fn at(start: usize) -> Self {
        Self { span: start..start, ..Self::default() }
    }

    /// Its text, if it has no quoting or expansion at all.
    pub fn bare(&self) -> Option<&'a str> {
        match *self.parts {
            [Part::Bare(text)] => Some(text),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Flow {
    Read,
    Write,
    /// Another stream than standard output is written.
    WriteErrors,
    Append,
    /// One descriptor is joined to another.
    Descriptor,
    /// The word itself is the input.
    HereString,
    /// The input is the here-document with this index.
    Document(usize),
}

#[derive(Debug, Default, Clone, Copy)]
pub(crate) struct Document<'a> {
    pub body: &'a str,
    pub quoting: Quoting,
}

/// How a PowerShell statement starts. Bash has only plain commands.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub(crate) enum Form {
    #[default]
    Plain,
    /// After the `&` or `.` operator.
    Invoked,
    /// Values and operators: nothing is run.
    Expression,
}

#[derive(Debug, Default)]
pub(crate) struct Command<'a> {
    pub words: Vec<Word<'a>>,
    pub redirects: Vec<(Flow, Word<'a>)>,
    pub form: Form,
    /// The PowerShell variable that takes its result.
    pub assigns: Option<&'a str>,
}

impl Command<'_> {
    pub fn is_empty(&self) -> bool {
        self.words.is_empty() && self.redirects.is_empty()
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Scope {
    /// Runs once, in the same shell.
    Group,
    /// Runs once, in a copy of the shell.
    Subshell,
    /// May not run.
    Branch,
    /// Runs any number of times.
    Loop,
    /// Runs at another time or place, as a function's body does.
    Deferred,
}

/// A substitution's items come before the command that holds it, as they run.
#[derive(Debug)]
pub(crate) enum Item<'a> {
    Command(Command<'a>),
    /// The values that a loop or an array gives to a variable.
    Values(Option<&'a str>, Vec<Word<'a>>),
    /// A function of this name is defined.
    Define(&'a str),
    /// The text between two backticks, and its offset.
    Backticks(&'a str, usize),
    Open(Scope),
    /// Another arm of the open branch begins.
    Arm,
    Close,
    Not,
    Pipe,
    And,
    Or,
    End,
    Background,
}

/// The length of the variable name that `text` starts with.
pub(crate) fn name_length(text: &str) -> usize {
    text.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'_').count()
}

/// Splits `NAME=value` or `NAME+=value`.
pub(crate) fn split_assignment(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = text.split_at(name_length(text));
    let value = rest.strip_prefix('=').or_else(|| rest.strip_prefix("+="))?;
    name.starts_with(|c: char| !c.is_ascii_digit()).then_some((name, value))
}
