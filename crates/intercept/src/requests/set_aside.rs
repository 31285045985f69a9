//! `tidy`, `scan` and `import`.

use std::collections::HashMap;

use super::outside_workspace;
use crate::decide::files::holds;
use crate::decide::person::set_aside;
use crate::error::Result;
use crate::execute::Effect;
use crate::model::{Moved, Notice, NoticeKind, OperationKind, Until};
use crate::run::Run;
use crate::{Handled, Handling, Interceptor, Judged, Session};

impl Interceptor {
    /// Archives these files and removes them, as one operation that [`undo`](Self::undo) reverses. A script comes
    /// back for a call that names it. A file that Git tracks or may track, or that is in use, stays.
    pub fn set_aside(&self, session: &Session, files: &[Judged]) -> Result<Vec<Handled>> {
        self.request(session, "tidy", |run| {
            Ok(take(run, files, OperationKind::Tidy, &HashMap::new()))
        })
    }

    /// The same for files that the workspace's repository tracks. Their removal is staged, and `undo` restores the
    /// index too.
    pub fn set_aside_tracked(&self, session: &Session, files: &[Judged]) -> Result<Vec<Handled>> {
        self.request(session, "tidy", |run| {
            let staged = run.facts.index_entries();
            Ok(take(run, files, OperationKind::Tidy, &staged))
        })
    }

    /// As [`set_aside`](Self::set_aside), but none is ever lent. If the agent asked, the person hears of it in the
    /// session's next line.
    pub fn import(
        &self,
        session: &Session,
        files: &[Judged],
        is_by_agent: bool,
    ) -> Result<Vec<Handled>> {
        self.request(session, "scratch_import", |run| {
            let handled = take(run, files, OperationKind::Import, &HashMap::new());
            let taken = handled.iter().filter(|it| is_by_agent && it.result == Handling::Done);
            let notice = |it: &Handled| {
                Notice::new(&it.path, NoticeKind::SetAside(it.entry.clone().unwrap_or_default()))
            };
            run.step.state.notices.extend(taken.map(notice));
            Ok(handled)
        })
    }
}

/// One result for each file, in order.
fn take(
    run: &mut Run<'_>,
    given: &[Judged],
    kind: OperationKind,
    staged: &HashMap<String, String>,
) -> Vec<Handled> {
    let inside: Vec<_> =
        given.iter().map(|it| Some(it.clone().at(run.facts.relative(&it.path)?))).collect();
    let mut seen = std::collections::HashSet::new();
    let files: Vec<_> =
        inside.iter().flatten().filter(|it| seen.insert(&it.path)).cloned().collect();
    run.decide(|step, facts| set_aside::archive(step, facts, &files, staged, kind));
    let moved = |it: &Judged| {
        let staged = staged.get(&it.path).cloned();
        Moved { path: it.path.clone(), kind: it.kind.clone(), staged, ..Moved::default() }
    };
    let mut handled = log_and_remove(run, kind, files.iter().map(moved).collect());
    let each = given.iter().zip(&inside).map(|(file, inside)| match inside {
        Some(it) => handled.remove(&it.path).unwrap_or_else(|| {
            Handled::new(&it.path, None, Handling::Refused("it is named twice".into()))
        }),
        None => outside_workspace(&file.path),
    });
    each.collect()
}

/// Lets the files that have been archived leave, once the log has them. Gives what came of each path.
pub(super) fn log_and_remove(
    run: &mut Run<'_>,
    kind: OperationKind,
    files: Vec<Moved>,
) -> HashMap<String, Handled> {
    let paths: Vec<_> = files.iter().map(|file| file.path.clone()).collect();
    let files: Vec<_> =
        files.into_iter().filter_map(|file| set_aside::archived(&run.step, file)).collect();
    let entries: HashMap<_, _> =
        files.iter().filter_map(|it| Some((it.path.clone(), it.entry()?.to_owned()))).collect();
    let staged: Vec<_> =
        files.iter().filter_map(|it| Some((it.path.clone(), it.staged.clone()?))).collect();
    let is_unstaged = run.log_taking(kind, files) && !staged.is_empty();
    if is_unstaged {
        run.decide(|step, _| {
            step.effects.push(Effect::Unstage(staged.iter().map(|it| it.0.clone()).collect()))
        });
    }
    run.decide(|step, _| holds::release(step, Until::Logged));
    let stayed: Vec<_> = staged
        .into_iter()
        .filter(|it| is_unstaged && run.step.endings.contains_key(&it.0))
        .collect();
    if !stayed.is_empty() {
        run.decide(|step, _| step.effects.push(Effect::Stage(stayed)));
    }
    let outcome = |path: String| {
        let handled =
            set_aside::outcome(&mut run.step, &path, entries.get(&path).map(String::as_str));
        (path, handled)
    };
    paths.into_iter().map(outcome).collect()
}
