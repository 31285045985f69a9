//! `scratch_import`.

use std::collections::BTreeMap;

use camino::Utf8PathBuf;
use scratch_vault_intercept::Session;
use scratch_vault_store::{Import, ImportStatus};
use serde::Serialize;

use crate::{Engine, Error};

/// The result of `scratch_import`.
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ImportResult {
    /// Whether nothing was changed.
    pub dry_run: bool,
    /// Whether the files were left in place.
    pub keep_original: bool,
    /// The vault's folder.
    pub vault_dir: Utf8PathBuf,
    /// The workspace.
    pub workspace_root: Utf8PathBuf,
    /// How many paths were given.
    pub requested: usize,
    /// How many have each status.
    pub summary: BTreeMap<&'static str, usize>,
    /// One item for each path, in order.
    pub results: Vec<ImportItem>,
}

/// What became of one path.
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ImportItem {
    /// The path as given.
    pub path: String,
    /// `imported`, `would-import`, `refused` and so on.
    pub status: &'static str,
    /// Its path in the workspace.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub relative_path: Option<String>,
    /// Its vault entry.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// Its size.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bytes: Option<u64>,
    /// Its hash.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sha256: Option<String>,
    /// What the classifier would do with a new file of that name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub classifier_action: Option<String>,
    /// The rule that says so.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
    /// In a dry run, whether no guard objects.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub allowed: Option<bool>,
    /// In a dry run, whether the file would go.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub would_remove_original: Option<bool>,
    /// Once archived, whether the file has gone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub original_removed: Option<bool>,
    /// Why it was refused, or what went wrong.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
}

impl ImportItem {
    /// Whether all that was asked for this path was done, or in a dry run would be.
    pub fn succeeded(&self) -> bool {
        self.status == ImportStatus::Imported.as_str()
            || (self.status == ImportStatus::WouldImport.as_str() && self.allowed == Some(true))
    }
}

impl Engine {
    /// `scratch_import`. `dry_run` replaces that of `import`.
    pub fn import(
        &self,
        session: &Session,
        import: Import,
        dry_run: bool,
    ) -> Result<ImportResult, Error> {
        let engine = self.for_session(session);
        if !dry_run {
            engine.may_remove(session)?;
        }
        let report = engine.vault().import(
            session.workspace(),
            &import.dry_run(dry_run),
            &engine.guard(session.workspace()),
        )?;
        let item = |result: &scratch_vault_store::ImportResult| {
            let judged_dry = dry_run && result.judgement.is_some();
            ImportItem {
                path: result.path.clone(),
                status: result.status.as_str(),
                relative_path: result.relative_path.clone(),
                id: result.entry.as_ref().map(|entry| entry.id().to_owned()),
                bytes: result.bytes,
                sha256: result.entry.as_ref().map(|entry| entry.sha256().to_owned()),
                classifier_action: result
                    .judgement
                    .as_ref()
                    .map(|judgement| judgement.action.clone()),
                rule: result.judgement.as_ref().map(|judgement| judgement.rule.clone()),
                allowed: judged_dry.then_some(result.allowed),
                would_remove_original: judged_dry
                    .then_some(result.allowed && !report.keep_original),
                original_removed: result.entry.as_ref().map(|_| result.original_removed),
                detail: result.detail.clone(),
            }
        };
        Ok(ImportResult {
            dry_run,
            keep_original: report.keep_original,
            vault_dir: engine.vault().dir().to_owned(),
            workspace_root: session.workspace().to_owned(),
            requested: report.results.len(),
            summary: report
                .summary()
                .into_iter()
                .map(|(status, count)| (status.as_str(), count))
                .collect(),
            results: report.results.iter().map(item).collect(),
        })
    }
}
