//! What the person asks for by name: to keep a file, to set one aside, or to forget one.

use scratch_vault_classify::review::Outcome;
use scratch_vault_scratch::ScratchDir;

use super::{Step, adoption, folders, holds, review, uses};
use crate::execute::Effect;
use crate::life::Trigger;
use crate::model::{
    Judged, KeepReason, Key, MatchedRule, PathRecord, PathState, Record, Revision, Until,
};
use crate::observe::{Facts, Tracked};
use crate::paths::folders_of;
use crate::source::Source;
use crate::{Handled, Handling, wording};

/// The rule and the reason by which a file is remembered as wanted.
pub type Grounds = (&'static str, &'static str);
pub const ASKED_BACK: Grounds = ("asked-back", "a later message asked for it");
pub const KEPT: Grounds = ("kept", "you chose to keep it");
pub const HANDED_OVER: Grounds = ("handed-over", "the agent handed it over");

pub(super) fn is_kept(facts: &Facts<'_>, path: &str) -> bool {
    facts.history().kept.contains_key(path) || facts.is_promoted(path)
}

/// These files are the project's from now on, with the scripts that they use.
pub fn keep(step: &mut Step, facts: &Facts<'_>, paths: &[String], (rule, reason): Grounds) {
    let mut kept = Vec::new();
    for path in paths {
        let holder = holder_of(step, facts, path);
        if holder.is_none() && facts.file(path).is_none() {
            continue;
        }
        let asker = step.session.clone();
        step.session = holder.unwrap_or_else(|| asker.clone());
        adoption::follow_edits(step, facts, path);
        let bytes = facts.script(step.own(), path);
        let text = bytes.map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        let text = text.or_else(|| Some(facts.text(path)?.to_string())).unwrap_or_default();
        if step.record(path).is_some_and(|it| it.state.occupies_path()) || facts.is_free(path) {
            step.fire(&step.key(path), Trigger::Keep(KeepReason::Asked));
        }
        uses::keep_used_by(step, facts, vec![(text, path.clone())]);
        step.session = asker;
        spare_from_review(step, facts, path);
        kept.push(path.clone());
    }
    if !kept.is_empty() {
        step.effects.push(Effect::RememberKept(kept, rule, reason));
    }
}

/// The session whose file it is: the one that has the path, else this one, which may adopt it, else any.
fn holder_of(step: &mut Step, facts: &Facts<'_>, path: &str) -> Option<String> {
    if let Some((key, _)) = step.state.occupant(path) {
        return Some(key.session);
    }
    let is_latest = |revision: &Revision| matches!(facts.path_record(path), Some(PathRecord::Script { held, .. }) if held.entry == revision.entry);
    let live = |step: &Step, test: &dyn Fn(&Revision) -> bool| {
        let mut sessions = step.state.sessions.iter();
        sessions.find(|(_, it)| it.revision(path).is_some_and(test)).map(|(id, _)| id.clone())
    };
    if step.record(path).is_none() {
        if let Some(holder) = live(step, &is_latest) {
            return Some(holder);
        }
        adoption::adopt(step, facts, path);
    }
    step.record(path).map(|_| step.session.clone()).or_else(|| live(step, &|_| true))
}

fn spare_from_review(step: &mut Step, facts: &Facts<'_>, path: &str) {
    let turns = step.state.sessions.values_mut().flat_map(|session| &mut session.turn);
    for turn in turns {
        turn.files.remove(path);
    }
    // That it was set aside is true until it is back.
    if facts.file(path).is_some() {
        step.state.notices.retain(|notice| notice.path != path);
    }
}

/// Asks for a look at every session's stored file at these paths, whose copy may have changed.
pub fn watch(step: &mut Step, paths: &[String]) {
    for session in step.state.sessions.keys() {
        step.watched.extend(paths.iter().map(|path| Key::new(session, path)));
    }
}

/// What came of [`keep`] for a path, which `was_there` before as a file of the project.
pub fn kept(step: &Step, facts: &Facts<'_>, path: &str, was_there: bool) -> Handling {
    match step.endings.get(path) {
        Some(KeepReason::Failed(cause)) => Handling::Refused(cause.clone()),
        _ if was_there => Handling::AlreadyThere,
        _ if facts.file(path).is_some() => Handling::Done,
        _ if facts.is_free(path) => Handling::NotHeld,
        _ => Handling::Refused("something that is not a file has its path".into()),
    }
}

