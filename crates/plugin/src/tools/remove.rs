//! `rm`.

use camino::Utf8Path;
use scratch_vault_intercept::Session;
use scratch_vault_store::{Entry, sha256_hex};

use super::changes::{self, ChangeStatus, Changes, FileChange};
use super::names::Archive;
use crate::workspace::path_below;
use crate::{Engine, Error};

impl Engine {
    /// Deletes every revision and scratch copy of the named files, unless they are pinned. A name is
    /// a whole path or an id. A file that is in the workspace for good stays there.
    pub fn remove(
        &self,
        session: &Session,
        names: &[&str],
        dry_run: bool,
    ) -> Result<Changes, Error> {
        let engine = self.current();
        if !dry_run {
            engine.may_remove(session)?;
        }
        let archive = engine.archive(session)?;
        Ok(changes::for_each(names, |name| {
            let entry = archive.find_exactly(name)?;
            let (path, revisions) = (archive.roots.label(&entry), archive.revisions(&entry)?);
            for script in archive.scripts(&entry) {
                if engine.vault().is_pinned(&script)? {
                    return Err(Error::Pinned(path));
                }
            }
            let mut detail = match revisions.len() {
                0 => return Err(Error::NoLongerArchived(path)),
                1 => "1 revision".to_owned(),
                count => format!("{count} revisions"),
            };
            if dry_run {
                return Ok(FileChange::new(path, Some(entry.id()), ChangeStatus::WouldRemove)
                    .detail(detail));
            }
            engine.remove_copies(session, &archive, &entry, &revisions)?;
            if !entry.is_inline() && session.workspace().join(&path).is_file() {
                detail += "; the file in the workspace stays";
            }
            Ok(FileChange::new(path, Some(entry.id()), ChangeStatus::Removed).detail(detail))
        }))
    }

    /// The vault's copies go last, so that a failure leaves the name for another try.
    fn remove_copies(
        &self,
        session: &Session,
        archive: &Archive<'_>,
        entry: &Entry,
        revisions: &[Entry],
    ) -> Result<(), Error> {
        let other_root = entry.workspace().map(Utf8Path::new).filter(|root| root.is_dir());
        if let Some(path) = archive.roots.path_of(entry) {
            self.interceptor.forget(session, &path)?;
        } else if let Some(root) = other_root
            && let Some(path) = path_below(root, entry.original_path())
        {
            let there = Session::new(session.id(), root).time_limit(session.wait_limit());
            self.interceptor.forget(&there, &path)?;
        }
        revisions.iter().try_for_each(remove_scratch_copy)?;

        // Taking back a copy that was on loan may have archived it once more.
        let mut scripts = self.archive(session)?.scripts(entry);
        scripts.push(entry.clone());
        let report = self.vault().remove(&scripts)?;
        match report.undeletable_ids.first() {
            _ if !report.pinned_ids.is_empty() => Err(Error::Pinned(archive.roots.label(entry))),
            Some(id) => Err(Error::NotRemoved {
                path: self.vault().dir().join("entries").join(id),
                cause: "the folder cannot be deleted".into(),
            }),
            None => Ok(()),
        }
    }
}

/// For the copies that no session's state knows of, such as an inline run's.
fn remove_scratch_copy(entry: &Entry) -> Result<(), Error> {
    let Some(copy) = entry.scratch_path().map(Utf8Path::new) else { return Ok(()) };
    let is_own_path = copy == entry.original_path()
        && entry.workspace().is_some_and(|root| copy.starts_with(root));
    let is_copy = !is_own_path
        && copy.is_absolute()
        && copy
            .symlink_metadata()
            .is_ok_and(|found| found.is_file() && found.len() <= entry.bytes())
        && std::fs::read(copy).is_ok_and(|bytes| {
            // An inline run is saved without its byte-order mark.
            let marked = ["\u{feff}".as_bytes(), &bytes].concat();
            [bytes, marked].iter().any(|bytes| sha256_hex(bytes) == entry.sha256())
        });
    if is_copy {
        std::fs::remove_file(copy)
            .map_err(|error| Error::NotRemoved { path: copy.into(), cause: error.to_string() })?;
    }
    Ok(())
}
