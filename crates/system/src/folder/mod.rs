//! Changing what lies below one folder, and nothing outside it.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::fs::{File, Metadata};
use std::io::{self, ErrorKind};

use camino::Utf8Path;

use crate::sync;

/// An open folder. Paths start from it, with `/`. No link is followed out of it, even one that is
/// swapped in meanwhile.
#[derive(Debug)]
pub struct Folder(system::Folder);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Access {
    Read,
    Write,
    CreateNew,
}

impl Folder {
    /// Opens the folder at an absolute path.
    pub fn open(root: &Utf8Path) -> io::Result<Self> {
        system::Folder::open(root).map(Self)
    }

    /// Opens a regular file, and tells its state.
    pub fn read(&self, path: &str) -> io::Result<(File, Metadata)> {
        let file = self.0.file(path, Access::Read)?;
        match file.metadata()? {
            found if found.is_file() => Ok((file, found)),
            _ => Err(io::Error::other("not a regular file")),
        }
    }

    /// Sets the permission bits of a file or a folder, where the system has them.
    #[cfg_attr(not(unix), expect(unused_variables, reason = "only Unix has modes"))]
    pub fn set_mode(&self, path: &str, mode: u32) -> io::Result<()> {
        #[cfg(unix)]
        (self.0.file(path, Access::Read)?)
            .set_permissions(std::os::unix::fs::PermissionsExt::from_mode(mode))?;
        Ok(())
    }

    /// Fails if the path is taken.
    pub fn create(&self, path: &str) -> io::Result<File> {
        self.0.file(path, Access::CreateNew)
    }

    /// Replaces what lies at `to`.
    pub fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        self.0.rename(from, to)
    }

    /// Fails if `to` is taken.
    pub fn rename_new(&self, from: &str, to: &str) -> io::Result<()> {
        // A link fails if its name is taken, which a rename does not. FAT and some shares have no links.
        match self.0.hard_link(from, to) {
            Ok(()) => self.remove_file(from),
            Err(_) if self.0.has(to) => Err(ErrorKind::AlreadyExists.into()),
            Err(_) => self.rename(from, to),
        }
    }

    /// Swaps two files of one folder, in one step where the system can.
    pub fn exchange(&self, one: &str, other: &str) -> io::Result<()> {
        #[cfg(any(target_os = "linux", target_vendor = "apple"))]
        if self.0.exchange(one, other).is_ok() {
            return Ok(());
        }
        let between = format!("{one}-between");
        self.rename(other, &between)?;
        self.rename_new(one, other)?;
        self.rename(&between, one)
    }

    /// Removes a file or a link.
    pub fn remove_file(&self, path: &str) -> io::Result<()> {
        self.0.remove_file(path)
    }

    /// With the folders above it.
    pub fn make_folder(&self, path: &str) -> io::Result<()> {
        self.0.make_folder(path)
    }

    /// Fails unless it is empty.
    pub fn remove_folder(&self, path: &str) -> io::Result<()> {
        self.0.remove_folder(path)
    }

    /// With all that it holds.
    pub fn remove_tree(&self, path: &str) -> io::Result<()> {
        self.0.remove_tree(path)
    }

    /// Makes a file's content last.
    pub fn sync_file(&self, path: &str) -> io::Result<()> {
        // Windows syncs only what is open for writing.
        sync(&self.0.file(path, if cfg!(windows) { Access::Write } else { Access::Read })?)
    }

    /// Makes a folder's names last. NTFS logs them in order by itself.
    pub fn sync_folder(&self, path: &str) -> io::Result<()> {
        if cfg!(windows) {
            Ok(())
        } else {
            self.sync_file(if path.is_empty() { "." } else { path })
        }
    }
}
