//! Markdown and other prose.

use super::Rule;
use crate::review::Kind;
use crate::review::Outcome::{Keep, Name, SetAside};
use crate::review::file::vocabulary::REPORT_OR_LASTING;
use crate::review::message::final_message::Mention;

pub(super) static RULES: &[Rule] = &[
    Rule {
        id: "plan-folder",
        outcome: Keep,
        kind: None,
        reason: "a document in a folder for plans or notes",
        applies: |s, _| {
            s.is(Kind::Document)
                && !s.file.is_in_tool_output_folder()
                && !s.file.has_draft_name()
                && (s.file.is_in_plan_folder() || s.file.temporary_folder().is_some())
        },
    },
    Rule {
        id: "only-change",
        outcome: Keep,
        kind: None,
        reason: "the turn made nothing else",
        applies: |s, c| {
            let is_product =
                matches!(s.file.kind, Kind::Document | Kind::Image | Kind::Patch | Kind::Data);
            is_product
                && c.has_one_change()
                && s.look.is_none_or(|look| !look.is_sure && s.is(Kind::Document))
        },
    },
    Rule {
        id: "unrequested-report",
        outcome: SetAside,
        kind: None,
        reason: "a report on the agent's own work, which nobody asked for",
        applies: |s, _| {
            s.is(Kind::Document)
                && s.file.has_report_name()
                && (s.file.name.is_in_capitals() || s.file.has_report_heading())
        },
    },
    Rule {
        id: "unrequested-notes",
        outcome: Name,
        kind: None,
        reason: "notes on the work, which nobody asked for",
        applies: |s, c| {
            let name = &s.file.name;
            let signs =
                [name.is_in_capitals(), name.has(REPORT_OR_LASTING), s.file.has_report_heading()];
            let is_beside_work = name.is_in_capitals()
                && name.words.len() > 1
                && c.has_other_work
                && (s.file.is_at_root() || s.mention == Mention::None);
            s.is(Kind::Document)
                && (signs.into_iter().filter(|sign| *sign).count() > 1 || is_beside_work)
        },
    },
];
