//! Reading what earlier versions left, once. It is then saved in this version's format, and theirs is deleted.

mod version_0_4;
mod version_0_5;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::time::SystemTime;

use camino::Utf8Path;
use scratch_vault_classify::review::Outcome;
use scratch_vault_scratch::clean_segment;
use serde::Deserialize;
use time::OffsetDateTime;
use time::format_description::well_known::Rfc3339;

use super::catalog::hashed;
use super::{Catalog, StateDir, key, unless_damaged};
use crate::error::{Error, Result};
use crate::machine::{Archived, Write};
use crate::model::{
    FileVersion, Fingerprint, Grounds, Judged, Log, MatchedRule, Moved, Operation, OperationKind,
    PathState, Record, Revision, ScratchCopy, SessionState, Settled, State, Verdict,
};
use crate::{Interceptor, Session};

const FOLDERS: [&str; 3] = ["v2", "paths", "sessions"];
const FILES: [&str; 2] = ["loans.json", "report.json"];
/// Stands for the turn that set a file aside, where no record of that is left.
const EARLIER_TURN: &str = "earlier";

/// All that is remembered of a workspace.
#[derive(Debug)]
pub struct Migrated {
    pub state: State,
    pub catalog: Catalog,
    pub log: Log,
    resting: BTreeMap<String, SessionState>,
    baselines: BTreeMap<String, Vec<Fingerprint>>,
    has_old_files: bool,
}

/// `paths/<hash of the path>.json`, in both versions.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
enum PathRecord {
    /// The newest script of that name, and the session that first wrote it.
    Script {
        session: String,
        held: StoredScript,
    },
    Promoted,
}

#[derive(Debug, Clone, Deserialize)]
struct StoredScript {
    entry: String,
    stamp: FileVersion,
    why: MatchedRule,
}

/// One of `report.json`.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Sighting {
    ts: String,
    session_id: String,
    path: String,
    rule: String,
    reason: String,
}

/// What has been read so far.
struct Reader<'a> {
    dir: &'a StateDir<'a>,
    read: Migrated,
    /// By their ids.
    entries: HashMap<String, Archived>,
    /// What each session knew of each path. Earlier versions kept them apart.
    records: BTreeMap<String, Vec<Record>>,
    now: SystemTime,
}

/// Changes nothing. A file that is damaged counts as empty, since the vault has every script all the same.
pub fn read(core: &Interceptor, dir: &StateDir<'_>, session: &Session) -> Result<Migrated> {
    let mut has_old_files = false;
    for name in FOLDERS.iter().chain(&FILES) {
        has_old_files |= dir.dir.stat(name)?.is_some();
    }
    let catalog = match has_old_files {
        true => Catalog::empty(core.machine.clone(), dir),
        false => Catalog::of(core.machine.clone(), dir),
    };
    let (state, log, resting, baselines) = Default::default();
    let read = Migrated { state, catalog, log, resting, baselines, has_old_files };
    if !has_old_files {
        return Ok(Migrated { log: dir.log()?, ..read });
    }
    let entries =
        core.archive.files()?.into_iter().map(|it| (it.revision.entry.clone(), it)).collect();
    let mut reader =
        Reader { dir, read, entries, records: BTreeMap::new(), now: core.machine.now() };
    reader.read_sightings()?;
    reader.read_0_5()?;
    reader.read_0_4(|id| core.scratch_dir(&session.with_id(id)).path().to_owned())?;
    reader.merge_records()?;
    Ok(reader.read)
}

