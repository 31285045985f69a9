//! What version 0.5 left: one script that a turn set aside, and one that was on loan when its host died.

use std::time::SystemTime;

use camino::Utf8Path;
use scratch_vault_store::sha256_hex;
use serde_json::json;

use super::machine::{WORKSPACE, World};
use super::script::PATHS;
use crate::machine::Archived;
use crate::model::{FileVersion, MatchedRule, Revision, ScratchCopy};
use crate::persist::key;

pub const CONTENTS: [&[u8]; 2] = [b"print('on loan')\n", b"print('set aside')\n"];

/// The revision of the entry at this place in the simulated vault.
pub fn revision(entry: usize, content: &[u8]) -> Revision {
    Revision {
        entry: entry.to_string(),
        version: FileVersion {
            sha256: sha256_hex(content),
            mode: 0o644,
            modified: SystemTime::UNIX_EPOCH,
        },
        rule: MatchedRule { rule: "scratch-name".into(), reason: "its name".into() },
        file: entry.to_string(),
        repository: None,
        copy: ScratchCopy::None,
        folder_modes: Vec::new(),
    }
}

pub fn leave_state(world: &mut World) {
    let time = json!({ "secs_since_epoch": 0, "nanos_since_epoch": 0 });
    let row = |at: usize| {
        json!([
            at.to_string(),
            sha256_hex(CONTENTS[at]),
            0o644,
            0,
            0,
            "scratch-name",
            "its name",
            null,
            null,
            "none"
        ])
    };
    let files = json!({
        PATHS[0]: {
            "state": { "lent": { "revision": row(0), "seen": 0, "index": null } },
            "holds": [{ "session": "agent-0", "until": "turnEnds" }],
        },
        PATHS[1]: { "state": { "stored": { "revision": row(1) } } },
    });
    let state =
        json!({ "sessions": { "agent-0": { "scratch": "/scratch/agent-0", "files": files } } });
    let judged = |at: usize| json!({ "path": PATHS[at], "outcome": "set-aside", "kind": "script", "rule": "", "reason": "", "entry": at.to_string() });
    let turn = json!({ "id": "1", "session": "agent-0", "time": time, "byTidy": false, "files": [judged(0), judged(1)] });

    let folder = Utf8Path::new("/vault/state").join(key(WORKSPACE)).join("v2");
    for (name, data) in [("state.json", state), ("history.json", json!({ "turns": [turn] }))] {
        world.disk.set(
            &folder.join(name),
            Some(json!({ "version": 2, "data": data }).to_string().as_bytes()),
        );
    }
    world.disk.set(&Utf8Path::new(WORKSPACE).join(PATHS[0]), Some(CONTENTS[0]));
    for (at, content) in CONTENTS.into_iter().enumerate() {
        world.vault.push(content.to_vec());
        world.earlier_files.push(Archived {
            workspace: WORKSPACE.into(),
            path: PATHS[at].into(),
            session: "agent-0".into(),
            source: "write".into(),
            time: SystemTime::UNIX_EPOCH,
            revision: revision(at, content),
        });
    }
}
