//! A line of progress, for a terminal only.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use crate::context::CommandContext;

/// Work that is over sooner shows no progress at all.
const PERIOD: Duration = Duration::from_millis(200);

/// Rewrites one line of standard error, and clears it when dropped.
pub struct Meter {
    /// `None` without a terminal.
    next: Option<Instant>,
    width: usize,
}

impl Meter {
    pub fn new(context: &CommandContext<'_>) -> Self {
        let is_seen = context.at_terminal && io::stderr().is_terminal();
        Self { next: is_seen.then(|| Instant::now() + PERIOD), width: 0 }
    }

    pub fn searching(&mut self, files: usize) {
        if self.next.is_some_and(|next| Instant::now() >= next) {
            self.show(&format!("Looking for uses of the litter: {files} files"));
        }
    }

    pub fn show(&mut self, line: &str) {
        let Some(next) = &mut self.next else { return };
        *next = Instant::now() + PERIOD;
        self.width = self.width.max(line.len());
        // Progress that cannot be shown is no reason to stop.
        let _ = write!(io::stderr(), "\r{line:0$}\r", self.width);
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        if self.width > 0 {
            self.show("");
        }
    }
}
