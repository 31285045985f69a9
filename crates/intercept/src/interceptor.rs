//! The events of a session.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_classify::Classifier;
use scratch_vault_scratch::ScratchDir;
use scratch_vault_store::Vault;

use crate::desk::{Desk, Step};
use crate::error::Result;
use crate::state::{self, Known, Loan, Owner, StateDir, Until};
use crate::{Call, Decision, Mode, Notes, Options, Session, TurnEnd};

/// How long a call waits for another session to return a path.
const PATIENCE: Duration = Duration::from_secs(2);
const POLL: Duration = Duration::from_millis(25);

/// Handles the events of any number of sessions. On an error, let the call go ahead untouched.
#[derive(Debug)]
pub struct Interceptor {
    pub(crate) vault: Vault,
    pub(crate) classifier: Classifier,
    pub(crate) options: Options,
}

impl Interceptor {
    /// Touches nothing on disk.
    pub fn new(vault: Vault, classifier: Classifier, options: Options) -> Self {
        Self { vault, classifier, options }
    }

    /// The vault that scripts go to.
    pub fn vault(&self) -> &Vault {
        &self.vault
    }

    /// The classifier that picks them.
    pub fn classifier(&self) -> &Classifier {
        &self.classifier
    }

    /// The session's scratch folder. It may not exist yet.
    pub fn scratch_dir(&self, session: &Session) -> ScratchDir {
        self.scratch_dir_outside(session, &real_path(&session.workspace))
    }

    pub(crate) fn scratch_dir_outside(
        &self,
        session: &Session,
        real_workspace: &Utf8Path,
    ) -> ScratchDir {
        let is_outside = |root: &&Utf8PathBuf| {
            !root.starts_with(&session.workspace) && !real_path(root).starts_with(real_workspace)
        };
        match self.options.scratch_roots.iter().find(is_outside) {
            Some(root) => ScratchDir::new(root, &session.id),
            None => self.fallback_scratch_dir(session),
        }
    }

    /// A scratch folder inside the vault, for a shell that cannot see the temporary folder.
    pub fn fallback_scratch_dir(&self, session: &Session) -> ScratchDir {
        ScratchDir::new(&self.fallback_root(), &session.id)
    }

    pub(crate) fn fallback_root(&self) -> Utf8PathBuf {
        self.vault.dir().join("scratch")
    }

    /// A session starts or is resumed. Settles what crashed hosts and missed events left in the workspace.
    pub fn start(&self, session: &Session) -> Result<Notes> {
        if self.options.mode == Mode::Off {
            return Ok(Notes::default());
        }
        self.settle_abandoned(session, |loan| {
            // A live host that starts a session has finished its last turn, unless a call is still under way.
            let finished = loan.session == session.id
                || (loan.owner == Owner::of(session.owner) && loan.calls.is_empty());
            !loan.owner.is_alive() || (loan.until != Until::HostStops && finished)
        })?;
        self.at_desk(session, |desk| desk.start())
    }

    /// The user sent a message. Files that it names are never diverted, and held scripts that it names come back.
    pub fn prompt(&self, session: &Session, message: &str) -> Result<Notes> {
        self.at_desk(session, |desk| desk.prompt(message))
    }

    /// A call is about to run. Repeating this for one call id does no harm, nor does a call that never runs.
    pub fn before(&self, session: &Session, call_id: &str, call: &Call<'_>) -> Result<Decision> {
        if self.options.mode == Mode::Off {
            return Ok(Decision::Pass);
        }
        let deadline = Instant::now() + PATIENCE;
        loop {
            let step = Desk::open(self, session)?
                .run(|desk| desk.before(call_id, call, Instant::now() < deadline))?;
            if let Step::Done(decision) = step {
                return Ok(decision);
            }
            if !self.settle_abandoned(session, |loan| {
                loan.session != session.id && !loan.owner.is_alive()
            })? {
                std::thread::sleep(POLL);
            }
        }
    }

    /// A call has ended, however it went.
    pub fn after(&self, session: &Session, call_id: &str) -> Result<Notes> {
        self.returning_loans(session, |desk| desk.after(call_id))
    }

    /// The agent has finished its turn. Collects what landed, and words one line for the person.
    pub fn turn_end(&self, session: &Session) -> Result<Notes> {
        self.returning_loans(session, |desk| desk.wind_up(Until::TurnEnds))
    }

    /// [`turn_end`](Self::turn_end), with what else the host knows.
    pub fn turn_end_with(&self, session: &Session, turn: &TurnEnd<'_>) -> Result<Notes> {
        let _ = (turn.final_message, &turn.running, turn.calls_go_on);
        self.turn_end(session)
    }

    /// These files are wanted. Held ones go back for good, and none is set aside or named again while it exists.
    /// Paths are absolute, or relative to the workspace.
    pub fn keep(&self, session: &Session, paths: &[&str]) -> Result<Notes> {
        self.at_desk(session, |desk| desk.keep_all(paths))
    }

    /// The host is stopping. Every loan of the session is taken back.
    pub fn end(&self, session: &Session) -> Result<Notes> {
        self.returning_loans(session, |desk| desk.wind_up(Until::HostStops))
    }

    /// A script was promoted to this workspace-relative path. It stays there from now on, with the scripts that it uses.
    pub fn promoted(&self, session: &Session, relative: &str) -> Result<Notes> {
        let known = StateDir::of(&self.vault, &real_path(&session.workspace)).known_file(relative);
        let holder = match state::load(&known)? {
            Some(Known::Script { session: id, .. }) => session.with_id(id),
            _ => session.clone(),
        };
        Desk::open(self, &holder)?.run(|desk| desk.promoted(relative))
    }

    fn at_desk(
        &self,
        session: &Session,
        work: impl FnOnce(&mut Desk<'_>) -> Result<Notes>,
    ) -> Result<Notes> {
        if self.options.mode == Mode::Off {
            return Ok(Notes::default());
        }
        Desk::open(self, session)?.run(work)
    }

    /// The last call to use a loan may be another session's, and only the holder can settle it.
    fn returning_loans(
        &self,
        session: &Session,
        work: impl FnOnce(&mut Desk<'_>) -> Result<Notes>,
    ) -> Result<Notes> {
        let mut others_are_due = false;
        let notes = self.at_desk(session, |desk| {
            let notes = work(desk)?;
            others_are_due = desk.loans().any(Loan::is_due);
            Ok(notes)
        })?;
        if others_are_due {
            self.settle_abandoned(session, Loan::is_due)?;
        }
        Ok(notes)
    }

    /// Returns whether there was anything to settle.
    fn settle_abandoned(
        &self,
        session: &Session,
        is_abandoned: impl Fn(&Loan) -> bool,
    ) -> Result<bool> {
        let holders: BTreeSet<_> = Desk::open(self, session)?
            .loans()
            .filter(|loan| is_abandoned(loan))
            .map(|loan| loan.session.clone())
            .collect();
        for id in &holders {
            let holder = session.with_id(id);
            Desk::open(self, &holder)?.run(|desk| desk.settle_abandoned(&is_abandoned))?;
        }
        Ok(!holders.is_empty())
    }
}

/// The path with links resolved, as far as it exists.
pub(crate) fn real_path(path: &Utf8Path) -> Utf8PathBuf {
    let resolve = |base: &Utf8Path| {
        let real = Utf8PathBuf::try_from(dunce::canonicalize(base).ok()?).ok()?;
        Some(real.components().chain(path.strip_prefix(base).ok()?.components()).collect())
    };
    path.ancestors().find_map(resolve).unwrap_or_else(|| path.to_owned())
}
