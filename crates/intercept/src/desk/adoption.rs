//! Taking over an earlier session's scripts.

use super::Desk;
use crate::error::Result;
use crate::facts::DiskFacts;
use crate::notes;
use crate::source::Source;
use crate::state::{self, Known, SessionState};

impl Desk<'_> {
    /// If `path` is absent but an earlier session left a script there, holds that and the scripts that it needs.
    pub(super) fn adopt(&mut self, path: &str) -> Result<()> {
        let mut wanted = vec![path.to_owned()];
        while let Some(path) = wanted.pop() {
            if self.holds(&path) || self.workspace.is_taken(&path) {
                continue;
            }
            let Some(Known::Script { session, held }) = state::load(&self.dir.known_file(&path))?
            else {
                continue;
            };
            let Some(content) = self
                .archived(&held)?
                .filter(|_| !DiskFacts::new(&self.real_workspace).is_tracked(&path))
            else {
                continue;
            };
            self.discard_scratch_copy(&path, Some(&held.stamp.sha256), &held.why)?;
            self.hold(&path, held)?;
            self.write_scratch_copy(&self.open_scratch()?, &path, &content)?;
            self.note_about(&path, notes::adopted);

            let earlier: SessionState =
                state::load(&self.dir.session_file(&session))?.unwrap_or_default();
            let text = String::from_utf8_lossy(&content.bytes);
            let source = Source::new(&path, &text);
            wanted.extend(earlier.held.into_keys().filter(|other| source.may_need(other)));
        }
        Ok(())
    }
}
