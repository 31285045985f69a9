//! The machine that we run on.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "this is the seam")]

use std::fs;
use std::io::{self, Read, Write as _};
use std::time::{Duration, SystemTime};

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_scratch::ScratchDir;
use scratch_vault_store::FileLock;
use scratch_vault_system::{Folder, Writers, literal, process_is_alive, process_start, real_path};

use super::{GitError, GitQuery, Kind, LockGuard, Machine, OpenFiles, Stat, Write, git};
use crate::model::{FileVersion, Owner};

#[derive(Debug)]
pub struct RealMachine;

impl Machine for RealMachine {
    fn stat(&self, path: &Utf8Path) -> io::Result<Stat> {
        stat_of(&literal(path).symlink_metadata()?)
    }

    fn list(&self, folder: &Utf8Path) -> io::Result<Vec<(String, Kind)>> {
        let describe = |entry: camino::Utf8DirEntry| {
            Some((entry.file_name().to_owned(), kind_of(entry.file_type().ok()?)))
        };
        Ok(literal(folder).read_dir_utf8()?.flatten().filter_map(describe).collect())
    }

    fn read(&self, root: &Utf8Path, path: &str, limit: u64) -> io::Result<(Vec<u8>, Stat)> {
        let (file, found) = Folder::open(root)?.read(path)?;
        let stat = stat_of(&found)?;
        let mut bytes = Vec::with_capacity(stat.len.min(limit) as usize + 1);
        file.take(limit).read_to_end(&mut bytes)?;
        Ok((bytes, stat))
    }

    fn head(&self, path: &Utf8Path, len: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(len as usize);
        if len > 0 {
            fs::File::open(&*literal(path))?.take(len).read_to_end(&mut bytes)?;
        }
        Ok(bytes)
    }

    fn read_link(&self, path: &Utf8Path) -> io::Result<Utf8PathBuf> {
        path.read_link_utf8()
    }

    fn real_path(&self, path: &Utf8Path) -> Utf8PathBuf {
        real_path(path)
    }

    fn same_path(&self, one: &Utf8Path, other: &Utf8Path) -> bool {
        scratch_vault_system::same_path(one, other)
    }

    fn spelling_of<'p>(&self, root: &Utf8Path, path: &'p Utf8Path) -> Option<&'p Utf8Path> {
        scratch_vault_system::spelling_of(root, path)
    }

    fn ignores_case(&self, folder: &Utf8Path) -> bool {
        scratch_vault_system::ignores_case(folder)
    }

    fn write(&self, root: &Utf8Path, write: Write<'_>) -> io::Result<()> {
        let folder = Folder::open(root)?;
        match write {
            Write::Create(path, bytes, version) => fill(folder.create(path)?, bytes, version),
            Write::Rename { from, to } => folder.rename(from, to),
            Write::RenameNew { from, to } => folder.rename_new(from, to),
            Write::Exchange(one, other) => folder.exchange(one, other),
            Write::RemoveFile(path) => folder.remove_file(path),
            Write::MakeFolder(path) => folder.make_folder(path),
            Write::RemoveFolder(path) => folder.remove_folder(path),
            Write::RemoveTree(path) => folder.remove_tree(path),
            Write::SetMode(path, mode) => folder.set_mode(path, mode),
            Write::SyncFile(path) => folder.sync_file(path),
            Write::SyncFolder(path) => folder.sync_folder(path),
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
        Owner { pid, started: process_start(pid) }
    }

    fn is_alive(&self, owner: Owner) -> bool {
        let is_the_same = |then| process_start(owner.pid).is_none_or(|now| now == then);
        process_is_alive(owner.pid) && owner.started.is_none_or(is_the_same)
    }

    fn open_files(&self, root: &Utf8Path) -> Box<dyn OpenFiles> {
        Box::new(Writers::below(root))
    }

    fn detached_commands(&self, host: u32, root: &Utf8Path) -> Vec<String> {
        scratch_vault_system::Processes::commands_apart_from(host, root.as_std_path())
    }

    fn now(&self) -> SystemTime {
        SystemTime::now()
    }
}

impl OpenFiles for Writers {
    fn is_being_written(&self, file: &Utf8Path) -> Option<bool> {
        self.have_open(file)
    }
}

/// The shell analysis takes plain functions for its questions, so these bypass [`Machine`]. They only read.
pub fn is_folder(path: &str) -> bool {
    Utf8Path::new(path).is_dir()
}

pub fn names_in(folder: &str) -> Vec<String> {
    RealMachine.list(folder.into()).into_iter().flatten().map(|(name, _)| name).collect()
}

/// Where a path leads, though its last part may be a link to nothing.
pub fn leads_to(path: &str) -> Option<String> {
    const MAX_LINKS: usize = 8;
    // Looking at a share logs in to it, before the person has allowed the command.
    if path.starts_with(r"\\") {
        return None;
    }
    let next =
        |link: &Utf8PathBuf| Some(real_path(&link.parent()?.join(link.read_link_utf8().ok()?)));
    std::iter::successors(Some(real_path(path.into())), next).take(MAX_LINKS).last().map(Into::into)
}

fn fill(mut file: fs::File, bytes: &[u8], version: Option<&FileVersion>) -> io::Result<()> {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_process_with_the_same_id_is_not_the_owner() {
        let owner = RealMachine.owner(std::process::id());
        assert!(RealMachine.is_alive(owner));
        assert!(!RealMachine.is_alive(Owner { started: owner.started.map(|it| it - 1), ..owner }));
    }
}
