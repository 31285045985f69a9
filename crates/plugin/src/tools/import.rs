//! `scratch_import`.

use std::collections::{BTreeMap, HashSet};

use camino::Utf8PathBuf;
use scratch_vault_classify::review::Kind;
use scratch_vault_classify::{PathStyle, Rule, Workspace};
use scratch_vault_intercept::facts::DiskFacts;
use scratch_vault_intercept::{Handling, Judged, Session};
use scratch_vault_store::{Draft, sha256_hex};
use serde::Serialize;

use crate::tidy::Tidy;
use crate::{Engine, Error};

const IMPORTED: &str = "imported";
const WOULD_IMPORT: &str = "would-import";
const REFUSED: &str = "refused";
const RULE: &str = "legacy-import";
const REASON: &str = "imported from the workspace";

/// Which files to [import](Engine::import), and how.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Import {
    paths: Vec<String>,
    keep_original: bool,
    dry_run: bool,
    is_by_agent: bool,
}

impl Import {
    /// The paths are absolute, or start from the workspace.
    pub fn new(paths: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { paths: paths.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// Archives the files, but leaves them in place.
    pub fn keep_original(self, keep_original: bool) -> Self {
        Self { keep_original, ..self }
    }

    /// Only says what would happen.
    pub fn dry_run(self, dry_run: bool) -> Self {
        Self { dry_run, ..self }
    }

    /// The model asks, so only sure litter is taken, and the person is told.
    pub(super) fn by_agent(self) -> Self {
        Self { is_by_agent: true, ..self }
    }
}

/// Why a path goes no further: its status, and the detail.
type Stop = (&'static str, String);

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
#[derive(Debug, Clone, Default, Serialize)]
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
        self.status == IMPORTED || (self.status == WOULD_IMPORT && self.allowed == Some(true))
    }

    fn stop(&mut self, (status, detail): Stop) {
        (self.status, self.detail) = (status, Some(detail));
    }
}

impl Engine {
    /// `scratch_import`: sets files aside as one operation, which `undo` reverses. A path that fails does not stop
    /// the others.
    pub fn import(&self, session: &Session, import: &Import) -> Result<ImportResult, Error> {
        let engine = self.for_session(session);
        if !import.dry_run {
            engine.may_remove(session)?;
        }
        let (facts, mut seen) = (DiskFacts::new(session.workspace()).absent(true), HashSet::new());
        let mut check = |path: &String| {
            let mut item =
                ImportItem { path: path.clone(), status: WOULD_IMPORT, ..ImportItem::default() };
            match engine.check_import(session, import, &facts, &mut item) {
                Ok(()) if seen.insert(item.relative_path.clone()) => {}
                Ok(()) => item.stop((REFUSED, "the batch names it twice".into())),
                Err(stop) => item.stop(stop),
            }
            item
        };
        let mut results: Vec<_> = import.paths.iter().map(&mut check).collect();
        if import.is_by_agent {
            engine.refuse_unsure(session, &mut results);
        }
        let is_allowed = |item: &ImportItem| item.detail.is_none();
        let mut allowed: Vec<_> = results.iter_mut().filter(|item| is_allowed(item)).collect();
        let (count, cap) = (allowed.len(), engine.settings().max_vault_entries);
        if count > cap {
            let why = format!(
                "the vault keeps {cap} entries (maxVaultEntries), which these {count} files would overfill; import fewer, or raise the cap"
            );
            allowed.iter_mut().for_each(|item| item.stop((REFUSED, why.clone())));
        } else if import.keep_original && !import.dry_run {
            allowed.iter_mut().for_each(|item| engine.copy_to_vault(session, item));
        } else if !import.dry_run && count > 0 {
            engine.move_to_vault(session, import, allowed)?;
        }

        let mut summary = BTreeMap::new();
        for item in &mut results {
            *summary.entry(item.status).or_default() += 1;
            item.sha256.take_if(|_| item.id.is_none());
            if import.dry_run && item.rule.is_some() {
                item.allowed = Some(is_allowed(item));
                item.would_remove_original = Some(is_allowed(item) && !import.keep_original);
            }
        }
        Ok(ImportResult {
            dry_run: import.dry_run,
            keep_original: import.keep_original,
            vault_dir: engine.vault().dir().to_owned(),
            workspace_root: session.workspace().to_owned(),
            requested: results.len(),
            summary,
            results,
        })
    }

