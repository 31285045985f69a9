//! Archiving what no review would see: the files that a call deletes, the programs that it runs inline, and what
//! it writes in a temporary folder.
//!
//! Before a call, what it may destroy is put on a [`Shelf`]. Afterwards the vault takes what turns out to be gone, or
//! to have run. The call itself is never changed, and nothing here writes to the workspace.

mod copying;
mod deleted;
mod programs;
mod shelf;
mod temporary;
mod unforeseen;

use scratch_vault_classify::review::Requests;
use scratch_vault_shellrewrite::{Risk, deleted_by_program};
use scratch_vault_store::Draft;

use self::shelf::{Held, Shelf};
use crate::Mode;
use crate::call::{FileCall, Operation, Removal};
use crate::decide::call::analysed::Command;
use crate::error::Result;
use crate::execute::repository_label;
use crate::paths::folders_of;
use crate::run::Run;

/// The ledger's `rule` for a file that a call deleted.
pub const DELETED: &str = "deleted";
/// How many of the session's own scripts are read for what they delete.
const MAX_PROGRAMS: usize = 8;

/// A command is about to run, and all that it needs has been lent.
pub fn before_command(run: &mut Run<'_>, command: &Command<'_>) {
    hold(run, |run, held| {
        let mut deletions = command.analysis.deletions();
        let own = command.own_programs(&run.step, &run.facts).take(MAX_PROGRAMS);
        let given = command.call.program.map(|(name, text)| (name.to_owned(), text.to_owned()));
        for (name, text) in own.chain(given) {
            deletions.extend(deleted_by_program(&name, &text, &command.context));
        }
        held.description = command.call.description.map(str::to_owned);
        held.goes_on = command.call.background || command.analysis.leaves_running();
        held.stashes = command.analysis.stashes_untracked();
        programs::note(run, command, held);
        let moved_to = |path: &str| deletions.moved_to(path).unwrap_or_default();
        copying::copy(run, &deletions.places(), |path| deletions.risk(path), moved_to, held);
        temporary::note_command(run, command, held)?;

        let requests = run.step.requests();
        if deletions.has_moves() || requests.asks_to_delete_any() {
            let is_asked_for =
                |path: &str| deletions.risk(path).is_some() && is_to_be_deleted(&requests, path);
            unforeseen::excuse(run, |path| {
                deletions.moved_to(path).is_some() || is_asked_for(path)
            })?;
        }
        if command.starts_programs() || !held.files.is_empty() {
            unforeseen::expect(run)
        } else {
            Ok(())
        }
    });
}

/// A file tool or a patch is about to run.
pub fn before_files(run: &mut Run<'_>, calls: &[FileCall<'_>]) {
    hold(run, |run, held| {
        temporary::note_files(run, calls, held);
        let with = |removal| {
            let calls = calls.iter().filter(|call| call.removal == Some(removal));
            Vec::from_iter(calls.filter_map(|call| run.facts.relative(call.path)))
        };
        let (deleted, moved) = (with(Removal::Deleted), with(Removal::Moved));
        let places: Vec<_> = deleted.iter().map(|path| (&**path, false)).collect();
        copying::copy(run, &places, |_| Some(Risk::Named), |_| Vec::new(), held);

        if !moved.is_empty() {
            unforeseen::excuse(run, |path| moved.iter().any(|it| it == path))?;
        }
        let is_unknown = calls.iter().any(|call| call.operation == Operation::Unknown);
        if is_unknown { unforeseen::expect(run) } else { Ok(()) }
    });
}

fn hold(run: &mut Run<'_>, gather: impl FnOnce(&Run<'_>, &mut Held) -> Result<()>) {
    let Some(id) = run.step.call_id.clone().filter(|_| run.facts.options.mode != Mode::Off) else {
        return;
    };
    // A host without ids gives a repeated call the same one, and may never have said how the first went.
    take(run, &Shelf::name_of(&id), Moment::Abandoned);
    let mut held = Held::default();
    let gathered = gather(run, &mut held);
    let saved =
        if held.is_empty() { Ok(()) } else { Shelf::of(run).put(&Shelf::name_of(&id), held) };
    gathered.and(saved).unwrap_or_else(|error| run.fail(error));
}

