//! Archiving what a session writes in a temporary folder: with its file tools, or as a script that it then runs.

use camino::{Utf8Path, Utf8PathBuf};
use serde::{Deserialize, Serialize};

use super::shelf::{Held, Shelf, TEMPORARY_FILES, Temporary};
use super::{draft, file_id, record, with_purpose};
use crate::call::{FileCall, Operation};
use crate::decide::call::analysed::Command;
use crate::error::Result;
use crate::machine::{ReadResult, RootedDir};
use crate::paths::{absolute, folders_of, relative_to};
use crate::run::Run;

/// How many of a session's files are remembered, and how many of one call's are looked at.
const MAX_FILES: usize = 200;

/// A file that the session has written, with its identity and the turn that began it.
#[derive(Debug, Serialize, Deserialize)]
struct Written {
    path: Utf8PathBuf,
    id: String,
    turn: String,
}

pub(super) fn note_files(run: &Run<'_>, calls: &[FileCall<'_>], held: &mut Held) {
    for call in calls.iter().take(MAX_FILES) {
        let is_edit = call.operation == Operation::Edit;
        if (call.operation == Operation::Write || is_edit)
            && let Some(file) = locate(run, call.path)
            // The rest of a file that is only edited may be anyone's.
            && (!is_edit || written(run).iter().any(|it| it.path == path_of(&file)))
        {
            held.temporary.push(Temporary { is_wanted: true, is_whole: !is_edit, ..file });
        }
    }
}

pub(super) fn note_command(run: &Run<'_>, command: &Command<'_>, held: &mut Held) -> Result<()> {
    let locate_all = |paths: Vec<String>| {
        Vec::from_iter(paths.iter().take(MAX_FILES).filter_map(|path| locate(run, path)))
    };
    let (runs, mut writes) = (command.analysis.runs(), command.analysis.writes_elsewhere());
    writes.retain(|path| run.facts.classifier.is_script(path) || runs.contains(path));
    let (runs, writes) = (locate_all(runs), locate_all(writes));
    let own = if runs.is_empty() { Vec::new() } else { written(run) };
    for file in runs {
        let path = path_of(&file);
        let is_whole = writes.iter().any(|it| path_of(it) == path);
        if is_whole || own.iter().any(|it| it.path == path) {
            let command = Some(command.call.command.to_owned());
            held.temporary.push(Temporary { is_wanted: true, is_whole, command, ..file });
        }
    }
    // A script that an earlier call wrote may not outlast this one.
    if command.analysis.may_delete() {
        archive(run, held)?;
    }
    let others =
        writes.into_iter().filter(|it| held.temporary.iter().all(|run| run.place != it.place));
    held.temporary.extend(Vec::from_iter(others.map(|it| Temporary { is_whole: true, ..it })));
    Ok(())
}

pub(super) fn archive(run: &Run<'_>, held: &Held) -> Result<()> {
    if held.temporary.is_empty() {
        return Ok(());
    }
    let (mut own, mut found) = (written(run), Vec::new());
    let (turn, mut has_changed) = (run.step.turn_id(), false);
    for file in &held.temporary {
        let (path, folder) = (path_of(file), RootedDir::new(&*run.core.machine, &file.folder));
        let Ok(ReadResult::File(content)) = folder.read(&file.place, run.facts.entry_limit) else {
            continue;
        };
        // A call that failed has left whatever was there. What is written anew in a later turn is another file.
        let is_another = |it: &Written| file.seen.is_none() || (file.is_whole && it.turn != turn);
        if Some(content.seen) != file.seen
            && own.iter().filter(|it| it.path == path).all(is_another)
        {
            own.retain(|it| it.path != path);
            let id = file_id(run, &format!("{path} {}", content.seen.0));
            own.push(Written { path: path.clone(), id, turn: turn.clone() });
            has_changed = true;
        }
        let written = own.iter().find(|it| it.path == path).filter(|_| file.is_wanted);
        found.extend(written.map(|it| (file, path.clone(), it.id.clone(), content)));
    }
    if has_changed {
        let newest = &own[own.len().saturating_sub(MAX_FILES)..];
        Shelf::of(run).save(TEMPORARY_FILES, &newest, false)?;
    }
    let drafts = found.iter().map(|(_, path, id, content)| {
        let draft = draft(
            run,
            path.as_str(),
            "temporary-folder",
            "the agent wrote it in a temporary folder",
        );
        let draft = draft.file(id).mode(content.version.mode);
        let draft = draft.modified(content.version.modified);
        let bytes = &*content.bytes;
        (with_purpose(draft, path.as_str(), bytes, held.description.as_deref()), bytes)
    });
    record(run, drafts.collect()).into_iter().try_for_each(|entry| entry.map(drop))?;
    for (file, _, id, _) in &found {
        if let Some(command) = &file.command {
            run.core.archive.note_run(id, command, held.description.as_deref());
        }
    }
    Ok(())
}

fn written(run: &Run<'_>) -> Vec<Written> {
    Shelf::of(run).load(TEMPORARY_FILES).unwrap_or_default()
}

fn path_of(file: &Temporary) -> Utf8PathBuf {
    absolute(&file.folder, &file.place)
}

/// The file at this absolute path, if that lies in a temporary folder and belongs to nothing else there.
fn locate(run: &Run<'_>, given: &str) -> Option<Temporary> {
    let (machine, options, file) = (&*run.core.machine, run.facts.options, Utf8Path::new(given));
    if !file.is_absolute() || run.facts.relative(given).is_some() {
        return None;
    }
    let (spelt, folder, place) = options.temporary_folders.iter().find_map(|spelt| {
        let real = machine.real_path(spelt);
        let place = relative_to(spelt, given).or_else(|| relative_to(&real, given))?;
        Some((spelt, real, place))
    })?;
    // A home folder or a vault may itself lie in a temporary folder. The scratch folder is archived as a whole.
    let home = options.home.iter().filter(|home| !spelt.starts_with(home));
    let vault = [run.core.vault.dir().to_owned(), run.core.vault.private_dir()];
    let mut others = home.chain(&vault).chain(&options.scratch_roots);
    let dir = RootedDir::new(machine, &folder);
    let is_repository = |above: &str| matches!(dir.stat(&format!("{above}/.git")), Ok(Some(_)));
    if others.any(|it| absolute(spelt, &place).starts_with(it))
        || folders_of(&place).any(is_repository)
    {
        return None;
    }
    let seen = dir.stat(&place).ok()?.map(|stat| stat.fingerprint());
    Some(Temporary { folder, place, seen, is_wanted: false, is_whole: false, command: None })
}
