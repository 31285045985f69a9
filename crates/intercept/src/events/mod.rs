//! The events of a session.

mod stages;

use std::time::Duration;

use scratch_vault_classify::review::Requests;

use crate::decide::Attempt;
use crate::error::Result;
use crate::persist::StateDir;
use crate::run::Run;
use crate::{Call, Decision, Interceptor, Mode, Notes, Session, TurnEnd};

/// How long a call waits for another session to return a path.
const PATH_TIMEOUT: Duration = Duration::from_secs(2);
const POLL: Duration = Duration::from_millis(25);

impl Interceptor {
    /// A session starts or is resumed. Finishes the turns that it and crashed hosts left open in the workspace.
    pub fn start(&self, session: &Session) -> Result<Notes> {
        self.handle(session, stages::start)
    }

    /// The person sent a message, which begins a turn. What it names or asks for stays, or comes back.
    pub fn prompt(&self, session: &Session, message: &str) -> Result<Notes> {
        self.handle(session, |run| stages::prompt(run, |requests| requests.hear(message)))
    }

    /// In the middle of a turn, the agent has gone on to another workspace. A turn begins there, with what the
    /// person asked for in the first.
    pub fn follow(&self, from: &Session, to: &Session) -> Result<Notes> {
        let workspace = self.machine.real_path(&from.workspace);
        let state = StateDir::of(&*self.machine, self.vault.dir(), &workspace).state()?;
        let asked = state.sessions.get(&from.id).map(|it| Requests::from_stored(&it.requests));
        self.handle(to, |run| stages::prompt(run, |requests| *requests = asked.unwrap_or_default()))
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
            match stages::before(Run::open(self, session, began)?, call_id, call, may_wait)? {
                Attempt::Decided(decision) => return Ok(decision),
                Attempt::WaitFor(_) => self.machine.sleep(POLL),
            }
        }
    }

    /// A call has ended, however it went.
    pub fn after(&self, session: &Session, call_id: &str) -> Result<Notes> {
        self.handle(session, |run| stages::after(run, call_id))
    }

    /// The agent has finished its turn. Reviews what is new, and words one line for the person.
    pub fn turn_end(&self, session: &Session) -> Result<Notes> {
        self.turn_end_with(session, &TurnEnd::default())
    }

    /// [`turn_end`](Self::turn_end), with what else the host knows.
    pub fn turn_end_with(&self, session: &Session, turn: &TurnEnd<'_>) -> Result<Notes> {
        self.handle(session, |run| stages::turn_end(run, turn, false))
    }

    /// The host is stopping. Every loan of the session is taken back. Few hosts show anything now, so the line for
    /// the person also goes on waiting for an event that they see.
    pub fn end(&self, session: &Session) -> Result<Notes> {
        let turn = TurnEnd::default().calls_go_on(false);
        self.handle(session, |run| stages::turn_end(run, &turn, true))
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
