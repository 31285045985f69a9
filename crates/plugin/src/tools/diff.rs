//! `diff`.

use std::time::Duration;

use scratch_vault_intercept::Session;
use scratch_vault_store::Entry;
use serde::Serialize;

use super::names::Archive;
use crate::text::as_text;
use crate::{Engine, Error};

/// After this long the diff is still right, but may be longer than it need be.
const DIFF_TIMEOUT: Duration = Duration::from_secs(2);

/// The answer of [`Engine::diff`].
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct DiffResult {
    /// The file's path.
    pub path: String,
    /// The entry that the diff leads to.
    pub id: String,
    /// The entry that it starts from. With none, it starts from nothing.
    pub against: Option<String>,
    /// Whether both have the same bytes.
    pub same: bool,
    /// A unified diff. `None` if either side is not text.
    pub diff: Option<String>,
}

impl Engine {
    /// The [named](Self::find) revision against the one before it, or against another name.
    pub fn diff(
        &self,
        session: &Session,
        name: &str,
        against: Option<&str>,
    ) -> Result<DiffResult, Error> {
        let engine = self.current();
        let archive = engine.archive(session)?;
        let new = archive.find(name)?;
        let old = match against {
            Some(name) => Some(archive.find(name)?),
            None => {
                let from_new =
                    archive.revisions(&new)?.into_iter().skip_while(|it| it.id() != new.id());
                from_new.skip(1).find(Entry::stored).or_else(|| edited_by(&new, &archive))
            }
        };
        let new_bytes = engine.vault().content(&new)?;
        let old_bytes = old.as_ref().map(|old| engine.vault().content(old)).transpose()?;
        let header = |entry: &Entry| format!("{}\t{}", archive.roots.label(entry), entry.id());
        let texts = as_text(old_bytes.as_deref().unwrap_or_default()).zip(as_text(&new_bytes));
        let diff = texts.map(|(old_text, new_text)| {
            similar::TextDiff::configure()
                .timeout(DIFF_TIMEOUT)
                .diff_lines(&*old_text, &*new_text)
                .unified_diff()
                .header(&old.as_ref().map_or("/dev/null".into(), header), &header(&new))
                .to_string()
        });
        Ok(DiffResult {
            path: archive.roots.label(&new),
            id: new.id().to_owned(),
            against: old.map(|old| old.id().to_owned()),
            same: old_bytes.as_ref() == Some(&new_bytes),
            diff,
        })
    }
}

/// Each record from before version 0.6 is a file of its own, but an edit changed the one before it.
fn edited_by(entry: &Entry, archive: &Archive<'_>) -> Option<Entry> {
    let is_old_edit = entry.file_id() == entry.id() && entry.source() == "edit";
    let mut earlier =
        archive.namesakes(entry).iter().filter(|it| it.timestamp() < entry.timestamp());
    earlier.find(|it| is_old_edit && it.session_id() == entry.session_id() && it.stored()).cloned()
}
