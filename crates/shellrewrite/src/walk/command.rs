//! One simple command: its assignments and its program.

use super::expand::{Choices, MAX_CHOICES};
use super::{Arg, Launch, Walker};
use crate::facts::Role;
use crate::path::PathStyle;
use crate::syntax::{Command, Document, Form, Part, Word, split_assignment};
use crate::{Shell, programs};

impl Walker<'_> {
    /// Walks the command once for each combination of the values that its variables may have.
    pub(super) fn command(&mut self, command: &Command<'_>, documents: &[Document<'_>]) {
        let name = command.words.first().and_then(Word::bare);
        self.settle_or(matches!(name, Some("exit" | "throw")));
        let words = || command.words.iter().chain(command.redirects.iter().map(|(_, word)| word));
        let varying = self.varying(words());
        let rounds: usize = varying.iter().map(|(_, count)| count).product();
        let mut choices = varying.clone();
        let moves = self.frame.moves;
        for round in 0..rounds {
            let mut rest = round;
            for (choice, (_, count)) in choices.iter_mut().zip(&varying) {
                (choice.1, rest) = (rest % count, rest / count);
            }
            if round > 0 && !self.spend(words().map(|word| word.span.len() + 8).sum()) {
                return;
            }
            self.inline.is_repeat = round > 0;
            self.run(command, &choices, round == 0);
            self.redirect(command, &choices, if round == 0 { documents } else { &[] });
        }
        self.inline.is_repeat = false;
        // The shell runs it once, and not once for each combination.
        if rounds > 1 && self.frame.moves > moves {
            self.doubt_place();
        }
    }

    /// The variables in `words` that have several values, with their counts, as far as the limit
    /// allows. The others are left unknown.
    fn varying<'w, 'a: 'w>(
        &self,
        words: impl Iterator<Item = &'w Word<'a>>,
    ) -> Vec<(&'a str, usize)> {
        let (mut varying, mut rounds) = (Vec::new(), 1);
        for part in words.flat_map(|word| &word.parts) {
            if let Part::Variable { name, .. } = *part
                && let count @ 2.. = self.choices(name)
                && rounds * count <= MAX_CHOICES
                && !varying.contains(&(name, count))
            {
                rounds *= count;
                varying.push((name, count));
            }
        }
        varying
    }

    fn run(&mut self, command: &Command<'_>, choices: &Choices<'_>, first_round: bool) {
        let is_bash = self.shell == Shell::Bash;
        let assigns = |word: &&Word<'_>| {
            is_bash
                && matches!(word.parts.first(), Some(Part::Bare(text)) if split_assignment(text).is_some())
        };
        let (assignments, words) =
            command.words.split_at(command.words.iter().take_while(assigns).count());
        let mut args = Vec::with_capacity(words.len());
        for word in assignments {
            self.expand(word, choices, &mut args);
            // An assignment's value is not split into fields.
            let whole = Arg::concatenate(&args);
            self.assignment(&whole, !words.is_empty(), first_round);
            args.clear();
        }
        words.iter().for_each(|word| self.expand(word, choices, &mut args));
        if command.form == Form::Expression {
            return self.expression(command, &args, first_round);
        }
        programs::run(self, &args, Launch::new(command.form));
        if let Some(name) = command.assigns {
            self.assign(name, &[Arg::unknown()], self.is_unconditional());
            self.act_on_input();
        }
    }

    /// `NAME=value`. An exported value may be used by any program that is started.
    pub fn assignment(&mut self, arg: &Arg<'_>, exported: bool, first_round: bool) {
        let Some((name, value)) = split_assignment(&arg.text) else { return };
        let appends = arg.text[name.len()..].starts_with('+');
        let value = value
            .strip_prefix('~')
            .map_or_else(|| arg.with(value), |rest| arg.with(format!("\0{rest}")));
        if exported {
            self.argument(&value);
        } else {
            self.value_taken(&value);
        }
        self.search_path(name, &value);
        self.assign(
            name,
            std::slice::from_ref(&value),
            first_round && !appends && self.is_unconditional(),
        );
        // A counter changes in arithmetic, which is not followed.
        if appends || value.text.parse::<u32>().is_ok() {
            self.assign(name, &[Arg::unknown()], false);
        }
    }

    /// Any file in a folder on `PATH` may be run by its name. Of a folder on `PYTHONPATH` and the
    /// like, only one that exists for held scripts is taken to be there for them.
    pub fn search_path(&mut self, variable: &str, value: &Arg<'_>) {
        if !variable.ends_with("PATH") {
            return;
        }
        let is_native =
            self.shell == Shell::PowerShell && self.workspace.style == PathStyle::Windows;
        for folder in value.text.split(if is_native { ';' } else { ':' }) {
            let folder = value.with(folder);
            if folder.text.is_empty() || folder.text == "\0" {
                continue;
            }
            self.note(Role::Read, &folder);
            if variable == "PATH" && !folder.pattern {
                let files = folder.join(&Arg::literal("*").globbed());
                self.note(Role::Matched { opened: true }, &files);
            }
        }
    }

    /// A PowerShell expression: its strings are data unless a variable takes them.
    fn expression(&mut self, command: &Command<'_>, args: &[Arg<'_>], first_round: bool) {
        let Some(name) = command.assigns else {
            args.iter().for_each(|arg| self.note(Role::Data, arg));
            let calls = |word: &Word<'_>| word.parts.len() == 1 && word.parts[0] == Part::Unknown;
            if command.words.len() > 1 && command.words.iter().any(calls) {
                self.act_on_input();
            }
            return;
        };
        args.iter().for_each(|arg| self.value_taken(arg));
        if let Some(variable) = name.to_ascii_uppercase().strip_prefix("ENV:") {
            args.iter().for_each(|value| self.search_path(variable, value));
        }
        let replaces = first_round && self.is_unconditional();
        if args.iter().rev().skip(1).all(|arg| arg.continues) && !name.is_empty() {
            self.assign(name, args, replaces);
        } else {
            args.iter().for_each(|arg| self.note(Role::FileNames, arg));
            self.assign(name, &[Arg::unknown()], replaces);
        }
        if args.iter().any(|arg| arg.text.parse::<u32>().is_ok()) {
            self.assign(name, &[Arg::unknown()], false);
        }
    }

    /// The words of a `for` loop or an array, or the operand in `${name:-word}`.
    pub(super) fn values(&mut self, name: Option<&str>, words: &[Word<'_>]) {
        let mut args = Vec::new();
        words.iter().for_each(|word| self.expand(word, &[], &mut args));
        args.iter().for_each(|arg| self.value_taken(arg));
        if let Some(name) = name {
            self.assign(name, &args, false);
        }
    }
}