/// The vault has put a file at `path`. It stays promoted even if it is deleted and written again.
pub fn promoted(step: &mut Step, facts: &Facts<'_>, path: &str) {
    // With its time intact, a host can tell that this is still the file that the model last saw.
    if let Some((held, found)) = step.own().revision(path).zip(facts.content(path))
        && found.version.sha256 == held.version.sha256
    {
        step.effects.push(Effect::SetModified(path.to_owned(), held.version.modified));
    }
    let text = facts.text(path).unwrap_or_default();
    let source = Source::new(path, &text);
    for script in facts.scripts_of_resting(&step.session).iter().filter(|it| source.may_need(it)) {
        adoption::adopt(step, facts, script);
    }
    keep(step, facts, &[path.to_owned()], KEPT);
    watch(step, &[path.to_owned()]);
    step.own_mut().notes.retain(|(_, note)| note.subject() != Some(path));
    step.effects.push(Effect::MarkPromoted(path.to_owned()));
}

/// Has each file archived, and gives the reason for each that cannot be.
pub fn archive(step: &mut Step, facts: &Facts<'_>, files: &[Judged]) {
    for file in files {
        let path = &file.path;
        let refusal = match (facts.file(path), facts.tracked(path)) {
            _ if step.state.occupant(path).is_some() => KeepReason::Busy,
            (None, _) => KeepReason::Irregular,
            (_, Tracked::Yes) => KeepReason::Tracked,
            (_, Tracked::Unsure(cause)) => KeepReason::Failed(cause),
            (Some(stat), Tracked::No) => {
                let record = Record::new(PathState::New { seen: stat.fingerprint() });
                step.own_mut().files.insert(path.clone(), Box::new(record));
                review::hold_until_recorded(step, path);
                // As after `git clean`, a folder goes with its last file.
                folders_of(path).take(1).for_each(|top| folders::note_made(step, top, path));
                let rule = MatchedRule { rule: file.rule.clone(), reason: file.reason.clone() };
                step.fire(&step.key(path), Trigger::SetAside(rule));
                continue;
            }
        };
        step.endings.insert(path.clone(), refusal);
    }
}

/// Records the files that were archived as one batch, which `undo` reverses, and lets them leave.
pub fn record_batch(step: &mut Step, facts: &Facts<'_>, files: &[Judged]) {
    let archived = |file: &Judged| {
        let revision =
            step.own().revision(&file.path).filter(|_| !step.endings.contains_key(&file.path))?;
        let mut file = file.clone().with_outcome(Outcome::SetAside);
        file.entry = Some(revision.entry.clone());
        Some(file)
    };
    let batch = files.iter().filter_map(archived).collect();
    review::remember(step, facts, batch);
}

pub fn let_batch_leave(step: &mut Step) {
    holds::release(step, Until::TurnEnds);
}

/// What came of setting each file aside. The caller tells the person, so no notice waits.
pub fn batch_outcome(step: &mut Step, files: &[Judged]) -> Vec<Handled> {
    let outcome = |file: &Judged| {
        let (entry, result) = match step.endings.get(&file.path) {
            Some(reason) => (None, Handling::Refused(wording::keep_reason(reason))),
            None => match step.own().revision(&file.path) {
                Some(revision) => (Some(revision.entry.clone()), Handling::Done),
                None => (None, Handling::Refused("it is gone".into())),
            },
        };
        Handled { path: file.path.clone(), entry, result }
    };
    let handled: Vec<_> = files.iter().map(outcome).collect();
    let own = std::mem::take(&mut step.own_mut().files);
    step.state.notices.retain(|notice| !own.contains_key(&notice.path));
    handled
}

/// Lets a lent copy leave at once, whoever holds it.
pub fn recall(step: &mut Step, path: &str) {
    for record in step.state.sessions.values_mut().filter_map(|it| it.files.get_mut(path)) {
        if record.state.revision().is_some() {
            record.holds.clear();
        }
    }
}

/// `default_scratch` gives the scratch folder of a session of 0.4, which did not note it.
pub fn forget(
    step: &mut Step,
    facts: &Facts<'_>,
    path: &str,
    default_scratch: impl Fn(&str) -> ScratchDir,
) {
    let resting = facts.scratch_of_resting().into_iter();
    let resting = resting.map(|(id, scratch)| scratch.unwrap_or_else(|| default_scratch(&id)));
    let live = step.state.sessions.values().map(|session| session.scratch_dir());
    step.effects.push(Effect::Erase(path.to_owned(), live.chain(resting).collect()));
    for key in step.state.keys_where(|record| record.state.revision().is_some()) {
        if key.path == path {
            step.fire(&key, Trigger::Gone);
        }
    }
    step.state.notices.retain(|notice| notice.path != path);
}
