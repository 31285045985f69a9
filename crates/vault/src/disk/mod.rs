//! The seam between the vault and the machine. Every step that touches the vault's folder goes
//! through it, so that a test can fail or cut each one.

mod real;

use std::fmt::Debug;
use std::io;
use std::time::{Duration, SystemTime};

use camino::Utf8Path;
pub(crate) use real::RealDisk;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    File,
    Folder,
    /// A link, a pipe or a device.
    Other,
}

/// Equal for two looks at a file only if nothing touched it in between.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Stat {
    pub(crate) kind: Kind,
    pub(crate) len: u64,
    pub(crate) modified: SystemTime,
    /// Tells a file from the one that replaced it.
    pub(crate) identity: u64,
    /// The status-change time, which a program cannot set back; 0 where there is none.
    pub(crate) changed: i128,
}

/// A file open for reading. It stays the same file when another takes its name.
pub(crate) trait OpenFile {
    fn stat(&self) -> io::Result<Stat>;
    /// Up to `limit` bytes from `offset`.
    fn read(&self, offset: u64, limit: u64) -> io::Result<Vec<u8>>;
}

/// Releases a lock when dropped.
pub(crate) type LockGuard = Box<dyn Debug>;

/// Nothing is durable until synced: a file's bytes by `sync_file`, its name by `sync_folder`.
pub(crate) trait Disk: Debug + Send + Sync {
    /// Does not follow a final link.
    fn stat(&self, path: &Utf8Path) -> io::Result<Stat>;
    /// Fails on anything but a regular file.
    fn open(&self, path: &Utf8Path) -> io::Result<Box<dyn OpenFile>>;
    /// The names in a folder, sorted.
    fn list(&self, folder: &Utf8Path) -> io::Result<Vec<String>>;

    /// Makes a folder and its parents if need be, and closes it to other users.
    fn ensure_private_folder(&self, path: &Utf8Path) -> io::Result<()>;
    /// Fails if the name is taken.
    fn create_folder(&self, path: &Utf8Path) -> io::Result<()>;
    /// Fails if the name is taken, so it never writes through a link.
    fn create_file(&self, path: &Utf8Path, bytes: &[u8]) -> io::Result<()>;
    /// Creates the file if need be.
    fn append(&self, path: &Utf8Path, bytes: &[u8]) -> io::Result<()>;
    /// Sets a file's modification time, and creates it if need be.
    fn touch(&self, path: &Utf8Path, time: SystemTime) -> io::Result<()>;
    /// Replaces `to` in one step. On Windows it waits up to `timeout` for others to close it.
    fn rename(&self, from: &Utf8Path, to: &Utf8Path, timeout: Duration) -> io::Result<()>;
    /// Removes a file, a link or a whole folder, if it is there.
    fn remove(&self, path: &Utf8Path) -> io::Result<()>;
    fn sync_file(&self, path: &Utf8Path) -> io::Result<()>;
    fn sync_folder(&self, path: &Utf8Path) -> io::Result<()>;

    /// `None` if someone else still holds it after `timeout`.
    fn lock(&self, path: &Utf8Path, timeout: Duration) -> io::Result<Option<LockGuard>>;
    fn now(&self) -> SystemTime;
    fn random(&self) -> u64;

    fn read(&self, path: &Utf8Path) -> io::Result<Vec<u8>> {
        self.open(path)?.read(0, u64::MAX)
    }

    /// Puts a new file in the place of whatever has the name. Not atomic.
    fn recreate(&self, path: &Utf8Path, bytes: &[u8]) -> io::Result<()> {
        self.remove(path)?;
        self.create_file(path, bytes)
    }
}