    fn check_import(
        &self,
        session: &Session,
        import: &Import,
        facts: &DiskFacts<'_>,
        item: &mut ImportItem,
    ) -> Result<(), Stop> {
        let place = self.interceptor.locate(session.workspace(), &item.path);
        let place = place.map_err(|why| (REFUSED, why.to_string()))?;
        let file = session.workspace().join(item.relative_path.insert(place.real.clone()));
        let found = file.symlink_metadata().map_err(|why| ("missing", why.to_string()))?;
        if !found.is_file() {
            return Err((REFUSED, "it is not a regular file".into()));
        }
        item.bytes = Some(found.len());

        let classifier = self.interceptor.classifier();
        let root = Workspace::new(session.workspace().as_str(), PathStyle::NATIVE);
        for path in [&place.named, &place.real] {
            let off_limits = classifier.off_limits(&root, path);
            let objection = match off_limits.as_ref().map(|verdict| verdict.rule()) {
                _ if self.is_in_protected_folder(path) => Some("is in a protected folder"),
                Some(Rule::Manifest) => Some("is a project manifest"),
                Some(_) => Some("matches excludeGlobs"),
                None => facts.is_tracked(path).then_some("is tracked by Git"),
            };
            let verdict = off_limits.unwrap_or_else(|| classifier.classify(&root, path, facts));
            (item.classifier_action, item.rule) =
                (Some(verdict.action().id().into()), Some(verdict.rule().id().into()));
            if let Some(objection) = objection {
                // The original plugin's dry run answers so, with `allowed: false`.
                let status =
                    if import.dry_run && import.keep_original { WOULD_IMPORT } else { REFUSED };
                return Err((status, format!("{path} {objection}")));
            }
        }

        let (size, limit) = (found.len(), self.vault().entry_limit());
        if size > limit {
            return Err((
                "too-large",
                format!("{size} bytes is over the limit of {limit} (maxEntryBytes)"),
            ));
        }
        let bytes = std::fs::read(&file).map_err(|why| ("unreadable", why.to_string()))?;
        if str::from_utf8(&bytes).is_err() {
            return Err(("not-utf8", "it is not UTF-8 text".into()));
        }
        item.sha256 = Some(sha256_hex(&bytes));
        Ok(())
    }

    /// The model's word alone moves no file that might be the person's.
    fn refuse_unsure(&self, session: &Session, items: &mut [ImportItem]) {
        let paths = items.iter().filter_map(|item| item.relative_path.clone());
        let litter =
            Tidy::new(self, session).within(paths).list().map(|it| it.files).unwrap_or_default();
        let sure: HashSet<_> =
            litter.into_iter().filter(|file| file.is_sure).map(|file| file.path).collect();
        for item in items.iter_mut().filter(|item| item.detail.is_none()) {
            if !item.relative_path.as_ref().is_some_and(|path| sure.contains(path)) {
                let command = session.typed_command();
                item.stop((
                    REFUSED,
                    format!("it may be wanted; the user can take it with `{command} import`"),
                ));
            }
        }
    }

    fn move_to_vault(
        &self,
        session: &Session,
        import: &Import,
        items: Vec<&mut ImportItem>,
    ) -> Result<(), Error> {
        let judged = |item: &&mut ImportItem| {
            Judged::new(item.relative_path.clone().unwrap_or_default(), Kind::Script, RULE, REASON)
        };
        let files: Vec<_> = items.iter().map(judged).collect();
        let handled = self.interceptor.import(session, &files, import.is_by_agent)?;
        for (item, handled) in items.into_iter().zip(handled) {
            item.original_removed =
                handled.entry.as_ref().map(|_| handled.result == Handling::Done);
            match (handled.result, &handled.entry) {
                (Handling::Refused(why), Some(_)) => item.stop(("imported-original-kept", why)),
                (Handling::Refused(why), None) => item.stop(("store-failed", why)),
                _ => item.status = IMPORTED,
            }
            item.id = handled.entry;
        }
        Ok(())
    }

    fn copy_to_vault(&self, session: &Session, item: &mut ImportItem) {
        let file = session
            .workspace()
            .iter()
            .chain(item.relative_path.iter().flat_map(|it| it.split('/')));
        let file: Utf8PathBuf = file.collect();
        let record = || {
            let bytes = std::fs::read(&file).map_err(|why| ("unreadable", why.to_string()))?;
            let draft = Draft::new(session.id(), file.as_str(), "scratch_import")
                .workspace(session.workspace())
                .file(&sha256_hex(&[file.as_str().as_bytes(), &bytes].concat())[..16])
                .private(true)
                .rule(RULE)
                .reason(REASON);
            let draft =
                self.interceptor.repository(session).into_iter().fold(draft, Draft::repository);
            let found = file.metadata().ok();
            let draft =
                found.iter().filter_map(|it| it.modified().ok()).fold(draft, Draft::modified);
            #[cfg(unix)]
            let draft =
                found.iter().map(std::os::unix::fs::MetadataExt::mode).fold(draft, Draft::mode);
            self.vault().record(&draft, &bytes).map_err(|why| ("store-failed", why.to_string()))
        };
        match record() {
            Ok(recorded) => {
                (item.id, item.sha256) =
                    (Some(recorded.entry.id().into()), Some(recorded.entry.sha256().into()));
                (item.status, item.original_removed) = (IMPORTED, Some(false));
            }
            Err(stop) => item.stop(stop),
        }
    }
}
