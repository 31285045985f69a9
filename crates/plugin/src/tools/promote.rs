//! `scratch_promote`.

use camino::Utf8PathBuf;
use scratch_vault_intercept::Session;
use scratch_vault_store::Promote;
use serde::Serialize;

use crate::{Engine, Error};

/// The result of `scratch_promote`.
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PromoteResult {
    /// Always true: a refusal is an error.
    pub promoted: bool,
    /// The file's path in the workspace, with `/`.
    pub relative_path: String,
    /// The entry's whole id.
    pub id: String,
    /// The file's absolute path.
    pub target_path: Utf8PathBuf,
    /// Its size.
    pub bytes: u64,
    /// The id of the script's latest revision, if that is not the one promoted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub newer_revision: Option<String>,
    /// What else the caller should know, such as scripts that came along because this one uses them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

impl Engine {
    /// `scratch_promote`. With no target, the script goes to its original path.
    pub fn promote(
        &self,
        session: &Session,
        id: &str,
        target: Option<&str>,
        force: bool,
    ) -> Result<PromoteResult, Error> {
        if session.is_read_only() {
            return Err(Error::ReadOnly);
        }
        let entry = self.vault().find(id)?;
        let options = target.into_iter().fold(Promote::new().force(force), Promote::target);
        let promoted = self.vault().promote(
            session.workspace(),
            &entry,
            &options,
            &self.guard(session.workspace()),
        )?;

        let newer_revision = promoted.newer_revision.map(|newer| newer.id().to_owned());
        let mut notes = Vec::from_iter(
            newer_revision
                .iter()
                .map(|newer| format!("A newer revision of this script exists: {newer}.")),
        );
        // The file is in place by now, so what follows cannot make the call fail.
        match self
            .interceptor
            .promoted(&session.with_id(entry.session_id()), &promoted.relative_path)
        {
            Ok(more) => notes.extend(more.model),
            Err(error) => notes.push(format!("It could not be marked as promoted: {error}.")),
        }
        Ok(PromoteResult {
            promoted: true,
            relative_path: promoted.relative_path,
            id: entry.id().to_owned(),
            target_path: promoted.path,
            bytes: promoted.bytes,
            newer_revision,
            notes,
        })
    }
}
