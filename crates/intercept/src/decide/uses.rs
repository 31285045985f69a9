//! A script that the project's own code uses is a file of the project.

use std::collections::BTreeSet;

use super::Step;
use crate::life::Trigger;
use crate::model::{Fingerprint, Hold, KeepReason, PathState, Until};
use crate::observe::Facts;
use crate::paths::{folders_of, join};
use crate::source::{Source, is_build_file};

const CI_FOLDERS: &[&str] = &[
    ".github/workflows",
    ".circleci",
    ".buildkite",
    ".gitea/workflows",
    ".forgejo/workflows",
    ".vscode",
];

/// Whether a file that the session wrote, or a manifest, Makefile or CI file, already uses this new script.
pub(super) fn has_real_user(step: &Step, facts: &Facts<'_>, script: &str) -> bool {
    let uses = |file: &String| {
        step.own().revision(file).is_none()
            && facts.text(file).is_some_and(|text| Source::uses_in(file, &text, script))
    };
    step.own().code_files.iter().any(uses) || build_files(facts, [script]).iter().any(uses)
}

/// The manifests, Makefiles and CI files that could run these scripts.
pub(super) fn build_files<'p>(
    facts: &Facts<'_>,
    scripts: impl IntoIterator<Item = &'p str>,
) -> BTreeSet<String> {
    let above = scripts.into_iter().flat_map(folders_of);
    let folders: BTreeSet<_> = above.chain([""]).chain(CI_FOLDERS.iter().copied()).collect();
    let files = folders.into_iter().flat_map(|it| facts.names_in(it).map(|name| join(it, &name)));
    files.filter(|file| is_build_file(file)).collect()
}

/// Keeps the held scripts that `users` use, and those that these use in turn. Build files count whenever they have
/// changed, since tools such as `npm pkg set` change them without naming them.
pub(super) fn keep_used(step: &mut Step, facts: &Facts<'_>, users: BTreeSet<String>) {
    if !step.holds_anything() {
        return;
    }
    let mut users = Vec::from_iter(users);
    let build_files = build_files(facts, step.own().held().map(|(path, _)| path));
    let stats = build_files.iter().filter_map(|file| facts.file(file));
    let now = Fingerprint::of(stats.flat_map(|stat| stat.fingerprint().0.to_le_bytes()));
    if step.own_mut().build_files.replace(now) != Some(now) {
        users.extend(build_files);
    }
    users.retain(|user| step.own().revision(user).is_none());
    let read = |user: String| (facts.text(&user).unwrap_or_default().to_string(), user);
    keep_used_by(step, facts, users.into_iter().map(read).collect());
}

/// A script that has just become the project's, as by `git add`, takes along the scripts that it uses.
pub fn keep_used_by_released(step: &mut Step, facts: &Facts<'_>) {
    let released = step
        .endings
        .iter()
        .filter(|(_, why)| matches!(why, KeepReason::Tracked | KeepReason::Foreign));
    let read = |(path, _): (&String, _)| Some((facts.text(path)?.to_string(), path.clone()));
    if step.holds_anything() {
        keep_used_by(step, facts, released.filter_map(read).collect());
    }
}

/// Keeps the held scripts that these files use, each given as its text and its path.
pub(super) fn keep_used_by(step: &mut Step, facts: &Facts<'_>, mut users: Vec<(String, String)>) {
    while let Some((text, user)) = users.pop() {
        let (source, linked) = (Source::new(&user, &text), facts.link_target(&user));
        let is_used = |script: &String| source.uses(script) || linked.as_ref() == Some(script);
        for script in step.held_paths().into_iter().filter(is_used) {
            if can_be_kept(step, &script) && !await_review_together(step, &user, &script) {
                let bytes = facts.script(step.own(), &script).unwrap_or_default();
                step.fire(&step.key(&script), Trigger::Keep(KeepReason::UsedBy(user.clone())));
                users.push((String::from_utf8_lossy(&bytes).into_owned(), script));
            }
        }
    }
}

/// It is not on its way already, and no other session's file has its path.
fn can_be_kept(step: &Step, path: &str) -> bool {
    match step.record(path).map(|record| &record.state) {
        Some(PathState::Stored { .. }) => step.state.occupant(path).is_none(),
        state => matches!(state, Some(PathState::Lent { .. })),
    }
}

/// A new file may be litter itself. If the script stays in place anyway, the review judges the two as one.
fn await_review_together(step: &Step, user: &str, script: &str) -> bool {
    let lasts = |hold: &Hold| hold.until == Until::TurnEnds;
    step.record(user).is_some_and(|record| matches!(record.state, PathState::New { .. }))
        && step.record(script).is_some_and(|record| record.holds.iter().any(lasts))
        && step.own().turn.as_ref().is_some_and(|turn| turn.files.contains_key(script))
}
