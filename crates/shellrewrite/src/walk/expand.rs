//! From words to the arguments that a program gets: variables, braces and field splitting.

use std::borrow::Cow;
use std::ops::Range;

use super::Walker;
use crate::Shell;
use crate::syntax::{Part, UNKNOWN, Word};

/// The most values of a variable, or combinations of them in one command, that are told apart.
pub(super) const MAX_CHOICES: usize = 64;

/// What an expanded word costs beyond its text.
const WORD_COST: usize = 16;

/// For each variable with several values, the one that is taken.
pub(super) type Choices<'w> = [(&'w str, usize)];

/// One argument, with [`UNKNOWN`] for what cannot be known.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Arg<'w> {
    pub text: Cow<'w, str>,
    /// It has wildcards or unknown parts.
    pub pattern: bool,
    /// A variable or a brace went into it.
    pub expanded: bool,
    /// The word that spells exactly this argument, if another may take its place.
    pub span: Option<Range<usize>>,
    /// The next argument belongs to the same PowerShell array.
    pub continues: bool,
}

impl<'w> Arg<'w> {
    pub fn literal(text: impl Into<Cow<'w, str>>) -> Self {
        let text = text.into();
        Self { pattern: text.contains(UNKNOWN), text, ..Self::default() }
    }

    /// The arguments as one text, with spaces between them.
    pub fn concatenate(args: &[Arg<'_>]) -> Self {
        let text = args.iter().map(|arg| &*arg.text).collect::<Vec<_>>().join(" ");
        Self { pattern: args.iter().any(|arg| arg.pattern), ..Self::literal(text) }
    }

    pub fn unknown() -> Self {
        Self { expanded: true, ..Self::literal("\0") }
    }

    /// Other text that comes from this argument.
    pub fn with<'t>(&self, text: impl Into<Cow<'t, str>>) -> Arg<'t> {
        let arg = Arg::literal(text);
        let wildcards = self.pattern && arg.text.contains(['*', '?', '[']);
        Arg { pattern: arg.pattern || wildcards, expanded: self.expanded, ..arg }
    }

    /// The argument as a program that expands wildcards itself takes it.
    pub fn globbed(&self) -> Arg<'_> {
        let pattern = self.pattern || self.text.contains(['*', '?', '[']);
        Arg { pattern, ..self.with(&*self.text) }
    }

    /// The path of `name` in the folder that this names.
    pub fn join(&self, name: &Arg<'_>) -> Arg<'static> {
        let joined = self.with(format!("{}/{}", self.text, name.text));
        Arg { pattern: self.pattern || name.pattern, ..joined }
    }

    pub fn is_unknown(&self) -> bool {
        self.pattern && self.text.contains(UNKNOWN)
    }
}

