//! Putting files back for good.

use scratch_vault_classify::review::Outcome;

use crate::decide::Step;
use crate::decide::files::uses::{self, Whose};
use crate::decide::files::{holds, stored};
use crate::execute::Effect;
use crate::life::Trigger;
use crate::model::{
    Grounds, Judged, KeepReason, MatchedRule, Moved, OperationKind, PathState, Record, Revision,
    ScratchCopy,
};
use crate::observe::{Facts, Found};
use crate::{Handling, wording};

/// One file that is wanted at a path.
#[derive(Debug, Clone)]
pub struct Wish {
    pub path: String,
    /// What the vault has of it, if anything.
    pub revision: Option<Revision>,
    pub which: Which,
    /// Whether another file at the path is archived and overwritten.
    pub overwrites: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Which {
    /// Whichever file the path's record is of. That may know better than the vault.
    Name,
    /// That file, with any edits since.
    File,
    Revision,
}

/// What is to be done about a wish.
#[derive(Debug, Clone, PartialEq)]
pub enum Course {
    /// The path's record is of the wanted file.
    KeepRecord,
    /// It lies there as a file of the project.
    Mark,
    /// It comes from the vault to a free path.
    Fetch,
    /// The same, once the file that is there has been archived.
    Replace,
    Refuse(Handling),
}

impl Wish {
    pub fn by_name(path: &str) -> Self {
        Self { path: path.to_owned(), revision: None, which: Which::Name, overwrites: false }
    }

