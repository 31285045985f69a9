//! The events of a session.

use std::sync::Arc;
use std::time::Duration;

use scratch_vault_classify::Classifier;
use scratch_vault_classify::review::Requests;
use scratch_vault_store::Vault;

use crate::decide::Attempt;
use crate::error::Result;
use crate::machine::{Archive, Machine, RealMachine};
use crate::persist::StateDir;
use crate::run::Run;
use crate::{Call, Decision, Mode, Notes, Options, Session, TurnEnd, events, retention};

/// How long a call waits for another session to return a path.
const PATH_TIMEOUT: Duration = Duration::from_secs(2);
const POLL: Duration = Duration::from_millis(25);

/// Handles the events of any number of sessions. On an error, let the call go ahead untouched.
#[derive(Debug)]
pub struct Interceptor {
    pub(crate) vault: Vault,
    pub(crate) classifier: Classifier,
    pub(crate) options: Options,
    pub(crate) machine: Arc<dyn Machine>,
    pub(crate) archive: Arc<dyn Archive>,
}

impl Interceptor {
    /// Touches nothing on disk.
    pub fn new(vault: Vault, classifier: Classifier, options: Options) -> Self {
        let dir = vault.dir().to_owned();
        let vault = vault.spare(move || retention::entries_in_use(&RealMachine, &dir));
        let archive = Arc::new(vault.clone());
        Self { vault, classifier, options, machine: Arc::new(RealMachine), archive }
    }

    /// The vault that scripts go to. Its retention spares what live sessions hold.
    pub fn vault(&self) -> &Vault {
        &self.vault
    }

    /// The classifier that picks them.
    pub fn classifier(&self) -> &Classifier {
        &self.classifier
    }

    /// A session starts or is resumed. Finishes the turns that it and crashed hosts left open in the workspace.
    pub fn start(&self, session: &Session) -> Result<Notes> {
        self.handle(session, events::start)
    }

    /// The person sent a message, which begins a turn. What it names or asks for stays, or comes back.
    pub fn prompt(&self, session: &Session, message: &str) -> Result<Notes> {
        self.handle(session, |run| events::prompt(run, |requests| requests.hear(message)))
    }

    /// In the middle of a turn, the agent has gone on to another workspace. A turn begins there, with what the
    /// person asked for in the first.
    pub fn follow(&self, from: &Session, to: &Session) -> Result<Notes> {
        let workspace = self.machine.real_path(&from.workspace);
        let state = StateDir::of(&*self.machine, self.vault.dir(), &workspace).state()?;
        let asked = state.sessions.get(&from.id).map(|it| Requests::from_stored(&it.requests));
        self.handle(to, |run| events::prompt(run, |requests| *requests = asked.unwrap_or_default()))
    }

    /// A call is about to run. Repeating this for one call id does no harm, nor does a call that never runs.
    pub fn before(&self, session: &Session, call_id: &str, call: &Call<'_>) -> Result<Decision> {
        if self.is_idle(session) {
            return Ok(Decision::Pass);
        }
        let began = self.machine.now();
        let timeout = PATH_TIMEOUT.min(session.time_limit / 2);
        loop {
            let may_wait = self.machine.now().duration_since(began).is_ok_and(|it| it < timeout);
            match events::before(Run::open(self, session, began)?, call_id, call, may_wait)? {
                Attempt::Decided(decision) => return Ok(decision),
                Attempt::WaitFor(_) => self.machine.sleep(POLL),
            }
        }
    }

    /// A call has ended, however it went.
    pub fn after(&self, session: &Session, call_id: &str) -> Result<Notes> {
        self.handle(session, |run| events::after(run, call_id))
    }

    /// The agent has finished its turn. Reviews what is new, and words one line for the person.
    pub fn turn_end(&self, session: &Session) -> Result<Notes> {
        self.turn_end_with(session, &TurnEnd::default())
    }

    /// [`turn_end`](Self::turn_end), with what else the host knows.
    pub fn turn_end_with(&self, session: &Session, turn: &TurnEnd<'_>) -> Result<Notes> {
        self.handle(session, |run| events::turn_end(run, turn, false))
    }

    /// The host is stopping. Every loan of the session is taken back. Few hosts show anything now, so the line for
    /// the person also goes on waiting for an event that they see.
    pub fn end(&self, session: &Session) -> Result<Notes> {
        let turn = TurnEnd::default().calls_go_on(false);
        self.handle(session, |run| events::turn_end(run, &turn, true))
    }

    fn handle(
        &self,
        session: &Session,
        event: impl FnOnce(Run<'_>) -> Result<Notes>,
    ) -> Result<Notes> {
        if self.is_idle(session) {
            return Ok(Notes::default());
        }
        event(Run::open(self, session, self.machine.now())?)
    }

    /// Switched off, it only serves what is already held, and creates nothing where nothing is.
    fn is_idle(&self, session: &Session) -> bool {
        self.options.mode == Mode::Off && {
            let workspace = self.machine.real_path(&session.workspace);
            !StateDir::of(&*self.machine, self.vault.dir(), &workspace).exists()
        }
    }
}
