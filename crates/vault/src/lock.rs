//! An operating-system lock with a bounded wait.

use std::fs::{File, OpenOptions};
use std::io;
use std::time::{Duration, Instant};

use camino::Utf8Path;
use fs4::{FileExt, TryLockError};

use crate::Result;
use crate::error::IoResultExt;

const FIRST_PAUSE: Duration = Duration::from_micros(100);
const MAX_PAUSE: Duration = Duration::from_millis(2);

/// An exclusive lock on a file, against other threads and other processes alike.
///
/// It is released on drop, or by the system when the process dies. The file is permanent:
/// deleting it would let two holders in.
#[derive(Debug)]
#[must_use = "the lock is released when this is dropped"]
pub struct FileLock(File);

impl FileLock {
    /// Takes the lock, creating the file (but not its folder) if need be. `None` means that
    /// someone else still held it after `timeout`.
    pub fn acquire(path: impl AsRef<Utf8Path>, timeout: Duration) -> Result<Option<Self>> {
        Self::wait_for(path.as_ref(), timeout).at("lock", path.as_ref())
    }

    pub(crate) fn wait_for(path: &Utf8Path, timeout: Duration) -> io::Result<Option<Self>> {
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let file = options.read(true).write(true).create(true).truncate(false).open(path)?;
        let start = Instant::now();
        let mut pause = FIRST_PAUSE;
        loop {
            match FileExt::try_lock(&file) {
                Ok(()) => return Ok(Some(Self(file))),
                Err(TryLockError::Error(error)) => return Err(error),
                Err(TryLockError::WouldBlock) if start.elapsed() >= timeout => return Ok(None),
                Err(TryLockError::WouldBlock) => std::thread::sleep(pause),
            }
            pause = MAX_PAUSE.min(pause * 2);
        }
    }
}

impl Drop for FileLock {
    fn drop(&mut self) {
        // Closing is not enough while a child that was just forked shares the descriptor.
        let _ = FileExt::unlock(&self.0);
    }
}
