//! `scratch_promote`.

use camino::Utf8PathBuf;
use scratch_vault_classify::PathStyle;
use scratch_vault_intercept::{Handling, PutBack, Session};
use scratch_vault_store::Entry;
use serde::Serialize;

use super::may_change;
use crate::{Engine, Error};

/// The result of `scratch_promote`.
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PromoteResult {
    /// Always true: a refusal is an error.
    pub promoted: bool,
    /// The file's path in the workspace, with `/`.
    pub relative_path: String,
    /// The entry's whole id.
    pub id: String,
    /// The file's absolute path.
    pub target_path: Utf8PathBuf,
    /// Its size.
    pub bytes: u64,
    /// The id of the file's latest revision, if that is not the one promoted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub newer_revision: Option<String>,
    /// The id of the entry that holds the file which was overwritten.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replaced_id: Option<String>,
    /// What else the caller should know, such as scripts that came along because this one uses them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

impl Engine {
    /// `scratch_promote`. `id` may be any [name](Self::find). With no target, the file goes to
    /// its original path. A file that `force` overwrites is archived first.
    pub fn promote(
        &self,
        session: &Session,
        id: &str,
        target: Option<&str>,
        force: bool,
    ) -> Result<PromoteResult, Error> {
        may_change(session)?;
        let engine = self.for_session(session);
        let entry = engine.find(session, id)?;
        let bytes = engine.vault().content(&entry)?.len() as u64;
        let path = match target {
            Some(target) => engine.target(session, target)?,
            None => {
                let own = engine.roots(session)?.path_of(&entry);
                engine.target(session, &own.ok_or_else(|| needs_target(&entry))?)?
            }
        };
        let newer_revision = engine.vault().newer_revision(&entry)?;
        let newer_revision = newer_revision.map(|newer| newer.id().to_owned());

        let wish = PutBack::entry(&path, &entry).overwrite(force);
        let (mut handled, came_along) = engine.interceptor.promote(session, wish)?;
        let target_path: Utf8PathBuf = session.workspace().iter().chain(path.split('/')).collect();
        let (result, replaced_id) = handled.pop().map(|it| (it.result, it.replaced)).unzip();
        let refused = |why: &str| Err(not_written(&target_path, why));
        match result {
            Some(Handling::Done | Handling::AlreadyThere) => {}
            Some(Handling::Displaced) => {
                return refused(
                    "already exists with different content; name another target, or force it (`--force`, or `force: true`)",
                );
            }
            Some(Handling::Refused(why)) => return refused(&format!("was not written: {why}")),
            _ => return Err(Error::NoLongerArchived(path)),
        }

        let replaced_id = replaced_id.flatten();
        let newer = newer_revision
            .iter()
            .map(|it| format!("A newer revision of this script exists: {it}."));
        let replaced =
            replaced_id.iter().map(|it| format!("The file that was there is archived as {it}."));
        let others = came_along.iter().map(|it| format!("{it} is back too, as {path} needs it."));
        let notes = newer.chain(replaced).chain(others).collect();
        Ok(PromoteResult {
            promoted: true,
            relative_path: path,
            id: entry.id().to_owned(),
            target_path,
            bytes,
            newer_revision,
            replaced_id,
            notes,
        })
    }

    /// Where a file that is given this path really lands. That may be in a protected folder which is named
    /// outright, but not in one that a link leads to.
    pub(super) fn target(&self, session: &Session, given: &str) -> Result<String, Error> {
        if given.ends_with(std::path::is_separator) {
            return Err(not_written(given, "is not a regular file"));
        }
        let place = self.interceptor.locate(session.workspace(), given)?;
        if place.is_through_link && self.is_in_protected_folder(&place.real) {
            let cause =
                format!("leads through a link to {}, which is in a protected folder", place.real);
            return Err(not_written(place.named, &cause));
        }
        Ok(place.real)
    }

    /// Hosts keep their permissions and hooks in hidden files, and guard those against their own file tools only.
    pub(super) fn refuse_hidden(
        &self,
        session: &Session,
        entry: &Entry,
        given: &str,
    ) -> Result<(), Error> {
        let engine = self.for_session(session);
        // Promoting refuses such a path in its own words.
        let Ok(path) = engine.target(session, given) else { return Ok(()) };
        let is_own = engine.roots(session)?.path_of(entry).is_some_and(|own| own == path);
        match !is_own && path.split('/').any(|part| part.starts_with('.')) {
            true => Err(not_written(
                path,
                "is hidden, and may hold settings; write it with your own file tool",
            )),
            false => Ok(()),
        }
    }

    pub(super) fn is_in_protected_folder(&self, path: &str) -> bool {
        let classifier = self.interceptor.classifier();
        path.rsplit('/')
            .skip(1)
            .any(|folder| classifier.is_protected_dir(folder, PathStyle::NATIVE))
    }
}

/// Why an entry has no path of its own here.
pub(super) fn needs_target(entry: &Entry) -> Error {
    let origin = match entry.is_inline() {
        true => "ran inline and has no path of its own".to_owned(),
        false => format!("came from {:?}, not from this workspace", entry.original_path()),
    };
    Error::NeedsTarget { id: entry.id().to_owned(), origin }
}

fn not_written(path: impl ToString, cause: &str) -> Error {
    Error::NotWritten { path: path.to_string(), cause: cause.to_owned() }
}
