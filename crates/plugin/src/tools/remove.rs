//! `rm`.

use std::collections::{BTreeMap, HashSet};

use camino::Utf8Path;
use scratch_vault_intercept::Session;
use scratch_vault_store::{Entry, sha256_hex};

use super::changes::{self, ChangeStatus, Changes, FileChange};
use super::names::{Archive, others_of_name};
use crate::{Engine, Error};

impl Engine {
    /// Deletes every revision and scratch copy of the named files, unless they are pinned. A name is
    /// an id, or the whole path of the newest file of that name. A file that is in the workspace for
    /// good stays there.
    pub fn remove(
        &self,
        session: &Session,
        names: &[&str],
        dry_run: bool,
    ) -> Result<Changes, Error> {
        let engine = self.current();
        if !dry_run {
            engine.may_delete(session)?;
            engine.vault().finish_removal()?;
        }
        let archive = engine.archive(session)?;
        let named: HashSet<String> = (names.iter())
            .filter_map(|name| Some(archive.find_exactly(name).ok()?.file_id().to_owned()))
            .collect();
        Ok(changes::for_each(names, |name| {
            let entry = archive.find_exactly(name)?;
            let (path, revisions) = (archive.roots.label(&entry), archive.revisions(&entry)?);
            if engine.vault().is_pinned(&entry)? {
                return Err(Error::Pinned(path));
            }
            let mut details = vec![match revisions.len() {
                0 => return Err(Error::NoLongerArchived(path)),
                1 => "1 revision".to_owned(),
                count => format!("{count} revisions"),
            }];
            if !dry_run {
                engine.remove_copies(session, &archive, &entry, &revisions)?;
                if archive.roots.path_of(&entry).is_some()
                    && session.workspace().join(&path).is_file()
                {
                    details.push("the file in the workspace stays".into());
                }
            }
            let others =
                archive.namesakes(&entry).iter().filter(|it| !named.contains(it.file_id()));
            details.extend(others_of_name(&Vec::from_iter(others), &entry, ["remains", "remain"]));
            let status = if dry_run { ChangeStatus::WouldRemove } else { ChangeStatus::Removed };
            Ok(FileChange::new(path, Some(entry.id()), status).detail(details.join("; ")))
        }))
    }

    /// Deletes the lent and scratch copies of these entries' files, and what is remembered of them.
    pub(super) fn erase_copies(&self, session: &Session, entries: &[&Entry]) -> Result<(), Error> {
        // Each checkout that a file was in has a record of its own, and this one may have had another name.
        let roots = self.roots(session)?;
        let mut files: BTreeMap<&Utf8Path, Vec<&str>> = BTreeMap::new();
        for entry in entries.iter().filter(|entry| !entry.is_inline()) {
            let here = roots.path_of(entry).map(|_| session.workspace());
            for root in entry.workspace().map(Utf8Path::new).into_iter().chain(here) {
                files.entry(root).or_default().push(entry.file_id());
            }
        }
        for (root, files) in files.iter().filter(|(root, _)| root.is_absolute() && root.is_dir()) {
            let there = Session::new(session.id(), *root).time_limit(session.wait_limit());
            self.interceptor.forget_files(&there, files)?;
        }
        entries.iter().try_for_each(|entry| remove_scratch_copy(entry))
    }

    /// The vault's copies go last, so that a failure leaves the name for another try.
    fn remove_copies(
        &self,
        session: &Session,
        archive: &Archive<'_>,
        entry: &Entry,
        revisions: &[Entry],
    ) -> Result<(), Error> {
        self.erase_copies(session, &Vec::from_iter(revisions))?;
        let report = self.vault().remove_files([entry.file_id()])?;
        match report.undeletable_ids.first() {
            _ if !report.pinned_ids.is_empty() => Err(Error::Pinned(archive.roots.label(entry))),
            Some(id) => Err(Error::NotRemoved {
                path: match entry.is_private() {
                    true => self.vault().private_dir(),
                    false => self.vault().dir().to_owned(),
                }
                .join("entries")
                .join(id),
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