    fn is_met_by(&self, record: &Record) -> bool {
        match (self.which, record.state.revision().zip(self.revision.as_ref())) {
            (Which::Name, _) => true,
            (Which::File, Some((held, wanted))) => held.file == wanted.file,
            (Which::Revision, Some((held, wanted))) => held.version.sha256 == wanted.version.sha256,
            (_, None) => false,
        }
    }
}

/// Asks for a look at the records of these paths, whose copies may have changed.
pub fn load(step: &mut Step, wishes: &[Wish]) {
    for wish in wishes {
        if step.state.record(&wish.path).is_some()
            || step.catalog.stored(&wish.path).is_some_and(|it| wish.is_met_by(&it))
        {
            stored::load(step, &wish.path);
        }
    }
}

/// Changes nothing, so that a refusal leaves no trace.
pub fn choose(step: &Step, facts: &Facts<'_>, wish: &Wish) -> Course {
    let (path, record) = (&*wish.path, step.state.record(&wish.path));
    let is_same = || {
        let found = wish.revision.as_ref().and_then(|it| Some((it, facts.content(path)?)));
        found.is_some_and(|(wanted, found)| found.version.sha256 == wanted.version.sha256)
    };
    let is_written = |it: &&Record| it.state.revision().is_some() || facts.file(path).is_some();
    match (record.filter(is_written), facts.found(path)) {
        (Some(record), Found::Nothing) if record.is_stored() && wish.is_met_by(record) => {
            Course::KeepRecord
        }
        (Some(record), Found::File(_))
            if record.state.occupies_path() && (wish.is_met_by(record) || is_same()) =>
        {
            Course::KeepRecord
        }
        (_, Found::Nothing) => match wish.revision.as_ref().map(|it| facts.is_archived(it)) {
            Some(Ok(true)) => Course::Fetch,
            Some(Err(error)) => Course::Refuse(Handling::Refused(error.to_string())),
            _ => Course::Refuse(Handling::Missing),
        },
        (_, Found::File(_)) => {
            // A name means the file that is there, once anyone has had a say about that one.
            let is_meant = wish.which == Which::Name
                && (wish.revision.is_none()
                    || step.catalog.verdict(path).is_some()
                    || step.catalog.is_promoted(path));
            match () {
                () if is_meant || is_same() => Course::Mark,
                () if wish.overwrites => Course::Replace,
                () => Course::Refuse(Handling::Displaced),
            }
        }
        _ => Course::Refuse(Handling::Refused(
            "something that is not a regular file has its path".into(),
        )),
    }
}

/// Has the file that is in the way archived, unless the vault has it already.
pub fn archive_replaced(step: &mut Step, facts: &Facts<'_>, wish: &Wish) {
    let (path, wanted) = (&*wish.path, wish.revision.as_ref().map_or("", |it| &it.entry));
    let Some(stat) = facts.file(path) else { return };
    if step.state.revision(path).is_none() {
        let state = PathState::New { seen: stat.fingerprint() };
        step.state
            .insert(path, Record { new_file: Some(step.new_file(path)), ..Record::new(state) });
        let reason = format!("overwritten when {wanted} was promoted");
        step.fire(path, Trigger::SetAside(MatchedRule { rule: String::new(), reason }));
    }
    holds::until_logged(step, path);
}

/// Swaps the wanted revision in for that file, and returns the file's entry.
pub fn replace(step: &mut Step, wish: &Wish) -> Option<String> {
    let (old, wanted) = (step.state.record(&wish.path)?.clone(), wish.revision.clone()?);
    let entry = old.state.revision()?.entry.clone();
    step.drop_copy(&wish.path, &old);
    step.fire(&wish.path, Trigger::Replace(Revision { copy: ScratchCopy::None, ..wanted }));
    Some(entry)
}

/// These files are the project's from now on, with the scripts that they use.
pub fn carry_out(
    step: &mut Step,
    facts: &Facts<'_>,
    courses: &[(&Wish, Course)],
    grounds: Grounds,
) {
    let mut users = Vec::new();
    for (wish, course) in courses {
        let path = &*wish.path;
        match (course, &wish.revision) {
            (Course::Refuse(_), _) => continue,
            (Course::Replace, _) if step.state.revision(path).is_none() => continue,
            (Course::Fetch, Some(revision)) => {
                step.fire(path, Trigger::Gone);
                stored::make_way(step, path);
                let revision = Revision { copy: ScratchCopy::None, ..revision.clone() };
                let record = Record::new(PathState::Stored { revision });
                step.state.insert(
                    path,
                    Record { is_private: true, logged_in: Some(String::new()), ..record },
                );
            }
            _ => {}
        }
        let text = match step.state.record(path).filter(|it| it.is_stored()) {
            Some(record) => {
                facts.script(path, record).map(|it| scratch_vault_system::text(&it).into_owned())
            }
            None => facts.text(path).map(|text| text.to_string()),
        };
        users.push((text.unwrap_or_default(), path.to_owned()));
        if facts.file(path).is_some() {
            step.state.notices.retain(|notice| notice.path != path);
            make_runnable(step, facts, wish);
        }
        match step.state.revision(path) {
            Some(_) => step.fire(path, Trigger::Keep(KeepReason::Asked(grounds))),
            None => mark(step, facts, wish, grounds),
        }
    }
    uses::keep_used_by(step, facts, users, Whose::Anyones);
}

/// The same for whichever files these paths have.
pub fn keep_paths(step: &mut Step, facts: &Facts<'_>, paths: &[String], grounds: Grounds) {
    let wishes: Vec<_> = paths.iter().map(|path| Wish::by_name(path)).collect();
    load(step, &wishes);
    let courses: Vec<_> = wishes.iter().map(|wish| (wish, choose(step, facts, wish))).collect();
    carry_out(step, facts, &courses, grounds);
}

/// Remembers that a file which lies in the workspace is wanted.
fn mark(step: &mut Step, facts: &Facts<'_>, wish: &Wish, grounds: Grounds) {
    let (path, verdict) = (wish.path.clone(), step.catalog.verdict(&wish.path));
    if step.returning_as != OperationKind::Wanted
        && verdict.as_ref().is_none_or(|it| it.grounds().is_none())
    {
        let found = facts.content(&path).map(|content| content.version.sha256);
        let revision =
            wish.revision.clone().filter(|it| Some(&it.version.sha256) == found.as_ref());
        step.returning.push(Moved { path: path.clone(), revision, verdict, ..Moved::default() });
    }
    stored::make_way(step, &path);
    step.fire(&path, Trigger::Keep(KeepReason::Asked(grounds)));
    step.want(&path, grounds);
}

/// A file with the same bytes may have lost the script's executable bit.
fn make_runnable(step: &mut Step, facts: &Facts<'_>, wish: &Wish) {
    if let Some((wanted, found)) = wish.revision.as_ref().zip(facts.file(&wish.path))
        && wish.which == Which::Revision
        && wanted.version.mode & 0o111 != 0
        && found.mode & 0o111 == 0
    {
        step.effects
            .push(Effect::SetMode(wish.path.clone(), found.mode | (found.mode & 0o444) >> 2));
    }
}

/// What came of a course.
pub fn outcome(step: &Step, facts: &Facts<'_>, path: &str, course: &Course) -> Handling {
    match (course, step.endings.get(path)) {
        (Course::Refuse(refusal), _) => refusal.clone(),
        (Course::Mark, _) => Handling::AlreadyThere,
        (_, Some(KeepReason::Asked(_) | KeepReason::UsedBy(_))) => Handling::Done,
        (_, Some(KeepReason::Failed(cause))) => Handling::Refused(cause.clone()),
        (_, Some(KeepReason::TooLarge)) => Handling::Refused(
            "the file that is there is over maxEntryBytes, so it cannot be archived before it is overwritten; move it away first".into(),
        ),
        (_, Some(reason)) => Handling::Refused(wording::keep_reason(reason)),
        (_, None) if facts.is_free(path) => Handling::Missing,
        (_, None) => Handling::Displaced,
    }
}

impl Step {
    /// No review judges the file, and neither `tidy` nor `scan` lists it.
    pub(in crate::decide) fn want(&mut self, path: &str, grounds: Grounds) {
        let (rule, reason) = grounds.words();
        self.remember(Judged::by_rule(path, Outcome::Keep, rule, reason), false);
        for turn in self.state.sessions.values_mut().flat_map(|session| &mut session.turn) {
            turn.files.remove(path);
        }
    }
}
