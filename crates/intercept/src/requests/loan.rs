//! `rerun`, which is a session that holds its scripts for as long as it lives.

use scratch_vault_store::Entry;

use crate::decide::files::{holds, stored};
use crate::error::Result;
use crate::model::{Hold, KeepReason, PathState, Record, Revision, Until};
use crate::{Handled, Handling, Interceptor, Session};

impl Interceptor {
    /// Puts each entry at its path until [`take_back`](Self::take_back), or until the session's process is found to
    /// have gone. Nothing is overwritten.
    pub fn lend(&self, session: &Session, files: &[(&str, &Entry)]) -> Result<Vec<Handled>> {
        let files: Vec<_> =
            files.iter().map(|&(path, entry)| (path, Revision::from(entry))).collect();
        self.lend_revisions(session, &files)
    }

    pub(crate) fn lend_revisions(
        &self,
        session: &Session,
        files: &[(&str, Revision)],
    ) -> Result<Vec<Handled>> {
        self.request(session, "edit", |run| {
            run.enter(&session.id)?;
            let own = run.step.own_mut();
            (own.owner, own.active) = (run.facts.owner(), Some(run.facts.now));
            let is_it = |record: &Record, wanted: &Revision| {
                record.state.revision().is_some_and(|it| it.version.sha256 == wanted.version.sha256)
            };
            run.decide(|step, _| {
                for (path, wanted) in files {
                    if step.catalog.stored(path).is_some_and(|it| is_it(&it, wanted)) {
                        stored::load(step, path);
                    }
                }
            });
            let hold = Hold { session: session.id.clone(), until: Until::HostStops };
            run.decide(|step, facts| {
                for (path, wanted) in files {
                    if step.state.record(path).is_none() && facts.is_free(path) {
                        let record = Record::new(PathState::Stored { revision: wanted.clone() });
                        step.state.insert(
                            path,
                            Record { is_private: true, logged_in: Some(String::new()), ..record },
                        );
                    }
                    if step.state.record(path).is_some_and(|it| is_it(it, wanted)) {
                        step.state.add_holds(path, [hold.clone()]);
                    }
                }
            });
            let handled = |(path, wanted): &(&str, Revision)| {
                let found = run.facts.content(path).map(|content| content.version.sha256);
                let result = match (found, run.step.endings.get(*path)) {
                    (Some(found), _) if found == wanted.version.sha256 => Handling::Done,
                    (_, Some(KeepReason::Failed(cause))) => Handling::Refused(cause.clone()),
                    _ if run.facts.is_free(path) && run.step.state.record(path).is_none() => {
                        Handling::Missing
                    }
                    _ => Handling::Displaced,
                };
                Handled::new(path, Some(&wanted.entry), result)
            };
            Ok(files.iter().map(handled).collect())
        })
    }

    /// Ends the session's loans. Returns the paths of the files that stay because they have changed.
    pub fn take_back(&self, session: &Session) -> Result<Vec<String>> {
        let mut run = crate::run::Run::open(self, session)?;
        let is_own = |it: &Record| it.holds.iter().any(|hold| hold.session == session.id);
        let mut lent = run.step.state.paths_where(is_own);
        run.decide(|step, _| holds::release(step, Until::HostStops));
        run.step.state.release(|hold| hold.session == session.id);
        run.step.state.sessions.remove(&session.id);
        lent.retain(|path| run.step.endings.contains_key(path));
        run.finish().map(|()| lent)
    }
}
