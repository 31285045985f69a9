//! What commands and tools save.

use super::Rule;
use crate::review::Kind;
use crate::review::Maker;
use crate::review::Outcome::{Name, SetAside};

pub(super) static RULES: &[Rule] = &[
    Rule {
        id: "captured-output",
        outcome: SetAside,
        kind: None,
        reason: "a command's output, which the agent captured for itself",
        applies: |s, _| {
            s.is(Kind::Log)
                && (s.new.maker == Maker::Command || s.file.name.extension == "log")
                && !s.file.is_in_test_folder()
        },
    },
    Rule {
        id: "saved-to-read",
        outcome: Name,
        kind: None,
        reason: "the agent saved it only to look at it",
        applies: |s, c| {
            let is_saved = matches!(s.file.kind, Kind::Data | Kind::Image | Kind::Patch)
                || s.file.name.extension_is(&["txt", "html"]);
            is_saved
                && (s.new.read
                    || (s.new.maker == Maker::Command
                        && (!s.new.mentioned_by.is_empty() || s.file.name.has(&["sample"]))))
                && s.new.maker != Maker::FileTool
                && s.new.copy_of.is_none()
                && s.is_passed_over(c)
                && s.file.is_at_root()
                && !s.file.is_settings()
                && !s.file.name.extension_is(&["csv", "tsv", "xlsx"])
        },
    },
];
