//! The wording of everything said to the model and to the person.

use std::fmt;

use camino::Utf8Path;

/// How every note to the model starts.
pub const NOTE_PREFIX: &str = "[scratch-vault]";
const MOST_LISTED: usize = 5;

/// A name on one line, with nothing in it that a terminal would act on.
struct Name<'a>(&'a str);

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| {
            if c.is_control() { write!(f, "{}", c.escape_default()) } else { write!(f, "{c}") }
        })
    }
}

/// A held script, as notes speak of it.
#[derive(Debug)]
pub struct Subject<'a> {
    pub path: &'a str,
    pub real: &'a Utf8Path,
    pub entry: &'a str,
}

impl Subject<'_> {
    fn how_to_keep(&self) -> String {
        let call = serde_json::json!({ "id": self.entry, "targetPath": self.path });
        format!("If the project should keep it, call scratch_promote {call}")
    }
}

pub fn moved(script: &Subject<'_>) -> String {
    let (path, real) = (Name(script.path), Name(script.real.as_str()));
    format!(
        "{NOTE_PREFIX} {path} is kept outside the workspace at {real}, archived as {}. Go on using it as {path}.\n{}",
        script.entry,
        script.how_to_keep()
    )
}

pub fn pending(script: &Subject<'_>) -> String {
    format!(
        "{NOTE_PREFIX} {} is archived as {} and will move out of the workspace to {} when you are done. It comes \
             back when you read or run it.\n{}",
        Name(script.path),
        script.entry,
        Name(script.real.as_str()),
        script.how_to_keep()
    )
}

pub fn adopted(script: &Subject<'_>) -> String {
    format!(
        "{NOTE_PREFIX} {} is an earlier session's script, restored from vault entry {} to {}.\n{}",
        Name(script.path),
        script.entry,
        Name(script.real.as_str()),
        script.how_to_keep()
    )
}

/// Why a script is a file of the workspace after all.
#[derive(Debug, Clone, Copy)]
pub enum Stays<'a> {
    UsedBy(&'a str),
    Named,
    Tracked,
    Excluded,
    Evicted,
    TooLarge,
    Irregular,
    NoLoans,
    Contested,
    Unarchived(&'a crate::Error),
}

pub fn stays(path: &str, why: Stays<'_>) -> String {
    let why = match why {
        Stays::UsedBy(user) => format!("{} uses it", Name(user)),
        Stays::Named => "the user named it".into(),
        Stays::Tracked => "Git tracks it now".into(),
        Stays::Excluded => "the settings now protect it".into(),
        Stays::Evicted => "the vault is full".into(),
        Stays::TooLarge => "it is too large for the vault".into(),
        Stays::Irregular => "it is not a regular file".into(),
        Stays::NoLoans => "it is needed there and lendScripts is off".into(),
        Stays::Contested => "another session may have changed it".into(),
        Stays::Unarchived(error) => {
            format!("the vault could not take it: {}", Name(&error.to_string()))
        }
    };
    format!("{NOTE_PREFIX} {} stays in the workspace, as {why}.", Name(path))
}

/// Whether a note says where the script at `path` is.
pub fn is_about(note: &str, path: &str) -> bool {
    note.starts_with(&format!("{NOTE_PREFIX} {} is ", Name(path)))
}

pub fn contested(path: &str) -> String {
    format!(
        "{NOTE_PREFIX} Warning: another session is using its own {}, so this call saw that file, not yours.",
        Name(path)
    )
}

pub fn more(count: usize) -> String {
    format!(
        "{NOTE_PREFIX} There are {count} more notes like these; scratch_list shows what was archived."
    )
}

pub fn expired(path: &str) -> String {
    format!(
        "{NOTE_PREFIX} {} has expired from the vault, and its scratch copy is gone. Write it again.",
        Name(path)
    )
}

pub fn denied(path: &str, reason: &str, scratch: &Utf8Path) -> String {
    format!(
        "{NOTE_PREFIX} {} looks like a throwaway script ({}), and those may not be written into this workspace. Use \
         run_script, or write it in {} ($DSH_SCRATCH, where that is set).\nIf it is a deliverable, give it a name and a place in the project.",
        Name(path),
        Name(reason),
        Name(scratch.as_str())
    )
}

pub fn collected(scripts: &[(&str, &str)]) -> String {
    format!(
        "{NOTE_PREFIX} Moved out of the workspace and archived: {}. Read or run one by its old path and it comes back \
         (read it before you edit it); scratch_promote keeps one for good.",
        listing(scripts)
    )
}

pub fn set_aside(scripts: &[(&str, &str)], promote_command: &str) -> String {
    match scripts {
        [(path, entry)] => {
            format!("Scratch Vault set aside {}. To keep it: {promote_command} {entry}", Name(path))
        }
        _ => format!(
            "Scratch Vault set aside {}. To keep one: {promote_command} ID",
            listing(scripts)
        ),
    }
}

fn listing(scripts: &[(&str, &str)]) -> String {
    let shown: Vec<_> = scripts
        .iter()
        .take(MOST_LISTED)
        .map(|(path, entry)| format!("{} ({entry})", Name(path)))
        .collect();
    match scripts.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
