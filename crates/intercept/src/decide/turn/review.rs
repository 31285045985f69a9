//! Having a turn reviewed, and acting on the outcome.

use std::collections::HashSet;

use scratch_vault_classify::review::{self, Outcome};

use super::new_files::{self, NewFiles};
use crate::decide::Step;
use crate::decide::files::{folders, holds};
use crate::life::Trigger;
use crate::litter::Case;
use crate::model::{
    Fingerprint, Judged, KeepReason, Moved, Notice, NoticeKind, PathState, Standing, Verdict,
};
use crate::observe::{Facts, Tracked};
use crate::paths::folders_of;
use crate::{Mode, TurnEnd};

const MAX_SKIPPED_TOLD: usize = 20;

/// What should become of each file that the turn has made so far. The mode plays no part.
pub(in crate::decide) fn judge(
    step: &Step,
    facts: &Facts<'_>,
    end: Option<&TurnEnd<'_>>,
) -> Vec<Judged> {
    judge_files(step, facts, find_new(step, facts, end), end)
}

fn find_new(step: &Step, facts: &Facts<'_>, end: Option<&TurnEnd<'_>>) -> NewFiles {
    let Some(turn) = step.own().turn.as_ref().filter(|_| facts.options.mode != Mode::Off) else {
        return NewFiles::default();
    };
    let mut new = new_files::followed(step, facts, turn, end.is_some());
    if let Some(end) = end.filter(|_| facts.classifier.reviews()) {
        new.add_unfollowed(step, facts, turn);
        new.add_spoken_of(step, end.final_message.unwrap_or_default());
    }
    new
}

/// A file is set aside only if it is known to be the agent's, and nothing is writing to it.
fn judge_files(
    step: &Step,
    facts: &Facts<'_>,
    new: NewFiles,
    end: Option<&TurnEnd<'_>>,
) -> Vec<Judged> {
    let Some(own) = step.own().turn.as_ref().filter(|_| !new.files.is_empty()) else {
        return Vec::new();
    };
    let has_changed = |(path, before): &(&String, &Fingerprint)| {
        !new.files.contains_key(*path)
            && facts.file(path).is_none_or(|it| it.fingerprint() != **before)
    };
    let requests = step.requests();
    let mut turn = review::Turn::new(&requests);
    (turn.final_message, turn.is_over) = (end.and_then(|end| end.final_message), end.is_some());
    turn.edited = own.touched.iter().filter(has_changed).map(|(path, _)| &**path).collect();
    let away = new
        .files
        .keys()
        .filter(|path| step.record(path).is_some_and(|it| !it.state.occupies_path()));
    let elsewhere =
        away.filter_map(|path| Some((path.clone(), step.bytes_of(facts, path)?))).collect();
    let earlier: HashSet<_> =
        new.files.iter().filter(|it| it.1.is_set_aside).map(|it| it.0.clone()).collect();
    let project = || {
        let mut files = facts.files_that_may_refer()?;
        files.extend(step.own().code_files.iter().cloned());
        // A script that is only on loan speaks for no other.
        files.retain(|path| step.state.revision(path).is_none());
        Some(files)
    };
    let case = Case {
        facts,
        classifier: facts.classifier,
        files: new.files,
        turn,
        is_a_turn: true,
        older: new.older,
        made_folders: own.folders.clone(),
        elsewhere,
        is_wanted: &|path| step.catalog.is_promoted(path),
        project: &project,
    };
    let can_be_taken = |path: &str| match step.record(path).map(|record| &record.state) {
        Some(PathState::Stored { .. }) => true,
        state => state.is_some() && !facts.may_be_written(path),
    };
    let allowed = |file: Judged| match file.outcome() {
        // One that was set aside before has been judged, and can only turn out to be wanted.
        Outcome::SetAside | Outcome::Name if earlier.contains(&file.path) => None,
        Outcome::SetAside if !can_be_taken(&file.path) => {
            Some(file.doubted("busy", "it may be in use"))
        }
        _ => Some(file),
    };
    case.judge(&mut |_| ()).into_iter().filter_map(|finding| allowed(finding.judged)).collect()
}

/// Has a new file archived. It stays for as long as it is held.
pub(in crate::decide) fn set_aside(step: &mut Step, file: &Judged) {
    let evidence = step.own().turn.as_ref().and_then(|turn| turn.files.get(&file.path));
    if let Some(outermost) = evidence.and_then(|evidence| evidence.new_folder.clone()) {
        folders::note_made(step, &outermost, &file.path);
    }
    step.fire(&file.path, Trigger::SetAside(file.matched_rule()));
}

/// A file's judgement, and what was made of it.
#[derive(Debug)]
pub struct Applied {
    file: Judged,
    /// Whether the mode alone kept it from being set aside.
    would_move: bool,
    /// Whether the person has had it pointed out, now or before.
    is_told: bool,
}

