//! The time that one operation may spend waiting for others.

use std::cell::Cell;
use std::rc::Rc;
use std::time::{Duration, Instant};

/// Clones draw on the same time.
#[derive(Clone)]
pub(crate) struct WaitBudget(Rc<Cell<Duration>>);

impl WaitBudget {
    pub(crate) fn new(total: Duration) -> Self {
        Self(Rc::new(total.into()))
    }

    fn left(&self) -> Duration {
        self.0.get()
    }

    /// Gives `wait` the time that is left, and deducts what it takes.
    pub(crate) fn spend<T>(&self, wait: impl FnOnce(Duration) -> T) -> T {
        let start = Instant::now();
        let outcome = wait(self.left());
        self.0.set(self.left().saturating_sub(start.elapsed()));
        outcome
    }
}
