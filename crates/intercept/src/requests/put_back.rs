//! `keep` and `promote`.

use scratch_vault_store::Entry;

use super::outside_workspace;
use crate::decide::call::scratch;
use crate::decide::files::holds;
use crate::decide::person::put_back::{self, Course, Which, Wish};
use crate::error::Result;
use crate::model::{Grounds, OperationKind, Revision, Until};
use crate::run::Run;
use crate::{Handled, Interceptor, Notes, Session};

/// A file that the person wants at a path.
#[derive(Debug, Clone)]
pub struct PutBack(Wish);

impl PutBack {
    /// Whichever file has this name: the one that sessions last had there, else `newest`. One that lies there
    /// already is remembered as wanted.
    pub fn name(path: &str, newest: Option<&Entry>) -> Self {
        Self(Wish { revision: newest.map(Into::into), ..Wish::by_name(path) })
    }

    /// This very revision.
    pub fn entry(path: &str, entry: &Entry) -> Self {
        Self::revision(path, entry.into())
    }

    pub(crate) fn revision(path: &str, revision: Revision) -> Self {
        Self(Wish { revision: Some(revision), which: Which::Revision, ..Wish::by_name(path) })
    }

    /// Whether another file at the path is archived and overwritten. Otherwise it stays.
    #[must_use]
    pub fn overwrite(self, overwrites: bool) -> Self {
        Self(Wish { overwrites, ..self.0 })
    }
}

impl Interceptor {
    /// Puts these files back for good, with the scripts that they use, and says what came of each.
    pub fn put_back(&self, session: &Session, files: &[PutBack]) -> Result<Vec<Handled>> {
        self.put_back_on(session, files, Grounds::Kept).map(|(handled, _)| handled)
    }

    /// The same, and the path stays wanted even if its file is deleted and written again. Also returns the paths of
    /// the scripts that came along.
    pub fn promote(&self, session: &Session, file: PutBack) -> Result<(Vec<Handled>, Vec<String>)> {
        self.put_back_on(session, &[file], Grounds::Promoted)
    }

    fn put_back_on(
        &self,
        session: &Session,
        files: &[PutBack],
        grounds: Grounds,
    ) -> Result<(Vec<Handled>, Vec<String>)> {
        self.request(session, "replaced", |run| {
            let inside = |PutBack(it): &PutBack| {
                Some(Wish { path: run.facts.relative(&it.path)?, ..it.clone() })
            };
            let wishes: Vec<_> = files.iter().map(inside).collect();
            let given: Vec<_> = wishes.iter().flatten().cloned().collect();
            let mut handled = grant(run, &given, OperationKind::Keep, grounds).into_iter();
            let each = files.iter().zip(&wishes).map(|(file, wish)| {
                wish.as_ref()
                    .and_then(|_| handled.next())
                    .unwrap_or_else(|| outside_workspace(&file.0.path))
            });
            let came_along = run
                .step
                .endings
                .iter()
                .filter(|(_, why)| matches!(why, crate::model::KeepReason::UsedBy(_)));
            Ok((each.collect(), came_along.map(|(path, _)| path.clone()).collect()))
        })
    }

    /// The agent is handing these files to the person. Held ones go back for good, and none is set aside or pointed
    /// out again.
    pub fn keep(&self, session: &Session, paths: &[&str]) -> Result<Notes> {
        self.request(session, "edit", |run| {
            let mut wishes = Vec::new();
            let mut presented = Vec::new();
            for given in paths {
                let copy = scratch::script_at(&mut run.step, &run.facts, given);
                wishes.extend(
                    copy.clone().or_else(|| run.facts.relative(given)).map(|it| Wish::by_name(&it)),
                );
                presented.extend(copy);
            }
            run.decide(|step, _| put_back::load(step, &wishes));
            // A copy that the person is shown must stay readable.
            presented.iter().for_each(|path| scratch::disown_copy(&mut run.step, path));
            grant(run, &wishes, OperationKind::Wanted, Grounds::HandedOver);
            Ok(Notes::default())
        })
    }
}

/// One result for each wish, in order.
pub(super) fn grant(
    run: &mut Run<'_>,
    wishes: &[Wish],
    kind: OperationKind,
    grounds: Grounds,
) -> Vec<Handled> {
    run.decide(|step, _| put_back::load(step, wishes));
    let courses: Vec<_> =
        wishes.iter().map(|it| (it, put_back::choose(&run.step, &run.facts, it))).collect();
    let in_the_way = || courses.iter().filter(|it| it.1 == Course::Replace).map(|it| it.0);
    run.decide(|step, facts| {
        in_the_way().for_each(|it| put_back::archive_replaced(step, facts, it))
    });
    let replaced: Vec<_> = run.decide(|step, _| {
        let replace = |(wish, course): &(&Wish, Course)| {
            (*course == Course::Replace).then(|| put_back::replace(step, wish))?
        };
        courses.iter().map(replace).collect()
    });

    let entries: Vec<_> = (courses.iter().zip(&replaced))
        .map(|((wish, course), _)| {
            let held =
                run.step.state.revision(&wish.path).filter(|_| *course == Course::KeepRecord);
            held.or(wish.revision.as_ref()).map(|revision| revision.entry.clone())
        })
        .collect();
    run.step.returning_as = kind;
    run.decide(|step, facts| {
        put_back::carry_out(step, facts, &courses, grounds);
        holds::release(step, Until::Logged);
    });
    run.step.returning_as = OperationKind::Wanted;
    let handled = |(((wish, course), entry), replaced): ((&(&Wish, Course), Option<String>), _)| {
        let result = put_back::outcome(&run.step, &run.facts, &wish.path, course);
        Handled { replaced, ..Handled::new(&wish.path, entry.as_deref(), result) }
    };
    courses.iter().zip(entries).zip(replaced).map(handled).collect()
}
