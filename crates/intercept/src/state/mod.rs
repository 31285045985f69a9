//! A workspace's state on disk, in `<vault>/state/<hash of the workspace>/`.
//!
//! Files are replaced by rename but not synced. A power cut can cost a leftover copy in the workspace, and never
//! a script: those are synced in the vault.

mod owner;
mod records;

use std::fs;
use std::io::Write;
use std::time::Duration;

use camino::{Utf8Path, Utf8PathBuf};
pub use owner::Owner;
pub use records::{Held, Known, Lent, Loan, Loans, PendingCall, SessionState, Until, Why};
use scratch_vault_scratch::clean_segment;
use scratch_vault_store::{FileLock, Vault, sha256_hex};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{Error, Result, if_present};

const LOCK_WAIT: Duration = Duration::from_secs(3);

#[derive(Debug)]
pub struct StateDir {
    path: Utf8PathBuf,
}

impl StateDir {
    /// `workspace` is the real path, so that every spelling of it shares one state.
    pub fn of(vault: &Vault, workspace: &Utf8Path) -> Self {
        Self { path: vault.dir().join("state").join(key(workspace.as_str())) }
    }

    pub fn all(vault: &Vault) -> Vec<Self> {
        files_in(&vault.dir().join("state")).into_iter().map(|path| Self { path }).collect()
    }

    pub fn lock(&self, vault: &Vault) -> Result<FileLock> {
        if !self.path.is_dir() {
            vault.create_dir()?;
            fs::create_dir_all(&self.path).map_err(Error::at(&self.path))?;
        }
        let path = self.path.join("lock");
        FileLock::acquire(&path, LOCK_WAIT)?.ok_or(Error::Busy { path })
    }

    pub fn loans_file(&self) -> Utf8PathBuf {
        self.path.join("loans.json")
    }

    pub fn report_file(&self) -> Utf8PathBuf {
        self.path.join("report.json")
    }

    pub fn session_file(&self, session: &str) -> Utf8PathBuf {
        self.path.join("sessions").join(format!("{}.json", clean_segment(session)))
    }

    pub fn session_files(&self) -> Vec<Utf8PathBuf> {
        files_in(&self.path.join("sessions"))
    }

    pub fn known_file(&self, relative: &str) -> Utf8PathBuf {
        self.path.join("paths").join(format!("{}.json", key(relative)))
    }

    pub fn known_files(&self) -> Vec<Utf8PathBuf> {
        files_in(&self.path.join("paths"))
    }

    pub fn is_promoted(&self, relative: &str) -> bool {
        matches!(load(&self.known_file(relative)), Ok(Some(Known::Promoted)))
    }
}

fn key(path: &str) -> String {
    let path = if cfg!(windows) { path.to_lowercase() } else { path.to_owned() };
    sha256_hex(path.as_bytes())[..24].to_owned()
}

fn files_in(folder: &Utf8Path) -> Vec<Utf8PathBuf> {
    folder
        .read_dir_utf8()
        .into_iter()
        .flatten()
        .flatten()
        .map(camino::Utf8DirEntry::into_path)
        .collect()
}

pub fn load<T: DeserializeOwned>(path: &Utf8Path) -> Result<Option<T>> {
    let Some(bytes) = if_present(fs::read(path)).map_err(Error::at(path))? else { return Ok(None) };
    serde_json::from_slice(&bytes).map(Some).or_else(|cause| {
        fs::rename(path, path.with_extension("damaged")).map_err(Error::at(path))?;
        Err(Error::DamagedState { path: path.to_owned(), cause: cause.to_string() })
    })
}

/// The caller holds the lock, so one temporary name is enough, and a crash leaves no more than one behind.
pub fn save(path: &Utf8Path, value: &impl Serialize) -> Result<()> {
    let temporary = path.with_file_name(".incoming");
    let write = || {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        fs::File::create(&temporary)?.write_all(&serde_json::to_vec(value)?)?;
        fs::rename(&temporary, path)
    };
    write().map_err(Error::at(path))
}

pub fn remove(path: &Utf8Path) -> Result<()> {
    if_present(fs::remove_file(path)).map(drop).map_err(Error::at(path))
}
