//! Where and how a command is about to run.

use crate::path::{PathStyle, Workspace};

/// The language that a command is written in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shell {
    /// Bash, and the POSIX shell language within it.
    Bash,
    /// PowerShell 7 and Windows PowerShell.
    PowerShell,
}

/// What is known about the shell that will run a command.
#[derive(Debug, Clone)]
pub struct Context {
    pub(crate) shell: Shell,
    pub(crate) style: PathStyle,
    roots: Vec<String>,
    pub(crate) cwd: Option<String>,
    variables: Vec<(String, String)>,
    pub(crate) persistent: bool,
    pub(crate) rewrite: bool,
    pub(crate) folder_exists: Option<fn(&str) -> bool>,
}

impl Context {
    /// A shell that starts in `workspace`, an absolute path, and ends with the command.
    pub fn new(shell: Shell, workspace: &str) -> Self {
        Self {
            shell,
            style: PathStyle::NATIVE,
            roots: vec![workspace.to_owned()],
            cwd: Some(workspace.to_owned()),
            variables: Vec::new(),
            persistent: false,
            rewrite: true,
            folder_exists: None,
        }
    }

    /// Sets the path rules. The default is [`PathStyle::NATIVE`].
    #[must_use]
    pub fn style(mut self, style: PathStyle) -> Self {
        self.style = style;
        self
    }

    /// Sets the absolute folder that the command starts in, or `None` when that is unknown.
    #[must_use]
    pub fn cwd(mut self, cwd: Option<&str>) -> Self {
        self.cwd = cwd.map(str::to_owned);
        self
    }

    /// Adds another absolute spelling of the workspace, such as a symbolic link to it.
    #[must_use]
    pub fn alias(mut self, root: &str) -> Self {
        self.roots.push(root.to_owned());
        self
    }

    /// Gives an environment variable's value. It helps paths resolve, but a word that holds a
    /// variable is never rewritten.
    #[must_use]
    pub fn variable(mut self, name: &str, value: &str) -> Self {
        self.variables.push((name.to_owned(), value.to_owned()));
        self
    }

    /// Says that the shell outlives the command: nothing inserted may leak, and variables may hold
    /// what earlier commands put there.
    #[must_use]
    pub fn persistent(mut self, persistent: bool) -> Self {
        self.persistent = persistent;
        self
    }

    /// With `false`, every script that the command needs is lent and the command never changes.
    #[must_use]
    pub fn rewrite(mut self, rewrite: bool) -> Self {
        self.rewrite = rewrite;
        self
    }

    /// Gives a way to ask whether an absolute path is a folder. It is asked once for each `cd`.
    ///
    /// Without it, any `cd` may fail, so `cd src; python ../a.py` lends the script.
    #[must_use]
    pub fn folder_exists(mut self, is_folder: fn(&str) -> bool) -> Self {
        self.folder_exists = Some(is_folder);
        self
    }

    pub(crate) fn workspace(&self) -> Workspace {
        Workspace::new(self.shell, self.style, &self.roots)
    }

    pub(crate) fn environment(&self, name: &str) -> Option<&str> {
        let mut latest_first = self.variables.iter().rev();
        latest_first.find(|(known, _)| self.style.same(known, name)).map(|(_, value)| &**value)
    }
}