impl Reader<'_> {
    fn read_sightings(&mut self) -> Result<()> {
        let sightings: Option<Vec<Sighting>> = unless_damaged(self.dir.load("report.json"))?;
        for it in sightings.unwrap_or_default() {
            let time = OffsetDateTime::parse(&it.ts, &Rfc3339).map_or(self.now, SystemTime::from);
            let judged = Judged::by_rule(&it.path, Outcome::Name, &it.rule, &it.reason);
            let turn = format!("{EARLIER_TURN}-{}", it.session_id);
            let verdict = Verdict { judged, session: it.session_id, turn, time, would_move: true };
            self.read.catalog.set(&it.path, Some(&Settled::Judged(verdict.into())));
        }
        Ok(())
    }

    /// Where old records do not say whether two entries are one file, the vault counts them as two.
    fn file_of(&self, entry: &str) -> String {
        self.entries.get(entry).map_or(entry, |it| &it.revision.file).to_owned()
    }

    fn revision(&self, script: StoredScript, copy: ScratchCopy) -> Revision {
        let (file, StoredScript { entry, stamp: version, why: rule }) =
            (self.file_of(&script.entry), script);
        Revision { entry, version, rule, file, repository: None, copy, folder_modes: Vec::new() }
    }

    fn wanted(&self, path: &str, grounds: Grounds) -> Settled {
        let (rule, reason) = grounds.words();
        let (judged, session, turn) =
            (Judged::by_rule(path, Outcome::Keep, rule, reason), "cli".into(), EARLIER_TURN.into());
        Settled::Judged(Verdict { judged, session, turn, time: self.now, would_move: false }.into())
    }

    fn log(
        &mut self,
        kind: OperationKind,
        (session, turn, time): (&str, &str, SystemTime),
        files: Vec<Moved>,
    ) {
        if !files.is_empty() {
            let (number, session, turn) =
                (self.read.log.0.len() as u64 + 1, session.into(), turn.into());
            self.read.log.0.push(Operation {
                number,
                kind,
                session,
                turn,
                time,
                files,
                was_tried: false,
            });
        }
    }

    /// Leaves one record for each path: that of the file which lies there, else that of the newest script.
    fn merge_records(&mut self) -> Result<()> {
        let mut newest = HashMap::new();
        for name in self.dir.json_files_in("paths") {
            match unless_damaged(self.dir.load(&format!("paths/{name}.json")))? {
                Some(PathRecord::Promoted) => {
                    let wanted = self.wanted("", Grounds::Promoted);
                    self.read.catalog.set(&hashed(&name), Some(&wanted));
                }
                Some(PathRecord::Script { session, held }) => {
                    let path = self.entries.get(&held.entry).map(|it| it.path.clone());
                    newest.insert(name.clone(), held.entry.clone());
                    if let Some(path) = path.filter(|path| key(path) == name) {
                        let state =
                            PathState::Stored { revision: self.revision(held, ScratchCopy::None) };
                        let sessions = Vec::from_iter(Some(session).filter(|it| it != "tidy"));
                        self.records
                            .entry(path)
                            .or_default()
                            .insert(0, Record { sessions, ..Record::new(state) });
                    }
                }
                None => {}
            }
        }
        let turns: HashMap<_, _> = (self.read.log.0.iter().filter(|it| it.kind.takes()))
            .flat_map(|it| it.files.iter().map(|file| (file.path.clone(), it.turn.clone())))
            .collect();
        for (path, records) in std::mem::take(&mut self.records) {
            let (state, newest) = (&mut self.read.state, newest.get(&key(&path)));
            let is_newest =
                |it: &Record| it.state.revision().is_some_and(|it| Some(&it.entry) == newest);
            let is_live =
                |it: &Record| it.sessions.iter().any(|id| state.sessions.contains_key(id));
            let rank = |it: &&Record| {
                let time = it.state.revision().map(|revision| revision.version.modified);
                (it.state.occupies_path(), !it.is_stored(), is_newest(it), time)
            };
            // A script that no path record has any more was deleted or kept, unless its session is still at work.
            let best = records
                .iter()
                .filter(|it| !it.is_stored() || is_newest(it) || is_live(it))
                .max_by_key(rank);
            let Some(mut record) = best.cloned() else { continue };
            let file = record.state.revision().map(|revision| revision.file.clone());
            let is_same = |it: &&Record| it.state.revision().map(|it| &it.file) == file.as_ref();
            records
                .iter()
                .filter(is_same)
                .flat_map(|it| &it.sessions)
                .for_each(|id| record.add_reader(id));
            if !state.awaits_review(&path) && file.is_some() {
                record.logged_in =
                    Some(turns.get(&path).map_or(EARLIER_TURN, String::as_str).into());
            }
            if record.is_stored() && record.holds.is_empty() && record.logged_in.is_some() {
                self.read.catalog.set(&path, Some(&Settled::Stored(Box::new(record))));
            } else {
                record.new_file = file.is_none().then(|| key(&format!("{path} {:?}", self.now)));
                state.insert(&path, record);
            }
        }
        Ok(())
    }
}

