//! Taking over the scripts that other sessions left.

use super::Step;
use crate::life::Trigger;
use crate::model::{Key, Note, PathRecord, PathState, Record, ScratchCopy};
use crate::observe::{Facts, Tracked};
use crate::source::Source;

/// If `path` is free but another session left a script there, holds that. Either way it holds the scripts which
/// that one needs.
pub(super) fn adopt(step: &mut Step, facts: &Facts<'_>, path: &str) {
    let mut wanted = vec![path.to_owned()];
    let mut seen = std::collections::BTreeSet::new();
    while let Some(path) = wanted.pop() {
        if step.record(&path).is_some() || !seen.insert(path.clone()) {
            continue;
        }
        let Some(key) =
            step.state.occupant(&path).map(|it| it.0).or_else(|| take(step, facts, &path))
        else {
            continue;
        };
        let holder = &step.state.sessions[&key.session];
        let Some((revision, bytes)) = holder.revision(&path).zip(facts.script(holder, &path))
        else {
            continue;
        };
        let source = Source::new(&path, &String::from_utf8_lossy(&bytes));
        let sessions =
            [Some(author(step, &key).to_owned()), facts.session_of_entry(&revision.entry)];
        for session in sessions.into_iter().flatten() {
            let scripts = match step.state.sessions.get(&session) {
                Some(live) => live.files.keys().cloned().collect(),
                None => facts.scripts_of_resting(&session),
            };
            wanted.extend(scripts.into_iter().filter(|other| source.may_need(other)));
        }
    }
}

/// Holds the newest script that any session left at a free path.
pub(super) fn take(step: &mut Step, facts: &Facts<'_>, path: &str) -> Option<Key> {
    let PathRecord::Script { session, held } =
        facts.is_free(path).then(|| facts.path_record(path))??
    else {
        return None;
    };
    let author = Some(session).filter(|session| *session != step.session);
    let revision = held.into_revision(author, ScratchCopy::None);
    facts.stored(&step.own().scratch_dir(), path, &revision).ok()??;
    if facts.tracked(path) == Tracked::Yes {
        return None;
    }
    let record = Record::new(PathState::Stored { revision });
    step.own_mut().files.insert(path.to_owned(), Box::new(record));
    step.note(&step.session.clone(), Note::Adopted(path.to_owned()));
    Some(step.key(path))
}

/// Takes over what another session has since made of a script that they share.
pub(super) fn follow_edits(step: &mut Step, facts: &Facts<'_>, path: &str) {
    take_newest(step, facts, &step.key(path));
    refresh_others_loan(step, facts, path);
}

/// The copy at a shared script's path is what a command or `undo` will find, whichever session it was lent to.
pub(super) fn refresh_others_loan(step: &mut Step, facts: &Facts<'_>, path: &str) {
    if let Some((key, _)) = step.state.occupant(path).filter(|it| it.0.session != step.session) {
        take_newest(step, facts, &key);
    }
}

fn take_newest(step: &mut Step, facts: &Facts<'_>, key: &Key) {
    if let Some(record) = step.state.record(key)
        && let PathState::Stored { revision: own } | PathState::Lent { revision: own, .. } =
            &record.state
        && let Some(PathRecord::Script { session, held }) = facts.path_record(&key.path)
        && session == author(step, key)
        && held.entry != own.entry
        && held.stamp.modified >= own.version.modified
    {
        let revision = held.into_revision(own.author.clone(), own.copy.outdated());
        step.fire(key, Trigger::EditedElsewhere(revision));
        step.note(&key.session, Note::Adopted(key.path.clone()));
    }
}

/// The session that first wrote a script.
pub(super) fn author<'s>(step: &'s Step, key: &'s Key) -> &'s str {
    let revision = step.state.record(key).and_then(|record| record.state.revision());
    revision.and_then(|revision| revision.author.as_deref()).unwrap_or(&key.session)
}
