//! The events of a session, each under the settings that count for it.

mod failures;
mod layers;
mod retention;
mod saving;
mod scratch_files;
mod session_copy;

use std::sync::{Arc, Mutex};
use std::time::Instant;

use camino::Utf8PathBuf;
use scratch_vault_intercept::{Call, Decision, Interceptor, Notes, Session, TurnEnd};
use scratch_vault_store::Vault;

use self::failures::Failures;
use self::layers::{Latest, Layers};
use self::session_copy::{Moment, SessionCopy};
use crate::Error;
use crate::settings::{Environment, Loaded, Settings};
use crate::workspace::WorkspaceRoots;

/// Serves any number of sessions, from any thread. All that it must remember is on disk.
///
/// Each event follows the user's settings as they are then, and its project's. Clones are cheap.
#[derive(Debug, Clone)]
pub struct Engine {
    pub(crate) loaded: Arc<Loaded>,
    pub(crate) interceptor: Arc<Interceptor>,
    pub(crate) environment: Arc<Environment>,
    latest: Arc<Mutex<Latest>>,
    failures: Arc<Failures>,
}

/// The answer of [`Engine::before`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ruling {
    /// What to do with the call. In place it is only ever passed or denied.
    pub decision: Decision,
    /// Empty unless the engine failed.
    pub notes: Notes,
}

impl Engine {
    /// Reads the settings. Nothing else is read or created yet.
    pub fn load(environment: &Environment) -> Self {
        let latest = Latest::load(environment, None);
        let Layers { loaded, interceptor } = latest.user.clone();
        Self {
            loaded,
            interceptor,
            environment: environment.clone().into(),
            latest: Arc::new(latest.into()),
            failures: Arc::default(),
        }
    }

    /// The settings that this engine was made with. See [`for_session`](Self::for_session).
    pub fn settings(&self) -> &Settings {
        &self.loaded.settings
    }

    /// The settings, with where they came from and what was wrong with them.
    pub fn loaded(&self) -> &Loaded {
        &self.loaded
    }

    /// The vault.
    pub fn vault(&self) -> &Vault {
        self.interceptor.vault()
    }

    /// The interception layer, for its classifier, its scratch folders and its view of a workspace.
    pub fn interceptor(&self) -> &Interceptor {
        &self.interceptor
    }

    /// The session's scratch folder. It may not exist yet.
    pub fn scratch_dir(&self, session: &Session) -> Utf8PathBuf {
        self.current().interceptor.scratch_dir(session).path().to_owned()
    }

    pub(crate) fn roots(&self, session: &Session) -> Result<WorkspaceRoots, Error> {
        WorkspaceRoots::of(&self.interceptor, session)
    }

    /// Whether it is on, with settings that can be read.
    pub(crate) fn is_active(&self) -> bool {
        self.settings().enabled && !self.loaded.broken
    }

    /// A session starts or is resumed; not for a compaction, which comes in the middle of a turn.
    /// Finishes what crashed hosts left, applies retention, and tells the person of faults in the settings.
    pub fn start(&self, session: &Session) -> Notes {
        // The other half is for the step that is under way then.
        let deadline = Instant::now() + session.wait_limit() / 2;
        let engine = self.at(Moment::Start, session);
        let mut notes = engine.notes(session, engine.interceptor.start(session));
        if let Err(error) = engine.clean_up(deadline) {
            engine.add_failure(&mut notes, session, &error);
        }
        if let [first, rest @ ..] = &*engine.loaded.warnings {
            let more = match rest.len() {
                0 => String::new(),
                count => format!(" (`{} status` shows {count} more)", session.typed_command()),
            };
            add_to_line(&mut notes, &format!("{first}{more}"));
        }
        engine.with_expiry_notice(notes, session, false)
    }

