//! `scratch_promote`.

use camino::Utf8PathBuf;
use scratch_vault_intercept::Session;
use scratch_vault_store::Promote;
use serde::Serialize;

use super::may_change;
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
    /// The id of the entry that holds the file which was overwritten.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replaced_id: Option<String>,
    /// What else the caller should know, such as scripts that came along because this one uses them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

impl Engine {
    /// `scratch_promote`. `id` may be any [name](Self::find). With no target, the script goes to
    /// its original path. A file that `force` overwrites is archived first.
    pub fn promote(
        &self,
        session: &Session,
        id: &str,
        target: Option<&str>,
        force: bool,
    ) -> Result<PromoteResult, Error> {
        may_change(session)?;
        let engine = self.for_session(session);
        let entry = engine.find(session, id)?;
        let (root, guard) = (session.workspace(), engine.guard(session.workspace()));
        let promote = |target: Option<&str>| {
            let options = Promote::new().force(force).session(session.id());
            engine.vault().promote(
                root,
                &entry,
                &target.into_iter().fold(options, Promote::target),
                &guard,
            )
        };
        let promoted = match promote(target) {
            // It may be from here all the same, under a former name of the workspace.
            Err(error @ scratch_vault_store::Error::NeedsTarget { .. }) => {
                promote(Some(&engine.roots(session)?.path_of(&entry).ok_or(error)?))?
            }
            outcome => outcome?,
        };

        let replaced_id = promoted.replaced.map(|replaced| replaced.id().to_owned());
        let newer_revision = promoted.newer_revision.map(|newer| newer.id().to_owned());
        let mut notes = Vec::from_iter(
            newer_revision
                .iter()
                .map(|newer| format!("A newer revision of this script exists: {newer}.")),
        );
        notes.extend(
            replaced_id.iter().map(|id| format!("The file that was there is archived as {id}.")),
        );
        // The file is in place by now, so what follows cannot make the call fail.
        match engine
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
            replaced_id,
            notes,
        })
    }
}
