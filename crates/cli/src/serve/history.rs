//! `history`: what was set aside or named in a workspace, turn by turn, and what can be done with it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use camino::Utf8Path;
use scratch_vault_classify::review::Outcome;
use scratch_vault_intercept::{Judged, WorkspaceView};
use scratch_vault_plugin::tools::ArchivedFile;
use scratch_vault_plugin::{Engine, Error, Session};
use scratch_vault_store::NOTICE_PERIOD;
use serde::Serialize;
use serde_json::{Value, json};

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
enum State {
    SetAside,
    Named,
    Kept,
    /// It never had a path in the workspace.
    Archived,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct File<'a> {
    path: &'a str,
    /// What the other methods know it by.
    name: &'a str,
    state: State,
    kind: Option<&'static str>,
    rule: Option<&'a str>,
    reason: Option<&'a str>,
    bytes: u64,
    revisions: usize,
    pinned: bool,
    expires: Option<u64>,
    actions: Vec<&'static str>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct Turn<'a> {
    id: Option<&'a str>,
    session: &'a str,
    time: u64,
    by_tidy: bool,
    can_undo: bool,
    files: Vec<File<'a>>,
}

pub fn millis(time: SystemTime) -> u64 {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64
}

pub fn history(engine: &Engine, session: &Session) -> Result<Value, Error> {
    let engine = engine.for_session(session);
    let view = engine.interceptor().view(session.workspace())?;
    let archived = engine.files(session, &engine.query_here(session)?.one_per_script(true))?.files;
    let settings = engine.settings();
    let describer = Describer {
        session,
        view: &view,
        newest: archived.iter().rev().map(|file| (&*file.path, file)).collect(),
        retention: Duration::try_from_secs_f64(settings.retain_days * 86_400.0)
            .ok()
            .filter(|retention| settings.auto_purge && !retention.is_zero()),
    };
    let mut turns = describer.reviewed_turns();
    let listed = turns.iter().flat_map(|turn| &turn.files).map(|file| file.path).collect();
    turns.extend(describer.other_files(&archived, listed));
    turns.sort_by_key(|turn| Reverse(turn.time));
    Ok(json!({ "turns": turns }))
}

struct Describer<'a> {
    session: &'a Session,
    view: &'a WorkspaceView,
    newest: HashMap<&'a str, &'a ArchivedFile>,
    retention: Option<Duration>,
}

impl<'a> Describer<'a> {
    fn reviewed_turns(&self) -> Vec<Turn<'a>> {
        let turns = self.view.turns().iter().rev().map(|turn| {
            let files: Vec<_> = turn.files.iter().filter_map(|file| self.judged(file)).collect();
            Turn {
                id: Some(&turn.id),
                session: &turn.session,
                time: millis(turn.time),
                by_tidy: turn.by_tidy,
                can_undo: !self.session.is_read_only()
                    && files.iter().any(|file| file.state == State::SetAside),
                files,
            }
        });
        turns.filter(|turn| !turn.files.is_empty()).collect()
    }

    /// By session, what no review lists: inline runs, imports, an older version's files, and those of a turn under way.
    fn other_files(
        &self,
        archived: &'a [ArchivedFile],
        mut listed: HashSet<&'a str>,
    ) -> impl Iterator<Item = Turn<'a>> {
        let mut turns = BTreeMap::new();
        for file in archived {
            let state = match file.inline || Utf8Path::new(&file.path).is_absolute() {
                true => State::Archived,
                false if self.has_stayed(&file.path) || !listed.insert(&file.path) => continue,
                false => State::SetAside,
            };
            let turn = turns.entry(file.entry.session_id()).or_insert_with(|| Turn {
                id: None,
                session: file.entry.session_id(),
                time: file.entry.timestamp().map_or(0, millis),
                by_tidy: false,
                can_undo: false,
                files: Vec::new(),
            });
            turn.files.push(self.archived(file, state));
        }
        turns.into_values()
    }

    fn judged(&self, judged: &'a Judged) -> Option<File<'a>> {
        let path = judged.path();
        let file = match judged.outcome() {
            Outcome::Keep if judged.entry().is_none() && !self.view.was_kept(path) => return None,
            Outcome::Keep => self.in_workspace(path, State::Kept)?,
            Outcome::Name => self.in_workspace(path, State::Named)?,
            Outcome::SetAside => self.archived(self.newest.get(path)?, State::SetAside),
        };
        Some(File {
            kind: judged.kind().map(|kind| kind.id()),
            rule: Some(judged.rule()),
            reason: Some(judged.reason()),
            ..file
        })
    }

    fn has_stayed(&self, path: &str) -> bool {
        self.view.judgement(path).is_some_and(|judged| judged.outcome() != Outcome::SetAside)
            && self.session.workspace().join(path).exists()
            || self.view.is_wanted(path)
    }

    fn in_workspace(&self, path: &'a str, state: State) -> Option<File<'a>> {
        let found = self.session.workspace().join(path).symlink_metadata().ok()?;
        found.is_file().then(|| File {
            path,
            name: path,
            state,
            kind: None,
            rule: None,
            reason: None,
            bytes: found.len(),
            revisions: 0,
            pinned: false,
            expires: None,
            actions: self.actions(state, false),
        })
    }

    fn archived(&self, file: &'a ArchivedFile, state: State) -> File<'a> {
        // The vault names only the dates that are near.
        let later = || {
            let by_age = file.entry.timestamp()? + self.retention.filter(|_| !file.pinned)?;
            Some(by_age.max(SystemTime::now() + NOTICE_PERIOD))
        };
        File {
            path: &file.path,
            name: if state == State::Archived { file.entry.id() } else { &file.path },
            state,
            kind: None,
            rule: file.entry.rule(),
            reason: file.entry.reason(),
            bytes: file.entry.bytes(),
            revisions: file.revisions,
            pinned: file.pinned,
            expires: file.expires.or_else(later).map(millis),
            actions: self.actions(state, file.pinned),
        }
    }

    fn actions(&self, state: State, pinned: bool) -> Vec<&'static str> {
        let in_vault: &[_] = if pinned { &["unpin"] } else { &["pin", "remove"] };
        match state {
            _ if self.session.is_read_only() => Vec::new(),
            State::SetAside => [&["putBack"], in_vault].concat(),
            State::Archived => in_vault.to_vec(),
            State::Named => vec!["putBack", "setAside"],
            State::Kept => Vec::new(),
        }
    }
}
