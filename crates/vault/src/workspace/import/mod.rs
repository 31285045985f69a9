//! Collecting files that are already in a workspace.

mod types;

use std::collections::HashSet;

use camino::Utf8Path;
use cap_std::fs_utf8::Metadata;
pub use types::{Import, ImportReport, ImportResult, ImportStatus};

use super::{Location, Workspace, with_metadata};
use crate::waits::WaitBudget;
use crate::{Draft, Entry, Error, Guard, Result, Vault};

/// Why a path goes no further.
type Stop = (ImportStatus, String);

fn stop<E: ToString>(status: ImportStatus) -> impl Fn(E) -> Stop {
    move |why| (status, why.to_string())
}

fn settle(result: &mut ImportResult, (status, detail): Stop) {
    result.status = status;
    result.detail = Some(detail);
}

impl Vault {
    /// Archives files of `workspace`, and deletes each once the vault's synced copy has been read
    /// back and the file still has those very bytes.
    ///
    /// A path that fails does not stop the others. If more files pass the checks than the vault
    /// may hold, all are refused.
    pub fn import(
        &self,
        workspace: &Utf8Path,
        import: &Import,
        guard: &dyn Guard,
    ) -> Result<ImportReport> {
        self.import_with_progress(workspace, import, guard, &mut |_| {})
    }

    /// As [`import`](Self::import), and shows `progress` each path's result as it is settled.
    pub fn import_with_progress(
        &self,
        workspace: &Utf8Path,
        import: &Import,
        guard: &dyn Guard,
        progress: &mut dyn FnMut(&ImportResult),
    ) -> Result<ImportReport> {
        let workspace = Workspace::open(workspace, self)?;
        let waits = self.wait_budget();
        let mut batch = Batch { vault: self, workspace, import, guard, waits, records: 0 };
        let mut results = Vec::new();
        for (mut result, location) in batch.check_all() {
            if let Some(location) = location {
                result.allowed = true;
                if import.dry_run {
                    result.original_removed = !import.keep_original;
                } else if let Err(stop) = batch.collect(&location, &mut result) {
                    settle(&mut result, stop);
                }
            }
            progress(&result);
            results.push(result);
        }

        // One trim at the end, so that no file of the batch pushes out another.
        let ids: Vec<&str> = results.iter().flat_map(|it| &it.entry).map(Entry::id).collect();
        if !ids.is_empty() {
            let _ =
                self.writer_within(batch.waits).and_then(|writer| writer.trim(batch.records, &ids));
        }
        Ok(ImportReport { dry_run: import.dry_run, keep_original: import.keep_original, results })
    }
}

struct Batch<'a> {
    vault: &'a Vault,
    workspace: Workspace,
    import: &'a Import,
    guard: &'a dyn Guard,
    waits: WaitBudget,
    /// How many records the ledger had after our last.
    records: usize,
}

