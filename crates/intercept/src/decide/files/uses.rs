//! A script that the project's own code uses is a file of the project.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use super::names::Names;
use super::stored;
use crate::decide::Step;
use crate::life::Trigger;
use crate::model::{Fingerprint, Hold, KeepReason, PathState, Standing, Until};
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
pub(in crate::decide) fn has_real_user(step: &Step, facts: &Facts<'_>, script: &str) -> bool {
    let uses = |file: &String| {
        step.revision(file).is_none()
            && facts.text(file).is_some_and(|text| Source::uses_in(file, &text, script))
    };
    step.own().code_files.iter().any(uses) || build_files(facts, [script]).iter().any(uses)
}

/// The manifests, Makefiles and CI files that could run these scripts.
pub(in crate::decide) fn build_files<'p>(
    facts: &Facts<'_>,
    scripts: impl IntoIterator<Item = &'p str>,
) -> BTreeSet<String> {
    let above = scripts.into_iter().flat_map(folders_of);
    let folders: BTreeSet<_> = above.chain([""]).chain(CI_FOLDERS.iter().copied()).collect();
    let files = folders.into_iter().flat_map(|it| facts.names_in(it).map(|name| join(it, &name)));
    files.filter(|file| is_build_file(file)).collect()
}

/// Keeps the session's scripts that `users` use, and those that these use in turn. Build files count whenever they
/// have changed, since tools such as `npm pkg set` change them without naming them.
pub(in crate::decide) fn keep_used(step: &mut Step, facts: &Facts<'_>, users: BTreeSet<String>) {
    if !step.own().has_scripts {
        return;
    }
    let mut users = Vec::from_iter(users);
    let build_files = build_files(facts, step.held().map(|(path, _)| path));
    let stats = build_files.iter().filter_map(|file| facts.file(file));
    let now = Fingerprint::of(stats.flat_map(|stat| stat.fingerprint().0.to_le_bytes()));
    if step.own_mut().build_files.replace(now) != Some(now) {
        users.extend(build_files);
    }
    users.retain(|user| step.state.revision(user).is_none());
    let read = |user: String| (facts.text(&user).unwrap_or_default().to_string(), user);
    keep_used_by(step, facts, users.into_iter().map(read).collect(), Whose::Session);
}

/// A script that has just become the project's, as by `git add`, takes along the scripts that it uses.
pub fn keep_used_by_released(step: &mut Step, facts: &Facts<'_>) {
    let released = step
        .endings
        .iter()
        .filter(|(_, why)| matches!(why, KeepReason::Tracked | KeepReason::Foreign));
    let read = |(path, _): (&String, _)| Some((facts.text(path)?.to_string(), path.clone()));
    if step.own().has_scripts {
        keep_used_by(step, facts, released.filter_map(read).collect(), Whose::Session);
    }
}

/// Which of the files that are away a user may bring back.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::decide) enum Whose {
    /// Those that the session has used. Its code may have a word in common with any other.
    Session,
    Anyones,
}

/// Keeps the scripts that these files use, each given as its text and its path.
pub(in crate::decide) fn keep_used_by(
    step: &mut Step,
    facts: &Facts<'_>,
    mut users: Vec<(String, String)>,
    whose: Whose,
) {
    if users.is_empty() {
        return;
    }
    let live = step.state.files.keys().map(String::as_str);
    let names = Names::of(live.chain(step.catalog.paths(Standing::Stored)));
    while let Some((text, user)) = users.pop().filter(|_| !names.is_empty()) {
        let source = LazyCell::new(|| Source::new(&user, &text));
        let mut used = names.candidates_in(&text);
        used.retain(|script| source.uses(script));
        for script in used.into_iter().map(str::to_owned).chain(facts.link_target(&user)) {
            let is_in_reach = match whose {
                Whose::Session => {
                    let own = [step.session.clone()];
                    stored::recall_if_used(step, facts, &script, &own)
                }
                Whose::Anyones => stored::load(step, &script),
            };
            if is_in_reach
                && can_be_kept(step, &script)
                && !await_review_together(step, &user, &script)
            {
                let bytes = step.bytes_of(facts, &script).unwrap_or_default();
                step.fire(&script, Trigger::Keep(KeepReason::UsedBy(user.clone())));
                users.push((scratch_vault_system::text(&bytes).into_owned(), script));
            }
        }
    }
}

/// It is not on its way already.
fn can_be_kept(step: &Step, path: &str) -> bool {
    let state = step.state.record(path).map(|record| &record.state);
    matches!(state, Some(PathState::Stored { .. } | PathState::Lent { .. }))
}

/// A new file may be litter itself. If the script stays in place anyway, the review judges the two as one.
fn await_review_together(step: &Step, user: &str, script: &str) -> bool {
    let lasts = |hold: &Hold| hold.until == Until::TurnEnds;
    step.record(user).is_some_and(|record| matches!(record.state, PathState::New { .. }))
        && step.record(script).is_some_and(|record| record.holds.iter().any(lasts))
        && step.own().turn.as_ref().is_some_and(|turn| turn.files.contains_key(script))
}
