//! Tool calls, in no host's format.

use scratch_vault_shellrewrite::Shell;

use crate::model::CallKind;

/// A tool call that may concern a script. Paths are absolute, or relative to the workspace.
#[derive(Debug, Clone)]
pub struct Call<'a>(pub(crate) Kind<'a>);

#[derive(Debug, Clone)]
pub(crate) enum Kind<'a> {
    File(FileCall<'a>),
    Patch(Vec<FileCall<'a>>),
    Shell(ShellCall<'a>),
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct FileCall<'a> {
    pub path: &'a str,
    pub operation: Operation,
    pub content: Option<&'a [u8]>,
    pub removal: Option<Removal>,
}

/// How a call takes the file that is at its path away.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Removal {
    Deleted,
    Moved,
}

impl<'a> FileCall<'a> {
    fn new(path: &'a str, operation: Operation) -> Self {
        Self { path, operation, content: None, removal: None }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operation {
    Read,
    Write,
    Edit,
    /// Another file is moved to this path.
    MoveOnto,
    /// It may be read or written.
    Unknown,
}

/// The language of a command whose host does not say.
pub(crate) const NATIVE_SHELL: Shell = if cfg!(windows) { Shell::PowerShell } else { Shell::Bash };

/// What a patch does to one file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change<'a> {
    /// Creates or replaces it.
    Add(&'a str),
    /// Changes it.
    Update(&'a str),
    /// Deletes it.
    Delete(&'a str),
    /// Renames it, and may change it too.
    Move {
        /// Its old path.
        from: &'a str,
        /// Its new path.
        to: &'a str,
    },
}

impl<'a> Call<'a> {
    /// Creates or replaces a whole file.
    pub fn write(path: &'a str, content: &'a [u8]) -> Self {
        Self(Kind::File(FileCall {
            content: Some(content),
            ..FileCall::new(path, Operation::Write)
        }))
    }

    /// Changes part of a file.
    pub fn edit(path: &'a str) -> Self {
        Self(Kind::File(FileCall::new(path, Operation::Edit)))
    }

    /// Reads or searches a file or a folder.
    pub fn read(path: &'a str) -> Self {
        Self(Kind::File(FileCall::new(path, Operation::Read)))
    }

    /// Changes several files at once. A patch is never redirected: its scripts are lent and collected.
    pub fn patch(changes: impl IntoIterator<Item = Change<'a>>) -> Self {
        let gone = |path, operation, how| FileCall {
            removal: Some(how),
            ..FileCall::new(path, operation)
        };
        let files = |change| match change {
            Change::Add(path) => vec![FileCall::new(path, Operation::Write)],
            Change::Update(path) => vec![FileCall::new(path, Operation::Edit)],
            Change::Delete(path) => vec![gone(path, Operation::Edit, Removal::Deleted)],
            Change::Move { from, to } => vec![
                gone(from, Operation::Edit, Removal::Moved),
                gone(to, Operation::MoveOnto, Removal::Deleted),
            ],
        };
        Self(Kind::Patch(changes.into_iter().flat_map(files).collect()))
    }

    /// A tool of unknown habits, such as another MCP server's, with those of its arguments that may be paths.
    /// It may read or write each of them, and is never redirected.
    pub fn other(paths: impl IntoIterator<Item = &'a str>) -> Self {
        let file = |path| FileCall::new(path, Operation::Unknown);
        Self(Kind::Patch(paths.into_iter().map(file).collect()))
    }

    /// Runs a command.
    pub fn shell(call: ShellCall<'a>) -> Self {
        Self(Kind::Shell(call))
    }

    pub(crate) fn kind(&self) -> CallKind {
        let files = match &self.0 {
            Kind::Shell(_) => return CallKind::Shell,
            Kind::File(file) => std::slice::from_ref(file),
            Kind::Patch(files) => files,
        };
        if files.iter().any(|file| file.operation == Operation::Write) {
            CallKind::Write
        } else if files.iter().all(|file| file.operation == Operation::Read) {
            CallKind::Read
        } else {
            CallKind::Edit
        }
    }
}

/// A command for a shell.
#[derive(Debug, Clone, Copy)]
pub struct ShellCall<'a> {
    pub(crate) shell: Shell,
    pub(crate) command: &'a str,
    pub(crate) cwd: Option<&'a str>,
    pub(crate) background: bool,
    pub(crate) persistent: Option<&'a str>,
    pub(crate) program: Option<(&'a str, &'a str)>,
    pub(crate) description: Option<&'a str>,
}

impl<'a> ShellCall<'a> {
    /// A command that a fresh shell runs at the workspace's root.
    pub fn new(shell: Shell, command: &'a str) -> Self {
        Self {
            shell,
            command,
            cwd: None,
            background: false,
            persistent: None,
            program: None,
            description: None,
        }
    }

    /// The folder that it starts in, absolute or relative to the workspace.
    #[must_use]
    pub fn cwd(self, cwd: Option<&'a str>) -> Self {
        Self { cwd, ..self }
    }

    /// Whether the call returns while the command still runs.
    #[must_use]
    pub fn background(self, background: bool) -> Self {
        Self { background, ..self }
    }

    /// Names the shell, if it lives on between calls. Its folder is then followed, unless `cwd` gives it.
    #[must_use]
    pub fn persistent(self, shell_id: Option<&'a str>) -> Self {
        Self { persistent: shell_id, ..self }
    }

    /// What the model says that it is for, which becomes the purpose of the programs that it writes or runs inline.
    #[must_use]
    pub fn description(self, description: Option<&'a str>) -> Self {
        Self { description: description.filter(|it| !it.trim().is_empty()), ..self }
    }

    /// The name and text of an inline program that the command runs. The scripts that it needs are lent, and
    /// the command is never rewritten.
    #[must_use]
    pub fn program(self, file_name: &'a str, text: &'a str) -> Self {
        Self { program: Some((file_name, text)), ..self }
    }
}

/// What the host is to do with a call.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Decision {
    /// Run it as it is.
    Pass,
    /// Run the file tool on this absolute path.
    Redirect(String),
    /// Run this command.
    Rewrite(String),
    /// Refuse it, and give the model this reason.
    Deny(String),
}

/// What an event has to say.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notes {
    /// For the model. Each starts with `[scratch-vault]`.
    pub model: Vec<String>,
    /// One line for the person at the keyboard.
    pub person: Option<String>,
    /// What that line says of files, for a host that lays it out or translates it.
    pub parts: Vec<LinePart>,
}

/// What the line for the person says of the files to which one thing has happened.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct LinePart {
    /// `deleted`, `set-aside` or `pointed-out`.
    pub what: &'static str,
    /// How many files.
    pub count: usize,
    /// Their paths, as far as they are known.
    pub paths: Vec<String>,
    /// Its words in the line.
    pub text: String,
}
