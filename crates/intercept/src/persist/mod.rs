//! A workspace's state on disk, in `<vault>/state/<hash of the workspace>/v3/`.

mod catalog;
mod identity;
mod log;
pub mod migrate;

use std::collections::HashSet;
use std::time::{Duration, SystemTime};

use camino::Utf8Path;
pub use catalog::Catalog;
use scratch_vault_scratch::clean_segment;
use scratch_vault_store::sha256_hex;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::machine::{Kind, LockGuard, Machine, Put, RootedDir, Write};
use crate::model::{Fingerprint, SessionState, State};

const VERSION: u32 = 3;
const STATE: &str = "v3/state.json";
/// Sessions that are over, or idle, each have a file here, so that the one which every event reads stays small.
const RESTING: &str = "v3/sessions";
const BASELINES: &str = "v3/baselines";

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    data: T,
}

/// Of a turn that version 0.5 began, only hashes are known.
#[derive(Deserialize)]
#[serde(untagged)]
enum Untracked {
    Path(String),
    Hash(Fingerprint),
}

#[derive(Debug, Clone)]
pub struct StateDir<'m> {
    machine: &'m dyn Machine,
    dir: RootedDir<'m>,
}

impl<'m> StateDir<'m> {
    /// `workspace` is the real path, so that every spelling of it shares one state.
    pub fn of(machine: &'m dyn Machine, vault: &Utf8Path, workspace: &Utf8Path) -> Self {
        Self::named(machine, vault, &key(workspace.as_str()))
    }

    pub fn all(machine: &'m dyn Machine, vault: &Utf8Path) -> Vec<Self> {
        let entries = RootedDir::new(machine, vault).list("state").into_iter();
        let folders = entries.filter(|(_, kind)| *kind == Kind::Folder);
        folders.map(|(name, _)| Self::named(machine, vault, &name)).collect()
    }

    fn named(machine: &'m dyn Machine, vault: &Utf8Path, name: &str) -> Self {
        Self::at(machine, &vault.join("state").join(name))
    }

    fn at(machine: &'m dyn Machine, path: &Utf8Path) -> Self {
        Self { machine, dir: RootedDir::new(machine, path) }
    }

    pub fn path(&self) -> &Utf8Path {
        self.dir.root()
    }

    pub fn exists(&self) -> bool {
        self.machine.stat(self.dir.root()).is_ok()
    }

    pub fn lock(&self, timeout: Duration) -> Result<LockGuard> {
        let path = self.dir.root().join("lock");
        self.machine.lock(&path, timeout)?.ok_or(Error::Busy { path })
    }

    /// `None` if this version has yet to write it.
    pub fn state(&self) -> Result<Option<State>> {
        self.load_versioned(STATE)
    }

    pub fn save_state(&self, state: &State, sync: bool) -> Result<()> {
        self.save_versioned(STATE, state, sync)
    }

    /// Whether the state was saved after `time`.
    pub fn changed_since(&self, time: SystemTime) -> bool {
        !self.is_older(STATE, time)
    }

    pub fn resting_session(&self, id: &str) -> Result<Option<SessionState>> {
        self.load_versioned(&session_file(RESTING, id))
    }

    pub fn save_resting_session(&self, id: &str, session: &SessionState) -> Result<()> {
        self.dir.remove(&session_file(BASELINES, id))?;
        self.save_versioned(&session_file(RESTING, id), session, false)
    }

    /// The sessions that have a file of their own, by the names of their scratch folders.
    pub fn resting_sessions(&self) -> Vec<String> {
        self.json_files_in(RESTING)
    }

    pub fn has_rested_since(&self, id: &str, time: SystemTime) -> bool {
        self.is_older(&session_file(RESTING, id), time)
    }

    pub fn remove_resting_session(&self, id: &str) -> Result<()> {
        [RESTING, BASELINES].iter().try_for_each(|it| self.dir.remove(&session_file(it, id)))
    }

    /// The hashes of the untracked paths as the session's turn began.
    pub fn baseline(&self, id: &str) -> Result<Option<HashSet<Fingerprint>>> {
        let hash = |it| match it {
            Untracked::Path(path) => Fingerprint::of(path.bytes()),
            Untracked::Hash(hash) => hash,
        };
        let listed: Option<Vec<_>> = self.load_versioned(&session_file(BASELINES, id))?;
        Ok(listed.map(|it| it.into_iter().map(hash).collect()))
    }