impl Batch<'_> {
    /// A result for each path, with the location of those that may be imported.
    fn check_all(&self) -> Vec<(ImportResult, Option<Location>)> {
        let mut taken = HashSet::new();
        let mut checked = Vec::new();
        for path in &self.import.paths {
            let mut result = ImportResult::pending(path);
            let location = self.check(&mut result).and_then(|location| {
                if !taken.insert(location.real.clone()) {
                    return Err((ImportStatus::Refused, "the batch names it twice".into()));
                }
                Ok(location)
            });
            let location = location.map_err(|stop| settle(&mut result, stop)).ok();
            checked.push((result, location));
        }

        let (count, cap) = (taken.len(), self.vault.max_entries);
        if count > cap {
            let why = format!(
                "the vault keeps {cap} entries (maxVaultEntries), so some of these {count} files \
                 would be dropped at once; import fewer, or raise the cap"
            );
            for (result, location) in &mut checked {
                if location.take().is_some() {
                    settle(result, (ImportStatus::Refused, why.clone()));
                }
            }
        }
        checked
    }

    fn check(&self, result: &mut ImportResult) -> Result<Location, Stop> {
        let location =
            self.workspace.locate(result.path.as_ref()).map_err(|error| match error {
                Error::Io { .. } => (ImportStatus::Missing, error.to_string()),
                _ => (ImportStatus::Refused, error.to_string()),
            })?;
        result.relative_path = Some(location.real.clone());
        result.bytes = Some(self.examine(&location)?.len());

        let mut judged = (&location.real, self.guard.judge(&location.real));
        if judged.1.protection.is_none() && location.named != location.real {
            let by_name = self.guard.judge(&location.named);
            if by_name.protection.is_some() {
                judged = (&location.named, by_name);
            }
        }
        let (path, judgement) = judged;
        if let Some(protection) = result.judgement.insert(judgement).protection {
            // The original plugin's dry run answers so, with `allowed: false`.
            let is_preview = self.import.dry_run && self.import.keep_original;
            let status = if is_preview { ImportStatus::WouldImport } else { ImportStatus::Refused };
            return Err((status, format!("{path} {}", protection.explain())));
        }
        self.read(&location)?;
        Ok(location)
    }

    fn examine(&self, location: &Location) -> Result<Metadata, Stop> {
        let found = self.workspace.dir.symlink_metadata(&location.real);
        let found = found.map_err(stop(ImportStatus::Missing))?;
        if !found.is_file() {
            return Err((ImportStatus::Refused, "it is not a regular file".into()));
        }
        Ok(found)
    }

    fn read(&self, location: &Location) -> Result<(Metadata, Vec<u8>), Stop> {
        let limit = self.vault.entry_limit();
        let within_limit = |size: u64| {
            if size <= limit {
                return Ok(());
            }
            let why = format!("{size} bytes is over the limit of {limit} (maxEntryBytes)");
            Err((ImportStatus::TooLarge, why))
        };
        let found = self.examine(location)?;
        within_limit(found.len())?;
        let bytes = self.workspace.read(&location.real, limit.saturating_add(1));
        let bytes = bytes.map_err(stop(ImportStatus::Unreadable))?;
        within_limit(bytes.len() as u64)?;
        if !self.import.accept_binary && str::from_utf8(&bytes).is_err() {
            return Err((ImportStatus::NotUtf8, "it is not UTF-8 text".into()));
        }
        Ok((found, bytes))
    }

    fn collect(&mut self, location: &Location, result: &mut ImportResult) -> Result<(), Stop> {
        let (found, bytes) = self.read(location)?;
        result.bytes = Some(bytes.len() as u64);
        let draft = self.draft(location, &found);
        let item = self.vault.item(&draft, &bytes);

        // Held until the original is gone, so that no purge comes between check and deletion.
        let writer = self.vault.writer_within(self.waits.clone());
        let writer = writer.map_err(stop(ImportStatus::StoreFailed))?;
        let (mut outcomes, records) =
            writer.record(&[item]).map_err(stop(ImportStatus::StoreFailed))?;
        self.records = records;
        let recorded = outcomes.remove(0).map_err(stop(ImportStatus::StoreFailed))?;
        let entry = result.entry.insert(recorded.entry);
        if self.vault.content(entry).map_err(stop(ImportStatus::VerifyFailed))? != bytes {
            return Err((ImportStatus::VerifyFailed, "the vault's copy differs".into()));
        }
        result.status = ImportStatus::Imported;
        if !self.import.keep_original {
            let removed = self.workspace.remove_if_unchanged(&location.real, &bytes);
            removed.map_err(stop(ImportStatus::ImportedOriginalKept))?;
            result.original_removed = true;
        }
        Ok(())
    }

    fn draft(&self, location: &Location, found: &Metadata) -> Draft {
        let path = self.workspace.absolute(location);
        let draft = Draft::new(&self.import.session_id, path, "scratch_import")
            .workspace(&self.workspace.root)
            .rule("legacy-import")
            .reason("imported from the workspace");
        with_metadata(draft, found)
    }
}
