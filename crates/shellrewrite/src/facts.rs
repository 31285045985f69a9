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
    /// The workspace-relative file that it starts as a copy of, as with `cp`, `cat a > b` or the
    /// backup of `sed -i.bak`.
    pub copy_of: Option<String>,
    /// The command's first write to it drops whatever was there, as `>` does and `>>`, `touch` and
    /// `sed -i` do not.
    pub replaces_whole: bool,
    /// Its text stands in the command, as a here-document or a string.
    pub is_typed_out: bool,
}

/// Where an output's bytes come from.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// The command writes or copies them.
    Written,
    /// The command moves or links an existing file here, or brings one from outside the workspace or back from
    /// Git. So this may be its only copy, and is not the command's own work.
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
    /// A path whose earlier content is dropped: `surely` by a redirection, but by a copy only if its
    /// source is there.
    Overwrite { surely: bool },
    /// A path that is changed in place.
    Edit,
    /// A path that is handled with everything below it.
    Tree { changes: bool },
    /// A path or pattern that is only listed.
    Listed,
    /// A path in or below which text is looked for.
    Searched,
    /// A pattern that the shell expands for a listing, or for a program that opens every match.
    Matched { opened: bool },
    /// A path or pattern whose listing is acted on.
    Fed,
    /// A path or pattern that Git is given, `expanded` if the shell has spelt out its matches.
    Pathspec { expanded: bool },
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

impl Role {
    pub fn is_listing(self) -> bool {
        matches!(self, Self::Listed | Self::Searched | Self::Found | Self::Matched { .. })
    }

    /// Whether the file is sure to stay as it is.
    pub fn only_reads(self) -> bool {
        self.is_listing()
            || matches!(
                self,
                Self::Read | Self::Enter | Self::Tree { changes: false } | Self::Pathspec { .. }
            )
    }
}

/// A place in the command if it is `typed`, and else in [`Facts::texts`].
#[derive(Debug, Clone)]
pub(crate) struct Text {
    pub range: Range<usize>,
    pub typed: bool,
}

#[derive(Debug)]
pub(crate) struct Use {
    pub role: Role,
    pub text: Text,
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
    /// It is a PowerShell command name, which needs `&` once it is quoted.
    pub bare_command: bool,
    pub in_backticks: bool,
    /// The runner splits its arguments again, so the path must need no quotes.
    pub plain_only: bool,
}

/// Where an absolute path stands in the command.
#[derive(Debug)]
pub(crate) struct Spelling {
    /// Its index in [`Facts::uses`].
    pub used: usize,
    /// The path's own bytes, if they stand there unbroken.
    pub text: Option<Range<usize>>,
    /// The word that spells it, if another may take its place.
    pub word: Option<Range<usize>>,
}

/// What a command does with a workspace file, beyond reading or writing it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Handling {
    Compiled,
    /// Used up as a message or a patch.
    Consumed,
    /// Changed in place.
    Edited,
    /// Looked at for the tasks that it defines.
    Tasks,
    /// Made as a folder, or unpacked into.
    MadeFolder,
}

/// What makes the files that a use names vanish.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Removal {
    Deleted,
    /// Deleted by Git, whose wildcards also match `/`, or by a search below the path's folder.
    DeletedBelow,
    /// Another file is moved onto it.
    Replaced,
    /// It is moved to the path of the use with this index.
    MovedTo(usize),
}

/// The text of a program, in the command itself.
#[derive(Debug, Clone)]
pub(crate) struct Inline {
    pub text: Text,
    pub quoting: Quoting,
    pub language: &'static str,
    /// The use that runs the file to which the text is first written.
    pub file: Option<usize>,
}

/// What the shell still does to a here-document's body.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Quoting {
    pub expands: bool,
    pub strips_tabs: bool,
}

/// How a command takes up untracked files that it does not name, for others to get.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Sweep {
    /// It adds them, but for those that Git ignores.
    GitAdd,
    Other,
}

#[derive(Debug, Default)]
pub(crate) struct Facts {
    /// The texts that do not stand in the command as they are.
    pub texts: String,
    /// Working directories, as normal paths.
    pub folders: Vec<String>,
    pub uses: Vec<Use>,
    pub sites: Vec<Site>,
    pub absolute_paths: Vec<Spelling>,
    pub outputs: Vec<Output>,
    pub handled: Vec<(Handling, String)>,
    /// With the index of the use that names the files.
    pub removals: Vec<(usize, Removal)>,
    pub inline: Vec<Inline>,
    /// The uses whose files get text that is no copy of another file.
    pub written: Vec<usize>,
    /// How many programs are started that could run a script or read the environment.
    pub programs: usize,
    /// A tool that runs no script may still open files that the command does not name.
    pub opens_unnamed: bool,
    pub leaves_running: bool,
    pub stages_everything: bool,
    pub adds_unnamed: bool,
    /// Untracked files are taken up in a way that they cannot be hidden from.
    pub sweeps_openly: bool,
    /// Git makes a commit, for which a hook may add anything.
    pub commits: bool,
    /// Git brings in the files of another commit, or of a stash.
    pub checks_out: bool,
    pub restores_stash: bool,
    /// Git takes untracked files into a stash, which may be dropped.
    pub stashes_untracked: bool,
    /// Files may go that no path stands for, as those that only Git's index has do in a hard reset.
    pub deletes_unnamed: bool,
    /// Git takes files out of its index, and fails on one that is not there.
    pub unstages: bool,
    pub final_folder: Option<usize>,
}

impl Facts {
    pub fn sweep(&mut self, sweep: Sweep) {
        self.stages_everything = true;
        self.adds_unnamed |= sweep == Sweep::GitAdd;
        self.sweeps_openly |= sweep == Sweep::Other;
    }

    pub fn text<'t>(&'t self, command: &'t str, text: &Text) -> &'t str {
        &(if text.typed { command } else { &self.texts })[text.range.clone()]
    }

    pub fn folder(&self, index: Option<usize>) -> Option<&str> {
        index.map(|index| &*self.folders[index])
    }
}
