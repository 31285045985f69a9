//! The machine that we run on.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "this is the seam")]

use std::collections::HashSet;
use std::fs;
use std::io::{self, ErrorKind, Read, Write as _};
use std::time::{Duration, SystemTime};

use camino::{Utf8Path, Utf8PathBuf};
use cap_std::fs_utf8::{Dir, OpenOptions};
use scratch_vault_scratch::ScratchDir;
use scratch_vault_store::FileLock;

use super::{GitError, GitQuery, Kind, LockGuard, Machine, Stat, Write, git, processes};
use crate::model::{FileVersion, Owner};

#[derive(Debug)]
pub struct RealMachine;

impl Machine for RealMachine {
    fn stat(&self, path: &Utf8Path) -> io::Result<Stat> {
        stat_of(&path.symlink_metadata()?)
    }

    fn list(&self, folder: &Utf8Path) -> io::Result<Vec<(String, Kind)>> {
        let describe = |entry: camino::Utf8DirEntry| {
            Some((entry.file_name().to_owned(), kind_of(entry.file_type().ok()?)))
        };
        Ok(folder.read_dir_utf8()?.flatten().filter_map(describe).collect())
    }

    fn read(&self, root: &Utf8Path, path: &str, limit: u64) -> io::Result<(Vec<u8>, Stat)> {
        let dir = open(root)?;
        // Opening a pipe would block.
        if !dir.metadata(path)?.is_file() {
            return Err(io::Error::other("not a regular file"));
        }
        let file = dir.open(path)?.into_std();
        let stat = stat_of(&file.metadata()?)?;
        let mut bytes = Vec::with_capacity(stat.len.min(limit) as usize + 1);
        file.take(limit).read_to_end(&mut bytes)?;
        Ok((bytes, stat))
    }

    fn read_link(&self, path: &Utf8Path) -> io::Result<Utf8PathBuf> {
        path.read_link_utf8()
    }

    fn real_path(&self, path: &Utf8Path) -> Utf8PathBuf {
        let resolve = |base: &Utf8Path| {
            let real = Utf8PathBuf::try_from(dunce::canonicalize(base).ok()?).ok()?;
            Some(real.components().chain(path.strip_prefix(base).ok()?.components()).collect())
        };
        path.ancestors().find_map(resolve).unwrap_or_else(|| path.to_owned())
    }

    fn write(&self, root: &Utf8Path, write: Write<'_>) -> io::Result<()> {
        let dir = open(root)?;
        let open_to_write = |path| dir.open_with(path, OpenOptions::new().write(true));
        match write {
            Write::Create(path, bytes, version) => create(&dir, path, bytes, version),
            Write::Rename { from, to } => dir.rename(from, &dir, to),
            Write::RenameNew { from, to } => rename_new(&dir, from, to),
            Write::Exchange(one, other) => exchange(&dir, one, other),
            Write::RemoveFile(path) => dir.remove_file(path),
            Write::MakeFolder(path) => dir.create_dir_all(path),
            Write::RemoveFolder(path) => dir.remove_dir(path),
            Write::RemoveTree(path) => dir.remove_dir_all(path),
            Write::SetModified(path, time) => open_to_write(path)?.into_std().set_modified(time),
            // Windows syncs only what is open for writing, and logs names in order by itself.
            Write::SyncFile(path) if cfg!(windows) => open_to_write(path)?.sync_all(),
            Write::SyncFolder(_) if cfg!(windows) => Ok(()),
            Write::SyncFile(path) | Write::SyncFolder(path) => {
                dir.open(if path.is_empty() { "." } else { path })?.sync_all()
            }
        }
    }

    fn make_scratch(&self, scratch: &ScratchDir) -> Result<(), scratch_vault_scratch::Error> {
        scratch.create()
    }

    fn lock(&self, path: &Utf8Path, timeout: Duration) -> crate::error::Result<Option<LockGuard>> {
        Ok(FileLock::acquire(path, timeout)?.map(|lock| Box::new(lock) as LockGuard))
    }

