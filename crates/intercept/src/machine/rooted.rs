//! Reading and writing files below one folder, as whole steps.

use std::io::{self, ErrorKind};

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_store::sha256_hex;

use super::{Kind, Machine, Stat, Write};
use crate::error::{Error, Result, if_present};
use crate::model::{FileVersion, Fingerprint};
use crate::paths::{absolute, folder_of, folders_of, join};

#[derive(Debug)]
pub struct Content {
    pub bytes: Vec<u8>,
    pub version: FileVersion,
    pub seen: Fingerprint,
}

#[derive(Debug)]
pub enum ReadResult {
    Absent,
    File(Content),
    TooLarge,
    /// A link, a folder or a device, or anything behind a link.
    Irregular,
}

#[derive(Debug, Clone)]
pub struct RootedDir<'m> {
    machine: &'m dyn Machine,
    root: Utf8PathBuf,
}

impl<'m> RootedDir<'m> {
    pub fn new(machine: &'m dyn Machine, root: impl Into<Utf8PathBuf>) -> Self {
        Self { machine, root: root.into() }
    }

    pub fn root(&self) -> &Utf8Path {
        &self.root
    }

    pub fn failed(&self, path: &str) -> impl FnOnce(io::Error) -> Error {
        move |cause| Error::Io { path: absolute(&self.root, path), cause }
    }

    pub fn stat(&self, path: &str) -> Result<Option<Stat>> {
        if_present(self.machine.stat(&self.root.join(path))).map_err(self.failed(path))
    }

    /// The first of the path's folders that is a link or a file.
    pub fn obstacle<'p>(&self, path: &'p str) -> Result<Option<&'p str>> {
        for folder in folders_of(path) {
            match self.stat(folder)? {
                Some(stat) if stat.kind == Kind::Folder => {}
                found => return Ok(found.map(|_| folder)),
            }
        }
        Ok(None)
    }

    pub fn read(&self, path: &str, limit: u64) -> Result<ReadResult> {
        match self.stat(path)? {
            _ if self.obstacle(path)?.is_some() => return Ok(ReadResult::Irregular),
            None => return Ok(ReadResult::Absent),
            Some(stat) if stat.kind != Kind::File => return Ok(ReadResult::Irregular),
            Some(stat) if stat.len > limit => return Ok(ReadResult::TooLarge),
            Some(_) => {}
        }
        let (bytes, stat) = (self.machine.read(&self.root, path, limit.saturating_add(1)))
            .map_err(self.failed(path))?;
        if bytes.len() as u64 > limit {
            return Ok(ReadResult::TooLarge);
        }
        let version =
            FileVersion { sha256: sha256_hex(&bytes), mode: stat.mode, modified: stat.modified };
        Ok(ReadResult::File(Content { bytes, version, seen: stat.fingerprint() }))
    }

    /// Up to `limit` bytes of a file, if there is one.
    pub fn bytes(&self, path: &str, limit: u64) -> Result<Option<Vec<u8>>> {
        let read = if_present(self.machine.read(&self.root, path, limit));
        Ok(read.map_err(self.failed(path))?.map(|(bytes, _)| bytes))
    }

    /// What a folder holds. One that cannot be listed holds nothing.
    pub fn list(&self, folder: &str) -> Vec<(String, Kind)> {
        self.machine.list(&self.root.join(folder)).unwrap_or_default()
    }

    pub fn write(&self, write: Write<'_>) -> Result<()> {
        let (Write::Create(path, ..)
        | Write::Rename { to: path, .. }
        | Write::RenameNew { to: path, .. }
        | Write::Exchange(_, path)
        | Write::RemoveFile(path)
        | Write::MakeFolder(path)
        | Write::RemoveFolder(path)
        | Write::RemoveTree(path)
        | Write::SetMode(path, _)
        | Write::SyncFile(path)
        | Write::SyncFolder(path)) = write;
        self.machine.write(&self.root, write).map_err(self.failed(path))
    }

    /// Removes a file, if it is there.
    pub fn remove(&self, path: &str) -> Result<()> {
        match self.write(Write::RemoveFile(path)) {
            Err(Error::Io { cause, .. }) if cause.kind() == ErrorKind::NotFound => Ok(()),
            outcome => outcome,
        }
    }

    /// Writes a whole file under another name and then renames it, so that nobody sees a part of it.
    pub fn put(&self, path: &str, bytes: &[u8], how: Put<'_>) -> Result<()> {
        let (folder, incoming) = (folder_of(path), hidden_sibling(path, "in"));
        let create = || self.write(Write::Create(&incoming, bytes, how.version));
        let put = || {
            // As a rule the folder is there, and no crash has left a file in the way.
            create().or_else(|_| {
                self.remove(&incoming)?;
                self.write(Write::MakeFolder(folder)).and_then(|()| create())
            })?;
            if how.sync {
                self.write(Write::SyncFile(&incoming))?;
            }
            self.write(match how.replace {
                true => Write::Rename { from: &incoming, to: path },
                false => Write::RenameNew { from: &incoming, to: path },
            })?;
            if how.sync { self.write(Write::SyncFolder(folder)) } else { Ok(()) }
        };
        put().inspect_err(|_| drop(self.remove(&incoming)))
    }
}

/// How a file is [put](RootedDir::put). By default it replaces nothing, and is not synced.
#[derive(Debug, Clone, Copy, Default)]
pub struct Put<'a> {
    pub version: Option<&'a FileVersion>,
    pub replace: bool,
    pub sync: bool,
}

/// A name beside `path` that is ours alone. It is always the same, so that it can be found after a crash.
pub fn hidden_sibling(path: &str, purpose: &str) -> String {
    let name = format!(".scratch-vault-{}.{purpose}", &sha256_hex(path.as_bytes())[..12]);
    join(folder_of(path), &name)
}
