//! Documents that are named as reports on one task.

use crate::review::file::File;
use crate::review::file::vocabulary::{REPORT, REPORT_CHINESE, REPORT_OR_LASTING};

/// The words that end the name of many a report in capitals, and of few other documents.
#[rustfmt::skip]
const CLOSING_WORDS: &[&str] = &[
    "summary", "complete", "completed", "completion", "fix", "fixes", "fixed", "applied", "success",
    "final",
];

/// What projects keep lasting reports, notes and checklists about.
#[rustfmt::skip]
const STANDING_TOPICS: &[&str] = &[
    "bug", "feature", "security", "project", "vulnerability", "benchmark", "how", "release",
    "breaking", "known", "upgrade", "developer", "development", "dev", "design", "common", "my",
];

/// A report on the work can go by one of these alone.
#[rustfmt::skip]
const LONE_WORDS: &[&str] = &[
    "done", "complete", "findings", "progress", "worklog", "walkthrough", "handoff", "handover",
    "response", "solution", "verification", "fixes", "fix", "scratchpad",
];

/// Words for a note on one task, in capitals or not.
const ONE_TASK: &[&str] = &[
    "assessment",
    "investigation",
    "handoff",
    "handover",
    "blocker",
    "attempt",
    "scratchpad",
    "research",
];

pub(super) fn is_work_report(file: &File) -> bool {
    let name = &file.name;
    name.is_in_capitals()
        && name.words.len() > 1
        && name.last_is(CLOSING_WORDS)
        && !name.first_is(STANDING_TOPICS)
        && is_loose_prose(file)
}

pub(super) fn is_report_like(file: &File) -> bool {
    let name = &file.name;
    let anywhere = name.is_in_capitals()
        && name.words.len() > 1
        && name.has(&["summary", "report", "results", "complete"]);
    let is_dated = !name.words.is_empty() && name.has_date();
    (has_name_of_report(file) || is_dated)
        && is_loose_prose(file)
        && (anywhere
            || file.is_at_root_of_code()
            || ((name.is_in_capitals() || name.has(&["scratchpad"])) && file.is_at_root()))
}

pub(super) fn has_name_of_report(file: &File) -> bool {
    let name = &file.name;
    let is_named_so = match name.words.len() {
        _ if name.contains(REPORT_CHINESE) => true,
        0 | 1 => name.has(LONE_WORDS),
        _ if name.is_in_capitals() => {
            name.has(REPORT)
                || name.has(REPORT_OR_LASTING)
                || name.has(ONE_TASK)
                || name.last_is(&["plan", "pr"])
        }
        _ => {
            name.last_is(REPORT)
                || name.has(ONE_TASK)
                || (name.first_is(REPORT) && name.has(REPORT_OR_LASTING))
        }
    };
    is_named_so && (!name.first_is(STANDING_TOPICS) || name.has(&["fix", "fixes", "complete"]))
}

fn is_loose_prose(file: &File) -> bool {
    file.name.extension_is(&["md", "txt"]) && !file.is_in_plan_folder() && !file.is_in_test_folder()
}
