//! The daily clean-up, and the weekly notice before last copies go.

use std::time::{Duration, Instant};

use scratch_vault_intercept::Session;
use scratch_vault_store::{Entry, NOTICE_PERIOD, Purge};

use super::{Engine, session_copy};
use crate::Error;
use crate::text::{plain, shortened};

/// For a clean-up that is part of no event.
const CLEAN_UP_TIMEOUT: Duration = Duration::from_secs(5);

impl Engine {
    /// Removes expired entries and idle scratch folders, unless some process has done so within a
    /// day or the vault is locked. [`start`](Self::start) calls it.
    pub fn apply_retention(&self) -> Result<(), Error> {
        self.clean_up(Instant::now() + CLEAN_UP_TIMEOUT)
    }

    pub(super) fn clean_up(&self, deadline: Instant) -> Result<(), Error> {
        let user = self.current();
        let (purge, left) =
            (user.automatic_purge(), deadline.checked_duration_since(Instant::now()));
        let Some(left) = left.filter(|_| user.is_active()) else { return Ok(()) };
        if user.vault().clean_up(&purge, left)? {
            session_copy::remove_idle(user.vault().dir());
            if let Some(cutoff) = purge.cutoff() {
                if user.settings().expiry_notice {
                    user.secure_idle_folders(cutoff)?;
                }
                user.interceptor.clear_idle(cutoff)?;
            }
        }
        Ok(())
    }

    /// What goes by age without anyone asking: nothing, unless the user's settings clearly say so.
    pub(crate) fn automatic_purge(&self) -> Purge {
        let user = self.current();
        let settings = user.settings();
        let is_wanted = user.is_active() && settings.auto_purge && !user.loaded.retention_in_doubt;
        Purge::older_than_days(if is_wanted { settings.retain_days } else { 0.0 })
    }

    /// Ask only when the person will see the answer, since from then on they count as told.
    pub(super) fn expiry_notice(&self, session: &Session) -> Option<String> {
        // Where it is off the person expects no line. A failure shows in the clean-up, and until
        // a notice is given nothing goes.
        let due =
            self.is_active().then(|| self.vault().give_notice(&self.automatic_purge()))?.ok()?;
        let names: Vec<String> = due.newest.iter().take(3).map(file_name).collect();
        let files = match &names[..] {
            [] => return None,
            [name] => format!("the last copy of {name}"),
            _ if due.count == names.len() => format!("the last copies of {}", names.join(", ")),
            _ => format!(
                "the last copies of {} and {} more",
                names.join(", "),
                due.count - names.len()
            ),
        };
        let (command, days) = (session.typed_command(), NOTICE_PERIOD.as_secs() / 86_400);
        Some(format!(
            "{files} will be deleted from the vault in {days} days. See `{command} list --expiring`; \
             `{command} pin ID` keeps one."
        ))
    }
}

fn file_name(entry: &Entry) -> String {
    let name = entry.original_path().rsplit(['/', '\\']).next().unwrap_or_default();
    plain(&shortened(name, 60)).into_owned()
}
