//! A command's redirections, and what becomes of the text that reaches it.

use std::mem::take;

use super::expand::Choices;
use super::{Arg, Walker};
use crate::Shell;
use crate::facts::Role;
use crate::syntax::{Command, Document, Flow, Scope};

/// What the current command does with its standard input.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub(crate) enum Reader {
    /// Passes it on, or ignores it.
    #[default]
    Filter,
    /// Writes it to a script.
    Stores,
    /// May take it as code or as a list of files.
    Program,
    /// Runs it as commands.
    Shell(Shell),
}

impl Walker<'_> {
    pub(super) fn redirect(
        &mut self,
        command: &Command<'_>,
        choices: &Choices<'_>,
        documents: &[Document<'_>],
    ) {
        let mut args = Vec::new();
        let mut printed = self.prints.take();
        for (flow, word) in &command.redirects {
            args.clear();
            self.expand(word, choices, &mut args);
            match *flow {
                Flow::Write | Flow::WriteErrors => {
                    let source = printed.take_if(|_| *flow == Flow::Write);
                    args.iter().for_each(|file| self.write_copy(file, source.clone()));
                    continue;
                }
                Flow::Append => {
                    args.iter().for_each(|file| self.edit(file));
                    continue;
                }
                Flow::Descriptor => continue,
                Flow::Read => args.iter().for_each(|file| self.input_file(file)),
                Flow::HereString => self.text_input(&Arg::concatenate(&args).text),
                Flow::Document(index) => {
                    let Some(document) = documents.get(index) else { continue };
                    if document.quoting.expands {
                        self.template(document.body);
                    }
                    self.inline.document = Some((self.facts.uses.len(), document.quoting));
                    self.text_input(document.body);
                }
            }
            // Without words, the input is that of the loop or group which has just ended.
            if command.words.is_empty() && !self.frame.is_flat_subshell() {
                self.reader = Reader::Program;
            }
        }
        if take(&mut self.consumes_input) {
            self.consume_input_files();
        }
        self.deliver_input(self.reader == Reader::Stores);
        match take(&mut self.reader) {
            Reader::Filter => {}
            Reader::Stores => self.raise_texts(Role::Stored),
            Reader::Program | Reader::Shell(_) => self.act_on_input(),
        }
    }

    /// A new shell runs `text`.
    pub fn shell_program(&mut self, shell: Shell, text: &str) {
        let language = if shell == Shell::Bash { "sh" } else { "ps1" };
        self.run_commands(language, text, |walker| walker.payload(shell, Scope::Subshell, text));
    }

    fn text_input(&mut self, text: &str) {
        match self.reader {
            Reader::Shell(shell) => {
                self.inline.destination = None;
                self.shell_program(shell, text);
            }
            _ => self.note(Role::Data, &Arg { text: text.into(), ..Arg::default() }),
        }
    }
}
