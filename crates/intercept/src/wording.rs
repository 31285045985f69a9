//! The wording of everything said to the model and to the person.

use std::fmt;

use camino::Utf8Path;

use crate::Session;
use crate::model::{KeepReason, Notice, NoticeKind};

/// How every note to the model starts.
pub const NOTE_PREFIX: &str = "[scratch-vault]";
const MAX_LISTED: usize = 5;

/// A name on one line, with nothing in it that a terminal would act on or that reorders the text around it.
struct Name<'a>(&'a str);

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
                write!(f, "{}", c.escape_default())
            }
            _ if c.is_control() => write!(f, "{}", c.escape_default()),
            _ => write!(f, "{c}"),
        })
    }
}

/// `shown` is the script's path from the folder that the agent is in.
pub fn archived(shown: &str, path: &str, entry: &str) -> String {
    let call = serde_json::json!({ "id": entry, "targetPath": path }).to_string();
    format!(
        "{NOTE_PREFIX} {} is kept outside the workspace, as later throwaway scripts will be. Go on using it by that \
         path. If the project should keep it, call scratch_promote {}",
        Name(shown),
        Name(&call)
    )
}

pub fn collected(paths: &[String]) -> String {
    format!(
        "{NOTE_PREFIX} Set aside: {}. Read or run such a file by its old path and it comes back; read it before you \
         edit it.",
        list(paths.iter().map(|it| Name(it).to_string()), 0)
    )
}

pub fn keep_reason(reason: &KeepReason) -> String {
    match reason {
        KeepReason::Asked(_) | KeepReason::Reviewed => "it is wanted".into(),
        KeepReason::UsedBy(user) => format!("{} uses it", Name(user)),
        KeepReason::Foreign => "someone else has changed it".into(),
        KeepReason::Tracked => "Git tracks it".into(),
        KeepReason::Excluded => "the settings protect it".into(),
        KeepReason::Busy => "it is in use".into(),
        KeepReason::TooLarge => "it is too large for the vault".into(),
        KeepReason::Irregular => "it is not a regular file".into(),
        KeepReason::NoLoans => "it is needed there and lendScripts is off".into(),
        KeepReason::Failed(cause) => format!("the vault could not take it: {}", Name(cause)),
    }
}

pub fn stays(path: &str, reason: &KeepReason) -> String {
    format!("{NOTE_PREFIX} {} stays in the workspace, as {}.", Name(path), keep_reason(reason))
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

pub fn not_restored(path: &str, cause: &str) -> String {
    format!(
        "{NOTE_PREFIX} Warning: {} is archived, but could not be put back: {}.",
        Name(path),
        Name(cause)
    )
}

pub fn denied(path: &str, reason: &str, scratch: &Utf8Path) -> String {
    format!(
        "{NOTE_PREFIX} {} looks like a throwaway script ({}), and those may not be written into this workspace. Use \
         run_script, or write it in {} ($DSH_SCRATCH, where that is set).\nIf it is a deliverable, give it a name \
         and a place in the project.",
        Name(path),
        Name(reason),
        Name(scratch.as_str())
    )
}

/// The one line for the person. Hosts cut it short, so each part starts with its count and its command.
pub fn line(notices: &[Notice], session: &Session) -> String {
    let command = Name(session.typed_command());
    let part = |one: &str, many: &str, hint: &str, name: fn(&Notice) -> Option<String>| {
        let names: Vec<_> = notices.iter().filter_map(name).collect();
        let what = if names.len() == 1 { one } else { many };
        (!names.is_empty())
            .then(|| format!("{} {what} ({hint}): {}", items(&names), list(names, 0)))
    };
    let counted = |what: &str, hint: &str, is_of: fn(&NoticeKind) -> bool| {
        let notices: Vec<_> = notices.iter().filter(|it| is_of(&it.kind)).collect();
        let count: usize = notices.iter().map(|it| it.kind.files_deleted()).sum();
        let named = notices.iter().filter(|it| !it.path.is_empty());
        let names: Vec<_> = named.map(|it| Name(&it.path).to_string()).collect();
        let unnamed = count.saturating_sub(names.len());
        (count > 0).then(|| format!("{} {what} ({hint}): {}", files(count), list(names, unnamed)))
    };
    let parts = [
        counted("deleted by the agent", &format!("{command} undo"), |it| {
            matches!(it, NoticeKind::Deleted(_))
        }),
        counted("went with no copy", "too large, or no regular file", |it| {
            matches!(it, NoticeKind::DeletedUncopied(_))
        }),
        counted("went with no copy", "during a program's run", |it| {
            matches!(it, NoticeKind::Vanished(_))
        }),
        set_aside(notices, session),
        part("looks like litter", "look like litter", &format!("{command} tidy"), |it| {
            (it.kind == NoticeKind::Named).then(|| Name(&it.path).to_string())
        }),
        part("in Git looks like litter", "in Git look like litter", "git rm", |it| {
            (it.kind == NoticeKind::Committed).then(|| Name(&it.path).to_string())
        }),
        part(
            "is too large to review",
            "are too large to review",
            &format!("{command} tidy"),
            |it| (it.kind == NoticeKind::Skipped).then(|| Name(&it.path).to_string()),
        ),
        part("stays until Git answers", "stay until Git answers", "git status", |it| {
            matches!(it.kind, NoticeKind::GitUnsure(_)).then(|| Name(&it.path).to_string())
        }),
        part("is not back", "are not back", &format!("{command} keep NAME"), |it| {
            matches!(it.kind, NoticeKind::NotRestored(_)).then(|| Name(&it.path).to_string())
        }),
    ];
    let cause = notices.iter().find_map(|notice| match &notice.kind {
        NoticeKind::GitUnsure(cause) | NoticeKind::NotRestored(cause) => {
            Some(Name(cause).to_string())
        }
        _ => None,
    });
    parts.into_iter().flatten().chain(cause).collect::<Vec<_>>().join("; ")
}

fn set_aside(notices: &[Notice], session: &Session) -> Option<String> {
    let count =
        Some(notices.iter().map(|it| it.kind.files_set_aside()).sum()).filter(|n| *n > 0)?;
    let named = notices.iter().filter(|it| matches!(it.kind, NoticeKind::SetAside(_)));
    let names: Vec<_> = named.map(|notice| Name(&notice.path).to_string()).collect();
    let hint = format!("{} undo", Name(session.typed_command()));
    Some(match names.len() {
        0 => format!("{} set aside again ({hint})", files(count)),
        named => format!("{} set aside ({hint}): {}", files(count), list(names, count - named)),
    })
}

/// A folder's name ends in `/`.
fn items(names: &[String]) -> String {
    match (names.iter().filter(|name| name.ends_with('/')).count(), names.len()) {
        (0, count) => files(count),
        (_, 1) => "1 folder".into(),
        (_, count) => format!("{count} items"),
    }
}

fn files(count: usize) -> String {
    if count == 1 { "1 file".into() } else { format!("{count} files") }
}

fn list(names: impl IntoIterator<Item = String>, unnamed: usize) -> String {
    let mut names = names.into_iter();
    let shown = names.by_ref().take(MAX_LISTED).collect::<Vec<_>>().join(", ");
    match names.count() + unnamed {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}
