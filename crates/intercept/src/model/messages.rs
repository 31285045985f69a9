//! What is waiting to be said. `wording` turns it into text.

use serde::{Deserialize, Serialize};

use super::Grounds;

/// For the model.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Note {
    /// A new revision of this file was archived. That is only said if it is not in the workspace.
    Archived(String),
    /// These files left when the last turn ended.
    Collected(Vec<String>),
    /// This file is litter, but could not leave.
    Stays(String, KeepReason),
    Expired(String),
    /// This file could not be brought back, for this cause.
    NotRestored(String, String),
}

impl Note {
    /// The file whose whereabouts it gives. A later such note makes it untrue.
    pub fn subject(&self) -> Option<&str> {
        match self {
            Self::Archived(path) | Self::Stays(path, _) => Some(path),
            _ => None,
        }
    }
}

/// Why a file is the project's after all.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum KeepReason {
    /// The person asked for it, or the agent handed it over.
    Asked(Grounds),
    /// The review did not set it aside.
    Reviewed,
    UsedBy(String),
    /// Someone other than an agent wrote to its path.
    Foreign,
    Tracked,
    Excluded,
    Busy,
    TooLarge,
    Irregular,
    NoLoans,
    /// It could not be archived or removed, for this cause.
    Failed(String),
}

/// For the person.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Notice {
    pub path: String,
    pub kind: NoticeKind,
    /// The session whose turn must end before this is shown.
    pub awaits: Option<String>,
    /// The session whose host was given it last, and has yet to say that it arrived.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub offered_to: Option<String>,
}

impl Notice {
    pub fn new(path: &str, kind: NoticeKind) -> Self {
        Self { path: path.to_owned(), kind, awaits: None, offered_to: None }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum NoticeKind {
    /// It is archived as this entry, and is told of once it has left.
    SetAside(String),
    /// The same for a file that the person has heard of, which is counted but not named again.
    SetAsideAgain,
    /// This many more, of which too many waited to remember each.
    SetAsideUnlisted(usize),
    Named,
    /// This folder is too large to be searched for new files.
    Skipped,
    /// It looks like litter, but Git tracks it by now.
    Committed,
    /// It cannot leave while Git gives no answer, for this cause.
    GitUnsure(String),
    /// It is wanted, but could not be put back, for this cause.
    NotRestored(String),
    /// A call deleted it, or this many if there is no path, and `undo` puts them back.
    Deleted(usize),
    /// The same where no copy could be made.
    DeletedUncopied(usize),
    /// The same for what went while a program ran.
    Vanished(usize),
}

impl NoticeKind {
    pub fn files_set_aside(&self) -> usize {
        match self {
            Self::SetAside(_) | Self::SetAsideAgain => 1,
            Self::SetAsideUnlisted(count) => *count,
            _ => 0,
        }
    }

    pub fn files_deleted(&self) -> usize {
        match self {
            Self::Deleted(count) | Self::DeletedUncopied(count) | Self::Vanished(count) => *count,
            _ => 0,
        }
    }

    pub fn is_removal(&self) -> bool {
        self.files_set_aside() > 0
    }
}
