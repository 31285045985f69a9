//! Recording what a command does with each piece of its text.

use std::borrow::Cow;

use super::{Arg, Reader, Walker};
use crate::Shell;
use crate::facts::{Handling, Role, Site, Spelling, Text, Use};
use crate::path::PathStyle;
use crate::syntax::Form;

/// How a program is being started, after the wrappers in front of it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Launch {
    /// The program could run a script from another path.
    pub movable: bool,
    /// The shell itself runs it, so it may be a built-in.
    pub direct: bool,
    pub form: Form,
    pub plain_only: bool,
}

impl Launch {
    pub fn new(form: Form) -> Self {
        Self { movable: true, direct: true, form, plain_only: false }
    }

    pub fn pinned(self) -> Self {
        Self { movable: false, ..self }
    }
}

impl Walker<'_> {
    /// An argument's text as a path. A PowerShell payload brings its own separator.
    pub(super) fn spelling<'t>(&self, arg: &'t Arg<'_>) -> Cow<'t, str> {
        let backslashes =
            self.shell == Shell::PowerShell || self.workspace.style == PathStyle::Windows;
        if backslashes && arg.text.contains('\\') {
            arg.text.replace('\\', "/").into()
        } else {
            (&*arg.text).into()
        }
    }

    pub fn note(&mut self, role: Role, arg: &Arg<'_>) {
        if arg.text.is_empty() {
            return;
        }
        let is_text = matches!(role, Role::Code | Role::FileNames | Role::Data);
        let index = self.facts.uses.len();
        match role {
            Role::Data => self.pending.texts.push(index),
            _ if role.is_listing() => self.pending.listings.push(index),
            Role::Enter | Role::Pathspec { .. } => {}
            // What is unknown here may be the output of a substitution or a pipe.
            _ if arg.is_unknown() => self.act_on_input(),
            _ => {}
        }
        if !is_text && !arg.pattern && self.workspace.is_absolute(&arg.text) {
            let word = arg.span.clone().filter(|_| self.payload_depth == 0);
            let text = self.place_in_command(&arg.text).map(|at| at..at + arg.text.len());
            self.facts.absolute_paths.push(Spelling { used: index, text, word });
        }
        let text = if is_text { (&*arg.text).into() } else { self.spelling(arg) };
        let used = Use {
            role,
            text: self.keep(&text),
            pattern: arg.pattern,
            folder: self.place.folder,
            trust: self.trust(),
        };
        // Each relative use is later joined to the working directory.
        if !is_text {
            self.spend(self.cwd().map_or(0, str::len) / 32);
        }
        self.facts.uses.push(used);
    }

    /// Text that stands in the command, as a long here-document does, is not copied.
    pub(super) fn keep(&mut self, text: &str) -> Text {
        let offset = self.place_in_command(text);
        let start = offset.unwrap_or(self.facts.texts.len());
        if offset.is_none() {
            self.facts.texts.push_str(text);
        }
        Text { range: start..start + text.len(), typed: offset.is_some() }
    }

    /// Like [`note`](Self::note), and gives the use's index.
    pub fn noted(&mut self, role: Role, arg: &Arg<'_>) -> Option<usize> {
        let index = self.facts.uses.len();
        self.note(role, arg);
        (index < self.facts.uses.len()).then_some(index)
    }

    /// A variable takes a value, which may be a path. If it is unknown, only its uses tell.
    pub(super) fn value_taken(&mut self, value: &Arg<'_>) {
        if value.text == "\0" { self.act_on_input() } else { self.note(Role::Read, value) }
    }

    /// Where `text` starts, if it is a slice of the command.
    fn place_in_command(&self, text: &str) -> Option<usize> {
        let offset = text.as_ptr().addr().wrapping_sub(self.command.as_ptr().addr());
        (offset < self.command.len()).then_some(offset)
    }

    pub fn handle(&mut self, handling: Handling, file: &Arg<'_>) {
        self.facts.handled.extend(self.in_workspace(file).map(|path| (handling, path)));
    }

    /// Every untracked file gets this role, wherever the shell is.
    pub fn list_workspace(&mut self, role: Role) {
        let root = self.workspace.root();
        if self.spend(root.len() / 32) {
            self.note(role, &Arg::literal(root));
        }
    }

    /// An argument to a program of unknown habits: a path, a module, or text with paths in it.
    pub fn argument(&mut self, arg: &Arg<'_>) {
        self.note(Role::Argument, arg);
        if arg.text.bytes().any(|byte| b" \t\n=:,;@".contains(&byte)) {
            self.note(Role::FileNames, arg);
            let value = arg.text.split_once('=').map(|(_, value)| value);
            if let Some(path) = value.or_else(|| Some(arg.text.split_once("::")?.0)) {
                self.note(Role::Argument, &arg.with(path).globbed());
            }
        }
    }

    /// A program is started that may do anything with its input and its environment.
    pub fn start_program(&mut self) {
        self.facts.programs += 1;
        self.reader = Reader::Program;
    }

    /// `script` is run by something that can run files with these extensions from anywhere.
    pub fn run_script(
        &mut self,
        script: &Arg<'_>,
        extensions: &'static str,
        launch: Launch,
        is_command: bool,
    ) {
        let is_powershell = self.shell == Shell::PowerShell;
        // Only PowerShell itself takes `\` for `/` on POSIX, and not the programs that it starts.
        let misspelt = is_powershell
            && !is_command
            && self.workspace.style != PathStyle::Windows
            && script.text.contains('\\');
        let movable = launch.movable && self.context.rewrite && !misspelt;
        let site =
            script.span.as_ref().zip(self.offset).filter(|_| movable).map(|(span, offset)| {
                self.facts.sites.push(Site {
                    span: span.start + offset..span.end + offset,
                    extensions,
                    bare_command: is_powershell
                        && is_command
                        && launch.direct
                        && launch.form == Form::Plain,
                    in_backticks: self.payload_depth > 0,
                    plain_only: launch.plain_only,
                });
                self.facts.sites.len() - 1
            });
        if let Some(run) = self.noted(Role::Run(site), script) {
            self.run_stored_text(run, extensions);
        }
        if self.context.persistent && script.text == "\0" {
            // An earlier command may have put any script's name in the variable.
            self.note(Role::Read, &Arg::literal("**/*").globbed());
        }
    }
}
