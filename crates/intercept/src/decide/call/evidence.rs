//! Noting what a turn does with files, for its review.

use std::time::Duration;

use crate::Mode;
use crate::decide::Step;
use crate::model::Evidence;
use crate::observe::Facts;
use crate::paths::{file_name, folders_of};
use crate::source::{is_code, mentions};

/// File systems stamp files by a clock that lags by up to a tick of the scheduler.
pub const CLOCK_LAG: Duration = Duration::from_millis(20);
const MAX_NOTED_FILES: usize = 1000;
/// These remember a script where the review cannot look, and run it later.
const SCHEDULERS: &[&str] =
    &["crontab", "schtasks", "Register-ScheduledTask", "systemd-run", "launchctl", "pm2"];

pub(in crate::decide) fn is_gathered(facts: &Facts<'_>) -> bool {
    facts.classifier.reviews() && facts.options.mode != Mode::Off
}

/// The evidence on a file that is, or may be, new in this turn. That on an older file is not worth a write.
pub(in crate::decide) fn on<'s>(
    step: &'s mut Step,
    facts: &Facts<'_>,
    path: &str,
) -> Option<&'s mut Evidence> {
    let is_held = step.record(path).is_some();
    let turn = step.own_mut().turn.as_mut()?;
    let may_be_new = || {
        turn.has_baseline
            && !is_held
            && !turn.touched.contains_key(path)
            && turn.files.len() < MAX_NOTED_FILES
            && facts.file(path).is_some_and(|stat| stat.modified + CLOCK_LAG >= turn.began)
    };
    (turn.files.contains_key(path) || may_be_new())
        .then(|| turn.files.entry(path.to_owned()).or_default())
}

/// The call may change a file of the project, which may then come to use a script.
pub(in crate::decide) fn may_change(step: &mut Step, facts: &Facts<'_>, path: &str) {
    if is_code(path) {
        step.call.code_files.insert(path.to_owned());
    }
    if let Some(stat) =
        facts.file(path).filter(|_| is_gathered(facts) && step.record(path).is_none())
    {
        let touched = &mut step.turn().touched;
        if touched.len() < MAX_NOTED_FILES {
            touched.entry(path.to_owned()).or_insert(stat.fingerprint());
        }
    }
}

/// The call writes a file that is not scratch by its name, so a script that it uses, now or later, is not either.
pub(in crate::decide) fn writes_real_file(step: &mut Step, facts: &Facts<'_>, path: &str) {
    may_change(step, facts, path);
    if is_code(path) && facts.options.mode != Mode::Off {
        step.own_mut().remember_code_file(path);
    }
}

/// A command makes these folders, so what appears in those that are new is the session's.
pub(in crate::decide) fn makes_folders(step: &mut Step, facts: &Facts<'_>, folders: Vec<String>) {
    let Some(turn) = step.own_mut().turn.as_mut().filter(|it| it.has_baseline) else { return };
    let outermost_new = |folder: &String| {
        folders_of(folder).chain([&**folder]).find(|it| facts.is_free(it)).map(str::to_owned)
    };
    let room = MAX_NOTED_FILES.saturating_sub(turn.folders.len());
    turn.folders.extend(folders.iter().filter_map(outermost_new).take(room));
}

pub(in crate::decide) fn may_schedule(step: &mut Step, command: &str) {
    if SCHEDULERS.iter().any(|program| mentions(command, program)) {
        for (path, evidence) in step.own_mut().turn.iter_mut().flat_map(|turn| &mut turn.files) {
            evidence.is_scheduled |= mentions(command, file_name(path));
        }
    }
}