/// Keeps or archives each file. None leaves until it has been logged.
pub fn apply(step: &mut Step, facts: &Facts<'_>, end: &TurnEnd<'_>) -> Vec<Applied> {
    let mut applied = Vec::new();
    let mut new = find_new(step, facts, Some(end));
    tell_of_skipped(step, facts, std::mem::take(&mut new.skipped));
    tell_of_committed(step, facts);
    for mut file in judge_files(step, facts, new, Some(end)) {
        let path = file.path.clone();
        let is_committed = file.outcome() != Outcome::Keep
            && facts.file(&path).is_some()
            && facts.tracked(&path) == Tracked::Yes;
        let is_litter = file.outcome() == Outcome::SetAside && !is_committed;
        let would_move = is_litter && facts.options.mode != Mode::Redirect;
        let is_told = is_committed || step.catalog.standing(&path) == Some(Standing::Named);
        if is_committed {
            tell(step, facts, &path, NoticeKind::Committed);
        }
        if is_committed || would_move {
            file = file.with_outcome(Outcome::Name);
        }
        if file.outcome() == Outcome::SetAside {
            holds::until_logged(step, &path);
            set_aside(step, &file);
        } else if step.record(&path).is_some() {
            step.fire(&path, Trigger::Keep(KeepReason::Reviewed));
        }
        if is_committed {
            step.endings.insert(path, KeepReason::Tracked);
        }
        applied.push(Applied { file, would_move, is_told });
    }
    // What was not judged, as the mode is off or the turn made too much, stays.
    let judged: HashSet<_> = applied.iter().map(|it| &it.file.path).collect();
    let made = step.own().turn.iter().flat_map(|turn| turn.files.keys());
    let unjudged = made.filter(|path| !judged.contains(path) && step.record(path).is_some());
    for path in unjudged.cloned().collect::<Vec<_>>() {
        step.fire(&path, Trigger::Keep(KeepReason::Reviewed));
    }
    applied
}

/// Remembers what stayed, and queues the person's notices. Returns the files that are ready to leave.
pub fn record(step: &mut Step, facts: &Facts<'_>, applied: Vec<Applied>) -> Vec<Moved> {
    if !applied.is_empty() {
        step.own_mut().last_turn = Some(step.turn_id());
        forget_absent(step, facts);
        forget_adopted_folders(step, &applied);
    }
    let mut leaving = Vec::new();
    for Applied { mut file, would_move, is_told } in applied {
        if let Some(revision) =
            step.revision(&file.path).filter(|_| file.outcome() == Outcome::SetAside)
        {
            let revision = Some(revision.clone());
            leaving.push(Moved { path: file.path, revision, kind: file.kind, ..Moved::default() });
            continue;
        }
        if file.outcome() == Outcome::SetAside {
            file = file.with_outcome(Outcome::Name);
        }
        if file.outcome() == Outcome::Name && !is_told {
            let item =
                file.folder().map_or_else(|| file.path.clone(), |folder| format!("{folder}/"));
            tell(step, facts, &item, NoticeKind::Named);
        }
        if facts.classifier.reviews() || would_move {
            step.remember(file, would_move);
        }
    }
    leaving
}

/// Once in a session, after a turn that did something.
fn tell_of_skipped(step: &mut Step, facts: &Facts<'_>, folders: Vec<String>) {
    let has_worked =
        step.own().turn.as_ref().is_some_and(|it| !it.files.is_empty() || !it.touched.is_empty());
    if has_worked
        && !folders.is_empty()
        && !std::mem::replace(&mut step.own_mut().told_of_skipping, true)
    {
        for folder in folders.iter().take(MAX_SKIPPED_TOLD) {
            let shown = if folder.is_empty() { "." } else { folder };
            tell(step, facts, &format!("{shown}/"), NoticeKind::Skipped);
        }
    }
}

/// What an earlier turn pointed out, and this one gave to Git.
fn tell_of_committed(step: &mut Step, facts: &Facts<'_>) {
    let has_baseline = step.own().turn.as_ref().is_some_and(|turn| turn.has_baseline);
    let baseline = has_baseline.then(|| facts.baseline(&step.session)).flatten();
    let Some(baseline) = baseline.filter(|it| !it.is_empty()) else { return };
    let named = step.catalog.paths(Standing::Named).filter(|path| {
        baseline.contains(&Fingerprint::of(path.bytes())) && facts.tracked(path) == Tracked::Yes
    });
    let item = |it: Verdict| {
        it.judged.folder().map_or_else(|| it.judged.path.clone(), |it| format!("{it}/"))
    };
    for item in Vec::from_iter(named.filter_map(|path| step.catalog.verdict(path)).map(item)) {
        tell(step, facts, &item, NoticeKind::Committed);
    }
}

/// A later file of the same name is not the one that was pointed out.
fn forget_absent(step: &mut Step, facts: &Facts<'_>) {
    let absent = step.catalog.paths(Standing::Named).filter(|path| facts.is_free(path));
    let absent = absent.filter(|path| step.catalog.verdict(path).is_none_or(|it| !it.would_move));
    for path in absent.map(str::to_owned).collect::<Vec<_>>() {
        step.catalog.set(&path, None);
    }
}

/// A folder that was pointed out is the project's once a turn has delivered a file in it.
fn forget_adopted_folders(step: &mut Step, applied: &[Applied]) {
    let kept = applied.iter().filter(|it| it.file.outcome() == Outcome::Keep && it.file.is_own());
    let folders: HashSet<_> = kept.flat_map(|it| folders_of(&it.file.path)).collect();
    let is_adopted = |path: &&str| {
        folders_of(path).any(|folder| folders.contains(folder))
            && step
                .catalog
                .verdict(path)
                .is_some_and(|it| it.judged.folder().is_some_and(|it| folders.contains(it)))
    };
    for path in
        Vec::from_iter(step.catalog.paths(Standing::Named).filter(is_adopted).map(str::to_owned))
    {
        step.catalog.set(&path, None);
    }
}

/// With the review off, only what leaves is told of.
fn tell(step: &mut Step, facts: &Facts<'_>, path: &str, kind: NoticeKind) {
    let notice = Notice::new(path, kind);
    if facts.classifier.reviews() && !step.state.notices.contains(&notice) {
        step.state.notices.push(notice);
    }
}
