//! Whether a new file is to be diverted.

use scratch_vault_classify::{Action, PathStyle, Workspace};
use time::OffsetDateTime;
use time::format_description::well_known::Rfc3339;

use super::{Desk, remember};
use crate::error::Result;
use crate::facts::DiskFacts;
use crate::source::{is_code, is_named, mobility};
use crate::state::Why;
use crate::{Sighting, report};

const MOST_REAL_FILES: usize = 500;

impl Desk<'_> {
    /// Why a file about to be written at `path` is throwaway, if it is.
    pub(super) fn judge(&self, path: &str) -> Option<Why> {
        let facts = DiskFacts::new(&self.real_workspace)
            .absent(self.loans.contains_key(path))
            .named_by_user(|path| is_named(&self.state.named, path))
            .promoted(|path| self.dir.is_promoted(path));
        let verdict = self.core.classifier.classify(&self.classifier_root(), path, &facts);
        let divert = verdict.action() == Action::Vault
            && self.workspace.obstacle(path).is_none()
            && !self.has_real_user(path);
        divert.then(|| Why { rule: verdict.rule().id().into(), reason: verdict.reason() })
    }

    pub(super) fn classifier_root(&self) -> Workspace {
        Workspace::new(self.real_workspace.as_str(), PathStyle::NATIVE)
    }

    /// Whether a script with this content would still work once moved.
    pub(super) fn can_be_served(&self, path: &str, content: &[u8]) -> bool {
        self.core.options.lend_scripts
            || (self.may_rewrite() && mobility(&self.workspace, path, content).is_some())
    }

    pub(super) fn may_rewrite(&self) -> bool {
        self.core.options.rewrite_shell
            && self.session.scratch_visible
            && !self.session.is_in_place()
    }

    /// The call writes a file that stays, and that may come to use a script.
    pub(super) fn writes_real_file(&mut self, path: &str) {
        if is_code(path) {
            remember(&mut self.state.real_files, path.to_owned(), MOST_REAL_FILES);
            self.call.real_files.push(path.to_owned());
        }
    }

    pub(super) fn report(&self, path: &str, why: Why) -> Result<()> {
        let ts = OffsetDateTime::now_utc()
            .truncate_to_millisecond()
            .format(&Rfc3339)
            .unwrap_or_default();
        let session_id = self.session.id.clone();
        report::add(
            &self.dir,
            Sighting { ts, session_id, path: path.to_owned(), rule: why.rule, reason: why.reason },
        )
    }
}