    fn git(
        &self,
        folder: &Utf8Path,
        query: GitQuery,
        timeout: Duration,
    ) -> Result<Vec<u8>, GitError> {
        git::run(folder, query, timeout)
    }

    fn owner(&self, pid: u32) -> Owner {
        processes::owner(pid)
    }

    fn is_alive(&self, owner: Owner) -> bool {
        processes::is_alive(owner)
    }

    fn files_being_written(&self, root: &Utf8Path) -> Option<HashSet<Utf8PathBuf>> {
        processes::files_being_written(root)
    }

    fn now(&self) -> SystemTime {
        SystemTime::now()
    }

    fn sleep(&self, duration: Duration) {
        std::thread::sleep(duration);
    }
}

/// The shell analysis takes plain functions for its two questions, so these bypass [`Machine`]. They only read.
pub fn is_folder(path: &str) -> bool {
    Utf8Path::new(path).is_dir()
}

pub fn names_in(folder: &str) -> Vec<String> {
    RealMachine.list(folder.into()).into_iter().flatten().map(|(name, _)| name).collect()
}

fn open(root: &Utf8Path) -> io::Result<Dir> {
    Dir::open_ambient_dir(root, cap_std::ambient_authority())
}

fn create(dir: &Dir, path: &str, bytes: &[u8], version: Option<&FileVersion>) -> io::Result<()> {
    let mut file = dir.open_with(path, OpenOptions::new().write(true).create_new(true))?.into_std();
    // Some mounts keep no modes or times, and a script is still of use there.
    #[cfg(unix)]
    if let Some(version) = version {
        let _ = file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(version.mode));
    }
    file.write_all(bytes)?;
    if let Some(version) = version {
        let _ = file.set_modified(version.modified);
    }
    Ok(())
}

/// A link fails if its name is taken, which a rename does not. FAT and some shared folders have no links.
fn rename_new(dir: &Dir, from: &str, to: &str) -> io::Result<()> {
    match dir.hard_link(from, dir, to) {
        Ok(()) => dir.remove_file(from),
        Err(_) if dir.symlink_metadata(to).is_ok() => Err(ErrorKind::AlreadyExists.into()),
        Err(_) => dir.rename(from, dir, to),
    }
}

/// The two lie in one folder.
fn exchange(dir: &Dir, one: &str, other: &str) -> io::Result<()> {
    #[cfg(any(target_os = "linux", target_vendor = "apple"))]
    {
        use rustix::fs::{RenameFlags, renameat_with};

        use crate::paths::{file_name, folder_of};
        let folder = dir.open_dir(format!("./{}", folder_of(one)))?;
        if renameat_with(&folder, file_name(one), &folder, file_name(other), RenameFlags::EXCHANGE)
            .is_ok()
        {
            return Ok(());
        }
    }
    let between = format!("{one}-between");
    dir.rename(other, dir, &between)?;
    rename_new(dir, one, other)?;
    dir.rename(&between, dir, one)
}

fn kind_of(file_type: fs::FileType) -> Kind {
    if file_type.is_file() {
        Kind::File
    } else if file_type.is_dir() {
        Kind::Folder
    } else if file_type.is_symlink() {
        Kind::Link
    } else {
        Kind::Other
    }
}

fn stat_of(found: &fs::Metadata) -> io::Result<Stat> {
    #[cfg(unix)]
    let (mode, inode) = {
        use std::os::unix::fs::MetadataExt;
        (found.mode() & 0o777, found.ino())
    };
    #[cfg(not(unix))]
    let (mode, inode) = (0o644, 0);
    Ok(Stat {
        kind: kind_of(found.file_type()),
        len: found.len(),
        mode,
        modified: found.modified()?.max(SystemTime::UNIX_EPOCH),
        inode,
        created: found.created().ok().filter(|time| *time > SystemTime::UNIX_EPOCH),
    })
}
