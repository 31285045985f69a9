//! Finding the entry that a name stands for: a path in the workspace, or else an id.

use std::collections::BTreeMap;

use camino::Utf8Path;
use scratch_vault_intercept::Session;
use scratch_vault_store::Error::NotFound;
use scratch_vault_store::{Entry, Query, Vault};

use crate::text::first_few;
use crate::workspace::{WorkspaceRoots, paths_meant_by};
use crate::{Engine, Error};

/// How alike two names must be for one to be offered for the other, from 0 to 1.
const MIN_LIKENESS: f64 = 0.7;
const MAX_SUGGESTIONS: usize = 5;

impl Engine {
    /// The entry that `name` stands for.
    ///
    /// A path starts from the session's current folder or its workspace, and means the latest
    /// revision of the newest file of that name. Its end will do if no other path has it. An id, or
    /// a unique start of one, means that very entry.
    pub fn find(&self, session: &Session, name: &str) -> Result<Entry, Error> {
        let engine = self.current();
        match engine.vault().find(name) {
            Ok(entry) if entry.id() == name => Ok(entry),
            _ => engine.archive(session)?.find(name),
        }
    }

    /// The latest revision of each file here that has the path of this entry, newest first.
    pub fn namesakes(&self, session: &Session, entry: &Entry) -> Result<Vec<Entry>, Error> {
        Ok(self.current().archive(session)?.namesakes(entry).to_vec())
    }

    /// A query for the entries of the session's repository.
    pub fn query_here(&self, session: &Session) -> Result<Query, Error> {
        Ok(self.current().roots(session)?.query())
    }

    /// Anything else may be a file that the host forbids the model to read.
    pub(super) fn query_for_model(&self, session: &Session) -> Result<Query, Error> {
        Ok(self.query_here(session)?.made_by_sessions(true))
    }

    /// [`find`](Self::find), as if the vault held nothing beyond the model's reach.
    pub(super) fn find_for_model(&self, session: &Session, name: &str) -> Result<Entry, Error> {
        let engine = self.current();
        let reach = engine.query_for_model(session)?;
        engine.archive_within(session, Some(reach))?.find(name)
    }

    pub(super) fn archive<'a>(&'a self, session: &'a Session) -> Result<Archive<'a>, Error> {
        self.archive_within(session, None)
    }

    fn archive_within<'a>(
        &'a self,
        session: &'a Session,
        reach: Option<Query>,
    ) -> Result<Archive<'a>, Error> {
        let (vault, roots) = (self.vault(), self.roots(session)?);
        let here = reach.clone().unwrap_or_else(|| roots.query());
        let mut files: BTreeMap<String, Vec<Entry>> = BTreeMap::new();
        for item in vault.list(&here.one_per_script(true))?.items {
            if let Some(path) = roots.path_of(&item.entry) {
                files.entry(path).or_default().push(item.entry);
            }
        }
        Ok(Archive { vault, session, roots, reach: reach.unwrap_or_default(), files })
    }
}

/// The files that the vault has from one repository.
pub(super) struct Archive<'a> {
    vault: &'a Vault,
    session: &'a Session,
    pub roots: WorkspaceRoots,
    /// The entries that an id may stand for.
    reach: Query,
    /// By path: the latest revision of each file, newest first.
    files: BTreeMap<String, Vec<Entry>>,
}