/// The call in hand has ended.
pub fn after(run: &mut Run<'_>) {
    if let Some(id) = run.step.call_id.clone() {
        take(run, &Shelf::name_of(&id), Moment::CallEnded);
    }
}

/// The session's turn is ending. Calls that never reported back may have deleted files all the same.
pub fn end_turn(run: &mut Run<'_>, is_stopping: bool) {
    let shelf = Shelf::of(run);
    for name in shelf.calls() {
        take(run, &name, if is_stopping { Moment::Abandoned } else { Moment::TurnEnded });
    }
    unforeseen::tell(run);
    shelf.clear(is_stopping);
}

/// When a call's shelf is looked at.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Moment {
    CallEnded,
    TurnEnded,
    /// Nothing more will be heard of the call.
    Abandoned,
}

/// Archives what a call turns out to have destroyed or run. If the vault cannot take it, it stays on the shelf, and
/// each turn's end tries again.
fn take(run: &mut Run<'_>, name: &str, moment: Moment) {
    let (shelf, has_run) = (Shelf::of(run), moment == Moment::CallEnded);
    let mut settle = || {
        let Some(mut held) = shelf.get(name)? else { return Ok(()) };
        let deleted = deleted::archive(run, &held, has_run);
        if has_run {
            programs::archive(run, &held)?;
            temporary::archive(run, &held)?;
        }
        let some_are_away = deleted?;
        held.programs.clear();
        match moment {
            Moment::CallEnded if held.goes_on || some_are_away => shelf.save(name, &held, false),
            // A job gets one more turn.
            Moment::TurnEnded if std::mem::take(&mut held.goes_on) => {
                held.files.retain(|it| !run.facts.is_free(&it.path));
                shelf.save(name, &held, false)
            }
            _ => shelf.remove(name),
        }
    };
    if let Err(error) = settle() {
        run.fail(error);
    }
}

/// Whether the person has asked, by its name or a folder's, to have the file deleted.
pub fn is_to_be_deleted(requests: &Requests, path: &str) -> bool {
    folders_of(path).chain([path]).any(|it| requests.asks_to_delete(it))
}

/// How a file is described to the vault.
fn draft(run: &Run<'_>, path: &str, rule: &str, reason: &str) -> Draft {
    let draft = Draft::new(&run.step.session, path, "shell");
    let draft = draft.workspace(&run.facts.session.workspace).rule(rule).reason(reason);
    run.step.call_id.iter().fold(draft, Draft::call_id)
}

/// Each file's entry id.
fn record(run: &Run<'_>, files: Vec<(Draft, &[u8])>) -> Vec<Result<String>> {
    if files.is_empty() {
        return Vec::new();
    }
    let label =
        repository_label(&*run.core.machine, &run.dir, run.facts.session, run.facts.options);
    let labelled =
        files.into_iter().map(|(it, bytes)| (label.iter().fold(it, Draft::repository), bytes));
    run.core.archive.record(&Vec::from_iter(labelled), run.facts.time_left())
}

/// A file's purpose is its mark, else the call's description, else its first comment.
pub fn with_purpose(draft: Draft, path: &str, bytes: &[u8], description: Option<&str>) -> Draft {
    let comment = scratch_vault_classify::purpose(path, bytes);
    let mark = comment.as_ref().filter(|it| it.is_mark).map(|it| &*it.text);
    let purpose = mark.or(description).or(comment.as_ref().map(|it| &*it.text));
    purpose.into_iter().fold(draft, Draft::purpose)
}

/// An identity that is the same each time this session archives the same thing.
fn file_id(run: &Run<'_>, what: &str) -> String {
    let seed = format!("{} {} {what}", run.facts.root(), run.step.session);
    scratch_vault_store::sha256_hex(seed.as_bytes())[..16].to_owned()
}
