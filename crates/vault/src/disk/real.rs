//! The machine's own file system and clock.

use std::fs::{self, DirBuilder, File, Metadata, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
#[cfg(unix)]
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, PermissionsExt};
use std::time::{Duration, Instant, SystemTime};

use camino::Utf8Path;
use scratch_vault_system::sync;

use super::{Disk, Kind, LockGuard, OpenFile, Stat};
use crate::FileLock;
use crate::error::IoResultExt;

/// How long Windows may refuse to replace a file that a reader or a virus scanner has open.
const SHARING_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Debug)]
pub(crate) struct RealDisk;

fn private_file() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.write(true);
    #[cfg(unix)]
    options.mode(0o600);
    options
}

fn private_folder() -> DirBuilder {
    let mut builder = DirBuilder::new();
    builder.recursive(false);
    #[cfg(unix)]
    builder.mode(0o700);
    builder
}

fn describe(metadata: &Metadata) -> io::Result<Stat> {
    let kind = match metadata.file_type() {
        kind if kind.is_file() => Kind::File,
        kind if kind.is_dir() => Kind::Folder,
        _ => Kind::Other,
    };
    #[cfg(unix)]
    let (identity, changed) = (
        metadata.ino(),
        i128::from(metadata.ctime()) * 1_000_000_000 + i128::from(metadata.ctime_nsec()),
    );
    #[cfg(not(unix))]
    let (identity, changed) = (metadata.created().map_or(0, crate::timestamp::millis) as u64, 0);
    Ok(Stat { kind, len: metadata.len(), modified: metadata.modified()?, identity, changed })
}

impl OpenFile for File {
    fn stat(&self) -> io::Result<Stat> {
        describe(&self.metadata()?)
    }

    fn read(&self, offset: u64, limit: u64) -> io::Result<Vec<u8>> {
        let mut file = self;
        let expected = self.metadata()?.len().saturating_sub(offset).min(limit);
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(usize::try_from(expected).unwrap_or(usize::MAX))?;
        file.seek(SeekFrom::Start(offset))?;
        file.take(limit).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

impl Disk for RealDisk {
    fn stat(&self, path: &Utf8Path) -> io::Result<Stat> {
        describe(&fs::symlink_metadata(path)?)
    }

    fn open(&self, path: &Utf8Path) -> io::Result<Box<dyn OpenFile>> {
        // Opening a pipe would block, and a link to nowhere must not pass for an absent file.
        if !fs::symlink_metadata(path)?.is_file() && !path.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        Ok(Box::new(File::open(path)?))
    }

    fn list(&self, folder: &Utf8Path) -> io::Result<Vec<String>> {
        let mut names = fs::read_dir(folder)?
            .map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()))
            .collect::<io::Result<Vec<_>>>()?;
        names.sort_unstable();
        Ok(names)
    }

    fn ensure_private_folder(&self, path: &Utf8Path) -> io::Result<()> {
        if !path.is_dir() {
            private_folder().recursive(true).create(path)?;
        }
        #[cfg(unix)]
        {
            let mode = fs::metadata(path)?.mode();
            if mode & 0o1002 == 0o1002 {
                // Such as `/tmp`, which root could close to everyone else.
                return Err(io::Error::other("all users share it; choose a folder of its own"));
            }
            if mode & 0o077 != 0 {
                fs::set_permissions(path, fs::Permissions::from_mode(mode & 0o7700))?;
            }
        }
        Ok(())
    }

    fn create_folder(&self, path: &Utf8Path) -> io::Result<()> {
        private_folder().create(path)
    }

    fn create_file(&self, path: &Utf8Path, bytes: &[u8]) -> io::Result<()> {
        private_file().create_new(true).open(path)?.write_all(bytes)
    }

    fn append(&self, path: &Utf8Path, bytes: &[u8]) -> io::Result<()> {
        private_file().create(true).append(true).open(path)?.write_all(bytes)
    }

    fn touch(&self, path: &Utf8Path, time: SystemTime) -> io::Result<()> {
        private_file().create(true).open(path)?.set_modified(time)
    }

    fn rename(&self, from: &Utf8Path, to: &Utf8Path, timeout: Duration) -> io::Result<()> {
        let start = Instant::now();
        loop {
            match fs::rename(from, to) {
                Err(error)
                    if cfg!(windows)
                        && error.kind() != io::ErrorKind::NotFound
                        && start.elapsed() < timeout.min(SHARING_TIMEOUT) =>
                {
                    std::thread::sleep(Duration::from_millis(5));
                }
                outcome => return outcome,
            }
        }
    }

    fn remove(&self, path: &Utf8Path) -> io::Result<()> {
        let outcome = fs::symlink_metadata(path).and_then(|found| {
            // `remove_dir_all` also removes a link, without following it.
            if found.is_dir() || found.is_symlink() {
                fs::remove_dir_all(path)
            } else {
                fs::remove_file(path)
            }
        });
        outcome.if_present().map(drop)
    }

    fn sync_file(&self, path: &Utf8Path) -> io::Result<()> {
        // Windows flushes only through a handle that may write.
        sync(&OpenOptions::new().read(true).write(cfg!(windows)).open(path)?)
    }

    fn sync_folder(&self, path: &Utf8Path) -> io::Result<()> {
        // NTFS logs names in order, and flushing a file flushes that log.
        if cfg!(windows) {
            return Ok(());
        }
        sync(&File::open(path)?)
    }

    fn lock(&self, path: &Utf8Path, timeout: Duration) -> io::Result<Option<LockGuard>> {
        Ok(FileLock::wait_for(path, timeout)?.map(|lock| Box::new(lock) as LockGuard))
    }

    fn now(&self) -> SystemTime {
        SystemTime::now()
    }

    fn random(&self) -> u64 {
        // std seeds this from the system, so processes that start together still differ.
        std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ())
    }
}
