//! Paths in a workspace, resolved so that no link leads out of it unnoticed.

pub(crate) mod guard;
pub(crate) mod import;
mod original;
pub(crate) mod promote;

use std::io::{self, Read};

use camino::{Utf8Component, Utf8Path, Utf8PathBuf};
use cap_std::fs_utf8::{Dir, Metadata};

use crate::error::IoResultExt;
use crate::{Draft, Error, Result, Vault};

/// An open workspace. Files are reached only through `dir`, which no link can escape, not even
/// one that appears after a path was checked.
struct Workspace {
    /// As the caller spells it.
    root: Utf8PathBuf,
    real_root: Utf8PathBuf,
    real_vault: Option<Utf8PathBuf>,
    dir: Dir,
}

/// A place in the workspace. Both paths are relative, with `/` separators.
struct Location {
    named: String,
    /// With the links among its folders resolved. The last component is never followed.
    real: String,
    through_link: bool,
}

impl Workspace {
    fn open(root: &Utf8Path, vault: &Vault) -> Result<Self> {
        let open = || {
            let real_root = real_path(root)?;
            Ok(Self {
                root: normalize(&camino::absolute_utf8(root)?),
                dir: Dir::open_ambient_dir(&real_root, cap_std::ambient_authority())?,
                real_vault: resolve(vault.dir()).ok(),
                real_root,
            })
        };
        io::Result::at(open(), "open the workspace", root)
    }

    /// `path` is absolute, or relative to the workspace. It need not exist.
    fn locate(&self, path: &Utf8Path) -> Result<Location> {
        let outside =
            || Error::OutsideWorkspace { path: path.into(), workspace: self.root.clone() };
        let absolute = normalize(&self.root.join(path));
        let named = self.below_root(&absolute).ok_or_else(outside)?;
        let (Some(folder), Some(name)) = (named.parent(), named.file_name()) else {
            return Err(Error::NotAFile { path: absolute });
        };
        let mut real = resolve(&self.real_root.join(folder)).at("examine", &absolute)?.join(name);
        if !real.is_symlink() {
            // Where letter case is ignored, the guard needs the name as the disk spells it.
            real = resolve(&real).at("examine", &absolute)?;
        }
        let relative = real.strip_prefix(&self.real_root).map_err(|_| outside())?;
        if named.iter().chain(relative).any(is_git_folder) {
            return Err(Error::InsideGit { path: path.into() });
        }
        if self.real_vault.as_ref().is_some_and(|vault| real.starts_with(vault)) {
            return Err(Error::InsideVault { path: path.into() });
        }
        let mut folders = folder.ancestors();
        Ok(Location {
            through_link: folders.any(|folder| self.real_root.join(folder).is_symlink()),
            named: with_slashes(named),
            real: with_slashes(relative),
        })
    }

    /// What follows the workspace's root, however that is spelt.
    fn below_root<'a>(&self, absolute: &'a Utf8Path) -> Option<&'a Utf8Path> {
        absolute.strip_prefix(&self.root).ok().or_else(|| {
            let is_root = |it: &&Utf8Path| real_path(it).is_ok_and(|real| real == self.real_root);
            absolute.strip_prefix(absolute.ancestors().filter(is_root).last()?).ok()
        })
    }

    fn absolute(&self, location: &Location) -> Utf8PathBuf {
        let mut path = self.root.clone();
        path.extend(location.real.split('/'));
        path
    }

    /// Whether the file is a regular one with exactly these bytes.
    fn holds(&self, relative: &str, bytes: &[u8]) -> io::Result<bool> {
        let found = self.dir.symlink_metadata(relative)?;
        let len = bytes.len() as u64;
        Ok(found.is_file() && found.len() == len && self.read(relative, len + 1)? == bytes)
    }

    fn read(&self, relative: &str, limit: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.dir.open(relative)?.take(limit).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

/// An unused name in the same folder.
fn temporary_sibling(relative: &str) -> String {
    let folder = relative.rfind('/').map_or("", |slash| &relative[..=slash]);
    format!("{folder}.scratch-vault-{:016x}.tmp", fastrand::u64(..))
}

/// Adds the file's mode and modification time.
fn with_metadata(mut draft: Draft, found: &Metadata) -> Draft {
    if let Some(mode) = mode_of(found) {
        draft = draft.mode(mode);
    }
    if let Ok(time) = found.modified() {
        draft = draft.modified(time.into_std());
    }
    draft
}

#[cfg(unix)]
fn mode_of(metadata: &Metadata) -> Option<u32> {
    Some(cap_std::fs::MetadataExt::mode(metadata) & 0o777)
}

#[cfg(not(unix))]
fn mode_of(_: &Metadata) -> Option<u32> {
    None
}

fn real_path(path: &Utf8Path) -> io::Result<Utf8PathBuf> {
    Utf8PathBuf::try_from(dunce::canonicalize(path)?).map_err(|error| error.into_io_error())
}

/// Resolves the links in as much of the path as exists.
fn resolve(path: &Utf8Path) -> io::Result<Utf8PathBuf> {
    for existing in path.ancestors() {
        if let Some(mut real) = real_path(existing).if_present()? {
            real.extend(path.iter().skip(existing.iter().count()));
            return Ok(real);
        }
    }
    Err(io::ErrorKind::NotFound.into())
}

/// Removes `.` and `..` from an absolute path, by its text alone.
fn normalize(path: &Utf8Path) -> Utf8PathBuf {
    let mut normal = Utf8PathBuf::new();
    for component in path.components() {
        match component {
            Utf8Component::CurDir => {}
            Utf8Component::ParentDir => drop(normal.pop()),
            other => normal.push(other),
        }
    }
    normal
}

fn with_slashes(path: &Utf8Path) -> String {
    path.iter().collect::<Vec<_>>().join("/")
}

/// Windows also reaches `.git` as `.git.`, as `.git::$INDEX_ALLOCATION` and by its short name.
fn is_git_folder(name: &str) -> bool {
    let name = name.split(':').next().unwrap_or(name).trim_end_matches(['.', ' ']);
    name.eq_ignore_ascii_case(".git") || name.eq_ignore_ascii_case("git~1")
}