impl Archive<'_> {
    /// A whole path or an id, or else the end of only one path.
    pub fn find(&self, name: &str) -> Result<Entry, Error> {
        let error = match self.find_exactly(name) {
            Err(error @ (Error::UnknownName { .. } | Error::Vault(NotFound { .. }))) => error,
            outcome => return outcome,
        };
        let has_ending = |path: &&str| !name.is_empty() && Utf8Path::new(path).ends_with(name);
        let candidates: Vec<String> = self.paths().filter(has_ending).map(Into::into).collect();
        match &candidates[..] {
            [] => Err(error),
            [only] => self.newest(only)?.ok_or(error),
            _ => Err(Error::AmbiguousName { name: name.into(), candidates }),
        }
    }

    pub fn find_exactly(&self, name: &str) -> Result<Entry, Error> {
        for path in paths_meant_by(name, self.session) {
            if let Some(entry) = self.newest(&path)? {
                return Ok(entry);
            }
        }
        let unknown_id = match self.vault.find_among(name, &self.reach) {
            Err(error @ NotFound { .. }) => error,
            outcome => return Ok(outcome?),
        };
        match self.suggestions(name)? {
            none if none.is_empty() && !name.contains(['.', '/', '\\']) => Err(unknown_id.into()),
            candidates => Err(Error::UnknownName { name: name.into(), candidates }),
        }
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    /// What a forced promotion overwrote was never set aside, so it counts only where there is no
    /// other.
    pub fn newest(&self, path: &str) -> Result<Option<Entry>, Error> {
        let files = self.files.get(path).map_or(&[][..], Vec::as_slice);
        for latest in files {
            if !latest.was_replaced() {
                return Ok(Some(latest.clone()));
            }
            let mut earlier = self.revisions(latest)?.into_iter();
            if let Some(entry) = earlier.find(|it| !it.was_replaced()) {
                return Ok(Some(entry));
            }
        }
        Ok(files.first().cloned())
    }

    /// The latest revision of each file that has this entry's path, its own included. Newest first.
    pub fn namesakes(&self, entry: &Entry) -> &[Entry] {
        self.roots.path_of(entry).and_then(|path| self.files.get(&path)).map_or(&[], Vec::as_slice)
    }

    /// Newest first.
    pub fn revisions(&self, entry: &Entry) -> Result<Vec<Entry>, Error> {
        Ok(self.vault.revisions(entry)?)
    }

    /// Files here with a like name, or else files of that name in other workspaces.
    fn suggestions(&self, name: &str) -> Result<Vec<String>, Error> {
        // Comparing costs the product of the lengths.
        let simplified = |path: &str| -> String {
            let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
            name.chars().take(80).flat_map(char::to_lowercase).collect()
        };
        let wanted = simplified(name);
        let likeness = |path: &str| match simplified(path) {
            known if wanted.len() > 2 && known.contains(&wanted) => 1.0,
            known => strsim::normalized_levenshtein(&wanted, &known),
        };
        let mut alike: Vec<_> = self.paths().map(|path| (likeness(path), path)).collect();
        alike.retain(|(likeness, _)| *likeness >= MIN_LIKENESS);
        alike.sort_by(|a, b| b.0.total_cmp(&a.0));
        if !alike.is_empty() {
            return Ok(alike.iter().take(MAX_SUGGESTIONS).map(|it| it.1.into()).collect());
        }
        let everywhere = self.vault.list(&self.reach.clone().one_per_script(true))?.items;
        let entries = everywhere.iter().map(|item| &item.entry);
        let namesakes =
            entries.filter(|it| !it.is_inline() && simplified(it.original_path()) == wanted);
        let described =
            namesakes.map(|entry| format!("{} ({})", entry.id(), entry.original_path()));
        Ok(described.take(MAX_SUGGESTIONS).collect())
    }
}

/// `2 other files of this name remain: ID, ID`, where `state` is the verb in both numbers.
pub(super) fn others_of_name(others: &[&Entry], own: &Entry, state: [&str; 2]) -> Option<String> {
    let are_older = others.iter().all(|other| other.timestamp() <= own.timestamp());
    let which = if are_older { "older" } else { "other" };
    let ids = first_few(others.iter().map(|other| other.id()), 3);
    match others.len() {
        0 => None,
        1 => Some(format!("1 {which} file of this name {}: {ids}", state[0])),
        count => Some(format!("{count} {which} files of this name {}: {ids}", state[1])),
    }
}
