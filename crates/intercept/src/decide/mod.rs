//! Deciding. Each function here reads [`Facts`], changes the state in a [`Step`], and at most asks for effects.
//!
//! Most say only who needs a file, by a [hold](crate::model::Hold). [`look`] then finds what has to happen to it.

mod adoption;
pub mod analysed;
mod announce;
pub mod calls;
mod claims;
mod command_files;
pub mod commands;
mod evidence;
pub mod file_calls;
pub mod folders;
mod holds;
pub mod look;
mod needs;
pub mod person;
pub mod review;
mod review_input;
pub mod scratch;
pub mod staging;
pub mod telling;
pub mod turns;
pub mod uses;

use std::collections::{BTreeMap, BTreeSet};
use std::time::{SystemTime, UNIX_EPOCH};

use scratch_vault_classify::review::Requests;

use crate::Decision;
use crate::execute::Effect;
use crate::life::{self, Trigger};
use crate::model::{
    KeepReason, Key, Note, PathState, PendingCall, Record, SessionState, State, Turn,
};
use crate::observe::Facts;

/// The outcome of one attempt to decide a call.
#[derive(Debug)]
pub enum Attempt {
    Decided(Decision),
    /// This other session has a path that the call needs.
    WaitFor(String),
}

/// The state as one event changes it, and what that event has yet to do.
#[derive(Debug)]
pub struct Step {
    pub state: State,
    pub effects: Vec<Effect>,
    /// The session that is being decided for. It is in `state`.
    pub session: String,
    /// The call in hand, if any.
    pub call_id: Option<String>,
    pub call: PendingCall,
    /// The stored files to look at. Those in the workspace are always looked at.
    pub watched: BTreeSet<Key>,
    /// The files whose scratch copies the call is about to use.
    pub copies_needed: BTreeSet<Key>,
    /// Those of them to which the call is sent in place of their own paths.
    pub sent_to_copies: Vec<String>,
    /// The files for which an effect failed. They are left alone for the rest of the event.
    pub stuck: BTreeSet<Key>,
    /// Why each file that became the project's in this event did so, or could not.
    pub endings: BTreeMap<String, KeepReason>,
    now: SystemTime,
}

impl Step {
    pub fn new(state: State, session: &str, now: SystemTime) -> Self {
        Self {
            state,
            effects: Vec::new(),
            session: session.to_owned(),
            call_id: None,
            call: PendingCall::default(),
            watched: BTreeSet::new(),
            copies_needed: BTreeSet::new(),
            sent_to_copies: Vec::new(),
            stuck: BTreeSet::new(),
            endings: BTreeMap::new(),
            now,
        }
    }

    /// Moves a file along its [life](life::next). Nothing else changes the state of a record.
    pub fn fire(&mut self, key: &Key, trigger: Trigger) {
        let Some(record) = self.state.record_mut(key) else { return };
        let before = record.state.clone();
        let (after, action) = life::next(before.clone(), &trigger);
        // A redirected call does not need the file at its path, and one that cannot be put there is not tried again.
        let has_landed =
            matches!((&before, &trigger), (PathState::Redirected { .. }, Trigger::CopyInStep(_)));
        if has_landed || matches!(trigger, Trigger::NotPlaced(_)) {
            record.holds.clear();
        }
        match after {
            Some(after) => record.state = after,
            None => {
                self.session_of(key).files.remove(&key.path);
                if matches!(
                    (&before, &trigger),
                    (PathState::Lent { .. } | PathState::Refreshing { .. }, Trigger::Keep(_))
                ) {
                    self.effects.push(Effect::Sync(key.path.clone()));
                }
                let released = before.revision().cloned();
                self.effects.extend(released.map(|it| Effect::Release(key.clone(), it)));
            }
        }
        self.effects.extend(action.map(|action| Effect::File(key.clone(), action)));
        announce::transition(self, key, &before, &trigger);
        // The very same file was there already, on loan to another session, which must not take it away now.
        if let (PathState::Restoring { keep: Some(reason), .. }, Trigger::Placed { .. }) =
            (before, trigger)
            && let Some((borrower, _)) = self.state.occupant(&key.path)
        {
            self.fire(&borrower, Trigger::Keep(reason));
        }
    }

    pub fn own(&self) -> &SessionState {
        &self.state.sessions[&self.session]
    }

    pub fn own_mut(&mut self) -> &mut SessionState {
        self.state.sessions.entry(self.session.clone()).or_default()
    }

    fn session_of(&mut self, key: &Key) -> &mut SessionState {
        self.state.sessions.entry(key.session.clone()).or_default()
    }

    fn key(&self, path: &str) -> Key {
        Key::new(&self.session, path)
    }

    fn record(&self, path: &str) -> Option<&Record> {
        self.own().files.get(path).map(Box::as_ref)
    }

    fn holds_anything(&self) -> bool {
        self.own().held().next().is_some()
    }

    fn held_paths(&self) -> Vec<String> {
        self.own().held().map(|(path, _)| path.to_owned()).collect()
    }

    fn requests(&self) -> Requests {
        Requests::from_stored(&self.own().requests)
    }

    /// The session's turn, which begins now if the host sent no prompt.
    fn turn_of(&mut self, session: &str) -> &mut Turn {
        let (began, state) = (self.now, self.state.sessions.entry(session.to_owned()).or_default());
        state.turn.get_or_insert_with(|| Turn {
            began,
            has_baseline: false,
            files: BTreeMap::new(),
            touched: BTreeMap::new(),
            runs: Vec::new(),
        })
    }

    fn turn(&mut self) -> &mut Turn {
        self.turn_of(&self.session.clone())
    }

    fn turn_id(&self) -> String {
        let began = self.own().turn.as_ref().map_or(self.now, |turn| turn.began);
        format!("{:x}", began.duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos())
    }

    /// Queues a note for a session's model, in place of anything that it makes untrue.
    fn note(&mut self, session: &str, note: Note) {
        let call_id = self.call_id.clone().filter(|_| session == self.session);
        let notes = &mut self.state.sessions.entry(session.to_owned()).or_default().notes;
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
        // Windows ignores letter case, so one file can be named in many ways.
        let mut known = self.state.sessions.values().flat_map(|session| session.files.keys());
        let same =
            cfg!(windows).then(|| known.find(|known| known.to_lowercase() == path.to_lowercase()));
        Some(same.flatten().cloned().unwrap_or(path))
    }
}
