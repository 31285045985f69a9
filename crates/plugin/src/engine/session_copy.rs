//! Each session's copy of its project's settings file, so that an agent cannot change its own rules.
//!
//! The copy is taken at the session's first event. It is taken again only if the file changes
//! between two turns, when the change is the person's.

use std::io;
use std::time::Duration;

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_intercept::Session;
use scratch_vault_store::{Vault, sha256_hex};
use serde::{Deserialize, Serialize};

use crate::settings::{Content, PROJECT_FILE};

const FOLDER: &str = "project-settings";
/// After this long without a turn, the session has surely gone without an end.
const MAX_IDLE: Duration = Duration::from_secs(30 * 24 * 60 * 60);

/// Where in its session an event stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Moment {
    Start,
    /// A prompt, or a call that is about to run.
    AgentActs,
    TurnEnd,
    /// Anything else, which changes nothing here.
    Other,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stored {
    in_force: Content,
    /// Between turns: the file as the last turn left it.
    as_left: Option<Content>,
}

pub(super) struct SessionCopy<'a> {
    vault: &'a Vault,
    project_file: Utf8PathBuf,
    path: Utf8PathBuf,
}

impl<'a> SessionCopy<'a> {
    pub fn of(vault: &'a Vault, session: &Session) -> Self {
        let key = sha256_hex(format!("{}\0{}", session.workspace(), session.id()).as_bytes());
        let path = vault.dir().join(FOLDER).join(format!("{}.json", &key[..24]));
        Self { vault, project_file: session.workspace().join(PROJECT_FILE), path }
    }

    /// The project's file as it counts for this session. In mid-turn that is one small read.
    pub fn in_force(&self, moment: Moment) -> Content {
        let stored: Option<Stored> =
            std::fs::read(&self.path).ok().and_then(|json| serde_json::from_slice(&json).ok());
        let (in_force, file) = match stored.clone() {
            Some(Stored { in_force, as_left: None }) if moment != Moment::TurnEnd => {
                return in_force;
            }
            Some(Stored { in_force, as_left }) => {
                let file = Content::of_project(&self.project_file);
                let is_persons = as_left.is_some_and(|as_left| as_left != file);
                (if is_persons || moment == Moment::Start { file.clone() } else { in_force }, file)
            }
            None => {
                let file = Content::of_project(&self.project_file);
                (file.clone(), file)
            }
        };
        let next = Stored { in_force, as_left: (moment != Moment::AgentActs).then_some(file) };
        if moment != Moment::Other && stored.as_ref() != Some(&next) {
            // Without a copy, the file counts as it is.
            let _ = self.save(&next);
        }
        next.in_force
    }

    fn save(&self, stored: &Stored) -> io::Result<()> {
        self.vault.create_dir().map_err(io::Error::other)?;
        std::fs::create_dir_all(self.vault.dir().join(FOLDER))?;
        scratch_vault_system::replace(&self.path, &serde_json::to_vec(stored)?)
    }

    /// One that stays is removed with the idle ones.
    pub fn remove(&self) {
        let _ = std::fs::remove_file(&self.path);
    }
}

/// Removes the copies of sessions that never ended.
pub(super) fn remove_idle(vault_dir: &Utf8Path) {
    for file in std::fs::read_dir(vault_dir.join(FOLDER)).into_iter().flatten().flatten() {
        let changed = file.metadata().and_then(|found| found.modified());
        if changed.is_ok_and(|time| time.elapsed().is_ok_and(|idle| idle > MAX_IDLE)) {
            let _ = std::fs::remove_file(file.path());
        }
    }
}
