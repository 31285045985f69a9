//! `pin` and `unpin`.

use scratch_vault_intercept::Session;
use scratch_vault_store::{Entry, Query};

use super::changes::{self, ChangeStatus, Changes, FileChange};
use super::may_change;
use super::names::others_of_name;
use crate::{Engine, Error};

impl Engine {
    /// Pins or unpins the [named](Self::find) files. No revision of a pinned file is ever removed.
    pub fn pin(&self, session: &Session, names: &[&str], pinned: bool) -> Result<Changes, Error> {
        may_change(session)?;
        let engine = self.current();
        let (vault, archive) = (engine.vault(), engine.archive(session)?);
        Ok(changes::for_each(names, |name| {
            let entry = archive.find(name)?;
            let has_changed = if pinned { vault.pin(&entry)? } else { vault.unpin(&entry)? };
            let mut details = Vec::from_iter((!has_changed).then(|| "it already was".to_owned()));
            if !pinned {
                let namesakes = archive.namesakes(&entry).iter().map(Entry::id);
                let still = vault.list(&Query::new().ids(namesakes).pinned(true))?.items;
                let still: Vec<_> = still.iter().map(|item| &item.entry).collect();
                details.extend(others_of_name(&still, &entry, ["stays pinned", "stay pinned"]));
            }
            let status = if pinned { ChangeStatus::Pinned } else { ChangeStatus::Unpinned };
            let change = FileChange::new(archive.roots.label(&entry), Some(entry.id()), status);
            Ok(change.detail(Some(details.join("; ")).filter(|it| !it.is_empty())))
        }))
    }
}
