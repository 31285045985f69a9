//! The right to change a vault, and the durable steps that every change is made of.

use std::io::ErrorKind;
use std::ops::Deref;
use std::time::Instant;

use camino::{Utf8Path, Utf8PathBuf};

use crate::disk::Held;
use crate::error::IoResultExt;
use crate::{Error, Result, Vault, layout};

/// A vault whose `vault.lock` we hold.
pub(crate) struct Writer<'a> {
    vault: &'a Vault,
    _lock: Held,
}

impl Vault {
    /// Waits for the other writers, then finishes what a killed one left.
    pub(crate) fn writer(&self) -> Result<Writer<'_>> {
        self.create_dir()?;
        let writer = Writer { vault: self, _lock: self.exclude_writers()? };
        writer.finish_interrupted_removal()?;
        Ok(writer)
    }

    pub(crate) fn exclude_writers(&self) -> Result<Held> {
        let start = Instant::now();
        let take = |name| {
            let path = self.path(name);
            let left = self.lock_timeout.saturating_sub(start.elapsed());
            let lock = self.disk.lock(&path, left).at("lock", &path)?;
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
        let path = self.path(name);
        match self.disk.create_folder(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            outcome => outcome.at("create", &path)?,
        }
        Ok(path)
    }
}
