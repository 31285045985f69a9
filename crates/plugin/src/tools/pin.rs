//! `pin` and `unpin`.

use scratch_vault_intercept::Session;

use super::changes::{self, ChangeStatus, Changes, FileChange};
use super::may_change;
use crate::{Engine, Error};

impl Engine {
    /// Pins or unpins the [named](Self::find) files. No revision of a pinned file is ever removed.
    pub fn pin(&self, session: &Session, names: &[&str], pinned: bool) -> Result<Changes, Error> {
        may_change(session)?;
        let engine = self.current();
        let (vault, archive) = (engine.vault(), engine.archive(session)?);
        Ok(changes::for_each(names, |name| {
            let entry = archive.find(name)?;
            let mut has_changed = false;
            for script in archive.scripts(&entry) {
                has_changed |= if pinned { vault.pin(&script)? } else { vault.unpin(&script)? };
            }
            let status = if pinned { ChangeStatus::Pinned } else { ChangeStatus::Unpinned };
            let change = FileChange::new(archive.roots.label(&entry), Some(entry.id()), status);
            Ok(change.detail((!has_changed).then(|| "it already was".into())))
        }))
    }
}
