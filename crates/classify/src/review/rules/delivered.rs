//! What is part of the work, though nobody asked for it in so many words.

use super::Rule;
use crate::review::Kind;
use crate::review::Outcome::Keep;
use crate::review::file::Hint;
use crate::review::message::final_message::Mention;

pub(super) static RULES: &[Rule] = &[
    Rule {
        id: "standing-name",
        outcome: Keep,
        kind: None,
        reason: "projects keep a file of this name",
        applies: |s, _| s.file.has_standing_name() || s.file.is_placeholder(),
    },
    Rule {
        id: "presented",
        outcome: Keep,
        kind: None,
        reason: "the final message presents it as part of the work",
        applies: |s, c| match s.file.kind {
            Kind::Document if s.file.has_report_name() => {
                s.mention >= Mention::Leading && !c.has_other_work
            }
            Kind::Document => s.mention >= Mention::Leading,
            _ if s.is(Kind::Backup) || s.is_backup() || s.is_named_as_backup() => false,
            _ if s.file.hint() == Hint::Temporary && s.new.ran => false,
            _ if s.file.hint() >= Hint::Throwaway && s.new.ran => s.mention >= Mention::Leading,
            _ => s.mention >= Mention::Listed,
        },
    },
];
