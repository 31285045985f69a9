//! Forgetting a file whose every copy is to be deleted.

use crate::decide::Step;
use crate::decide::files::stored;
use crate::execute::Effect;
use crate::life::Trigger;
use crate::model::{Record, Standing};

/// Lets the lent copies of these files leave at once, whoever holds them. Returns their paths.
pub fn take_back(step: &mut Step, is_doomed: impl Fn(&str) -> bool) -> Vec<String> {
    let is_one = |record: &Record| record.state.revision().is_some_and(|it| is_doomed(&it.file));
    let settled = step
        .catalog
        .paths(Standing::Stored)
        .filter(|path| step.catalog.stored(path).is_some_and(|it| is_one(&it)));
    for path in settled.map(str::to_owned).collect::<Vec<_>>() {
        // Another file may be under way at its path, and must not be taken for it.
        if step.state.record(&path).is_some_and(|live| !is_one(live)) {
            step.catalog.set(&path, None);
        } else {
            stored::load(step, &path);
            step.watched.remove(&path);
        }
    }
    let paths = step.state.paths_where(is_one);
    for path in &paths {
        step.state.record_mut(path).into_iter().for_each(|record| record.holds.clear());
    }
    paths
}

/// Deletes its scratch copy without archiving it, and its record.
pub fn erase(step: &mut Step, path: &str) {
    let Some(record) = step.state.record(path).filter(|record| record.is_stored()) else { return };
    step.effects.extend(record.scratch_dir().map(|it| Effect::EraseCopy(it, path.to_owned())));
    step.fire(path, Trigger::Gone);
    step.state.notices.retain(|notice| notice.path != path);
}
