//! The simulated machine: a disk, Git, processes and the vault, with one cut.

use std::collections::BTreeSet;
use std::io::{self, ErrorKind};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_scratch::ScratchDir;
use scratch_vault_store::{Draft, sha256_hex};

use super::disk::{Disk, File};
use crate::error::Error;
use crate::machine::{
    Archive, Archived, GitError, GitQuery, Kind, LockGuard, Machine, OpenFiles, Stat, Write,
};
use crate::model::Owner;

pub const WORKSPACE: &str = "/shop";
pub const SCRATCH: &str = "/scratch";
pub const EXCLUDE: &str = "/shop/.git/info/exclude";
pub const RACING_SAVE: &[u8] = b"saved by the person while we were at work";

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum CutKind {
    /// The operation fails, and later ones work.
    Error,
    /// Our process dies, and its host goes on.
    Kill,
    PowerCut,
    /// The person saves the file that we touched last.
    Save,
}

impl CutKind {
    pub const ALL: [Self; 4] = [Self::Error, Self::Kill, Self::PowerCut, Self::Save];
}

#[derive(Debug, Clone, Copy)]
pub struct Cut {
    pub kind: CutKind,
    /// How many of our operations come before it.
    pub at: usize,
}

#[derive(Debug, Default)]
pub struct World {
    pub disk: Disk,
    pub vault: Vec<Vec<u8>>,
    /// The entries that were removed while the workspace had their bytes, which count as never lost.
    pub unarchived: BTreeSet<String>,
    /// The entries that an earlier version made.
    pub earlier_files: Vec<Archived>,
    pub tracked: BTreeSet<String>,
    pub alive: BTreeSet<u32>,
    /// The workspace files that a job has open.
    pub open_files: BTreeSet<String>,
    pub cut: Option<Cut>,
    /// For each of our operations so far, whether it changes anything.
    pub operations: Vec<bool>,
    /// A process that has been killed goes on running here, but nothing that it does has an effect.
    pub is_dead: bool,
    /// The path of a racing save, and the content that it replaced.
    pub raced: Option<(String, Option<Vec<u8>>)>,
    /// The workspace paths from which we have taken a file.
    pub taken: BTreeSet<String>,
    pub violation: Option<String>,
    last_touched: Option<String>,
}

#[derive(Debug, Default)]
pub struct Simulated(Mutex<World>);

pub fn in_workspace(path: &Utf8Path) -> Option<&str> {
    let path = path.as_str().strip_prefix(WORKSPACE)?.strip_prefix('/')?;
    (!path.starts_with(".git")).then_some(path)
}

impl Simulated {
    pub fn world(&self) -> MutexGuard<'_, World> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Counts an operation, and cuts it if its turn has come.
    fn operate(&self, changes: bool) -> io::Result<MutexGuard<'_, World>> {
        let mut world = self.world();
        let cut = world.cut.filter(|cut| cut.at == world.operations.len()).map(|cut| cut.kind);
        world.operations.push(changes);
        match cut {
            Some(CutKind::Error) => return Err(io::Error::other("a simulated fault")),
            Some(CutKind::Kill | CutKind::PowerCut) => world.is_dead = true,
            Some(CutKind::Save) => world.race(),
            None => {}
        }
        if world.is_dead { Err(io::Error::other("killed")) } else { Ok(world) }
    }
}

impl World {
    fn race(&mut self) {
        let Some(path) = self.last_touched.clone() else { return };
        let file = Utf8Path::new(WORKSPACE).join(&path);
        self.raced = Some((path, self.disk.file(&file).map(|it| it.bytes.clone())));
        self.disk.set(&file, Some(RACING_SAVE));
    }

    /// We are about to take `path` from its name. Unless it `moves`, its content goes too.
    fn check_removal(&mut self, path: &Utf8Path, moves: bool) {
        let Some(file) = self.disk.file(path) else { return };
        let is_ours = path.as_str().ends_with(".in") || path.as_str().ends_with("/.workspace");
        let is_safe = || {
            let elsewhere = self
                .disk
                .files_below(WORKSPACE)
                .filter(|(_, it)| it.is_synced && it.bytes == file.bytes);
            file.bytes.is_empty()
                || self.vault.contains(&file.bytes)
                || in_workspace(path).is_none() && elsewhere.count() > 0
        };
        let counts = in_workspace(path).is_some() || path.starts_with(SCRATCH);
        if counts && !is_ours && !moves && !is_safe() {
            self.violation.get_or_insert(format!("{path} was deleted, and the vault lacks it"));
        }
        if let Some(path) = in_workspace(path).filter(|path| !path.contains(".scratch-vault-")) {
            self.taken.insert(path.to_owned());
            if self.open_files.contains(path) {
                self.violation.get_or_insert(format!("{path} was taken while a job had it open"));
            }
        }
    }

