//! Deciding. Each function here reads [`Facts`], changes the state in a [`Step`], and at most asks for effects.
//!
//! Most say only who needs a file, by a [hold](crate::model::Hold). [`files::look`] then finds what has to happen to it.

pub mod call;
pub mod files;
pub mod person;
pub mod turn;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;
use std::time::{SystemTime, UNIX_EPOCH};

use scratch_vault_classify::review::Requests;
use scratch_vault_store::sha256_hex;

use scratch_vault_system::fold;

use crate::execute::Effect;
use crate::life::{self, Trigger};
use crate::model::{
    Judged, KeepReason, Moved, Note, OperationKind, PathState, PendingCall, Record, Revision,
    SessionState, Settled, State, Turn, Verdict,
};
use crate::observe::Facts;
use crate::persist::Catalog;

/// The state as one event or command changes it, and what that has yet to do.
#[derive(Debug)]
pub struct Step {
    pub state: State,
    pub catalog: Catalog,
    pub effects: Vec<Effect>,
    /// The session that is being decided for. A command of the person's has none in `state`.
    pub session: String,
    /// The call in hand, if any.
    pub call_id: Option<String>,
    pub call: PendingCall,
    /// The ledger's `source` for what is archived, where no call says.
    pub source: Option<&'static str>,
    /// The stored files to look at. Those in the workspace are always looked at.
    pub watched: BTreeSet<String>,
    /// The files whose scratch copies the call is about to use.
    pub copies_needed: BTreeSet<String>,
    /// Those of them to which the call is sent in place of their own paths.
    pub sent_to_copies: Vec<String>,
    /// The files for which an effect failed. They are left alone for the rest of the event.
    pub stuck: BTreeSet<String>,
    /// Why each file that became the project's in this event did so, or could not.
    pub endings: BTreeMap<String, KeepReason>,
    /// The files that are about to come back for good, and are not in the log yet.
    pub returning: Vec<Moved>,
    pub returning_as: OperationKind,
    now: SystemTime,
}

impl Step {
    pub fn new(state: State, catalog: Catalog, session: &str, now: SystemTime) -> Self {
        Self {
            state,
            catalog,
            effects: Vec::new(),
            session: session.to_owned(),
            call_id: None,
            call: PendingCall::default(),
            source: None,
            watched: BTreeSet::new(),
            copies_needed: BTreeSet::new(),
            sent_to_copies: Vec::new(),
            stuck: BTreeSet::new(),
            endings: BTreeMap::new(),
            returning: Vec::new(),
            returning_as: OperationKind::Wanted,
            now,
        }
    }

    /// Moves a file along its [life](life::next). Nothing else changes the state of a record.
    pub fn fire(&mut self, path: &str, trigger: Trigger) {
        let Some(record) = self.state.record_mut(path) else { return };
        let before = record.clone();
        let (after, action) = life::next(before.state.clone(), &trigger);
        // A redirected call does not need the file at its path, and one that cannot be put there is not tried again.
        if matches!(
            (&before.state, &trigger),
            (PathState::Redirected { .. }, Trigger::CopyInStep(_)) | (_, Trigger::NotPlaced(_))
        ) {
            record.holds.clear();
        }
        match after {
            Some(after) => {
                record.new_file.take_if(|file| after.revision().is_some_and(|it| it.file == *file));
                record.state = after;
            }
            None => self.end(path, &before, &trigger),
        }
        self.effects.extend(action.map(|action| Effect::File(path.to_owned(), action)));
        files::announce::transition(self, path, &before, &trigger);
    }

    fn end(&mut self, path: &str, record: &Record, trigger: &Trigger) {
        self.state.files.remove(path);
        if let (PathState::Lent { .. } | PathState::Refreshing { .. }, Trigger::Keep(_)) =
            (&record.state, trigger)
        {
            self.effects.push(Effect::Sync(path.to_owned()));
        }
        self.drop_copy(path, record);
        // What an earlier turn left at the path still stands if nothing was written there after all.
        let was_written =
            matches!(record.state, PathState::New { .. }) || record.state.revision().is_some();
        if was_written && !record.is_private {
            self.catalog.set(path, None);
        }
    }

    fn drop_copy(&mut self, path: &str, record: &Record) {
        if let Some((scratch, revision)) = record.scratch_dir().zip(record.state.revision()) {
            self.effects.push(Effect::DropCopy(scratch, path.to_owned(), revision.clone()));
        }
    }

    pub fn own(&self) -> &SessionState {
        static NONE: LazyLock<SessionState> = LazyLock::new(SessionState::default);
        self.state.sessions.get(&self.session).unwrap_or(&NONE)
    }

