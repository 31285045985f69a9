//! The events of a session.

mod stages;

use scratch_vault_classify::review::Requests;

use crate::decide::turn::telling;
use crate::error::Result;
use crate::litter::instructions;
use crate::persist::StateDir;
use crate::run::Run;
use crate::{Call, Decision, Interceptor, Mode, Notes, Session, TurnEnd};

impl Interceptor {
    /// A session starts or is resumed. Finishes the turns that it and crashed hosts left open in the workspace.
    pub fn start(&self, session: &Session) -> Result<Notes> {
        self.handle(session, Run::open_afresh, stages::start)
    }

    /// The person sent a message, which begins a turn. What it names or asks for stays, or comes back.
    pub fn prompt(&self, session: &Session, message: &str) -> Result<Notes> {
        self.handle(session, Run::open_afresh, |run| {
            stages::prompt(run, |facts, requests| instructions::hear(facts, requests, message))
        })
    }

    /// In the middle of a turn, the agent has gone on to another workspace. A turn begins there, with what the
    /// person asked for in the first.
    pub fn follow(&self, from: &Session, to: &Session) -> Result<Notes> {
        let workspace = self.machine.real_path(&from.workspace);
        let state =
            StateDir::of(&*self.machine, self.vault.dir(), &workspace).state()?.unwrap_or_default();
        let asked = state.sessions.get(&from.id).map(|it| Requests::from_stored(&it.requests));
        self.handle(to, Run::open_afresh, |run| {
            stages::prompt(run, |_, requests| *requests = asked.unwrap_or_default())
        })
    }

    /// A call is about to run. Repeating this for one call id does no harm, nor does a call that never runs.
    pub fn before(&self, session: &Session, call_id: &str, call: &Call<'_>) -> Result<Decision> {
        if self.is_idle(session) {
            return Ok(Decision::Pass);
        }
        stages::before(Run::open(self, session)?, call_id, call)
    }

    /// A call has ended, however it went.
    pub fn after(&self, session: &Session, call_id: &str) -> Result<Notes> {
        self.handle(session, Run::open, |run| stages::after(run, call_id))
    }

    /// The agent has finished its turn. Reviews what is new, and words one line for the person.
    pub fn turn_end(&self, session: &Session) -> Result<Notes> {
        self.turn_end_with(session, &TurnEnd::default())
    }

    /// [`turn_end`](Self::turn_end), with what else the host knows.
    pub fn turn_end_with(&self, session: &Session, turn: &TurnEnd<'_>) -> Result<Notes> {
        self.handle(session, Run::open, |run| stages::turn_end(run, turn, false))
    }

    /// The host is stopping. Every loan of the session is taken back. Few hosts show anything now, so the line for
    /// the person also goes on waiting for an event that they see.
    pub fn end(&self, session: &Session) -> Result<Notes> {
        let turn = TurnEnd::default().calls_go_on(false);
        self.handle(session, Run::open, |run| stages::turn_end(run, &turn, true))
    }

    /// The line that an event last gave this session has reached the person. Only a session that
    /// [confirms delivery](Session::confirms_delivery) says so.
    pub fn delivered(&self, session: &Session) -> Result<()> {
        let event = |mut run: Run<'_>| {
            telling::delivered(&mut run.step);
            run.finish().map(|()| Notes::default())
        };
        self.handle(session, Run::open, event).map(drop)
    }

    fn handle<'a>(
        &'a self,
        session: &'a Session,
        open: fn(&'a Self, &'a Session) -> Result<Run<'a>>,
        event: impl FnOnce(Run<'_>) -> Result<Notes>,
    ) -> Result<Notes> {
        if self.is_idle(session) {
            return Ok(Notes::default());
        }
        event(open(self, session)?)
    }

    /// Switched off, it only serves what is already held, and creates nothing where nothing is.
    fn is_idle(&self, session: &Session) -> bool {
        self.options.mode == Mode::Off && {
            let workspace = self.machine.real_path(&session.workspace);
            !StateDir::of(&*self.machine, self.vault.dir(), &workspace).exists()
        }
    }
}