    /// The user sent a message. Pass only what a person typed, never a subagent's brief.
    pub fn prompt(&self, session: &Session, message: &str) -> Notes {
        let engine = self.at(Moment::AgentActs, session);
        let notes = engine.notes(session, engine.interceptor.prompt(session, message));
        engine.with_expiry_notice(notes, session, false)
    }

    /// In the middle of a turn, the agent has gone on to another workspace, such as a worktree beside the first.
    /// A turn begins there, with what the person has asked for. Send later prompts and turn ends to both.
    pub fn follow(&self, from: &Session, to: &Session) -> Notes {
        let engine = self.at(Moment::AgentActs, to);
        engine.notes(to, engine.interceptor.follow(from, to))
    }

    /// A call is about to run. Repeating this for one call id does no harm, nor does a call that never runs.
    pub fn before(&self, session: &Session, call_id: &str, call: &Call<'_>) -> Ruling {
        let engine = self.at(Moment::AgentActs, session);
        match engine.interceptor.before(session, call_id, call) {
            Ok(decision) => Ruling { decision, notes: Notes::default() },
            Err(error) => {
                Ruling { decision: Decision::Pass, notes: engine.notes(session, Err(error)) }
            }
        }
    }

    /// A call has ended, however it went.
    pub fn after(&self, session: &Session, call_id: &str) -> Notes {
        let engine = self.for_session(session);
        engine.notes(session, engine.interceptor.after(session, call_id))
    }

    /// The top agent has finished its turn. What the model needs to know waits for the next event that reaches it.
    pub fn turn_end(&self, session: &Session) -> Notes {
        self.turn_end_with(session, &TurnEnd::default())
    }

    /// [`turn_end`](Self::turn_end), with the agent's final message and what else the host knows.
    pub fn turn_end_with(&self, session: &Session, turn: &TurnEnd<'_>) -> Notes {
        let engine = self.at(Moment::TurnEnd, session);
        let mut notes = engine.notes(session, engine.interceptor.turn_end_with(session, turn));
        match engine.archive_scratch_files(session, turn.message().unwrap_or_default()) {
            Ok(sentence) => sentence.iter().for_each(|it| add_to_line(&mut notes, it)),
            Err(error) => engine.add_failure(&mut notes, session, &error),
        }
        engine.with_expiry_notice(notes, session, true)
    }

    /// The agent is handing these files to the person, so they stay. Held ones go back for good.
    pub fn keep(&self, session: &Session, paths: &[&str]) -> Notes {
        let engine = self.for_session(session);
        engine.notes(session, engine.interceptor.keep(session, paths))
    }

    /// The host is stopping.
    pub fn end(&self, session: &Session) -> Notes {
        let engine = self.for_session(session);
        let notes = engine.notes(session, engine.interceptor.end(session));
        SessionCopy::of(engine.vault(), session).remove();
        notes
    }

    fn notes(&self, session: &Session, outcome: Result<Notes, impl Into<Error>>) -> Notes {
        outcome.unwrap_or_else(|error| {
            self.failures.report_once(&self.interceptor, session, &error.into())
        })
    }

    fn add_failure(&self, notes: &mut Notes, session: &Session, error: &Error) {
        let failure = self.failures.report_once(&self.interceptor, session, error);
        notes.model.extend(failure.model);
        notes.person = notes.person.take().or(failure.person);
    }

    fn with_expiry_notice(
        &self,
        mut notes: Notes,
        session: &Session,
        is_usually_seen: bool,
    ) -> Notes {
        if session.is_watched().unwrap_or(is_usually_seen)
            && let Some(notice) = self.expiry_notice(session)
        {
            add_to_line(&mut notes, &notice);
        }
        notes
    }
}

/// The person gets one line an event, however much there is to say.
fn add_to_line(notes: &mut Notes, sentence: &str) {
    notes.person = Some(match notes.person.take() {
        Some(line) => format!("{}. Also, {sentence}", line.trim_end_matches('.')),
        None => format!("Scratch Vault: {sentence}"),
    });
}
