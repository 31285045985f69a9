//! The handle on a vault's folder. Each operation stands in a module of its own.

use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use camino::{Utf8Path, Utf8PathBuf};

use crate::disk::{Disk, RealDisk};
use crate::error::IoResultExt;
use crate::layout::{self, Area};
use crate::ledger::{self, LedgerFile, Outline};
use crate::{Entry, Result};

/// An archive of files in one folder, safe to share between threads and processes.
///
/// Operations that only read create nothing, and find a vault that does not exist empty. Clones
/// share one cache.
#[derive(Clone, Debug)]
pub struct Vault {
    dir: Utf8PathBuf,
    pub(crate) disk: Arc<dyn Disk>,
    pub(crate) cache: Arc<ledger::Cache>,
    pub(crate) max_entries: usize,
    max_entry_bytes: u64,
    pub(crate) lock_timeout: Duration,
    pub(crate) last_copies: LastCopies,
    spared: Option<Spared>,
}

/// How the cap and [`Vault::clean_up`] treat the last copy of a file that came from a workspace.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum LastCopies {
    /// Like any other entry.
    #[default]
    GoByAge,
    /// At the cap, inline runs and superseded revisions go first.
    GoLast,
    /// They go last, and only a week after a [notice](Vault::give_notice) has named them.
    GoAfterNotice,
}

#[derive(Clone)]
struct Spared(Arc<dyn Fn() -> HashSet<String> + Send + Sync>);

impl fmt::Debug for Spared {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Spared").finish_non_exhaustive()
    }
}

impl Vault {
    /// The vault in `dir`. Nothing is read or created yet.
    pub fn new(dir: impl Into<Utf8PathBuf>) -> Self {
        Self::on(Arc::new(RealDisk), dir.into())
    }

    pub(crate) fn on(disk: Arc<dyn Disk>, dir: Utf8PathBuf) -> Self {
        Self {
            dir,
            disk,
            cache: Arc::default(),
            max_entries: 2000,
            max_entry_bytes: 4 << 20,
            lock_timeout: Duration::from_secs(10),
            last_copies: LastCopies::default(),
            spared: None,
        }
    }

    /// The cap on records (2,000; at least 1). Past 110% of it, the oldest go until it is met.
    #[must_use]
    pub fn max_entries(self, count: usize) -> Self {
        Self { max_entries: count.max(1), ..self }
    }

    /// The size above which content is recorded but not stored (4 MiB).
    #[must_use]
    pub fn max_entry_bytes(self, bytes: u64) -> Self {
        Self { max_entry_bytes: bytes, ..self }
    }

    /// How long one operation may wait for other writers, in all, before it gives up (10 seconds).
    #[must_use]
    pub fn lock_timeout(self, timeout: Duration) -> Self {
        Self { lock_timeout: timeout, ..self }
    }

    /// How the cap and the [clean-up](Self::clean_up) treat the last copy of a workspace's file.
    #[must_use]
    pub fn last_copies(self, last_copies: LastCopies) -> Self {
        Self { last_copies, ..self }
    }

    /// Sets how to learn the ids of the entries that are in use, which no purge and no cap removes.
    ///
    /// It is asked only when something is about to go. The vault may be locked then, so it must
    /// not write to the vault, nor wait for anyone who does.
    #[must_use]
    pub fn spare(self, in_use: impl Fn() -> HashSet<String> + Send + Sync + 'static) -> Self {
        Self { spared: Some(Spared(Arc::new(in_use))), ..self }
    }

    pub(crate) fn ids_in_use(&self) -> HashSet<String> {
        self.spared.as_ref().map(|spared| spared.0()).unwrap_or_default()
    }

    /// The vault's folder.
    pub fn dir(&self) -> &Utf8Path {
        &self.dir
    }

    /// The folder with the content of [private](crate::Draft::private) entries. It lies beside the
    /// vault's own, so that whoever is shown that one is not shown them.
    pub fn private_dir(&self) -> Utf8PathBuf {
        let dir: Utf8PathBuf = self.dir.components().collect();
        format!("{dir}{}", layout::PRIVATE_SUFFIX).into()
    }

    /// The largest content that is stored, in bytes.
    pub fn entry_limit(&self) -> u64 {
        self.max_entry_bytes
    }

    /// Makes the vault's folder if need be, and closes it to other users (0700).
    pub fn create_dir(&self) -> Result<()> {
        self.disk.ensure_private_folder(&self.dir).at("make a private folder at", &self.dir)
    }

    pub(crate) fn path(&self, name: &str) -> Utf8PathBuf {
        self.dir.join(name)
    }

    pub(crate) fn root_of(&self, area: Area) -> Utf8PathBuf {
        match area {
            Area::Open => self.dir.clone(),
            Area::Private => self.private_dir(),
        }
    }

    pub(crate) fn entries_in(&self, area: Area) -> Utf8PathBuf {
        self.root_of(area).join(layout::ENTRIES)
    }

    pub(crate) fn entry_folder(&self, entry: &Entry) -> Utf8PathBuf {
        self.entries_in(Area::of(entry)).join(entry.id())
    }

    /// The name and place of everything in either `entries/`.
    pub(crate) fn entry_folders(&self) -> Result<Vec<(Area, String)>> {
        let mut folders = Vec::new();
        for area in Area::BOTH {
            let names = self.names_at(&self.entries_in(area))?;
            folders.extend(names.into_iter().map(|name| (area, name)));
        }
        Ok(folders)
    }

    pub(crate) fn open_ledger(&self) -> Result<LedgerFile> {
        LedgerFile::open(&*self.disk, self.path(layout::LEDGER))
    }

    /// The ledger's outline as it is now.
    pub(crate) fn outline(&self) -> Result<Arc<Outline>> {
        self.cache.outline(&self.open_ledger()?)
    }

    pub(crate) fn exists(&self) -> Result<bool> {
        Ok(self.disk.stat(&self.dir).if_present().at("examine", &self.dir)?.is_some())
    }

    /// The names in one of the vault's folders; none if it is absent.
    pub(crate) fn names_in(&self, folder: &str) -> Result<Vec<String>> {
        self.names_at(&self.path(folder))
    }

    fn names_at(&self, path: &Utf8Path) -> Result<Vec<String>> {
        Ok(self.disk.list(path).if_present().at("list", path)?.unwrap_or_default())
    }
}
