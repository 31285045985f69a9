//! The seam between this crate and the machine: files, Git, processes, the clock and the vault.
//!
//! Nothing outside this folder may reach them, which `clippy.toml` enforces. So the simulation can fail or cut
//! every step.

mod archive;
mod git;
mod real;
mod rooted;

use std::fmt::Debug;
use std::io;
use std::panic::RefUnwindSafe;
use std::time::{Duration, SystemTime};

pub use archive::{Archive, Archived};
use camino::{Utf8Path, Utf8PathBuf};
pub use git::{GitError, GitQuery};
pub use real::{RealMachine, is_folder, leads_to, names_in};
pub use rooted::{Content, Put, ReadResult, RootedDir, hidden_sibling};
use scratch_vault_scratch::ScratchDir;

use crate::model::{FileVersion, Fingerprint, Owner};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    File,
    Folder,
    Link,
    /// A device or a pipe.
    Other,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stat {
    pub kind: Kind,
    pub len: u64,
    pub mode: u32,
    pub modified: SystemTime,
    /// 0 where the system has none.
    pub inode: u64,
    pub created: Option<SystemTime>,
}

impl Stat {
    pub fn fingerprint(&self) -> Fingerprint {
        let modified = self.modified.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        let fields = [self.len, self.mode.into(), modified.as_nanos() as u64, self.inode];
        Fingerprint::of(fields.into_iter().flat_map(u64::to_le_bytes))
    }
}

/// One change below a folder. No link is followed out of that folder, even one swapped in meanwhile.
#[derive(Debug, Clone, Copy)]
pub enum Write<'a> {
    /// Fails if the path is taken. The file gets the version's mode and time, where the file system keeps them.
    Create(&'a str, &'a [u8], Option<&'a FileVersion>),
    Rename {
        from: &'a str,
        to: &'a str,
    },
    /// Fails if `to` is taken.
    RenameNew {
        from: &'a str,
        to: &'a str,
    },
    /// Swaps two files, in one step where the system can.
    Exchange(&'a str, &'a str),
    RemoveFile(&'a str),
    /// With the folders above it.
    MakeFolder(&'a str),
    /// Fails unless it is empty.
    RemoveFolder(&'a str),
    RemoveTree(&'a str),
    /// Does nothing where the system keeps no modes.
    SetMode(&'a str, u32),
    SyncFile(&'a str),
    SyncFolder(&'a str),
}

/// Releases a lock when dropped.
pub type LockGuard = Box<dyn Debug>;

/// What the system says of the files below one folder. Getting it may cost a look at every process.
pub trait OpenFiles: Debug {
    /// Whether some process has the file open for writing. `None` where the system cannot tell.
    fn is_being_written(&self, file: &Utf8Path) -> Option<bool>;
}

pub trait Machine: Debug + Send + Sync + RefUnwindSafe {
    /// Does not follow a final link.
    fn stat(&self, path: &Utf8Path) -> io::Result<Stat>;
    fn list(&self, folder: &Utf8Path) -> io::Result<Vec<(String, Kind)>>;
    /// The first `limit` bytes of a regular file below `root`, and its state when it was opened.
    fn read(&self, root: &Utf8Path, path: &str, limit: u64) -> io::Result<(Vec<u8>, Stat)>;
    /// The first `len` bytes of what has just been found to be a regular file of at least that length. It is for a pass
    /// over many files, and unlike [`read`](Self::read) does not keep a link from leading elsewhere.
    fn head(&self, path: &Utf8Path, len: u64) -> io::Result<Vec<u8>>;
    fn read_link(&self, path: &Utf8Path) -> io::Result<Utf8PathBuf>;
    /// The path with links resolved, as far as it exists.
    fn real_path(&self, path: &Utf8Path) -> Utf8PathBuf;
    /// Whether the disk takes two absolute paths for one.
    fn same_path(&self, one: &Utf8Path, other: &Utf8Path) -> bool;
    /// The start of the absolute `path` that leads to the folder `root`, however it is spelt.
    fn spelling_of<'p>(&self, root: &Utf8Path, path: &'p Utf8Path) -> Option<&'p Utf8Path>;
    fn ignores_case(&self, folder: &Utf8Path) -> bool;

    fn write(&self, root: &Utf8Path, write: Write<'_>) -> io::Result<()>;
    fn make_scratch(&self, scratch: &ScratchDir) -> Result<(), scratch_vault_scratch::Error>;
    /// `None` if someone else still has it after `timeout`.
    fn lock(&self, path: &Utf8Path, timeout: Duration) -> crate::error::Result<Option<LockGuard>>;

    /// What `git` prints in `folder`.
    fn git(
        &self,
        folder: &Utf8Path,
        query: GitQuery,
        timeout: Duration,
    ) -> Result<Vec<u8>, GitError>;

    fn owner(&self, pid: u32) -> Owner;
    fn is_alive(&self, owner: Owner) -> bool;
    fn open_files(&self, root: &Utf8Path) -> Box<dyn OpenFiles>;
    /// The command lines of the processes that work below `root` and that will not end with the `host`.
    fn detached_commands(&self, host: u32, root: &Utf8Path) -> Vec<String>;

    fn now(&self) -> SystemTime;
}