    /// Whether `git add -A` would take the file at this path.
    pub fn is_visible_to_git(&self, path: &str) -> bool {
        let exclude = self.disk.file(EXCLUDE.into()).map(|it| String::from_utf8_lossy(&it.bytes));
        !path.starts_with(".git")
            && !exclude.is_some_and(|it| it.lines().any(|line| line == format!("/{path}")))
    }
}

impl OpenFiles for Vec<Utf8PathBuf> {
    fn is_being_written(&self, file: &Utf8Path) -> Option<bool> {
        Some(self.iter().any(|open| open == file))
    }
}

impl Machine for Simulated {
    fn stat(&self, path: &Utf8Path) -> io::Result<Stat> {
        self.operate(false)?.disk.stat(path)
    }

    fn list(&self, folder: &Utf8Path) -> io::Result<Vec<(String, Kind)>> {
        self.operate(false)?.disk.list(folder)
    }

    fn read(&self, root: &Utf8Path, path: &str, limit: u64) -> io::Result<(Vec<u8>, Stat)> {
        let (mut world, path) = (self.operate(false)?, root.join(path));
        let mut bytes = world.disk.file(&path).ok_or(ErrorKind::NotFound)?.bytes.clone();
        bytes.truncate(limit.try_into().unwrap_or(usize::MAX));
        if let Some(path) = in_workspace(&path).filter(|path| super::script::PATHS.contains(path)) {
            world.last_touched = Some(path.to_owned());
        }
        Ok((bytes, world.disk.stat(&path)?))
    }

    fn head(&self, path: &Utf8Path, len: u64) -> io::Result<Vec<u8>> {
        let (folder, name) = (path.parent().unwrap_or(path), path.file_name().unwrap_or_default());
        Ok(Machine::read(self, folder, name, len)?.0)
    }

    fn read_link(&self, _: &Utf8Path) -> io::Result<Utf8PathBuf> {
        Err(ErrorKind::InvalidInput.into())
    }

    fn real_path(&self, path: &Utf8Path) -> Utf8PathBuf {
        path.to_owned()
    }

    fn same_path(&self, one: &Utf8Path, other: &Utf8Path) -> bool {
        one == other
    }

