//! The daily clean-up, which nobody asked for and so must not make anyone wait.

use std::time::{Duration, Instant};

use super::purge::Scope;
use crate::waits::WaitBudget;
use crate::{Error, Purge, Result, Vault, layout};

/// How many entries go between two looks at the clock.
const BATCH: usize = 1000;

impl Vault {
    /// Removes what has expired and what is over the cap, sparing [last copies](Self::last_copies)
    /// as set, unless some process has done so within a day. Returns whether it was done now.
    ///
    /// It waits for no lock, and starts no more work after `time_limit`. The next call goes on
    /// with what is left.
    pub fn clean_up(&self, purge: &Purge, time_limit: Duration) -> Result<bool> {
        if !self.is_due(layout::CLEAN_UP_STAMP, purge) || !self.exists()? {
            return Ok(false);
        }
        match self.clean_up_now(purge, time_limit) {
            Err(Error::Busy { .. }) => Ok(false),
            outcome => outcome,
        }
    }

    fn clean_up_now(&self, purge: &Purge, time_limit: Duration) -> Result<bool> {
        let start = Instant::now();
        let writer = self.writer_within(WaitBudget::new(Duration::ZERO))?;
        let notice_has_run_out = self.notice_has_run_out()?;
        self.drop_marks_dated_ahead()?;
        let count = loop {
            let report = writer.apply_purge(purge, Scope::Unasked { limit: BATCH })?;
            if report.removed_ids.len() < BATCH {
                break report.kept_count;
            }
            if start.elapsed() >= time_limit {
                return Ok(false);
            }
        };
        if self.is_over_cap(count) {
            writer.trim_now(&[])?;
        }
        if notice_has_run_out {
            // Whatever it named and is still here is no longer due, and needs a new notice.
            self.remove_file(layout::NOTICE_STAMP)?;
            self.remove_file(layout::NOTICE)?;
        }
        self.stamp(layout::CLEAN_UP_STAMP)?;
        Ok(true)
    }
}
