//! What is remembered of a path with which nothing is going on.

use std::time::SystemTime;

use scratch_vault_classify::Rule;
use scratch_vault_classify::review::Outcome;
use serde::{Deserialize, Serialize};

use super::{Judged, Record};

#[derive(Debug, Clone, PartialEq)]
pub enum Settled {
    /// The file was set aside. Its record is as it was when it left the live state.
    Stored(Box<Record>),
    /// The file stayed.
    Judged(Box<Verdict>),
}

/// What a search of the settled paths can tell without reading each one's record.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Stored,
    Kept,
    Named,
}

/// The latest that was decided about a file that stayed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Verdict {
    pub judged: Judged,
    pub session: String,
    pub turn: String,
    pub time: SystemTime,
    /// Whether it would have been set aside, but for `report` or `deny` mode.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub would_move: bool,
}

/// Why a file is wanted, where no review says so.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Grounds {
    Kept,
    /// The path stays wanted even if its file is deleted and written again.
    Promoted,
    AskedBack,
    HandedOver,
}

impl Grounds {
    const ALL: [Self; 4] = [Self::Kept, Self::Promoted, Self::AskedBack, Self::HandedOver];

    /// Its rule's id, and its reason.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Kept => ("kept", "you chose to keep it"),
            Self::Promoted => ("promoted", "it was promoted from the vault"),
            Self::AskedBack => ("asked-back", "a later message asked for it"),
            Self::HandedOver => ("handed-over", "the agent handed it over"),
        }
    }
}

impl Settled {
    pub fn standing(&self) -> Standing {
        match self {
            Self::Stored(_) => Standing::Stored,
            Self::Judged(it) if it.judged.outcome() == Outcome::Keep => Standing::Kept,
            Self::Judged(_) => Standing::Named,
        }
    }
}

impl Verdict {
    /// Whether something speaks for the file, as opposed to nothing against it.
    pub fn is_wanted(&self) -> bool {
        self.judged.outcome() == Outcome::Keep && self.judged.rule != Rule::NoRule.id()
    }

    /// Those on which someone asked for the file, if anyone did.
    pub fn grounds(&self) -> Option<Grounds> {
        Grounds::ALL.into_iter().find(|grounds| grounds.words().0 == self.judged.rule)
    }
}
