//! `history`: a row for each file that the vault has from a workspace or that was pointed out there, turn by turn.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use camino::Utf8Path;
use scratch_vault_classify::review::Outcome;
use scratch_vault_intercept::{Judged, Moved, OperationKind, ReviewedTurn, WorkspaceView};
use scratch_vault_plugin::tools::ArchivedFile;
use scratch_vault_plugin::{Engine, Error, Session};
use scratch_vault_store::NOTICE_PERIOD;
use serde::Serialize;
use serde_json::{Value, json};

use super::contents::read_inside;
use super::folders::WholeFolders;

/// Enough for a file's first comment.
const HEAD_BYTES: u64 = 4 << 10;

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
enum State {
    SetAside,
    Deleted,
    Named,
    Kept,
    /// Nothing but the vault knows of it.
    #[default]
    Archived,
}

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct File<'a> {
    path: &'a str,
    /// What the other methods know it by.
    name: &'a str,
    /// Unlike `name`, it is the same for every revision.
    identity: &'a str,
    state: State,
    folder: Option<&'a str>,
    inline: bool,
    purpose: Option<String>,
    command: Option<&'a str>,
    kind: Option<&'static str>,
    rule: Option<&'a str>,
    reason: Option<&'a str>,
    doubt: Option<&'a str>,
    bytes: u64,
    modified: Option<u64>,
    revisions: usize,
    pinned: bool,
    expires: Option<u64>,
    actions: Vec<&'static str>,
}

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Turn<'a> {
    id: Option<&'a str>,
    session: &'a str,
    time: u64,
    by_tidy: bool,
    can_undo: bool,
    can_redo: bool,
    files: Vec<File<'a>>,
}

pub fn millis(time: SystemTime) -> u64 {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64
}

pub fn history(engine: &Engine, session: &Session) -> Result<Value, Error> {
    let engine = engine.for_session(session);
    let view = engine.interceptor().view(session.workspace())?;
    let here = engine.query_here(session)?;
    let revisions = engine.vault().list(&here)?.items;
    let archived = engine.files(session, &here.one_per_script(true))?.files;
    let newest: HashMap<_, _> = archived.iter().map(|it| (it.entry.file_id(), it)).collect();
    let by_entry =
        revisions.iter().filter_map(|it| Some((it.entry.id(), *newest.get(it.entry.file_id())?)));
    let logged = |test: fn(OperationKind) -> bool| {
        view.operations().iter().filter(move |it| test(it.kind)).flat_map(|it| &it.files)
    };
    let (settings, points_out) = (engine.settings(), view.pointed_out().next().is_some());
    let describer = Describer {
        session,
        view: &view,
        by_entry: by_entry.collect(),
        deleted: logged(|kind| kind == OperationKind::Deletion).filter_map(Moved::entry).collect(),
        last_back: logged(|kind| !kind.takes())
            .filter_map(|it| Some((it.path(), it.entry()?)))
            .collect(),
        tracked: if points_out { view.tracked(session) } else { HashSet::new() },
        retention: Duration::try_from_secs_f64(settings.retain_days * 86_400.0)
            .ok()
            .filter(|retention| settings.auto_purge && !retention.is_zero()),
    };
    let mut turns: Vec<_> = view.turns().iter().rev().map(|it| describer.turn(it)).collect();
    let listed = turns.iter().flat_map(|turn| &turn.files).map(|file| file.identity).collect();
    turns.extend(describer.other_files(&archived, &listed));
    turns.retain(|turn| !turn.files.is_empty());
    turns.sort_by_key(|turn| Reverse(turn.time));

    let redoable = view.redoable(session).into_iter().map(|file| describer.identity(file));
    let redoable: HashSet<_> = redoable.filter(|_| !session.is_read_only()).collect();
    for turn in &mut turns {
        let mut kept = turn.files.iter().filter(|file| file.state == State::Kept);
        turn.can_redo = kept.any(|file| redoable.contains(file.identity));
    }
    Ok(json!({ "turns": turns }))
}

struct Describer<'a> {
    session: &'a Session,
    view: &'a WorkspaceView,
    /// The file that each entry is a revision of.
    by_entry: HashMap<&'a str, &'a ArchivedFile>,
    /// The entries of what calls deleted.
    deleted: HashSet<&'a str>,
    /// By path, the entry that was last put there.
    last_back: HashMap<&'a str, &'a str>,
    tracked: HashSet<String>,
    retention: Option<Duration>,
}

