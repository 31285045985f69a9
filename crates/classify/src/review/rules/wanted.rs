//! What the person or the agent says is wanted.

use super::Rule;
use crate::review::Kind;
use crate::review::Outcome::Keep;
use crate::review::message::asks::Ask;
use crate::review::message::final_message::Mention;

pub(super) static RULES: &[Rule] = &[
    Rule {
        id: "promoted",
        outcome: Keep,
        kind: None,
        reason: "it was put back or kept before",
        applies: |s, _| s.file.layout.facts.promoted(s.file.path),
    },
    Rule {
        id: "named-by-user",
        outcome: Keep,
        kind: None,
        reason: "your message names it",
        applies: |s, c| {
            let path = s.file.path;
            c.requests.names(path)
                || (!s.is(Kind::Backup) && c.requests.name_stem_of(path))
                || s.file.temporary_folder().is_some_and(|folder| c.requests.name_folder(folder))
                || s.file.layout.facts.named_by_user(path)
        },
    },
    Rule {
        id: "asked-to-keep",
        outcome: Keep,
        kind: None,
        reason: "you asked to keep the working files",
        applies: |s, c| c.requests.ask_for(Ask::WorkingFiles) && !s.looks_like(Kind::Junk),
    },
    Rule {
        id: "requested",
        outcome: Keep,
        kind: None,
        reason: "you asked for a thing of its kind",
        applies: |s, c| s.is_requested(c),
    },
    Rule {
        id: "handed-over",
        outcome: Keep,
        kind: None,
        reason: "the final message tells you how to use it",
        applies: |s, _| {
            s.mention == Mention::HandedOver
                && !(s.is(Kind::Document) && s.look.is_some())
                && !s.is_backup()
        },
    },
];
