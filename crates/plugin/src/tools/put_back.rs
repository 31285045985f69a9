//! `keep`, `undo` and `redo`.

use std::collections::BTreeSet;

use scratch_vault_intercept::{Handled, Handling, PutBack, Session, WorkspaceView};
use scratch_vault_store::Entry;

use super::changes::{ChangeStatus, Changes, FileChange};
use super::may_change;
use super::names::Archive;
use super::promote::needs_target;
use crate::workspace::paths_meant_by;
use crate::{Engine, Error};

impl Engine {
    /// Puts the [named](Self::find) files back for good, or all that came from a named folder. A
    /// file that is there already is remembered as wanted. Nothing is overwritten.
    pub fn put_back(&self, session: &Session, names: &[&str]) -> Result<Changes, Error> {
        may_change(session)?;
        let engine = self.for_session(session);
        let (archive, view) =
            (engine.archive(session)?, engine.interceptor.view(session.workspace())?);
        let wishes: Vec<_> =
            names.iter().map(|it| engine.wishes_in(it, session, &archive, &view)).collect();
        let files: Vec<_> = wishes.iter().flatten().flatten().cloned().collect();
        let mut handled = match files.is_empty() {
            true => Vec::new().into_iter(),
            false => engine.interceptor.put_back(session, &files)?.into_iter(),
        };
        let mut results = Vec::new();
        for (name, wishes) in names.iter().zip(wishes) {
            match wishes {
                Ok(files) => results
                    .extend(handled.by_ref().take(files.len()).map(|it| came_back(session, it))),
                Err(error) => results.push(FileChange::refused(name, &error)),
            }
        }
        Ok(Changes { results })
    }

    /// Puts back, for good, what an operation set aside in the session's workspace: that of a turn, or else the
    /// latest whose files are still away. Nothing is overwritten.
    pub fn undo(&self, session: &Session, turn_id: Option<&str>) -> Result<Changes, Error> {
        may_change(session)?;
        let handled = self.for_session(session).interceptor.undo(session, turn_id)?;
        Ok(Changes { results: handled.into_iter().map(|it| came_back(session, it)).collect() })
    }

    /// Takes the latest `undo` or `keep` back. A file that has changed since stays.
    pub fn redo(&self, session: &Session) -> Result<Changes, Error> {
        let engine = self.for_session(session);
        engine.may_remove(session)?;
        let change = |Handled { path, entry, result, .. }| {
            let (status, detail) = match result {
                Handling::Refused(why) => {
                    (ChangeStatus::Refused, Some(format!("{path} stays: {why}")))
                }
                Handling::AlreadyThere => (ChangeStatus::Unkept, None),
                _ => (ChangeStatus::SetAside, None),
            };
            FileChange::new(path, entry.as_deref(), status).detail(detail)
        };
        Ok(Changes { results: engine.interceptor.redo(session)?.into_iter().map(change).collect() })
    }

    fn wishes_in(
        &self,
        name: &str,
        session: &Session,
        archive: &Archive<'_>,
        view: &WorkspaceView,
    ) -> Result<Vec<PutBack>, Error> {
        let is_there = |path: &str| session.workspace().join(path).is_file();
        let by_name = |path: &str, newest: Option<Entry>| {
            Ok(PutBack::name(&self.target(session, path)?, newest.as_ref()))
        };
        for path in &paths_meant_by(name, session) {
            let newest = archive.newest(path)?;
            if newest.is_some() || is_there(path) || view.is_set_aside(path) {
                return Ok(vec![by_name(path, newest)?]);
            }
            let folder = format!("{path}/");
            let pointed_out =
                view.pointed_out().map(|it| it.path().to_owned()).filter(|it| is_there(it));
            let mut below: BTreeSet<_> =
                archive.paths().map(str::to_owned).chain(pointed_out).collect();
            below.retain(|path| path.starts_with(&folder));
            if !below.is_empty() {
                return below.iter().map(|path| by_name(path, archive.newest(path)?)).collect();
            }
        }
        let entry = archive.find(name)?;
        let path = archive.roots.path_of(&entry).ok_or_else(|| needs_target(&entry))?;
        Ok(vec![match entry.id().starts_with(name) {
            true => PutBack::entry(&self.target(session, &path)?, &entry),
            false => by_name(&path, Some(entry))?,
        }])
    }
}

fn came_back(session: &Session, Handled { path, entry, result, .. }: Handled) -> FileChange {
    let (status, detail) = match result {
        Handling::Done => (ChangeStatus::PutBack, None),
        Handling::AlreadyThere => (ChangeStatus::Kept, None),
        Handling::Displaced => {
            let (command, id) = (session.typed_command(), entry.as_deref().unwrap_or("ID"));
            let advice =
                format!("`{command} promote {id} NEW_PATH` puts the archived one elsewhere");
            (
                ChangeStatus::Refused,
                Some(format!("another file is at {path} now, and stays; {advice}")),
            )
        }
        Handling::Refused(why) => {
            (ChangeStatus::Refused, Some(format!("{path} was not put back: {why}")))
        }
        _ => (ChangeStatus::Refused, Some(Error::NoLongerArchived(path.clone()).to_string())),
    };
    FileChange::new(path, entry.as_deref(), status).detail(detail)
}