    pub fn own_mut(&mut self) -> &mut SessionState {
        self.state.sessions.entry(self.session.clone()).or_default()
    }

    /// The record of a file that this session made or named.
    fn record(&self, path: &str) -> Option<&Record> {
        self.state.record(path).filter(|record| record.is_used_by(&self.session))
    }

    fn revision(&self, path: &str) -> Option<&Revision> {
        self.record(path)?.state.revision()
    }

    /// Those of its files that the vault has and that are in play, wherever they are just now.
    fn held(&self) -> impl Iterator<Item = (&str, &Revision)> {
        let own = self.state.files.iter().filter(|(_, it)| it.is_used_by(&self.session));
        own.filter_map(|(path, record)| Some((&**path, record.state.revision()?)))
    }

    fn held_paths(&self) -> Vec<String> {
        self.held().map(|(path, _)| path.to_owned()).collect()
    }

    /// The bytes of the file at `path`, wherever it is.
    fn bytes_of(&self, facts: &Facts<'_>, path: &str) -> Option<Vec<u8>> {
        match self.state.record(path) {
            Some(record) => facts.script(path, record),
            None => Some(facts.content(path)?.bytes),
        }
    }

    /// An identity for a file that is being created.
    fn new_file(&self, path: &str) -> String {
        let seed = format!("{:?} {} {:?} {path}", self.now, self.session, self.call_id);
        sha256_hex(seed.as_bytes())[..16].to_owned()
    }

    pub fn requests(&self) -> Requests {
        Requests::from_stored(&self.own().requests)
    }

    /// A session's turn, which begins now if the host sent no prompt.
    fn turn_of(&mut self, session: &str) -> &mut Turn {
        let (began, state) = (self.now, self.state.sessions.entry(session.to_owned()).or_default());
        state.turn.get_or_insert_with(|| Turn {
            began,
            has_baseline: false,
            files: BTreeMap::new(),
            touched: BTreeMap::new(),
            folders: Default::default(),
        })
    }

    fn turn(&mut self) -> &mut Turn {
        self.turn_of(&self.session.clone())
    }

    /// Whether the session's turn has made or changed the file.
    fn is_of_this_turn(&self, path: &str) -> bool {
        self.own().turn.as_ref().is_some_and(|turn| turn.files.contains_key(path))
    }

    /// That of the turn, or else of the command.
    pub fn turn_id(&self) -> String {
        let turn = self.own().turn.as_ref().filter(|_| self.source.is_none());
        let began = turn.map_or(self.now, |turn| turn.began);
        format!("{:x}", began.duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos())
    }

    /// Remembers what was decided about a file that stays. A promoted path stays promoted.
    fn remember(&mut self, judged: Judged, would_move: bool) {
        let (path, session, turn) = (judged.path.clone(), self.session.clone(), self.turn_id());
        if !self.catalog.is_promoted(&path) {
            let verdict = Verdict { judged, session, turn, time: self.now, would_move };
            self.catalog.set(&path, Some(&Settled::Judged(verdict.into())));
        }
    }

    /// Queues a note for a live session's model, in place of anything that it makes untrue.
    fn note(&mut self, session: &str, note: Note) {
        let call_id = self.call_id.clone().filter(|_| session == self.session);
        let Some(SessionState { notes, .. }) = self.state.sessions.get_mut(session) else { return };
        notes.retain(|(_, earlier)| {
            *earlier != note && (note.subject().is_none() || earlier.subject() != note.subject())
        });
        notes.push((call_id, note));
    }

    /// A path as a tool was given it, if it lies in the workspace and not in a scratch folder there.
    fn relative(&self, facts: &Facts<'_>, given: &str) -> Option<String> {
        self.own_spelling(facts, facts.relative(given)?)
    }

    fn own_spelling(&self, facts: &Facts<'_>, path: String) -> Option<String> {
        let scratch = &self.own().scratch;
        let is_scratch = |root: &camino::Utf8Path| {
            scratch.starts_with(root) && root.join(&path).starts_with(scratch)
        };
        if is_scratch(facts.root()) || is_scratch(&facts.session.workspace) {
            return None;
        }
        // The disk may take another letter case, or another form of an accent, for a file that we know.
        if self.state.record(&path).is_some() || (path.is_ascii() && !facts.ignores_case()) {
            return Some(path);
        }
        let (key, live) = (fold(&path), self.state.files.keys().map(String::as_str));
        let known = live.chain(self.catalog.paths(crate::model::Standing::Stored));
        let mut alike = Vec::from_iter(known.filter(|known| fold(known) == key));
        alike.sort_by_key(|known| *known != path);
        let same = alike.into_iter().find(|known| facts.same_path(known, &path));
        Some(same.map_or_else(|| path.clone(), str::to_owned))
    }
}
