//! The right to change a vault, and the durable steps that every change is made of.

use std::io::ErrorKind;
use std::ops::Deref;

use camino::{Utf8Path, Utf8PathBuf};

use crate::disk::LockGuard;
use crate::error::IoResultExt;
use crate::layout::{self, Area};
use crate::waits::WaitBudget;
use crate::{Error, Result, Vault};

/// A vault whose `vault.lock` we hold.
pub(crate) struct Writer<'a> {
    vault: &'a Vault,
    waits: WaitBudget,
    _lock: LockGuard,
}

impl Vault {
    /// Waits for the other writers, then finishes what a killed one left.
    pub(crate) fn writer(&self) -> Result<Writer<'_>> {
        self.writer_within(self.wait_budget())
    }

    /// For an operation that takes the lock more than once.
    pub(crate) fn writer_within(&self, waits: WaitBudget) -> Result<Writer<'_>> {
        self.create_dir()?;
        let writer = Writer { vault: self, _lock: self.exclude_writers(&waits)?, waits };
        writer.finish_interrupted_removal()?;
        Ok(writer)
    }

    pub(crate) fn wait_budget(&self) -> WaitBudget {
        WaitBudget::new(self.lock_timeout)
    }

    pub(crate) fn exclude_writers(&self, waits: &WaitBudget) -> Result<LockGuard> {
        let take = |name| {
            let path = self.path(name);
            let lock = waits.spend(|left| self.disk.lock(&path, left)).at("lock", &path)?;
            lock.ok_or(Error::Busy { path, waited: self.lock_timeout })
        };
        // Waiters poll, so a busy writer would win the lock back every time if it did not have
        // to pass the one who is next in line.
        let _next_in_line = take(layout::QUEUE_LOCK)?;
        take(layout::WRITER_LOCK)
    }
}

impl Deref for Writer<'_> {
    type Target = Vault;

    fn deref(&self) -> &Vault {
        self.vault
    }
}

impl Writer<'_> {
    pub(crate) fn sync_file(&self, path: &Utf8Path) -> Result<()> {
        self.disk.sync_file(path).at("sync", path)
    }

    pub(crate) fn sync_folder(&self, path: &Utf8Path) -> Result<()> {
        self.disk.sync_folder(path).at("sync", path)
    }

    /// Makes the names in an area's `entries/` durable, and for the private area the way to it.
    pub(crate) fn sync_entries(&self, area: Area) -> Result<()> {
        let entries = self.entries_in(area);
        let depth = if area == Area::Private { 3 } else { 1 };
        let mut folders = entries.ancestors().take(depth);
        folders.try_for_each(|it| self.sync_folder(if it == "" { ".".as_ref() } else { it }))
    }

    /// Waits a little if Windows says that another program has either file open.
    pub(crate) fn rename(&self, from: &Utf8Path, to: &Utf8Path) -> std::io::Result<()> {
        self.waits.spend(|left| self.disk.rename(from, to, left))
    }

    pub(crate) fn write_synced(&self, path: &Utf8Path, bytes: &[u8]) -> Result<()> {
        self.disk.recreate(path, bytes).at("write", path)?;
        self.sync_file(path)
    }

    /// Appends whole lines, after ending a torn last line so that two never fuse. Returns how
    /// many bytes that took.
    pub(crate) fn append_lines(&self, path: &Utf8Path, lines: &[u8]) -> Result<u64> {
        let last_byte = self.disk.open(path).and_then(|file| {
            let len = file.stat()?.len;
            file.read(len.saturating_sub(1), 1)
        });
        let last_byte = last_byte.if_present().at("read", path)?.unwrap_or_default();
        let ending: &[u8] = if matches!(last_byte[..], [] | [b'\n']) { b"" } else { b"\n" };
        let bytes = [ending, lines].concat();
        self.disk.append(path, &bytes).at("append to", path)?;
        self.sync_file(path)?;
        Ok(bytes.len() as u64)
    }
}

impl Vault {
    /// Makes one of the vault's own folders if need be.
    pub(crate) fn ensure_folder(&self, name: &str) -> Result<Utf8PathBuf> {
        self.ensure_folder_in(Area::Open, name)
    }

    pub(crate) fn ensure_folder_in(&self, area: Area, name: &str) -> Result<Utf8PathBuf> {
        let root = self.root_of(area);
        if area == Area::Private {
            self.disk.ensure_private_folder(&root).at("make a private folder at", &root)?;
        }
        let path = root.join(name);
        match self.disk.create_folder(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            outcome => outcome.at("create", &path)?,
        }
        Ok(path)
    }
}
