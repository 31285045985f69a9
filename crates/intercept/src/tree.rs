//! Files below one folder. Nothing here follows a link out of it, even one swapped in meanwhile.

use std::io::{self, Read, Write};
use std::time::{SystemTime, UNIX_EPOCH};

use camino::{Utf8Path, Utf8PathBuf};
use cap_std::fs_utf8::{Dir, OpenOptions};
use scratch_vault_store::sha256_hex;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, if_present};

/// All that travels with a script, apart from its bytes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    pub sha256: String,
    pub mode: u32,
    pub modified: SystemTime,
}

#[derive(Debug)]
pub struct Content {
    pub bytes: Vec<u8>,
    pub stamp: Stamp,
}

#[derive(Debug)]
pub enum Found {
    Absent,
    File(Content),
    TooLarge,
    /// A link, a folder or a device, or anything behind a link.
    Irregular,
}

#[derive(Debug)]
pub struct Tree {
    dir: Dir,
    root: Utf8PathBuf,
}

impl Tree {
    pub fn open(root: &Utf8Path) -> Result<Self> {
        let dir =
            Dir::open_ambient_dir(root, cap_std::ambient_authority()).map_err(Error::at(root))?;
        Ok(Self { dir, root: root.to_owned() })
    }

    fn failed(&self, path: &str) -> impl FnOnce(io::Error) -> Error {
        move |cause| Error::at(self.root.join(path))(cause)
    }

    /// Whether anything is there, a dangling link included.
    pub fn has(&self, path: &str) -> bool {
        self.root.join(path).symlink_metadata().is_ok()
    }

    /// Whether no new file can be made there.
    pub fn is_taken(&self, path: &str) -> bool {
        self.has(path) || self.obstacle(path).is_some()
    }

