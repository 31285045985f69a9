//! Where a call's copies wait for its end.
//!
//! What is known of them lies in the workspace's state folder. Their bytes may be the person's, and so lie in the
//! vault's private folder.

use std::time::SystemTime;

use camino::Utf8PathBuf;
use scratch_vault_store::sha256_hex;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::machine::{Machine, Put, RootedDir, Write};
use crate::model::{FileVersion, Fingerprint};
use crate::paths::join;
use crate::run::Run;

const CALL: &str = "call-";
/// The one file that outlasts a turn.
pub(super) const TEMPORARY_FILES: &str = "temporary-files";

/// All that is held for one call.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Held {
    pub description: Option<String>,
    /// Whether the command may still be at work when its call has ended.
    pub goes_on: bool,
    /// Whether its files go into a stash.
    pub stashes: bool,
    pub files: Vec<Endangered>,
    pub programs: Vec<Program>,
    pub temporary: Vec<Temporary>,
    /// The copies, one after another.
    #[serde(skip)]
    pub bytes: Vec<u8>,
}

/// A file that the call may delete.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Endangered {
    pub path: String,
    pub whose: Whose,
    pub is_named: bool,
    /// Whether the command's text leads to it, and not just something unknown.
    pub is_covered: bool,
    pub seen: Fingerprint,
    pub len: u64,
    pub modified: SystemTime,
    /// The absolute paths to which the call may only move it.
    pub moved_to: Vec<String>,
    /// Where its copy starts in [`Held::bytes`]. There is none past a limit.
    pub copy: Option<(usize, FileVersion)>,
    pub folder_modes: Vec<u32>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Whose {
    /// The session wrote it, and the model may see it again.
    Own {
        file: Option<String>,
        description: Option<String>,
        command: Option<String>,
    },
    /// The turn made it, though perhaps of something that the model may not see.
    Made,
    Others,
}

/// A program whose text stands in the command.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Program {
    pub extension: String,
    pub text: String,
    /// The absolute path to which the command writes it.
    pub file: Option<Utf8PathBuf>,
}

/// A file in a temporary folder that the call writes or runs.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Temporary {
    pub folder: Utf8PathBuf,
    pub place: String,
    pub seen: Option<Fingerprint>,
    /// Whether it is to be archived, and not only remembered as the session's.
    pub is_wanted: bool,
    /// Whether the call writes all of it, and does not only edit or run it.
    pub is_whole: bool,
    pub command: Option<String>,
}

impl Held {
    pub fn is_empty(&self) -> bool {
        self.files.is_empty() && self.programs.is_empty() && self.temporary.is_empty()
    }

    /// `None` too if a power cut has damaged it.
    pub fn copy_of<'h>(&'h self, file: &'h Endangered) -> Option<(&'h [u8], &'h FileVersion)> {
        let (start, version) = file.copy.as_ref()?;
        let bytes = self.bytes.get(*start..)?.get(..usize::try_from(file.len).ok()?)?;
        (sha256_hex(bytes) == version.sha256).then_some((bytes, version))
    }
}

/// One session's part of both folders.
#[derive(Debug)]
pub(super) struct Shelf<'a> {
    machine: &'a dyn Machine,
    state: RootedDir<'a>,
    folder: String,
    private: RootedDir<'a>,
    prefix: String,
}

impl<'a> Shelf<'a> {
    pub fn of(run: &Run<'a>) -> Self {
        Self::of_session(run, &run.step.session)
    }

    pub fn of_session(run: &Run<'a>, session: &str) -> Self {
        let (machine, session) = (&*run.core.machine, short_hash(session));
        Self {
            machine,
            state: RootedDir::new(machine, run.dir.path()),
            folder: format!("v3/shelves/{session}"),
            private: RootedDir::new(machine, run.core.vault.private_dir()),
            prefix: format!("shelves/{session}-"),
        }
    }

    pub fn name_of(call_id: &str) -> String {
        format!("{CALL}{}", short_hash(call_id))
    }

    pub fn calls(&self) -> Vec<String> {
        let names = self.state.list(&self.folder).into_iter().map(|(name, _)| name);
        names.filter(|name| name.starts_with(CALL)).collect()
    }

    pub fn has(&self, name: &str) -> bool {
        matches!(self.state.stat(&join(&self.folder, name)), Ok(Some(_)))
    }

    /// A file that is damaged holds nothing.
    pub fn load<T: DeserializeOwned + Default>(&self, name: &str) -> Result<T> {
        let bytes = self.state.bytes(&join(&self.folder, name), u64::MAX)?;
        Ok(bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default())
    }

    pub fn save(&self, name: &str, data: &impl Serialize, sync: bool) -> Result<()> {
        let file = join(&self.folder, name);
        let json = serde_json::to_vec(data).map_err(|it| self.state.failed(&file)(it.into()))?;
        self.state.put(&file, &json, Put { replace: true, sync, ..Put::default() })
    }

    pub fn get(&self, name: &str) -> Result<Option<Held>> {
        if !self.has(name) {
            return Ok(None);
        }
        let mut held: Held = self.load(name)?;
        if held.files.iter().any(|file| file.copy.is_some()) {
            held.bytes = self.private.bytes(&self.copies(name), u64::MAX)?.unwrap_or_default();
        }
        Ok(Some(held))
    }

    /// The list comes first, so that no copy lies where nothing would remove it. Without room for the copies, it
    /// still tells what went without one.
    pub fn put(&self, name: &str, held: Held) -> Result<()> {
        let sync = held.files.iter().any(|it| it.whose == Whose::Others && it.is_covered);
        self.save(name, &held, sync)?;
        if held.bytes.is_empty() {
            return Ok(());
        }
        let root = self.private.root();
        if let (Some(above), Some(folder)) = (root.parent(), root.file_name()) {
            let above = RootedDir::new(self.machine, above);
            above.write(Write::MakeFolder(folder))?;
            above.write(Write::SetMode(folder, 0o700))?;
        }
        let how = Put { replace: true, sync, ..Put::default() };
        self.private.put(&self.copies(name), &held.bytes, how)
    }

    pub fn remove(&self, name: &str) -> Result<()> {
        let copies = self.copies(name);
        // A kill while they were being written leaves them under another name.
        for file in [crate::machine::hidden_sibling(&copies, "in"), copies] {
            self.private.remove(&file)?;
        }
        self.state.remove(&join(&self.folder, name))
    }

    /// Forgets the turn, or the whole session, but for the calls whose files the vault has yet to take.
    pub fn clear(&self, is_stopping: bool) {
        let names = self.state.list(&self.folder).into_iter().map(|(name, _)| name);
        let mut is_used = false;
        for name in names {
            is_used = true;
            if !name.starts_with(CALL) && (is_stopping || name != TEMPORARY_FILES) {
                let _ = self.state.remove(&join(&self.folder, &name));
            }
        }
        if is_used || is_stopping {
            let _ = self.state.write(Write::RemoveFolder(&self.folder));
        }
    }

    fn copies(&self, name: &str) -> String {
        format!("{}{name}", self.prefix)
    }
}

fn short_hash(text: &str) -> String {
    sha256_hex(text.as_bytes())[..16].to_owned()
}
