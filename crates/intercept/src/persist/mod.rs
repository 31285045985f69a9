//! A workspace's state on disk, in `<vault>/state/<hash of the workspace>/`.
//!
//! 0.4 renames a file that it cannot parse, and may run beside us. So nothing new goes into one of its files: this
//! format has the folder `v2`, and the next will need its own. The lock, `paths` and `report.json` are shared.

mod legacy;
mod renamed;

use std::collections::HashSet;
use std::time::{Duration, SystemTime};

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_scratch::clean_segment;
use scratch_vault_store::sha256_hex;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::machine::{Kind, LockGuard, Machine, Put, RootedDir, Write};
use crate::model::{Fingerprint, History, PathRecord, SessionState, Sighting, State};
use crate::paths::join;

const VERSION: u32 = 2;
const STATE: &str = "v2/state.json";
const HISTORY: &str = "v2/history.json";
/// Sessions that are over, or idle, each have a file here, so that the one which every event reads stays small.
const RESTING: &str = "v2/sessions";
const BASELINES: &str = "v2/baselines";
const PATHS: &str = "paths";
const REPORT: &str = "report.json";

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    data: T,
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

    pub fn at(machine: &'m dyn Machine, path: &Utf8Path) -> Self {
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

    pub fn state(&self) -> Result<State> {
        Ok(self.load_versioned(STATE)?.unwrap_or_default())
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

    /// The sessions that have a file of their own, in either format, by the names of their scratch folders.
    pub fn resting_sessions(&self) -> Vec<String> {
        let files = [RESTING, legacy::SESSIONS].into_iter().flat_map(|it| self.dir.list(it));
        files.filter_map(|(name, _)| Some(name.strip_suffix(".json")?.to_owned())).collect()
    }

    pub fn has_rested_since(&self, id: &str, time: SystemTime) -> bool {
        [RESTING, legacy::SESSIONS].iter().all(|it| self.is_older(&session_file(it, id), time))
    }

    pub fn remove_resting_session(&self, id: &str) -> Result<()> {
        let folders = [RESTING, BASELINES, legacy::SESSIONS];
        folders.iter().try_for_each(|folder| self.dir.remove(&session_file(folder, id)))
    }

    pub fn history(&self) -> Result<History> {
        Ok(self.load_versioned(HISTORY)?.unwrap_or_default())
    }

    pub fn save_history(&self, history: &History) -> Result<()> {
        self.save_versioned(HISTORY, history, true)
    }

    /// The hashes of the untracked paths as the session's turn began.
    pub fn baseline(&self, id: &str) -> Result<Option<HashSet<Fingerprint>>> {
        self.load_versioned(&session_file(BASELINES, id))
    }

    pub fn save_baseline(&self, id: &str, paths: &[Fingerprint]) -> Result<()> {
        self.save_versioned(&session_file(BASELINES, id), &paths, false)
    }

    pub fn path_record(&self, path: &str) -> Option<PathRecord> {
        self.load(&path_file(path)).ok()?
    }

    pub fn is_promoted(&self, path: &str) -> bool {
        self.path_record(path) == Some(PathRecord::Promoted)
    }

    pub fn save_path_record(&self, path: &str, record: Option<&PathRecord>) -> Result<()> {
        match record {
            Some(record) => self.save(&path_file(path), record, false),
            None => self.dir.remove(&path_file(path)),
        }
    }

    /// Removes the path records that are older than `cutoff` and pass `test`.
    pub fn remove_path_records(
        &self,
        cutoff: SystemTime,
        test: impl Fn(&PathRecord) -> bool,
    ) -> Result<()> {
        let files = self.dir.list(PATHS).into_iter().map(|(name, _)| join(PATHS, &name));
        let is_spent = |file: &String| {
            self.is_older(file, cutoff) && matches!(self.load(file), Ok(Some(it)) if test(&it))
        };
        files.filter(is_spent).try_for_each(|file| self.dir.remove(&file))
    }

    /// The latest sighting of each path, newest first.
    pub fn sightings(&self) -> Result<Vec<Sighting>> {
        Ok(self.load(REPORT)?.unwrap_or_default())
    }

    pub fn save_sightings(&self, sightings: &[Sighting]) -> Result<()> {
        self.save(REPORT, &sightings, false)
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

    fn is_older(&self, file: &str, time: SystemTime) -> bool {
        self.dir.stat(file).is_ok_and(|found| found.is_none_or(|stat| stat.modified < time))
    }

    fn load<T: DeserializeOwned>(&self, file: &str) -> Result<Option<T>> {
        let Some(bytes) = self.dir.bytes(file, u64::MAX)? else { return Ok(None) };
        let damaged = |cause: String| Error::DamagedState { path: self.path_of(file), cause };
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
                Err(Error::NewerState { path: self.path_of(file), version })
            }
            _ => Ok(loaded?.map(|it| it.data)),
        }
    }

    fn save(&self, file: &str, value: &impl Serialize, sync: bool) -> Result<()> {
        let bytes = serde_json::to_vec(value).map_err(|it| self.dir.failed(file)(it.into()))?;
        self.dir.put(file, &bytes, Put { replace: true, sync, ..Put::default() })
    }

    fn save_versioned(&self, file: &str, data: &impl Serialize, sync: bool) -> Result<()> {
        self.save(file, &Versioned { version: VERSION, data }, sync)
    }

    fn path_of(&self, file: &str) -> Utf8PathBuf {
        self.dir.root().join(file)
    }
}

/// The entries that live sessions hold, and those that anyone has on loan. It takes no lock.
pub fn entries_in_use(machine: &dyn Machine, vault: &Utf8Path) -> HashSet<String> {
    let states = StateDir::all(machine, vault).into_iter().filter_map(|dir| dir.state().ok());
    let mut entries = HashSet::new();
    for session in states.flat_map(|state| state.sessions.into_values()) {
        let is_alive = machine.is_alive(session.owner);
        let states = session.files.values().map(|record| &record.state);
        let in_use = states.filter(|state| is_alive || state.occupies_path());
        entries.extend(in_use.filter_map(|state| Some(state.revision()?.entry.clone())));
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

fn path_file(path: &str) -> String {
    format!("{PATHS}/{}.json", key(path))
}