    /// The first of the path's folders that is a link or a file.
    pub fn obstacle<'p>(&self, path: &'p str) -> Option<&'p str> {
        folders_of(path)
            .find(|folder| self.dir.symlink_metadata(folder).is_ok_and(|found| !found.is_dir()))
    }

    pub fn read(&self, path: &str, limit: u64) -> Result<Found> {
        self.try_read(path, limit).map_err(self.failed(path))
    }

    fn try_read(&self, path: &str, limit: u64) -> io::Result<Found> {
        if self.obstacle(path).is_some() {
            return Ok(Found::Irregular);
        }
        let Some(found) = if_present(self.dir.symlink_metadata(path))? else {
            return Ok(Found::Absent);
        };
        if !found.is_file() {
            return Ok(Found::Irregular);
        }
        if found.len() > limit {
            return Ok(Found::TooLarge);
        }
        let file = self.dir.open(path)?.into_std();
        let mut bytes = Vec::new();
        (&file).take(limit.saturating_add(1)).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > limit {
            return Ok(Found::TooLarge);
        }
        let stamp = stamp_of(&file, sha256_hex(&bytes))?;
        Ok(Found::File(Content { bytes, stamp }))
    }

    /// A file's text, for looking into. What cannot be read has nothing to tell.
    pub fn text(&self, path: &str, limit: u64) -> Option<String> {
        self.dir.metadata(path).ok().filter(|found| found.is_file() && found.len() <= limit)?;
        Some(String::from_utf8_lossy(&self.dir.read(path).ok()?).into_owned())
    }

    /// The names in a folder; `""` is the root.
    pub fn names_in(&self, folder: &str) -> Vec<String> {
        let entries = self.dir.read_dir(if folder.is_empty() { "." } else { folder });
        entries.into_iter().flatten().filter_map(|entry| entry.ok()?.file_name().ok()).collect()
    }

    /// Writes a new file, never over another, and returns its stamp as this file system keeps it.
    pub fn create(&self, path: &str, content: &Content) -> Result<Stamp> {
        self.try_create(path, content).map_err(self.failed(path))
    }

    fn try_create(&self, path: &str, content: &Content) -> io::Result<Stamp> {
        if let Some(folder) = folders_of(path).last() {
            self.dir.create_dir_all(folder)?;
        }
        let mut file =
            self.dir.open_with(path, OpenOptions::new().write(true).create_new(true))?.into_std();
        // Some mounts keep no modes or times, and a script is still of use there.
        #[cfg(unix)]
        let _ =
            file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(content.stamp.mode));
        file.write_all(&content.bytes)?;
        let _ = file.set_modified(content.stamp.modified);
        stamp_of(&file, content.stamp.sha256.clone())
    }

    /// Replaces whatever is there, so that a crash leaves the old file or the new one.
    pub fn replace(&self, path: &str, content: &Content) -> Result<Stamp> {
        self.clear_way(path)?;
        let temporary = folders_of(path)
            .last()
            .map_or(".incoming".into(), |folder| format!("{folder}/.incoming"));
        self.remove(&temporary)?;
        let stamp = self.create(&temporary, content)?;
        self.dir.rename(&temporary, &self.dir, path).map_err(self.failed(path))?;
        Ok(stamp)
    }

    /// Removes a link at the path or above it, so that a write there lands where it says.
    pub fn clear_way(&self, path: &str) -> Result<()> {
        let is_link =
            |part: &&str| self.dir.symlink_metadata(part).is_ok_and(|found| found.is_symlink());
        folders_of(path).chain([path]).find(is_link).map_or(Ok(()), |link| self.remove(link))
    }

    pub fn sync(&self, path: &str) -> Result<()> {
        // Windows syncs only what is open for writing.
        let file = self.dir.open_with(path, OpenOptions::new().read(true).write(cfg!(windows)));
        file.and_then(|file| file.sync_all()).map_err(self.failed(path))
    }

    pub fn set_modified(&self, path: &str, time: SystemTime) -> Result<()> {
        let file = self.dir.open_with(path, OpenOptions::new().write(true));
        file.and_then(|file| file.into_std().set_modified(time)).map_err(self.failed(path))
    }

    pub fn remove(&self, path: &str) -> Result<()> {
        if_present(self.dir.remove_file(path)).map(drop).map_err(self.failed(path))
    }

    pub fn make_folder(&self, path: &str) -> Result<()> {
        self.dir.create_dir_all(path).map_err(self.failed(path))
    }

    /// Removes a folder if it is empty.
    pub fn prune(&self, folder: &str) {
        let _ = self.dir.remove_dir(folder);
    }

    /// Removes what Python compiled from the script at `path`.
    pub fn remove_bytecode(&self, path: &str) {
        let Some(module) = file_name(path).strip_suffix(".py") else { return };
        let cache = join(folder_of(path), "__pycache__");
        for name in self.names_in(&cache) {
            if name.ends_with(".pyc")
                && name.strip_prefix(module).is_some_and(|rest| rest.starts_with('.'))
            {
                let _ = self.remove(&join(&cache, &name));
                self.prune(&cache);
            }
        }
    }
}

fn stamp_of(file: &std::fs::File, sha256: String) -> io::Result<Stamp> {
    let found = file.metadata()?;
    #[cfg(unix)]
    let mode = std::os::unix::fs::MetadataExt::mode(&found) & 0o777;
    #[cfg(not(unix))]
    let mode = 0o644;
    Ok(Stamp { sha256, mode, modified: found.modified()?.max(UNIX_EPOCH) })
}

/// The folders above a relative path, outermost first.
pub fn folders_of(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.match_indices(std::path::is_separator).map(|(end, _)| &path[..end])
}

/// The folder of a relative path; `""` is the root.
pub fn folder_of(path: &str) -> &str {
    folders_of(path).next_back().unwrap_or("")
}

pub fn file_name(path: &str) -> &str {
    path.rsplit(std::path::is_separator).next().unwrap_or(path)
}

pub fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") }
}

pub fn is_below(path: &str, folder: &str) -> bool {
    path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'))
}