impl Migrated {
    /// The state comes last, and commits the rest. Until then a crash only means that all is read again.
    pub fn save(&mut self, dir: &StateDir<'_>, root: &Utf8Path) -> Result<()> {
        if self.has_old_files {
            dir.dir.write(Write::MakeFolder("v3/log"))?;
            ["", "v3"].iter().try_for_each(|folder| dir.dir.write(Write::SyncFolder(folder)))?;
            self.log.0.iter_mut().try_for_each(|operation| dir.save_operation(operation))?;
            self.catalog.save()?;
            self.resting
                .iter()
                .try_for_each(|(id, session)| dir.save_resting_session(id, session))?;
            self.baselines.iter().try_for_each(|(id, paths)| dir.save_baseline(id, paths))?;
            dir.update_identity(root)?;
        }
        dir.save_state(&self.state, self.has_old_files)?;
        if self.has_old_files {
            // What is left of them does no harm.
            FOLDERS.iter().for_each(|folder| drop(dir.dir.write(Write::RemoveTree(folder))));
            FILES.iter().for_each(|file| drop(dir.dir.remove(file)));
        }
        Ok(())
    }
}

/// The state file is damaged, and with it went the turns that were under way. Their scripts are in the ledger, which
/// gives each a record again. The caller holds the lock.
pub fn rebuild(
    core: &Interceptor,
    dir: &StateDir<'_>,
    session: &Session,
    error: &Error,
) -> Result<()> {
    let mut catalog = Catalog::of(core.machine.clone(), dir);
    let (root, since) = (core.machine.real_path(&session.workspace), catalog.saved_at());
    let mut seen = BTreeSet::new();
    for it in core.archive.files().unwrap_or_default() {
        if Some(it.time) >= since
            && ["write", "edit", "shell"].contains(&&*it.source)
            && core.machine.real_path(Utf8Path::new(&it.workspace)) == root
            && seen.insert(it.path.clone())
            && core.machine.stat(&root.join(&it.path)).is_err()
        {
            let record = Record::new(PathState::Stored { revision: it.revision });
            let record = Record {
                sessions: vec![it.session],
                logged_in: Some(EARLIER_TURN.into()),
                ..record
            };
            catalog.set(&it.path, Some(&Settled::Stored(Box::new(record))));
        }
    }
    catalog.save()?;
    dir.quarantine(error);
    dir.save_state(&State::default(), false)
}

/// The sessions whose scratch folders are to be spared, in a workspace that has not been opened since the upgrade.
pub fn active_sessions(dir: &StateDir<'_>, cutoff: SystemTime) -> BTreeSet<String> {
    let mut ids = Vec::new();
    for folder in ["v2/sessions", "sessions"] {
        let is_recent = |id: &String| !dir.is_older(&format!("{folder}/{id}.json"), cutoff);
        ids.extend(dir.json_files_in(folder).into_iter().filter(is_recent));
    }
    ids.extend(
        version_0_5::live_sessions(dir)
            .into_iter()
            .filter(|_| !dir.is_older("v2/state.json", cutoff)),
    );
    ids.iter().map(|id| clean_segment(id).into_owned()).collect()
}
