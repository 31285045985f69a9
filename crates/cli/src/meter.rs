//! A line of progress, for a terminal only.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use scratch_vault_plugin::scan::Progress;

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

    pub fn scanning(&mut self, progress: Progress) {
        if self.next.is_none_or(|next| Instant::now() < next) {
            return;
        }
        match progress {
            Progress::Walking(files) => self.show(&format!("Looking for litter: {files} files")),
            Progress::Reading(files) => self.show(&format!("Looking for its uses: {files} files")),
            _ => {}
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
