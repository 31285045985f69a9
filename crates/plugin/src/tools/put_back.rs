//! `keep` and `undo`.

use std::collections::BTreeSet;

use scratch_vault_classify::review::Outcome;
use scratch_vault_intercept::{Handled, Handling, Judged, Session, WorkspaceView};
use scratch_vault_store::Entry;

use super::changes::{ChangeStatus, Changes, FileChange};
use super::may_change;
use super::names::Archive;
use crate::workspace::paths_meant_by;
use crate::{Engine, Error};

/// What a name asks for.
enum Wish {
    /// The file at this path, as sessions last had it. They may know better than the vault.
    File { path: String, archived: Result<Entry, Error> },
    /// An entry that no session would give back: an older revision, or an import.
    Entry(Entry),
}

impl Engine {
    /// Puts the [named](Self::find) files back for good, or all that came from a named folder. A
    /// file that is there already is remembered as wanted. Nothing is overwritten.
    pub fn put_back(&self, session: &Session, names: &[&str]) -> Result<Changes, Error> {
        may_change(session)?;
        let engine = self.for_session(session);
        let (archive, before) =
            (engine.archive(session)?, engine.interceptor.view(session.workspace())?);
        let mut wishes = Vec::new();
        for name in names {
            match wishes_in(name, session, &archive, &before) {
                Ok(found) => wishes.extend(found.into_iter().map(|wish| (name, Ok(wish)))),
                Err(error) => wishes.push((name, Err(error))),
            }
        }
        let paths = wishes.iter().filter_map(|(_, wish)| match wish {
            Ok(Wish::File { path, .. }) => Some(path.as_str()),
            _ => None,
        });
        let mut handled =
            engine.interceptor.put_back(session, &paths.collect::<Vec<_>>())?.into_iter();

        let mut results = Vec::new();
        for (name, wish) in wishes {
            results.extend(match wish {
                Err(error) => Some(FileChange::refused(name, &error)),
                Ok(Wish::Entry(entry)) => {
                    Some(engine.restore(session, &archive.roots.label(&entry), Ok(entry)))
                }
                Ok(Wish::File { archived, .. }) => handled.next().map(|handled| match &archived {
                    Ok(entry)
                        if handled.result == Handling::AlreadyThere
                            && engine.has_been_displaced(
                                session,
                                &before,
                                &handled.path,
                                entry,
                            ) =>
                    {
                        displaced(session, handled.path, entry.id())
                    }
                    _ => engine.conclude(session, handled, archived),
                }),
            });
        }
        Ok(Changes { results })
    }

    /// Puts back, for good, what a turn or a run of `tidy` set aside in the session's workspace: by
    /// default the last that set anything aside. Nothing is overwritten.
    pub fn undo(&self, session: &Session, turn_id: Option<&str>) -> Result<Changes, Error> {
        may_change(session)?;
        let engine = self.for_session(session);
        let conclude = |handled: Handled| {
            let id = handled.entry.as_deref().unwrap_or_default();
            if matches!(handled.result, Handling::Refused(_))
                && session.workspace().join(&handled.path).is_file()
            {
                return displaced(session, handled.path, id);
            }
            let archived = engine.vault().find(id).map_err(|error| match error {
                scratch_vault_store::Error::NotFound { .. } => {
                    Error::NoLongerArchived(handled.path.clone())
                }
                other => other.into(),
            });
            engine.conclude(session, handled, archived)
        };
        let handled = engine.interceptor.undo(session, turn_id)?;
        Ok(Changes { results: handled.into_iter().map(conclude).collect() })
    }

    fn conclude(
        &self,
        session: &Session,
        handled: Handled,
        archived: Result<Entry, Error>,
    ) -> FileChange {
        let Handled { path, result, .. } = handled;
        let id = archived.as_ref().ok().map(Entry::id);
        match result {
            Handling::Done => FileChange::new(path, id, ChangeStatus::PutBack),
            Handling::AlreadyThere => FileChange::new(path, id, ChangeStatus::Kept),
            Handling::Refused(why) => {
                let detail = format!("{path} was not put back: {why}");
                FileChange::new(path, id, ChangeStatus::Refused).detail(detail)
            }
            _ => self.restore(session, &path, archived),
        }
    }