    fn spelling_of<'p>(&self, root: &Utf8Path, path: &'p Utf8Path) -> Option<&'p Utf8Path> {
        path.ancestors().find(|above| *above == root)
    }

    fn ignores_case(&self, _: &Utf8Path) -> bool {
        false
    }

    fn write(&self, root: &Utf8Path, write: Write<'_>) -> io::Result<()> {
        let mut world = self.operate(true)?;
        let at = |path: &str| root.join(path);
        match write {
            Write::Create(path, bytes, version) => {
                let now = world.disk.now();
                let (mode, modified) = version.map_or((0o644, now), |it| (it.mode, it.modified));
                world.disk.create(
                    &at(path),
                    File { bytes: Vec::new(), mode, modified, is_synced: false },
                )?;
                // A cut can fall between making a file and filling it, as on a full disk.
                drop(world);
                self.operate(true)?.disk.file_mut(&at(path))?.bytes = bytes.to_vec();
                Ok(())
            }
            Write::RenameNew { to, .. } if world.disk.stat(&at(to)).is_ok() => {
                Err(ErrorKind::AlreadyExists.into())
            }
            Write::Rename { from, to } | Write::RenameNew { from, to } => {
                world.check_removal(&at(from), true);
                world.check_removal(&at(to), false);
                world.disk.rename(&at(from), &at(to))
            }
            Write::Exchange(one, other) => world.disk.exchange(&at(one), &at(other)),
            Write::RemoveFile(path) => {
                world.check_removal(&at(path), false);
                world.disk.remove(&at(path))
            }
            Write::MakeFolder(path) => {
                world.disk.make_folder(&at(path));
                Ok(())
            }
            Write::RemoveFolder(path) | Write::RemoveTree(path) => {
                world.disk.remove_folder(&at(path))
            }
            Write::SetMode(..) => Ok(()),
            Write::SyncFile(path) => world.disk.file_mut(&at(path)).map(|it| it.is_synced = true),
            Write::SyncFolder(path) => {
                world.disk.sync_folder(&at(path));
                Ok(())
            }
        }
    }

    fn make_scratch(&self, scratch: &ScratchDir) -> Result<(), scratch_vault_scratch::Error> {
        let failed =
            |cause| scratch_vault_scratch::Error::Io { path: scratch.path().into(), cause };
        self.operate(true).map(|mut world| world.disk.make_folder(scratch.path())).map_err(failed)
    }

    /// Events never overlap here, so the lock is always free.
    fn lock(&self, path: &Utf8Path, _: Duration) -> crate::error::Result<Option<LockGuard>> {
        let folder = self.stat(path.parent().unwrap_or(path));
        folder
            .map(|_| Some(Box::new(()) as LockGuard))
            .map_err(|cause| Error::Io { path: path.into(), cause })
    }

    fn git(&self, _: &Utf8Path, query: GitQuery, _: Duration) -> Result<Vec<u8>, GitError> {
        let world = self.operate(false)?;
        let files = world.disk.files_below(WORKSPACE).map(|(path, _)| path);
        let untracked =
            files.filter(|it| !world.tracked.contains(it) && world.is_visible_to_git(it));
        let tracked = world.tracked.iter().cloned();
        let lines: Vec<_> = match query {
            GitQuery::Tracked => tracked.collect(),
            GitQuery::Untracked => untracked.collect(),
            GitQuery::All => untracked
                .map(|it| format!("? {it}"))
                .chain(tracked.map(|it| format!("H {it}")))
                .collect(),
            _ => return Err(GitError::Failed("exit status: 1".into())),
        };
        Ok(lines.iter().flat_map(|line| line.bytes().chain([0])).collect())
    }

    fn owner(&self, pid: u32) -> Owner {
        Owner { pid, started: None }
    }

    fn is_alive(&self, owner: Owner) -> bool {
        self.world().alive.contains(&owner.pid)
    }

    fn open_files(&self, root: &Utf8Path) -> Box<dyn OpenFiles> {
        Box::new(Vec::from_iter(self.world().open_files.iter().map(|path| root.join(path))))
    }

    fn detached_commands(&self, _: u32, _: &Utf8Path) -> Vec<String> {
        Vec::new()
    }

    fn now(&self) -> SystemTime {
        self.world().disk.now()
    }
}

/// The real vault has a crash simulation of its own, so here a record is durable or else absent.
impl Archive for Simulated {
    fn create_dir(&self) -> crate::error::Result<()> {
        self.operate(true)
            .map(|mut world| world.disk.make_folder("/vault".into()))
            .map_err(vault_fault)
    }

    fn record(&self, files: &[(Draft, &[u8])], _: Duration) -> Vec<crate::error::Result<String>> {
        let record = |(_, bytes): &(Draft, &[u8])| {
            let mut world = self.operate(true).map_err(vault_fault)?;
            world.vault.push(bytes.to_vec());
            Ok((world.vault.len() - 1).to_string())
        };
        files.iter().map(record).collect()
    }

    fn read(&self, entry: &str, sha256: &str) -> crate::error::Result<Option<Vec<u8>>> {
        let world = self.operate(false).map_err(vault_fault)?;
        let bytes = entry.parse().ok().and_then(|at: usize| world.vault.get(at));
        let bytes = bytes.filter(|_| !world.unarchived.contains(entry));
        Ok(bytes.filter(|bytes| sha256_hex(bytes) == sha256).cloned())
    }

    fn remove(&self, revision: &crate::model::Revision, _: Duration) -> crate::error::Result<()> {
        let world = &mut *self.operate(true).map_err(vault_fault)?;
        let Some(bytes) = revision.entry.parse().ok().and_then(|at: usize| world.vault.get_mut(at))
        else {
            return Ok(());
        };
        if !world.disk.files_below(WORKSPACE).any(|(_, file)| file.bytes == *bytes) {
            bytes.clear();
        }
        world.unarchived.insert(revision.entry.clone());
        Ok(())
    }

    fn files(&self) -> crate::error::Result<Vec<Archived>> {
        Ok(self.operate(false).map_err(vault_fault)?.earlier_files.clone())
    }

    fn mark_used(&self, _: &str) {}

    fn note_run(&self, _: &str, _: &str, _: Option<&str>) {}
}

fn vault_fault(cause: io::Error) -> Error {
    Error::Io { path: "/vault".into(), cause }
}
