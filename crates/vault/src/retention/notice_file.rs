//! The record of what the person was told.
//!
//! `notice.txt` lists the ids that they were told of, and its modification time says when. There is
//! one notice at a time: the clean-up removes it after acting on it.

use std::time::Duration;

use foldhash::HashSet;

use crate::error::IoResultExt;
use crate::timestamp::{self, Millis};
use crate::{Result, Vault, id, layout};

/// How long a last copy outlives the [notice](Vault::give_notice) that names it.
pub const NOTICE_PERIOD: Duration = Duration::from_secs(7 * 24 * 60 * 60);

pub(super) struct GivenNotice {
    pub(super) given: Millis,
    pub(super) ids: HashSet<String>,
}

impl Vault {
    pub(super) fn read_notice(&self) -> Result<Option<GivenNotice>> {
        let path = self.path(layout::NOTICE);
        let read = self.disk.open(&path).and_then(|file| {
            let given = timestamp::millis(file.stat()?.modified);
            Ok(GivenNotice { given, ids: id::in_whole_lines(&file.read(0, u64::MAX)?).collect() })
        });
        read.if_present().at("read", &path)
    }

    /// One from the future would hold up all others, so it counts as run out. Nothing goes by it.
    pub(super) fn notice_has_run_out(&self) -> Result<bool> {
        let (now, period) = (timestamp::millis(self.disk.now()), timestamp::span(NOTICE_PERIOD));
        Ok(self.read_notice()?.is_some_and(|notice| notice.given.abs_diff(now) >= period as u64))
    }
}
