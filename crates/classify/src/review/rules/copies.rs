//! Copies, and files that a command has used up.

use super::Rule;
use crate::review::Kind;
use crate::review::Outcome::{Name, SetAside};
use crate::review::message::final_message::Mention;

pub(super) static RULES: &[Rule] = &[
    Rule {
        id: "exact-backup",
        outcome: SetAside,
        kind: Some(Kind::Junk),
        reason: "an exact backup of a file that Git tracks",
        applies: |s, _| s.is_backup() && s.new.is_exact_copy && s.mention == Mention::None,
    },
    Rule {
        id: "backup",
        outcome: SetAside,
        kind: Some(Kind::Backup),
        reason: "a backup that was made before an edit",
        applies: |s, _| s.is_backup(),
    },
    Rule {
        id: "used-message",
        outcome: SetAside,
        kind: Some(Kind::Junk),
        reason: "a commit message or a pull request's text that has been used",
        applies: |s, _| {
            s.new.consumed
                && !s.is(Kind::Patch)
                && s.mention == Mention::None
                && (s.file.has_draft_name() || s.file.temporary_folder().is_some())
        },
    },
    Rule {
        id: "used-up",
        outcome: SetAside,
        kind: None,
        reason: "written for one command, which has used it",
        applies: |s, _| {
            s.new.consumed
                && !s.file.is_program()
                && s.mention < Mention::Leading
                && s.file.is_at_root()
        },
    },
    Rule {
        id: "backup-name",
        outcome: Name,
        kind: Some(Kind::Backup),
        reason: "named as a backup copy",
        applies: |s, _| s.is_named_as_backup(),
    },
];
