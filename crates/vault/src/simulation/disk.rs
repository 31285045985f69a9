//! The storage seam over a [`Tree`], with a countdown to one fault.

use std::io::{self, ErrorKind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use camino::{Utf8Path, Utf8PathBuf};

use super::Fault;
use super::tree::{Inode, Tree};
use crate::disk::{Disk, Kind, LockGuard, OpenFile, Stat};
use crate::{Vault, layout};

pub(super) const VAULT_DIR: &str = "/home/vault";

#[derive(Clone, Debug)]
pub(super) struct Machine {
    pub(super) tree: Tree,
    pub(super) rng: fastrand::Rng,
    pub(super) clock: SystemTime,
    /// The fault, and how many steps succeed before it.
    pub(super) armed: Option<(Fault, usize)>,
    pub(super) struck: Option<Fault>,
}

#[derive(Clone, Copy, PartialEq)]
enum Step {
    NeedsSpace,
    NeedsNoSpace,
}

impl Machine {
    fn is_dead(&self) -> bool {
        matches!(self.struck, Some(Fault::Kill | Fault::PowerCut))
    }

    fn step(&mut self, step: Step) -> io::Result<()> {
        match self.armed.take() {
            Some((fault, 0)) => {
                self.struck = Some(fault);
                if fault == Fault::Error {
                    return Err(io::Error::other("a simulated I/O error"));
                }
            }
            Some((fault, steps)) => self.armed = Some((fault, steps - 1)),
            None => {}
        }
        if self.is_dead() {
            return Err(io::Error::other("the simulated process is dead"));
        }
        if self.struck == Some(Fault::DiskFull) && step == Step::NeedsSpace {
            return Err(ErrorKind::StorageFull.into());
        }
        Ok(())
    }

    /// A write that fails leaves some of its bytes, often all but the last.
    fn write(&mut self, inode: Inode, bytes: &[u8]) -> io::Result<()> {
        let outcome = self.step(Step::NeedsSpace);
        let written = match outcome {
            Ok(()) => bytes.len(),
            Err(_) if self.rng.u8(..4) == 0 => bytes.len().saturating_sub(1),
            Err(_) => self.rng.usize(..=bytes.len()),
        };
        let node = &mut self.tree.nodes[inode];
        node.bytes.extend(&bytes[..written]);
        node.modified = self.clock;
        outcome
    }

    fn make_folders(&mut self, path: &Utf8Path) -> io::Result<()> {
        let folders: Vec<_> = path.ancestors().collect();
        folders.iter().rev().try_for_each(|folder| {
            self.tree.find_or_create(folder, Kind::Folder, self.clock).map(drop)
        })
    }

    /// Appends to the ledger as the original plugin does: with no lock and no sync.
    pub(super) fn append_foreign(&mut self, bytes: &[u8]) {
        let ledger = self.make_folders(VAULT_DIR.as_ref()).and_then(|()| {
            self.tree.find_or_create(&vault_path(layout::LEDGER), Kind::File, self.clock)
        });
        let ledger = &mut self.tree.nodes[ledger.expect("the vault's folder was just made")];
        if ledger.bytes.last().is_some_and(|&byte| byte != b'\n') {
            ledger.bytes.push(b'\n');
        }
        ledger.bytes.extend(bytes);
    }
}

pub(super) fn vault_path(name: &str) -> Utf8PathBuf {
    Utf8Path::new(VAULT_DIR).join(name)
}

#[derive(Clone, Debug)]
pub(super) struct SimulatedDisk(Arc<Mutex<Machine>>);

impl SimulatedDisk {
    pub(super) fn new(seed: u64) -> Self {
        Self::of(Machine {
            tree: Tree::new(),
            rng: fastrand::Rng::with_seed(seed),
            clock: UNIX_EPOCH + Duration::from_secs(1_800_000_000),
            armed: None,
            struck: None,
        })
    }

    pub(super) fn of(machine: Machine) -> Self {
        Self(Arc::new(Mutex::new(machine)))
    }

    pub(super) fn machine(&self) -> MutexGuard<'_, Machine> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The vault as a new process opens it.
    pub(super) fn vault(&self) -> Vault {
        Vault::on(Arc::new(self.clone()), VAULT_DIR.into())
    }

    fn after(&self, step: Step) -> io::Result<MutexGuard<'_, Machine>> {
        let mut machine = self.machine();
        machine.step(step)?;
        Ok(machine)
    }
}

