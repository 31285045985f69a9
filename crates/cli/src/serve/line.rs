//! The line at the end of a turn, as data for a card.

use std::collections::{BTreeSet, HashMap};

use scratch_vault_intercept::LinePart;
use scratch_vault_plugin::{Engine, Session};
use serde_json::{Value, json};

const MAX_PATHS: usize = 8;

/// Each part with the turns that took its files. A line that had to wait may be of several.
pub fn parts(engine: &Engine, session: &Session, parts: &[LinePart]) -> Value {
    let view = || engine.for_session(session).interceptor().view(session.workspace()).ok();
    let view = if parts.is_empty() { None } else { view() };
    let mut taken_in = HashMap::new();
    for turn in view.iter().flat_map(|view| view.turns()) {
        let taken = turn.files.iter().filter(|file| file.entry().is_some());
        taken_in.extend(taken.map(|file| (file.path(), &turn.id)));
    }
    let described = parts.iter().map(|part| {
        let turns: BTreeSet<_> = part.paths.iter().filter_map(|it| taken_in.get(&**it)).collect();
        json!({
            "what": part.what,
            "count": part.count,
            "paths": &part.paths[..part.paths.len().min(MAX_PATHS)],
            "turns": turns,
            "text": part.text,
        })
    });
    described.collect()
}
