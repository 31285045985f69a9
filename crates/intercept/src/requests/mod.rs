//! The person's commands, and those that the agent gives on their behalf. Each is one [operation](crate::Operation).
//! Paths are absolute, or start from the workspace.

mod forget;
mod loan;
mod put_back;
mod reverse;
mod set_aside;

pub use put_back::PutBack;

use crate::error::Result;
use crate::run::Run;
use crate::{Handled, Handling, Interceptor, Session};

impl Interceptor {
    /// Acts in the workspace without taking any session over: its host may be another process, or gone. `source` is
    /// what the ledger has for the files that this archives.
    fn request<T>(
        &self,
        session: &Session,
        source: &'static str,
        act: impl FnOnce(&mut Run<'_>) -> Result<T>,
    ) -> Result<T> {
        let mut run = Run::open_afresh(self, session)?;
        // What a crash left is finished first, and is no part of this operation.
        run.decide(|_, _| ());
        (run.step.source, run.step.endings) = (Some(source), Default::default());
        let done = act(&mut run);
        run.finish().and(done)
    }
}

fn outside_workspace(path: &str) -> Handled {
    Handled::new(path, None, Handling::Refused("it lies outside the workspace".into()))
}
