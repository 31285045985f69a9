//! Where and how a command is about to run.

use crate::Shell;
use crate::path::{PathStyle, Workspace};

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
    pub(crate) hides_loans: bool,
    pub(crate) folder_exists: Option<fn(&str) -> bool>,
    pub(crate) list_folder: Option<ListFolder>,
    pub(crate) real_path: Option<RealPath>,
}

pub(crate) type ListFolder = fn(&str) -> Vec<String>;
pub(crate) type RealPath = fn(&str) -> Option<String>;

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
            hides_loans: false,
            folder_exists: None,
            list_folder: None,
            real_path: None,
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

    /// Gives a way to ask whether an absolute path is a folder. It is asked once for each `cd`,
    /// and for each path that `git add` is given.
    ///
    /// Without it, any `cd` may fail, so `cd src; python ../a.py` lends the script.
    #[must_use]
    pub fn folder_exists(mut self, is_folder: fn(&str) -> bool) -> Self {
        self.folder_exists = Some(is_folder);
        self
    }

    /// Gives a way to ask for the names in an absolute folder. It is asked only when a listing's
    /// pattern matches a held script.
    ///
    /// With it, `ls *.py` is lent its matches if nothing else matches, where it would else fail.
    #[must_use]
    pub fn list_folder(mut self, names_in: fn(&str) -> Vec<String>) -> Self {
        self.list_folder = Some(names_in);
        self
    }

    /// Gives a way to ask where an absolute path leads through symbolic links, though nothing may be
    /// there. It is asked only by a plan with scripts, and for what a command deletes.
    #[must_use]
    pub fn real_path(mut self, follow_links: fn(&str) -> Option<String>) -> Self {
        self.real_path = Some(follow_links);
        self
    }

    /// Says that when a command [adds unnamed files](crate::Analysis::adds_unnamed), the caller
    /// hides its loans from Git, but for those that are [staged](crate::Plan::staged).
    ///
    /// Without it, such a command is lent only the scripts that it singles out.
    #[must_use]
    pub fn hides_loans(mut self, hides: bool) -> Self {
        self.hides_loans = hides;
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
