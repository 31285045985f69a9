//! The state that 0.5 wrote, in the folder `v2`. Each session had its own record of a path, and a history of turns
//! stood in place of the log.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::time::SystemTime;

use scratch_vault_classify::review::Outcome;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{EARLIER_TURN, Reader};
use crate::error::Result;
use crate::model::{
    Hold, Judged, Moved, Note, Notice, OperationKind, Record, SessionState, Settled, Verdict,
};
use crate::persist::{StateDir, session_file, unless_damaged};

/// The session of all that `tidy` set aside.
const TIDY: &str = "tidy";
/// Where a revision's row had the session that first wrote it, and now has the file's identity.
const AUTHOR_COLUMN: usize = 7;

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct State {
    sessions: BTreeMap<String, Map<String, Value>>,
    folders: BTreeMap<String, BTreeSet<Hold>>,
    hidden: BTreeMap<String, Hold>,
    notices: Vec<Notice>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct History {
    turns: Vec<Turn>,
    /// The files that were asked for after, or without, a review. This stands over `turns`.
    kept: BTreeMap<String, Judged>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Turn {
    id: String,
    session: String,
    time: SystemTime,
    by_tidy: bool,
    files: Vec<Judged>,
}

pub(super) fn live_sessions(dir: &StateDir<'_>) -> Vec<String> {
    let state: Option<State> = dir.load_versioned("v2/state.json").ok().flatten();
    state.unwrap_or_default().sessions.into_keys().collect()
}

impl Reader<'_> {
    pub(super) fn read_0_5(&mut self) -> Result<()> {
        let old: State =
            unless_damaged(self.dir.load_versioned("v2/state.json"))?.unwrap_or_default();
        for id in self.dir.json_files_in("v2/sessions") {
            if !old.sessions.contains_key(&id)
                && let Some(old) =
                    unless_damaged(self.dir.load_versioned(&session_file("v2/sessions", &id)))?
            {
                let session = self.read_session(&id, old);
                self.read.resting.insert(id, session);
            }
        }
        for (id, old) in old.sessions {
            let session = self.read_session(&id, old);
            let baseline =
                unless_damaged(self.dir.load_versioned(&session_file("v2/baselines", &id)))?;
            self.read.baselines.extend(baseline.map(|paths| (id.clone(), paths)));
            self.read.state.sessions.insert(id, session);
        }
        let state = &mut self.read.state;
        (state.folders, state.hidden, state.notices) = (old.folders, old.hidden, old.notices);
        let history = unless_damaged(self.dir.load_versioned("v2/history.json"))?;
        self.read_history(history.unwrap_or_default());
        Ok(())
    }

    fn read_session(&mut self, id: &str, mut old: Map<String, Value>) -> SessionState {
        let files =
            old.remove("files").and_then(|it| BTreeMap::<String, Value>::deserialize(it).ok());
        if let Some(Value::Array(notes)) = old.get_mut("notes") {
            notes.retain(|note| <(Option<String>, Note)>::deserialize(note).is_ok());
        }
        let mut session = SessionState::deserialize(Value::Object(old)).unwrap_or_default();
        for (path, mut record) in files.unwrap_or_default() {
            let states = record.get_mut("state").and_then(Value::as_object_mut).into_iter();
            for state in states.flat_map(|state| state.values_mut()) {
                if let Some(Value::Array(row)) = state.get_mut("revision")
                    && row.len() > AUTHOR_COLUMN
                {
                    row[AUTHOR_COLUMN] = self.file_of(row[0].as_str().unwrap_or_default()).into();
                    row.push(json!([]));
                }
                if let Some(keep) = state.get_mut("keep").filter(|keep| **keep == "asked") {
                    *keep = json!({ "asked": "kept" });
                }
            }
            let Ok(mut record) = Record::deserialize(record) else { continue };
            if id != TIDY {
                (record.sessions, record.scratch) =
                    (vec![id.to_owned()], Some(session.scratch.clone()));
            }
            session.has_scripts = true;
            self.records.entry(path).or_default().push(record);
        }
        session
    }

    fn read_history(&mut self, history: History) {
        let mut away: HashMap<String, Moved> = HashMap::new();
        let mut back = Vec::new();
        for Turn { id, session, time, by_tidy, files } in history.turns {
            let mut moved = Vec::new();
            for judged in files {
                let path = judged.path.clone();
                if judged.outcome() == Outcome::SetAside {
                    let file = self.moved(&judged);
                    self.read.catalog.set(&path, None);
                    away.extend(file.clone().map(|file| (path, file)));
                    moved.extend(file);
                } else {
                    let would_move =
                        self.read.catalog.verdict(&path).is_some_and(|it| it.would_move);
                    // It was the session's own as far as anyone could tell, and `tidy` took it for that.
                    let (judged, session, turn) = (judged.own(true), session.clone(), id.clone());
                    let verdict = Verdict { judged, session, turn, time, would_move };
                    self.read.catalog.set(&path, Some(&Settled::Judged(verdict.into())));
                }
            }
            let sessions = [&mut self.read.state.sessions, &mut self.read.resting];
            for known in sessions.into_iter().filter_map(|it| it.get_mut(&session)) {
                known.last_turn = Some(id.clone());
            }
            let kind = if by_tidy { OperationKind::Tidy } else { OperationKind::Review };
            self.log(kind, (&session, &id, time), moved);
        }
        let time = self.read.log.0.last().map_or(self.now, |operation| operation.time);
        for (path, judged) in history.kept {
            back.extend(away.remove(&path));
            let verdict = Verdict {
                judged,
                session: "cli".into(),
                turn: EARLIER_TURN.into(),
                time,
                would_move: false,
            };
            self.read.catalog.set(&path, Some(&Settled::Judged(verdict.into())));
        }
        self.log(OperationKind::Keep, ("cli", EARLIER_TURN, time), back);
    }

    /// `None` if the file has expired, and no session has a copy.
    fn moved(&self, judged: &Judged) -> Option<Moved> {
        let entry = judged.entry()?;
        let held = self
            .records
            .get(&judged.path)
            .into_iter()
            .flatten()
            .filter_map(|it| it.state.revision());
        let archived = self.entries.get(entry).map(|it| &it.revision);
        let revision = held.filter(|it| it.entry == entry).chain(archived).next().cloned();
        Some(Moved {
            path: judged.path.clone(),
            revision: Some(revision?),
            kind: judged.kind.clone(),
            ..Moved::default()
        })
    }
}