    /// Those paths. A folder that was not listed ends in `/`.
    pub fn baseline_paths(&self, id: &str) -> Vec<String> {
        self.load_versioned(&session_file(BASELINES, id)).ok().flatten().unwrap_or_default()
    }

    /// Whether there are any, without reading them.
    pub fn has_baseline_paths(&self, id: &str) -> bool {
        let empty = r#"{"version":3,"data":[]}"#.len() as u64;
        matches!(self.dir.stat(&session_file(BASELINES, id)), Ok(Some(stat)) if stat.len > empty)
    }

    pub fn save_baseline(&self, id: &str, paths: &[impl Serialize]) -> Result<()> {
        self.save_versioned(&session_file(BASELINES, id), &paths, false)
    }

    /// Renames a file that proved damaged, so that the next event starts afresh. The caller holds the lock.
    pub fn quarantine(&self, error: &Error) {
        if let Error::DamagedState { path, .. } = error
            && let Ok(file) = path.strip_prefix(self.dir.root())
        {
            let to = file.with_extension("damaged");
            let _ = self.dir.write(Write::Rename { from: file.as_str(), to: to.as_str() });
        }
    }

    /// Without their extension.
    fn json_files_in(&self, folder: &str) -> Vec<String> {
        let files = self.dir.list(folder).into_iter();
        files.filter_map(|(name, _)| Some(name.strip_suffix(".json")?.to_owned())).collect()
    }

    fn is_older(&self, file: &str, time: SystemTime) -> bool {
        self.dir.stat(file).is_ok_and(|found| found.is_none_or(|stat| stat.modified < time))
    }

    fn load<T: DeserializeOwned>(&self, file: &str) -> Result<Option<T>> {
        let Some(bytes) = self.dir.bytes(file, u64::MAX)? else { return Ok(None) };
        let damaged = |cause| Error::DamagedState { path: self.dir.root().join(file), cause };
        // Checked once as a whole, the text is parsed much faster.
        let text = str::from_utf8(&bytes).map_err(|it| damaged(it.to_string()))?;
        serde_json::from_str(text).map(Some).map_err(|it| damaged(it.to_string()))
    }

    fn load_versioned<T: DeserializeOwned>(&self, file: &str) -> Result<Option<T>> {
        let loaded = self.load::<Versioned<T>>(file);
        let version = match &loaded {
            Ok(found) => found.as_ref().map(|it| it.version),
            Err(_) => self.load::<Versioned<IgnoredAny>>(file).ok().flatten().map(|it| it.version),
        };
        match version {
            Some(version) if version > VERSION => {
                Err(Error::NewerState { path: self.dir.root().join(file), version })
            }
            _ => Ok(loaded?.map(|it| it.data)),
        }
    }

    fn save_versioned(&self, file: &str, data: &impl Serialize, sync: bool) -> Result<()> {
        let bytes = serde_json::to_vec(&Versioned { version: VERSION, data });
        let bytes = bytes.map_err(|it| self.dir.failed(file)(it.into()))?;
        self.dir.put(file, &bytes, Put { replace: true, sync, ..Put::default() })
    }
}

/// The entries that anyone has on loan, and those that live sessions have used. It takes no lock.
pub fn entries_in_use(machine: &dyn Machine, vault: &Utf8Path) -> HashSet<String> {
    let mut entries = HashSet::new();
    for dir in StateDir::all(machine, vault) {
        let Ok(Some(state)) = dir.state() else { continue };
        let sessions = state.sessions.iter();
        let alive: Vec<_> =
            sessions.filter(|(_, it)| it.has_scripts && machine.is_alive(it.owner)).collect();
        let stored = if alive.is_empty() { Vec::new() } else { catalog::stored_in(&dir) };
        let in_use = state.files.values().map(|it| &**it).chain(&stored).filter(|record| {
            record.state.occupies_path() || alive.iter().any(|(id, _)| record.is_used_by(id))
        });
        entries.extend(in_use.filter_map(|record| Some(record.state.revision()?.entry.clone())));
    }
    entries
}

/// A file that is damaged remembers nothing.
pub fn unless_damaged<T: Default>(loaded: Result<T>) -> Result<T> {
    match loaded {
        Err(Error::DamagedState { .. }) => Ok(T::default()),
        loaded => loaded,
    }
}

pub fn key(path: &str) -> String {
    let path = if cfg!(windows) { path.to_lowercase() } else { path.to_owned() };
    sha256_hex(path.as_bytes())[..24].to_owned()
}

fn session_file(folder: &str, id: &str) -> String {
    format!("{folder}/{}.json", clean_segment(id))
}