    fn restore(&self, session: &Session, path: &str, archived: Result<Entry, Error>) -> FileChange {
        let entry = match archived {
            Ok(entry) => entry,
            Err(error) => return FileChange::refused(path, &error),
        };
        match self.promote(session, entry.id(), None, false) {
            Ok(done) => FileChange::new(done.relative_path, Some(&done.id), ChangeStatus::PutBack)
                .detail(done.newer_revision.map(|newer| format!("{newer} is a newer revision"))),
            Err(Error::Vault(scratch_vault_store::Error::TargetExists { .. })) => {
                displaced(session, path.into(), entry.id())
            }
            Err(error) => FileChange::refused(path, &error),
        }
    }

    /// Whether some other file, of which nothing was known `before`, has the archived one's path.
    fn has_been_displaced(
        &self,
        session: &Session,
        before: &WorkspaceView,
        path: &str,
        entry: &Entry,
    ) -> bool {
        let file = session.workspace().join(path);
        let is_same = || {
            file.metadata().is_ok_and(|found| found.len() == entry.bytes())
                && std::fs::read(&file).ok() == self.vault().content(entry).ok()
        };
        before.judgement(path).is_none_or(|judged| judged.outcome() == Outcome::SetAside)
            && !before.is_on_loan(path)
            && !before.is_promoted(path)
            && file.is_file()
            && !is_same()
    }
}

fn displaced(session: &Session, path: String, id: &str) -> FileChange {
    let detail = format!(
        "another file is at {path} now, and stays; `{} promote {id} NEW_PATH` puts the archived one elsewhere",
        session.typed_command()
    );
    FileChange::new(path, Some(id), ChangeStatus::Refused).detail(detail)
}

fn wishes_in(
    name: &str,
    session: &Session,
    archive: &Archive<'_>,
    view: &WorkspaceView,
) -> Result<Vec<Wish>, Error> {
    let is_there = |path: &str| session.workspace().join(path).is_file();
    let wish_for = |path: String, newest: Option<Entry>| match newest {
        Some(entry) if entry.source() == "scratch_import" && !is_there(&path) => Wish::Entry(entry),
        newest => Wish::File {
            archived: newest.ok_or_else(|| Error::NoLongerArchived(path.clone())),
            path,
        },
    };
    let meant = paths_meant_by(name, session);
    for path in &meant {
        let newest = archive.newest(path)?;
        if newest.is_some() || is_there(path) {
            return Ok(vec![wish_for(path.clone(), newest)]);
        }
        let folder = format!("{path}/");
        let judged = view.turns().iter().flat_map(|turn| &turn.files);
        let named = judged.filter(|file| file.outcome() == Outcome::Name).map(Judged::path);
        let is_below = |path: &&str| path.starts_with(&folder);
        let named = named.filter(is_below).filter(|path| is_there(path));
        let below: BTreeSet<&str> = archive.paths().filter(is_below).chain(named).collect();
        if !below.is_empty() {
            return below
                .iter()
                .map(|&path| Ok(wish_for(path.into(), archive.newest(path)?)))
                .collect();
        }
    }
    let free = meant.into_iter().find(|path| !session.workspace().join(path).exists());
    let entry = match (archive.find(name), free) {
        (Ok(entry), _) => entry,
        // A session may hold a file that the vault failed to take.
        (Err(error), Some(path)) => return Ok(vec![Wish::File { path, archived: Err(error) }]),
        (Err(error), None) => return Err(error),
    };
    Ok(vec![match archive.roots.path_of(&entry) {
        Some(path) if archive.newest(&path)?.as_ref() == Some(&entry) => {
            wish_for(path, Some(entry))
        }
        _ => Wish::Entry(entry),
    }])
}
