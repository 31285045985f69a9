//! Which entries go, and when: by age, by count at the cap, or by name.
//!
//! [`Standing`](standing::Standing) knows what protects an entry, and every way of removing asks it.

mod cap;
mod clean_up;
mod notice;
mod notice_file;
mod pins;
mod purge;
mod removal;
mod standing;
mod usage;

use std::time::Duration;

pub use notice::{Expiring, Notice};
pub use notice_file::NOTICE_PERIOD;
pub use purge::{Purge, PurgeReport};

use crate::error::IoResultExt;
use crate::{Result, Vault};

const DAY: Duration = Duration::from_secs(24 * 60 * 60);

/// A stamp is an empty file whose modification time says when a daily chore was last done.
impl Vault {
    /// Where entries expire within a day, the chore is due that often. A stamp from the future
    /// does not put it off.
    fn is_due(&self, stamp: &str, purge: &Purge) -> bool {
        let now = self.disk.now();
        let lifetime = purge.cutoff().and_then(|cutoff| now.duration_since(cutoff).ok());
        let done = self.disk.stat(&self.path(stamp)).ok();
        let age = done.and_then(|done| now.duration_since(done.modified).ok());
        age.is_none_or(|age| age >= lifetime.unwrap_or(DAY).min(DAY))
    }

    fn stamp(&self, stamp: &str) -> Result<()> {
        let path = self.path(stamp);
        self.disk.touch(&path, self.disk.now()).at("write", &path)
    }

    fn remove_file(&self, name: &str) -> Result<()> {
        let path = self.path(name);
        self.disk.remove(&path).at("remove", &path)
    }
}
