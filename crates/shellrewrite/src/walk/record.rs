//! Recording uses, and raising mere text or listings to uses once something takes them as input.

use std::borrow::Cow;

use super::{Arg, Reader, Walker};
use crate::Shell;
use crate::facts::{Role, Site, Use};
use crate::path::PathStyle;
use crate::syntax::Form;

/// How a program is being started, after the wrappers in front of it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Launch {
    /// Where an assignment to the environment would reach the program.
    pub assign_at: Option<usize>,
    /// The program could run a script from another path.
    pub movable: bool,
    /// The shell itself runs it, so it may be a built-in.
    pub direct: bool,
    pub form: Form,
    pub plain_only: bool,
}

impl Launch {
    pub fn new(start: usize, form: Form) -> Self {
        Self { assign_at: Some(start), movable: true, direct: true, form, plain_only: false }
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
        if matches!(role, Role::Listed | Role::Found | Role::Data) {
            self.pending.push(self.facts.uses.len());
        } else if arg.is_unknown() && role != Role::Enter {
            // What is unknown here may be the output of a substitution or a pipe.
            self.consume();
        }
        let text = if is_text { (&*arg.text).into() } else { self.spelling(arg) };
        // A long here-document is not copied.
        let offset = text.as_ptr().addr().wrapping_sub(self.command.as_ptr().addr());
        let typed = offset < self.command.len();
        let start = if typed { offset } else { self.facts.texts.len() };
        if !typed {
            self.facts.texts.push_str(&text);
        }
        let used = Use {
            role,
            text: start..start + text.len(),
            typed,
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
            && self.workspace.style == PathStyle::Posix
            && script.text.contains('\\');
        let movable = launch.movable && self.context.rewrite && !misspelt;
        let site =
            script.span.as_ref().zip(self.offset).filter(|_| movable).map(|(span, offset)| {
                // A PowerShell assignment lasts, so it needs a statement that nothing repeats.
                let lasts =
                    is_powershell && (self.context.persistent || !self.outer_frames.is_empty());
                self.facts.sites.push(Site {
                    span: span.start + offset..span.end + offset,
                    extensions,
                    assign_at: launch.assign_at.filter(|_| !lasts).map(|at| at + offset),
                    programs_before: self.frame.programs_before(),
                    bare_command: is_powershell
                        && is_command
                        && launch.direct
                        && launch.form == Form::Plain,
                    in_backticks: self.payload_depth > 0,
                    plain_only: launch.plain_only,
                });
                self.facts.sites.len() - 1
            });
        self.note(Role::Run(site), script);
        if self.context.persistent && script.text == "\0" {
            // An earlier command may have put any script's name in the variable.
            self.note(Role::Read, &Arg::literal("**/*").globbed());
        }
    }

    /// The text and the listings that reach the current command are acted on.
    pub fn consume(&mut self) {
        let input = self.frame.input();
        while let Some(index) = self.pending.pop_if(|index| *index >= input) {
            let used = &mut self.facts.uses[index];
            used.role = if used.role == Role::Data { Role::Code } else { Role::Tree };
        }
    }

    /// The text that reaches the current command is acted on, but listings stay listings.
    pub fn consume_text(&mut self) {
        self.raise_text(Role::Code);
    }

    /// The text that reaches the current command is written to a script.
    pub(super) fn store(&mut self) {
        self.raise_text(Role::Stored);
    }

    fn raise_text(&mut self, role: Role) {
        let input = self.frame.input();
        while let Some(index) = self.pending.pop_if(|index| *index >= input) {
            let used = &mut self.facts.uses[index];
            if used.role == Role::Data {
                used.role = role;
            }
        }
    }
}
