//! What the caller tells the review.

use super::Requests;

/// Who made a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Maker {
    /// The agent's tool for writing files.
    FileTool,
    /// A command that names it as an output.
    Command,
    /// It appeared during a call whose text, script or arguments name it.
    Program,
    /// Nobody that was seen, or someone else has changed it since. It is never set aside.
    Unknown,
}

/// A file that is new in the turn. All paths start from the workspace root and use `/`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct NewFile<'a> {
    /// Where it lies.
    pub path: &'a str,
    /// Its first bytes. More than 16 KiB are not read.
    pub head: &'a [u8],
    /// Who made it.
    pub maker: Maker,
    /// Whether the repository that holds it ignores it.
    pub ignored: bool,
    /// The file that `cp` or `sed -i.bak` made it from.
    pub copy_of: Option<&'a str>,
    /// Whether Git tracks that file, and these very bytes are still in it or in Git.
    pub is_exact_copy: bool,
    /// Whether it was written under another name, and moved here.
    pub is_moved: bool,
    /// Whether its text stood in the command, as a here-document's does, and is no program's output.
    pub is_typed_out: bool,
    /// Where it leads, if it is a symbolic link.
    pub link_to: Option<&'a str>,
    /// Whether an earlier review named it or set it aside.
    pub was_litter: bool,
    /// Whether it is still set aside, so that only a hand-over or a request can speak for it.
    pub is_set_aside: bool,
    /// Whether it was run or compiled.
    pub ran: bool,
    /// Whether a tool or a command read it after it was written.
    pub read: bool,
    /// Whether `git commit -F`, `--body-file`, `git apply` or `patch` has used it.
    pub consumed: bool,
    /// The new files that the call which made it ran or compiled.
    pub made_by: Vec<&'a str>,
    /// The files, older or new, that import or run it.
    pub used_by: Vec<&'a str>,
    /// The other files whose text has its name.
    pub mentioned_by: Vec<&'a str>,
}

impl<'a> NewFile<'a> {
    /// A file of which nothing is known but its path.
    pub fn new(path: &'a str) -> Self {
        Self {
            path,
            head: &[],
            maker: Maker::Unknown,
            ignored: false,
            copy_of: None,
            is_exact_copy: false,
            is_moved: false,
            is_typed_out: false,
            link_to: None,
            was_litter: false,
            is_set_aside: false,
            ran: false,
            read: false,
            consumed: false,
            made_by: Vec::new(),
            used_by: Vec::new(),
            mentioned_by: Vec::new(),
        }
    }
}

/// The outermost folder that holds nothing but new files.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct NewFolder<'a> {
    /// Where it lies.
    pub path: &'a str,
    /// Whether a command of the session made it.
    pub is_made: bool,
    /// Whether an earlier review named it as a whole, and nothing has been added since.
    pub was_litter: bool,
    /// The files outside it that refer to it.
    pub named_by: Vec<&'a str>,
}

impl<'a> NewFolder<'a> {
    /// A folder of which nothing is known but its path.
    pub fn new(path: &'a str) -> Self {
        Self { path, is_made: false, was_litter: false, named_by: Vec::new() }
    }
}

/// What was said and done in a turn, apart from its new files.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn<'a> {
    /// What the person has asked for in this session.
    pub requests: &'a Requests,
    /// The agent's last message, where the host gives it.
    pub final_message: Option<&'a str>,
    /// `false` before a commit in mid-turn, when the agent may yet hand a file over.
    pub is_over: bool,
    /// The older files that the turn changed.
    pub edited: Vec<&'a str>,
    /// The folders that are new.
    pub folders: Vec<NewFolder<'a>>,
    /// The text of `AGENTS.md` and its like, whose rules count as the person's.
    pub instructions: &'a str,
}

impl<'a> Turn<'a> {
    /// A turn that is over, with no final message and no edits.
    pub fn new(requests: &'a Requests) -> Self {
        let (final_message, edited, folders, instructions) = Default::default();
        Self { requests, final_message, is_over: true, edited, folders, instructions }
    }
}
