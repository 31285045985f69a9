//! What a command does with which paths, before any script is known.

use std::ops::Range;

/// A workspace file that a command names as an output.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Output {
    /// Its workspace-relative path, with `/` between the parts.
    pub path: String,
    /// Where its bytes come from.
    pub origin: Origin,
}

/// Where an output's bytes come from.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// The command writes or copies them.
    Written,
    /// The command moves or links an existing file here, so this may be its only copy.
    Moved {
        /// That file's workspace-relative path, or `None` when it is outside or unknown.
        from: Option<String>,
    },
}

/// How far the working directory can be relied on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Trust {
    Sure,
    /// Right unless a `cd` failed and the command went on.
    Unchecked,
    Guess,
}

/// The language whose tests a runner looks for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Family {
    Python,
    JavaScript,
    Any,
}

/// What a command does with a piece of its text.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Role {
    /// A path that is run, with the index of its site if another path could stand there.
    Run(Option<usize>),
    /// A path that is opened.
    Read,
    /// A path or a module name, given to a program of unknown habits.
    Argument,
    /// A path whose earlier content is dropped.
    Overwrite,
    /// A path that is handled with everything below it.
    Tree,
    /// A path or pattern that is only listed or searched.
    Listed,
    /// A pattern that a recursive listing looks for.
    Found,
    /// A folder that is entered or made.
    Enter,
    /// A folder in which tests are discovered.
    Tests(Family),
    /// A Python module that is run.
    Module,
    /// Program text, which may name a script or import it.
    Code,
    /// Program text that is written to a file.
    Stored,
    /// Text in which only a whole file name counts.
    FileNames,
    /// Text that nothing interprets.
    Data,
}

#[derive(Debug)]
pub(crate) struct Use {
    pub role: Role,
    /// Its place in the command if `typed`, and else in [`Facts::texts`].
    pub text: Range<usize>,
    pub typed: bool,
    /// It has wildcards or unknown parts.
    pub pattern: bool,
    /// The working directory's index in [`Facts::folders`].
    pub folder: Option<usize>,
    pub trust: Trust,
}

/// A literal word in program position.
#[derive(Debug)]
pub(crate) struct Site {
    pub span: Range<usize>,
    /// The kinds of file that its runner can run from anywhere.
    pub extensions: &'static str,
    /// Where an assignment to `PYTHONPATH` would reach the runner.
    pub assign_at: Option<usize>,
    /// How many programs had been started before that assignment.
    pub programs_before: usize,
    /// It is a PowerShell command name, which needs `&` once it is quoted.
    pub bare_command: bool,
    pub in_backticks: bool,
    /// The runner splits its arguments again, so the path must need no quotes.
    pub plain_only: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Facts {
    /// The texts that do not stand in the command as they are.
    pub texts: String,
    /// Working directories, as normal paths.
    pub folders: Vec<String>,
    pub uses: Vec<Use>,
    pub sites: Vec<Site>,
    pub outputs: Vec<Output>,
    /// How many programs are started that could run a script or read the environment.
    pub programs: usize,
    pub leaves_running: bool,
    pub stages_everything: bool,
    pub final_folder: Option<usize>,
}

impl Facts {
    pub fn folder(&self, index: Option<usize>) -> Option<&str> {
        index.map(|index| &*self.folders[index])
    }
}
