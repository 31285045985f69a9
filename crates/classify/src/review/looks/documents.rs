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
    "response", "solution", "verification", "fixes", "fix",
];

/// Words for a note on one task, in capitals or not.
const ONE_TASK: &[&str] =
    &["assessment", "investigation", "handoff", "handover", "blocker", "attempt"];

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
    let at_a_root = match name.words.len() {
        _ if name.contains(REPORT_CHINESE) => true,
        0 | 1 => name.has(LONE_WORDS),
        _ if name.is_in_capitals() => {
            name.has(REPORT) || name.has(REPORT_OR_LASTING) || name.last_is(&["plan", "pr"])
        }
        _ => {
            name.last_is(REPORT)
                || name.has(ONE_TASK)
                || (name.first_is(REPORT) && name.has(REPORT_OR_LASTING))
        }
    };
    let is_dated = !name.words.is_empty() && name.has_date();
    (anywhere || at_a_root || is_dated)
        && (!name.first_is(STANDING_TOPICS) || name.has(&["fix", "fixes", "complete"]))
        && is_loose_prose(file)
        && (anywhere
            || file.is_at_root_of_code()
            || (at_a_root && name.is_in_capitals() && file.is_at_root()))
}

fn is_loose_prose(file: &File) -> bool {
    file.name.extension_is(&["md", "txt"]) && !file.is_in_plan_folder() && !file.is_in_test_folder()
}
