//! Files and folders in memory, which know what of them has been synced.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::time::{SystemTime, UNIX_EPOCH};

use camino::{Utf8Component, Utf8Path};

use crate::disk::{Kind, Stat};

pub(super) type Inode = usize;
type Names = BTreeMap<String, Inode>;
/// Names that are set or cleared in one atomic step.
type Change = Vec<(String, Option<Inode>)>;

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub(super) kind: Kind,
    pub(super) modified: SystemTime,
    /// A file only ever grows.
    pub(super) bytes: Vec<u8>,
    synced_len: usize,
    pub(super) names: Names,
    synced_names: Names,
    unsynced_changes: Vec<Change>,
}

impl Node {
    fn new(kind: Kind, modified: SystemTime) -> Self {
        Self {
            kind,
            modified,
            bytes: Vec::new(),
            synced_len: 0,
            names: Names::new(),
            synced_names: Names::new(),
            unsynced_changes: Vec::new(),
        }
    }

    pub(super) fn sync(&mut self) {
        self.synced_len = self.bytes.len();
        self.synced_names.clone_from(&self.names);
        self.unsynced_changes.clear();
    }

    pub(super) fn change(&mut self, change: Change) {
        for (name, inode) in &change {
            match inode {
                Some(inode) => self.names.insert(name.clone(), *inode),
                None => self.names.remove(name),
            };
        }
        self.unsynced_changes.push(change);
    }

    /// Keeps what was synced. With `luck`, it also keeps some unsynced changes of names, in any
    /// order, and part of the unsynced bytes, perhaps as zeros.
    fn lose_power(&mut self, luck: Option<&mut fastrand::Rng>) {
        let changes = std::mem::take(&mut self.unsynced_changes);
        self.names.clone_from(&self.synced_names);
        if let Some(rng) = luck {
            changes.into_iter().filter(|_| rng.bool()).for_each(|change| self.change(change));
            let all = self.bytes.len();
            self.bytes.truncate(if rng.bool() { all } else { rng.usize(self.synced_len..=all) });
            if rng.u8(..4) == 0 {
                self.bytes[self.synced_len..].fill(0);
            }
        } else {
            self.bytes.truncate(self.synced_len);
        }
        self.sync();
    }
}

#[derive(Clone, Debug)]
pub(super) struct Tree {
    /// The root is first. Nothing is ever freed.
    pub(super) nodes: Vec<Node>,
}

impl Tree {
    pub(super) fn new() -> Self {
        Self { nodes: vec![Node::new(Kind::Folder, UNIX_EPOCH)] }
    }

    pub(super) fn find(&self, path: &Utf8Path) -> io::Result<Inode> {
        path.components().try_fold(0, |folder, component| match component {
            Utf8Component::Normal(name) => {
                self.nodes[folder].names.get(name).copied().ok_or(ErrorKind::NotFound.into())
            }
            Utf8Component::ParentDir => panic!("{path} climbs out of its folder"),
            _ => Ok(folder),
        })
    }

    pub(super) fn node(&mut self, path: &Utf8Path) -> io::Result<&mut Node> {
        let inode = self.find(path)?;
        Ok(&mut self.nodes[inode])
    }

    pub(super) fn stat(&self, inode: Inode) -> Stat {
        let Node { kind, modified, bytes, .. } = &self.nodes[inode];
        let (len, identity) = (bytes.len() as u64, inode as u64);
        Stat { kind: *kind, len, modified: *modified, identity, changed: 0 }
    }

    fn place(&self, path: &Utf8Path) -> io::Result<(Inode, String)> {
        let (folder, name) = path.parent().zip(path.file_name()).ok_or(ErrorKind::InvalidInput)?;
        Ok((self.find(folder)?, name.to_owned()))
    }

    pub(super) fn create(
        &mut self,
        path: &Utf8Path,
        kind: Kind,
        now: SystemTime,
    ) -> io::Result<Inode> {
        let (folder, name) = self.place(path)?;
        if self.nodes[folder].names.contains_key(&name) {
            return Err(ErrorKind::AlreadyExists.into());
        }
        let inode = self.nodes.len();
        self.nodes.push(Node::new(kind, now));
        self.nodes[folder].change(vec![(name, Some(inode))]);
        Ok(inode)
    }

    pub(super) fn find_or_create(
        &mut self,
        path: &Utf8Path,
        kind: Kind,
        now: SystemTime,
    ) -> io::Result<Inode> {
        self.find(path).or_else(|_| self.create(path, kind, now))
    }

    pub(super) fn unlink(&mut self, path: &Utf8Path) -> io::Result<()> {
        let (folder, name) = self.place(path)?;
        self.nodes[folder].change(vec![(name, None)]);
        Ok(())
    }

    pub(super) fn rename(&mut self, from: &Utf8Path, to: &Utf8Path) -> io::Result<()> {
        let inode = self.find(from)?;
        let ((old_folder, old_name), (new_folder, new_name)) = (self.place(from)?, self.place(to)?);
        let (gone, come) = ((old_name, None), (new_name, Some(inode)));
        if old_folder == new_folder {
            self.nodes[new_folder].change(vec![gone, come]);
        } else {
            self.nodes[old_folder].change(vec![gone]);
            self.nodes[new_folder].change(vec![come]);
        }
        Ok(())
    }

    pub(super) fn lose_power(&mut self, rng: &mut fastrand::Rng) {
        let is_lucky = rng.bool();
        for node in &mut self.nodes {
            node.lose_power(is_lucky.then_some(&mut *rng));
        }
    }
}