impl Walker<'_> {
    /// Appends the arguments that `word` stands for.
    pub(super) fn expand<'w>(
        &mut self,
        word: &Word<'w>,
        choices: &Choices<'_>,
        args: &mut Vec<Arg<'w>>,
    ) {
        if self.budget.is_none() {
            return;
        }
        let is_bash = self.shell == Shell::Bash;
        let mut arg = Arg { continues: word.continues, ..Arg::default() };
        let (mut braces, mut splits) = (false, false);
        for part in &word.parts {
            match *part {
                Part::Bare(text) | Part::Quoted(text) => {
                    let bare = matches!(part, Part::Bare(_));
                    // PowerShell's commands expand wildcards themselves, quoted or not.
                    if bare || !is_bash {
                        arg.pattern |= text.bytes().any(|byte| b"*?[".contains(&byte));
                    }
                    arg.pattern |= self.payload_depth > 0 && text.contains(UNKNOWN);
                    braces |= bare && is_bash && text.contains('{');
                    arg.text += text;
                }
                Part::Escaped(c) => {
                    arg.pattern |= c == UNKNOWN;
                    arg.text.to_mut().push(c);
                }
                Part::Variable { name, quoted } => {
                    let value = self.value(name, choices);
                    if !self.spend(value.text.len()) {
                        return;
                    }
                    splits |= !quoted && value.text.contains([' ', '\t', '\n']);
                    arg.pattern |= value.pattern || !quoted && value.text.contains(['*', '?']);
                    arg.text.to_mut().push_str(&value.text);
                    arg.expanded = true;
                }
                Part::Unknown => {
                    arg.text.to_mut().push(UNKNOWN);
                    (arg.pattern, arg.expanded) = (true, true);
                }
            }
        }
        if splits {
            self.spend(arg.text.len() * WORD_COST / 2);
            args.extend(arg.text.split_whitespace().map(|field| arg.with(field.to_owned())));
        } else if braces && first_alternation(&arg.text).is_some() {
            arg.expanded = true;
            self.expand_braces(&arg, args);
        } else {
            arg.span = (!word.fixed && !arg.expanded && !arg.pattern).then(|| word.span.clone());
            args.push(arg);
        }
    }

    fn expand_braces(&mut self, arg: &Arg<'_>, args: &mut Vec<Arg<'_>>) {
        let mut waiting = vec![arg.text.to_string()];
        while let Some(text) = waiting.pop() {
            let Some(inside) = first_alternation(&text) else {
                args.push(arg.with(text));
                continue;
            };
            let (before, after) = (&text[..inside.start - 1], &text[inside.end + 1..]);
            for item in alternatives(&text[inside]).iter().rev() {
                if !self.spend(before.len() + item.len() + after.len() + WORD_COST) {
                    return;
                }
                waiting.push([before, item, after].concat());
            }
        }
    }

    fn value(&self, name: &str, choices: &Choices<'_>) -> Arg<'static> {
        let key = self.key(name);
        let known = |text: Option<&str>| text.map(|text| Arg::literal(text.to_owned()));
        let value = match self.variables.get(&*key).map(Vec::as_slice) {
            Some([only]) => Some(only.clone()),
            Some(values) => {
                let choice = choices.iter().find(|(chosen, _)| *chosen == name);
                choice.and_then(|(_, index)| values.get(*index)).cloned()
            }
            None => match (self.shell, &*key) {
                (Shell::Bash, "PWD") | (Shell::PowerShell, "pwd") => {
                    known(self.cwd().filter(|_| self.trust() < crate::facts::Trust::Guess))
                }
                (Shell::Bash, _) => known(self.context.environment(name)),
                (_, "null") => known(Some("")),
                (_, "home") => known(self.context.environment("HOME")),
                (_, key) if key.starts_with("env:") => known(self.context.environment(&name[4..])),
                _ => None,
            },
        };
        value.unwrap_or_else(Arg::unknown)
    }

    /// PowerShell's variable names ignore letter case.
    fn key<'n>(&self, name: &'n str) -> Cow<'n, str> {
        if self.shell == Shell::Bash { name.into() } else { name.to_ascii_lowercase().into() }
    }

    /// How many values a variable may have.
    pub(super) fn choices(&self, name: &str) -> usize {
        self.variables.get(&*self.key(name)).map_or(1, Vec::len)
    }

    /// Gives a variable these values, instead of its earlier ones or, in doubt, beside them.
    pub fn assign(&mut self, name: &str, values: &[Arg<'_>], replaces: bool) {
        let known = self.variables.entry(self.key(name).into_owned()).or_default();
        if replaces {
            known.clear();
        }
        for value in values {
            let value = value.with(value.text.to_string());
            if !known.contains(&value) {
                known.push(value);
            }
            if known.len() > MAX_CHOICES {
                *known = vec![Arg::unknown()];
                return;
            }
        }
    }
}

/// The inside of the first innermost `{a,b}` or `{1..3}`.
fn first_alternation(text: &str) -> Option<Range<usize>> {
    let mut open = None;
    text.bytes().enumerate().find_map(|(at, byte)| match byte {
        b'{' => {
            open = Some(at + 1);
            None
        }
        b'}' => {
            let inside = open.take()?..at;
            (text[inside.clone()].contains(',') || text[inside.clone()].contains(".."))
                .then_some(inside)
        }
        _ => None,
    })
}

fn alternatives(inside: &str) -> Vec<Cow<'_, str>> {
    let Some((low, high)) = inside.split_once("..").filter(|_| !inside.contains(',')) else {
        return inside.split(',').map(Cow::from).collect();
    };
    let number = |text: &str| text.parse::<usize>().ok().filter(|n| n.to_string() == text);
    match (number(low), number(high)) {
        (Some(low), Some(high)) if low <= high && high - low < MAX_CHOICES => {
            (low..=high).map(|n| n.to_string().into()).collect()
        }
        _ => vec!["\0".into()],
    }
}