impl OpenFile for (SimulatedDisk, Inode) {
    fn stat(&self) -> io::Result<Stat> {
        Ok(self.0.after(Step::NeedsNoSpace)?.tree.stat(self.1))
    }

    fn read(&self, offset: u64, limit: u64) -> io::Result<Vec<u8>> {
        let machine = self.0.after(Step::NeedsNoSpace)?;
        let rest = machine.tree.nodes[self.1].bytes.get(offset as usize..).unwrap_or_default();
        Ok(rest[..limit.min(rest.len() as u64) as usize].to_vec())
    }
}

impl Disk for SimulatedDisk {
    fn stat(&self, path: &Utf8Path) -> io::Result<Stat> {
        let machine = self.after(Step::NeedsNoSpace)?;
        Ok(machine.tree.stat(machine.tree.find(path)?))
    }

    fn open(&self, path: &Utf8Path) -> io::Result<Box<dyn OpenFile>> {
        Ok(Box::new((self.clone(), self.after(Step::NeedsNoSpace)?.tree.find(path)?)))
    }

    fn list(&self, folder: &Utf8Path) -> io::Result<Vec<String>> {
        Ok(self.after(Step::NeedsNoSpace)?.tree.node(folder)?.names.keys().cloned().collect())
    }

    fn ensure_private_folder(&self, path: &Utf8Path) -> io::Result<()> {
        self.after(Step::NeedsNoSpace)?.make_folders(path)
    }

    fn create_folder(&self, path: &Utf8Path) -> io::Result<()> {
        let now = self.now();
        self.after(Step::NeedsSpace)?.tree.create(path, Kind::Folder, now).map(drop)
    }

    fn create_file(&self, path: &Utf8Path, bytes: &[u8]) -> io::Result<()> {
        let now = self.now();
        let mut machine = self.after(Step::NeedsSpace)?;
        let inode = machine.tree.create(path, Kind::File, now)?;
        machine.write(inode, bytes)
    }

    fn append(&self, path: &Utf8Path, bytes: &[u8]) -> io::Result<()> {
        let now = self.now();
        let mut machine = self.after(Step::NeedsSpace)?;
        let inode = machine.tree.find_or_create(path, Kind::File, now)?;
        machine.write(inode, bytes)
    }

    fn touch(&self, path: &Utf8Path, time: SystemTime) -> io::Result<()> {
        let mut machine = self.after(Step::NeedsSpace)?;
        let inode = machine.tree.find_or_create(path, Kind::File, time)?;
        machine.tree.nodes[inode].modified = time;
        Ok(())
    }

    fn rename(&self, from: &Utf8Path, to: &Utf8Path, _: Duration) -> io::Result<()> {
        self.after(Step::NeedsSpace)?.tree.rename(from, to)
    }

    fn remove(&self, path: &Utf8Path) -> io::Result<()> {
        let mut machine = self.after(Step::NeedsNoSpace)?;
        let Ok(node) = machine.tree.node(path) else { return Ok(()) };
        for name in node.names.clone().keys().rev() {
            machine.tree.unlink(&path.join(name))?;
            // The process can die with a folder half removed.
            if matches!(machine.armed, Some((Fault::Kill | Fault::PowerCut, _))) {
                machine.step(Step::NeedsNoSpace)?;
            }
        }
        machine.tree.unlink(path)
    }

    fn sync_file(&self, path: &Utf8Path) -> io::Result<()> {
        self.after(Step::NeedsSpace)?.tree.node(path)?.sync();
        Ok(())
    }

    fn sync_folder(&self, path: &Utf8Path) -> io::Result<()> {
        self.sync_file(path)
    }

    /// A simulation has one process at a time.
    fn lock(&self, _: &Utf8Path, _: Duration) -> io::Result<Option<LockGuard>> {
        drop(self.after(Step::NeedsNoSpace)?);
        Ok(Some(Box::new(())))
    }

    fn now(&self) -> SystemTime {
        self.machine().clock
    }

    fn random(&self) -> u64 {
        self.machine().rng.u64(..)
    }
}
