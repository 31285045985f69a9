//! The record that `report` and `deny` modes keep.

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::state::{self, StateDir};

const MOST_KEPT: usize = 200;

/// A file that would have been moved.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Sighting {
    pub(crate) ts: String,
    pub(crate) session_id: String,
    pub(crate) path: String,
    pub(crate) rule: String,
    pub(crate) reason: String,
}

impl Sighting {
    /// When it was written, in RFC 3339.
    pub fn timestamp(&self) -> &str {
        &self.ts
    }

    /// The session that wrote it.
    pub fn session_id(&self) -> &str {
        &self.session_id
    }

    /// Its path in the workspace.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The id of the rule that matched.
    pub fn rule(&self) -> &str {
        &self.rule
    }

    /// The rule's explanation.
    pub fn reason(&self) -> &str {
        &self.reason
    }
}

/// The latest sighting of each path, newest first.
pub(crate) fn load(dir: &StateDir) -> Result<Vec<Sighting>> {
    Ok(state::load(&dir.report_file())?.unwrap_or_default())
}

pub(crate) fn add(dir: &StateDir, sighting: Sighting) -> Result<()> {
    let mut sightings = load(dir)?;
    sightings.retain(|earlier| earlier.path != sighting.path);
    sightings.insert(0, sighting);
    sightings.truncate(MOST_KEPT);
    state::save(&dir.report_file(), &sightings)
}
