//! Files in memory, with what a power cut would leave of them.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};
use std::time::{Duration, SystemTime};

use camino::{Utf8Path, Utf8PathBuf};

use crate::machine::{Kind, Stat};

#[derive(Debug, Clone)]
pub struct File {
    pub bytes: Vec<u8>,
    pub mode: u32,
    pub modified: SystemTime,
    pub is_synced: bool,
}

/// A folder's files, by name, as indexes into [`Disk::files`].
type Names = BTreeMap<String, usize>;

#[derive(Debug, Default)]
struct Folder {
    names: Names,
    /// The names as they were before each change since the last sync. A power cut may go back to any.
    unsynced: Vec<Names>,
}

/// Folders are durable at once. Paths are keyed as text, which compares much faster.
#[derive(Debug, Default)]
pub struct Disk {
    folders: BTreeMap<String, Folder>,
    files: Vec<File>,
    ticks: u64,
}

fn split(path: &Utf8Path) -> (&str, &str) {
    path.as_str().trim_end_matches('/').rsplit_once('/').unwrap_or_default()
}

fn key(path: &Utf8Path) -> &str {
    path.as_str().trim_end_matches('/')
}

impl Disk {
    pub fn now(&mut self) -> SystemTime {
        self.ticks += 1;
        SystemTime::UNIX_EPOCH
            + Duration::from_secs(1_700_000_000)
            + Duration::from_millis(self.ticks)
    }

    pub fn inode(&self, path: &Utf8Path) -> Option<usize> {
        let (folder, name) = split(path);
        self.folders.get(folder)?.names.get(name).copied()
    }

    pub fn file(&self, path: &Utf8Path) -> Option<&File> {
        Some(&self.files[self.inode(path)?])
    }

    pub fn file_mut(&mut self, path: &Utf8Path) -> io::Result<&mut File> {
        let inode = self.inode(path).ok_or(ErrorKind::NotFound)?;
        Ok(&mut self.files[inode])
    }

    /// Every file below a folder, with its path from there.
    pub fn files_below<'d>(&'d self, top: &'d str) -> impl Iterator<Item = (String, &'d File)> {
        let below =
            self.folders.iter().filter_map(move |(path, it)| Some((path.strip_prefix(top)?, it)));
        below.flat_map(move |(folder, it)| {
            let path = move |name| format!("{folder}/{name}").trim_start_matches('/').to_owned();
            it.names.iter().map(move |(name, &inode)| (path(name), &self.files[inode]))
        })
    }

    pub fn stat(&self, path: &Utf8Path) -> io::Result<Stat> {
        let (len, mode, modified) = (0, 0o755, SystemTime::UNIX_EPOCH);
        let folder = Stat { kind: Kind::Folder, len, mode, modified, inode: 0, created: None };
        let Some(inode) = self.inode(path) else {
            return self.folders.get(key(path)).map(|_| folder).ok_or(ErrorKind::NotFound.into());
        };
        let File { ref bytes, mode, modified, .. } = self.files[inode];
        Ok(Stat {
            kind: Kind::File,
            len: bytes.len() as u64,
            mode,
            modified,
            inode: inode as u64,
            ..folder
        })
    }

    pub fn list(&self, path: &Utf8Path) -> io::Result<Vec<(String, Kind)>> {
        let files = self.folders.get(key(path)).ok_or(ErrorKind::NotFound)?.names.keys();
        let folders = self.folders.keys().map(|it| split(Utf8Path::new(it)));
        let folders = folders.filter(|(parent, name)| *parent == key(path) && !name.is_empty());
        let folders = folders.map(|(_, name)| (name.to_owned(), Kind::Folder));
        Ok(files.map(|name| (name.clone(), Kind::File)).chain(folders).collect())
    }

    pub fn make_folder(&mut self, path: &Utf8Path) {
        for folder in path.ancestors() {
            self.folders.entry(key(folder).to_owned()).or_default();
        }
    }

    pub fn remove_folder(&mut self, path: &Utf8Path) -> io::Result<()> {
        match self.list(path)?.is_empty() {
            true => self.folders.remove(key(path)).map(drop).ok_or(ErrorKind::NotFound.into()),
            false => Err(ErrorKind::DirectoryNotEmpty.into()),
        }
    }

    pub fn create(&mut self, path: &Utf8Path, file: File) -> io::Result<()> {
        if self.stat(path).is_ok() {
            return Err(ErrorKind::AlreadyExists.into());
        }
        let inode = self.files.len();
        self.names_to_change(path)?.insert(split(path).1.to_owned(), inode);
        self.files.push(file);
        Ok(())
    }

    /// Within one folder, as all of ours are.
    pub fn rename(&mut self, from: &Utf8Path, to: &Utf8Path) -> io::Result<()> {
        let inode = self.inode(from).ok_or(ErrorKind::NotFound)?;
        let names = self.names_to_change(from)?;
        names.remove(split(from).1);
        names.insert(split(to).1.to_owned(), inode);
        Ok(())
    }

    pub fn exchange(&mut self, one: &Utf8Path, other: &Utf8Path) -> io::Result<()> {
        let (first, second) = self.inode(one).zip(self.inode(other)).ok_or(ErrorKind::NotFound)?;
        self.names_to_change(one)?
            .extend([(split(one).1.into(), second), (split(other).1.into(), first)]);
        Ok(())
    }

    pub fn remove(&mut self, path: &Utf8Path) -> io::Result<()> {
        self.inode(path).ok_or(ErrorKind::NotFound)?;
        self.names_to_change(path)?.remove(split(path).1);
        Ok(())
    }

    pub fn sync_folder(&mut self, path: &Utf8Path) {
        self.folders.entry(key(path).to_owned()).or_default().unsynced.clear();
    }

    /// Another program writes a file in place, or deletes it. That is durable at once, so that any loss is ours.
    pub fn set(&mut self, path: &Utf8PathBuf, bytes: Option<&[u8]>) {
        let (folder, modified) = (Utf8Path::new(split(path).0), self.now());
        let file =
            bytes.map(|it| File { bytes: it.to_vec(), mode: 0o644, modified, is_synced: true });
        match (file, self.inode(path)) {
            (Some(file), Some(inode)) => self.files[inode] = file,
            (Some(file), None) => {
                self.make_folder(folder);
                let _ = self.create(path, file);
            }
            (None, Some(_)) => drop(self.remove(path)),
            (None, None) => return,
        }
        self.sync_folder(folder);
    }

    pub fn cut_power(&mut self, random: &mut fastrand::Rng) {
        for folder in self.folders.values_mut() {
            let mut versions = std::mem::take(&mut folder.unsynced);
            versions.push(std::mem::take(&mut folder.names));
            folder.names = versions.swap_remove(random.usize(..versions.len()));
        }
        let named: BTreeSet<_> =
            self.folders.values().flat_map(|it| it.names.values().copied()).collect();
        for file in named {
            let file = &mut self.files[file];
            if !std::mem::replace(&mut file.is_synced, true) && random.u8(..4) == 0 {
                file.bytes.clear();
            }
        }
    }

    fn names_to_change(&mut self, path: &Utf8Path) -> io::Result<&mut Names> {
        let folder = self.folders.get_mut(split(path).0).ok_or(ErrorKind::NotFound)?;
        folder.unsynced.push(folder.names.clone());
        Ok(&mut folder.names)
    }
}
