//! Choosing what to say now, to the model and to the person.

use crate::decide::Step;
use crate::model::{Note, Notice, NoticeKind, State};
use crate::observe::Facts;
use crate::paths::seen_from;
use crate::{LinePart, Notes, Session, wording};

const MAX_NOTES: usize = 10;
/// Where nobody is ever watching, notices would pile up in the file that every event reads.
const MAX_WAITING: usize = 50;

/// The notes of the call in hand, and those that belong to no call under way.
pub fn for_model(step: &mut Step, facts: &Facts<'_>) -> Vec<String> {
    let call_id = step.call_id.clone();
    let own = step.own_mut();
    let is_due = |(id, _): &mut (Option<String>, Note)| {
        *id == call_id
            || call_id.is_none()
            || id.as_ref().is_none_or(|id| !own.calls.contains_key(id))
    };
    let due: Vec<_> = own.notes.extract_if(.., is_due).collect();
    let mut notes: Vec<_> = due.iter().filter_map(|(_, note)| word(step, facts, note)).collect();
    if notes.len() > MAX_NOTES {
        let more = notes.split_off(MAX_NOTES - 1).len();
        notes.push(wording::more(more));
    }
    notes
}

/// `None` if the note is no longer true, or is no news. The model pays for every word, so it hears of each way in
/// which files leave only once.
fn word(step: &mut Step, facts: &Facts<'_>, note: &Note) -> Option<String> {
    let folder = facts.relative(facts.session.current_folder().as_str());
    let shown = |path: &str| match &folder {
        Some(folder) => seen_from(folder, path),
        None if facts.session.current_folder() == facts.session.workspace() => path.to_owned(),
        None => crate::paths::absolute(facts.session.workspace(), path).into_string(),
    };
    let entry_if_away = |step: &Step, path: &str| {
        let record =
            step.state.record(path).cloned().or_else(|| Some(*step.catalog.stored(path)?))?;
        record.state.revision().filter(|_| record.is_stored()).map(|it| it.entry.clone())
    };
    let is_known = |topic: &str| step.own().explained.contains(topic);
    Some(match note {
        Note::Archived(_) if is_known("archived") => return None,
        Note::Collected(_) if is_known("collected") => return None,
        Note::Archived(path) => {
            let entry = entry_if_away(step, path)?;
            step.own_mut().explained.insert("archived".into());
            wording::archived(&shown(path), path, &entry)
        }
        Note::Collected(paths) => {
            let away = paths.iter().filter(|path| entry_if_away(step, path).is_some());
            let away =
                Some(Vec::from_iter(away.map(|it| shown(it)))).filter(|it| !it.is_empty())?;
            step.own_mut().explained.insert("collected".into());
            wording::collected(&away)
        }
        Note::Stays(path, reason) => wording::stays(&shown(path), reason),
        Note::Expired(path) => wording::expired(&shown(path)),
        Note::NotRestored(path, cause) => wording::not_restored(&shown(path), cause),
    })
}

/// The line for the person. Unless it `is_seen`, what it says goes on waiting; so it does until a host that confirms
/// delivery has done so.
pub fn for_person(step: &mut Step, facts: &Facts<'_>, is_seen: bool) -> Option<Notes> {
    step.state.notices.retain(|it| it.kind != NoticeKind::Named || !facts.is_free(&it.path));
    let (mut due, rest): (Vec<_>, Vec<_>) =
        step.state.notices.iter().cloned().partition(|it| is_due(&step.state, it));
    let line = (!due.is_empty()).then(|| wording::line(&due, facts.session))?;
    let parts = parts(&due, facts.session);
    if due.iter().any(|notice| matches!(notice.kind, NoticeKind::GitUnsure(_))) {
        step.own_mut().warned_of_git = true;
    }
    let dropped = due.drain(..due.len().saturating_sub(MAX_WAITING));
    let unlisted = dropped.map(|notice| notice.kind.files_set_aside()).sum();
    if unlisted > 0 {
        due.insert(0, Notice::new("", NoticeKind::SetAsideUnlisted(unlisted)));
    }
    if is_seen {
        due.retain(|_| facts.session.confirms_delivery);
        due.iter_mut().for_each(|notice| notice.offered_to = Some(step.session.clone()));
    }
    step.state.notices = [due, rest].concat();
    Some(Notes { person: Some(line), parts, ..Notes::default() })
}

fn parts(due: &[Notice], session: &Session) -> Vec<LinePart> {
    let part = |what, is_of: fn(&NoticeKind) -> bool| {
        let notices = Vec::from_iter(due.iter().filter(|it| is_of(&it.kind)).cloned());
        (!notices.is_empty()).then(|| LinePart {
            what,
            count: notices
                .iter()
                .map(|it| (it.kind.files_set_aside() + it.kind.files_deleted()).max(1))
                .sum(),
            paths: notices.iter().map(|it| it.path.clone()).filter(|it| !it.is_empty()).collect(),
            text: wording::line(&notices, session),
        })
    };
    let parts = [
        part("deleted", |kind| matches!(kind, NoticeKind::Deleted(_))),
        part("set-aside", NoticeKind::is_removal),
        part("pointed-out", |kind| *kind == NoticeKind::Named),
    ];
    parts.into_iter().flatten().collect()
}

/// The line that the session's host was given has reached the person.
pub fn delivered(step: &mut Step) {
    let Step { state, session, .. } = step;
    state.notices.retain(|notice| notice.offered_to.as_ref() != Some(session));
}

/// Whether its turn is over, and its file has left if it says so.
pub fn is_due(state: &State, notice: &Notice) -> bool {
    notice.awaits.is_none() && !(notice.kind.is_removal() && state.occupant(&notice.path).is_some())
}
