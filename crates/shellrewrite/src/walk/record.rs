//! Recording what a command does with each piece of its text.

use std::borrow::Cow;

use super::{Arg, Reader, Walker};
use crate::Shell;
use crate::facts::{Handling, Role, Site, Spelling, Use};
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
        let index = self.facts.uses.len();
        match role {
            Role::Data => self.pending.texts.push(index),
            Role::Listed | Role::Found | Role::Matched { .. } => self.pending.listings.push(index),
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
        // A long here-document is not copied.
        let offset = self.place_in_command(&text);
        let typed = offset.is_some();
        let start = offset.unwrap_or(self.facts.texts.len());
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

    /// Where `text` starts, if it is a slice of the command.
    fn place_in_command(&self, text: &str) -> Option<usize> {
        let offset = text.as_ptr().addr().wrapping_sub(self.command.as_ptr().addr());
        (offset < self.command.len()).then_some(offset)
    }

    pub fn handle(&mut self, handling: Handling, file: &Arg<'_>) {
        self.facts.handled.extend(self.in_workspace(file).map(|path| (handling, path)));
    }

    /// Every untracked file is listed, wherever the shell is.
    pub fn list_workspace(&mut self) {
        let root = self.workspace.root();
        if self.spend(root.len() / 32) {
            self.note(Role::Listed, &Arg::literal(root));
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
}
