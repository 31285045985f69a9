//! Programs whose text stands in the command.

use std::collections::BTreeMap;

use super::{Arg, Walker};
use crate::facts::{Inline, Quoting, Text};
use crate::inline::MIN_CHARS;

/// The most programs that are taken from one command.
const MAX_PROGRAMS: usize = 20;

#[derive(Debug, Default)]
pub(super) struct Texts {
    /// The command is being walked again, for other values of its variables.
    pub is_repeat: bool,
    /// Where the current command's input goes.
    pub destination: Option<Destination>,
    /// The use of the latest here-document.
    pub document: Option<(usize, Quoting)>,
    /// What has been written to each file.
    stored: BTreeMap<String, (Text, Quoting)>,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Destination {
    Interpreter(&'static str),
    /// The file that this use names, as all of its content.
    File(usize),
}

impl Walker<'_> {
    /// An interpreter is given its program as an argument, which may be all of `"$(cat <<END …)"`.
    pub fn run_text(&mut self, language: &'static str, code: &Arg<'_>) {
        if code.text == "\0" {
            self.run_input_text(language);
        } else {
            self.run_document(language, &code.text, Quoting::default());
        }
    }

    pub(super) fn run_document(&mut self, language: &'static str, text: &str, quoting: Quoting) {
        if text.len() >= MIN_CHARS && !self.inline.is_repeat {
            let text = self.keep(text);
            self.add_program(Inline { text, quoting, language, file: None });
        }
    }

    /// Follows text that a shell runs. It is a program of its own, unless it only wraps another.
    pub fn run_commands(
        &mut self,
        language: &'static str,
        text: &str,
        walk: impl FnOnce(&mut Self),
    ) {
        let (before, is_repeat) = (self.facts.inline.len(), self.inline.is_repeat);
        let quoting = self.inline.document.take_if(|(index, _)| *index == self.facts.uses.len());
        walk(self);
        self.inline.is_repeat = is_repeat;
        if self.facts.inline.len() == before {
            self.run_document(language, text, quoting.map(|(_, it)| it).unwrap_or_default());
        }
    }

    /// The current command is an interpreter that reads its program from its input.
    pub fn runs_input(&mut self, language: &'static str) {
        self.inline.destination = Some(Destination::Interpreter(language));
    }

    /// The current command's input is known now, and reaches its destination.
    pub(super) fn deliver_input(&mut self, is_unchanged: bool) {
        match self.inline.destination.take() {
            Some(Destination::Interpreter(language)) => self.run_input_text(language),
            Some(Destination::File(file)) if is_unchanged => {
                if let Some(text) = self.input_text() {
                    let key = self.file_key(file);
                    let path = self.workspace.relative(&key);
                    let recent = self.facts.outputs.iter_mut().rev().take(2);
                    recent
                        .filter(|it| Some(&*it.path) == path)
                        .for_each(|it| it.is_typed_out = true);
                    self.inline.stored.insert(key, text);
                }
            }
            _ => {}
        }
    }

    /// A script is run. If the command itself wrote it, it may also remove it before anyone looks.
    pub(super) fn run_stored_text(&mut self, run: usize, extensions: &'static str) {
        if !self.inline.stored.is_empty()
            && let Some((text, quoting)) = self.inline.stored.remove(&self.file_key(run))
        {
            let language = extensions.split(' ').next().unwrap_or_default();
            self.add_program(Inline { text, quoting, language, file: Some(run) });
        }
    }

    fn run_input_text(&mut self, language: &'static str) {
        if let Some((text, quoting)) = self.input_text() {
            self.add_program(Inline { text, quoting, language, file: None });
        }
    }

    fn add_program(&mut self, program: Inline) {
        let is_short = program.file.is_none() && program.text.range.len() < MIN_CHARS;
        if !is_short && !self.inline.is_repeat && self.facts.inline.len() < MAX_PROGRAMS {
            self.facts.inline.push(program);
        }
    }

    /// The here-document or the one string that reaches the current command.
    fn input_text(&self) -> Option<(Text, Quoting)> {
        let input = self.frame.input();
        let mut reaching = self.pending.texts.iter().rev().take_while(|index| **index >= input);
        let last = *reaching.next()?;
        let text = self.facts.uses[last].text.clone();
        if let Some((_, quoting)) = self.inline.document.filter(|(index, _)| *index == last) {
            return Some((text, quoting));
        }
        // `printf` and `echo -e` make the lines of a one-line string out of its escapes.
        let string = self.facts.text(self.command, &text);
        let is_as_typed = string.contains('\n') || !string.contains("\\n");
        (is_as_typed && string != "\0" && reaching.next().is_none())
            .then(|| (text, Quoting::default()))
    }

    /// Equal for two uses of one file, also if that is `$(mktemp)`.
    fn file_key(&self, index: usize) -> String {
        let used = &self.facts.uses[index];
        let text = self.facts.text(self.command, &used.text);
        let path = self.workspace.resolve(self.facts.folder(used.folder), text);
        path.unwrap_or_else(|| text.to_owned())
    }
}