impl<'a> Describer<'a> {
    fn turn(&self, turn: &'a ReviewedTurn) -> Turn<'a> {
        let mut files: Vec<_> = turn.files.iter().filter_map(|file| self.judged(file)).collect();
        let mut folders =
            WholeFolders::new(self.session.workspace(), files.iter().map(|file| file.path));
        for file in &mut files {
            file.folder = file.folder.or_else(|| folders.around(file.path));
        }
        let is_away = |file: &File| matches!(file.state, State::SetAside | State::Deleted);
        Turn {
            id: Some(&turn.id),
            session: &turn.session,
            time: millis(turn.time),
            by_tidy: turn.by_tidy,
            can_undo: !self.session.is_read_only() && files.iter().any(is_away),
            can_redo: false,
            files,
        }
    }

    /// By session, every other file of the vault, so that no copy is hidden. A group has the time of its oldest file,
    /// which puts it below its session's turns.
    fn other_files(&self, archived: &'a [ArchivedFile], listed: &HashSet<&str>) -> Vec<Turn<'a>> {
        let mut turns: BTreeMap<_, Turn> = BTreeMap::new();
        for file in archived.iter().filter(|file| !listed.contains(file.entry.file_id())) {
            let session = file.entry.session_id();
            let turn = turns.entry(session).or_insert_with(|| Turn { session, ..Turn::default() });
            turn.time = file.entry.timestamp().map_or(0, millis);
            turn.files.push(self.archived(file, State::Archived));
        }
        turns.into_values().collect()
    }

    fn judged(&self, judged: &'a Judged) -> Option<File<'a>> {
        let path = judged.path();
        let file = match (judged.entry(), judged.outcome()) {
            (Some(entry), outcome) => {
                let file = self.by_entry.get(entry)?;
                let state = match outcome {
                    Outcome::SetAside if self.deleted.contains(entry) => State::Deleted,
                    Outcome::SetAside => State::SetAside,
                    _ if self.is_back(file, path) => State::Kept,
                    _ => return Some(self.archived(file, State::Archived)),
                };
                self.archived(file, state)
            }
            (None, Outcome::Name) if !self.tracked.contains(path) => {
                self.in_workspace(judged, State::Named)?
            }
            (None, Outcome::Keep) if self.view.was_kept(path) => {
                self.in_workspace(judged, State::Kept)?
            }
            (None, _) => return None,
        };
        Some(File {
            path,
            folder: judged.folder(),
            kind: judged.kind().map(|kind| kind.id()),
            rule: Some(judged.rule()),
            reason: Some(judged.reason()),
            doubt: judged.doubt(),
            ..file
        })
    }

    /// A file that was put back may have been deleted since, and another put in its place.
    fn is_back(&self, file: &ArchivedFile, path: &str) -> bool {
        let last = self.last_back.get(path).and_then(|entry| self.by_entry.get(entry));
        last.is_some_and(|last| last.entry.file_id() == file.entry.file_id())
            && self.session.workspace().join(path).is_file()
    }

    fn identity(&self, file: &'a Moved) -> &'a str {
        let archived = file.entry().and_then(|entry| self.by_entry.get(entry));
        archived.map_or(file.path(), |file| file.entry.file_id())
    }

    fn in_workspace(&self, judged: &'a Judged, state: State) -> Option<File<'a>> {
        let (workspace, path) = (self.session.workspace(), judged.path());
        let found = workspace.join(path).symlink_metadata().ok()?;
        let purpose = || {
            // A folder can have thousands of files.
            let head = judged.folder().is_none().then(|| read_inside(workspace, path, HEAD_BYTES));
            Some(scratch_vault_classify::purpose(path, &head?.ok()?)?.text)
        };
        let can_change = state == State::Named && !self.session.is_read_only();
        found.is_file().then(|| File {
            path,
            name: path,
            identity: path,
            state,
            purpose: purpose().filter(|text| !text.is_empty()),
            bytes: found.len(),
            modified: found.modified().ok().map(millis),
            actions: if can_change { vec!["putBack", "setAside"] } else { Vec::new() },
            ..File::default()
        })
    }

    fn archived(&self, file: &'a ArchivedFile, state: State) -> File<'a> {
        // The vault names only the dates that are near.
        let later = || {
            let by_age = file.entry.timestamp()? + self.retention.filter(|_| !file.pinned)?;
            Some(by_age.max(SystemTime::now() + NOTICE_PERIOD))
        };
        let has_place = !file.inline && Utf8Path::new(&file.path).is_relative();
        let put_back = (has_place && state != State::Kept).then_some("putBack");
        let in_vault: &[_] = if file.pinned { &["unpin"] } else { &["pin", "remove"] };
        let actions = put_back.into_iter().chain(in_vault.iter().copied());
        File {
            path: &file.path,
            name: file.entry.id(),
            identity: file.entry.file_id(),
            state,
            inline: file.inline,
            purpose: file.purpose.clone(),
            command: file.command.as_deref(),
            rule: file.entry.rule(),
            reason: file.entry.reason(),
            bytes: file.entry.bytes(),
            revisions: file.revisions,
            pinned: file.pinned,
            expires: file.expires.or_else(later).map(millis),
            actions: actions.filter(|_| !self.session.is_read_only()).collect(),
            ..File::default()
        }
    }
}
