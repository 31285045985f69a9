//! The kinds of program that the table describes.

use super::compilers::Compiler;
use super::files::Files;
use super::search::Search;
use super::tasks::Tasks;
use crate::facts::Family;

#[derive(Debug, Clone, Copy)]
pub(super) enum Program {
    Runner(Runner),
    Wrapper(Wrapper),
    /// `runs_file`: a first operand is a script, and not a command.
    PowerShell {
        runs_file: bool,
    },
    Cmd,
    /// Runs its arguments where paths and the environment may differ.
    Elsewhere {
        detaches: bool,
    },
    Source,
    Eval,
    Trap,
    Alias,
    Cd,
    Pushd,
    Popd,
    Declare,
    ReadInput,
    Wait,
    /// Opens no file that its arguments name.
    Inert,
    Prints,
    /// A client of GitHub or GitLab.
    Forge,
    Patch,
    /// Version control other than Git, which takes up new files under these words, or always.
    Versions(Option<&'static str>),
    Files(Files),
    Search(Search),
    Find,
    Fd,
    Xargs,
    Git,
    Tests(Family),
    Tasks(Tasks),
    Compiler(Compiler),
    /// Both a compiler and a runner of tasks, by its verb.
    Go,
}

/// A program whose first operand is a script.
#[derive(Debug, Clone, Copy)]
pub(super) struct Runner {
    /// The kinds of script that it runs the same wherever they lie.
    pub extensions: &'static str,
    /// The options that take a value, those in `code` and `module` included.
    pub valued: &'static str,
    /// The options whose value is program text.
    pub code: &'static str,
    /// The extension of a file that would hold such text.
    pub language: &'static str,
    pub module: &'static str,
    /// The options under which it does more with the script than run it.
    pub pinning: &'static str,
    /// A word that may come before the script.
    pub verb: &'static str,
    pub is_shell: bool,
}

/// A program that starts the command in its remaining arguments.
#[derive(Debug, Clone, Copy)]
pub(super) struct Wrapper {
    pub valued: &'static str,
    /// It wraps only after one of these words, if there are any.
    pub verbs: &'static str,
    /// How many operands of its own come before the command.
    pub operands: usize,
    /// The options whose value becomes the working directory.
    pub chdir: &'static str,
    /// The options whose value is a shell command.
    pub code: &'static str,
    /// The kinds of script that it runs itself when one is given as the command.
    pub extensions: &'static str,
    pub effect: Effect,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Effect {
    None,
    /// The command may still be a built-in.
    SameShell,
    /// The command may outlive the shell.
    Detaches,
    /// The command may not be able to reach the scratch folder.
    OtherUser,
}
