//! The stages of each event of a session, in order. The effects of one are carried out before the next.

use std::time::Duration;

use scratch_vault_classify::review::Requests;

use crate::call::Kind;
use crate::decide::Step;
use crate::decide::call::analysed::Command;
use crate::decide::call::{self, commands, file_calls, recall, scratch, staging};
use crate::decide::files::{folders, holds, uses};
use crate::decide::turn::{self, review, telling};
use crate::error::Result;
use crate::execute::{Effect, restore_repository_id};
use crate::model::{CallKind, OperationKind, PathState, Until};
use crate::observe::Facts;
use crate::run::Run;
use crate::{Call, Decision, Mode, Notes, ShellCall, TurnEnd, capture};

/// A live host's session that has done nothing for this long is taken to be over.
const IDLE_TIMEOUT: Duration = Duration::from_secs(24 * 60 * 60);

/// Takes up the event's own session, and catches up with what has happened since its last.
fn resume(run: &mut Run<'_>, call_id: Option<&str>) -> Result<()> {
    let session = run.facts.session;
    run.enter(&session.id)?;
    if let Some(id) = call_id {
        call::load(&mut run.step, id);
    }
    run.decide(folders::hold_current);
    // Redirected calls that are under way write to the old folder.
    let folder = run.core.scratch_dir_for(session, run.facts.root());
    if run.step.own().scratch != folder.path() && run.step.own().calls.is_empty() {
        run.step.own_mut().scratch = folder.path().to_owned();
    }
    if run.step.own().owner.pid != session.owner {
        run.step.own_mut().owner = run.facts.owner();
        run.step.own_mut().active = Some(run.facts.now);
    }
    Ok(())
}

pub fn start(mut run: Run<'_>) -> Result<Notes> {
    let own = &run.facts.session.id;
    recover_others(&mut run)?;
    run.enter(own)?;
    let has_stopped = !run.facts.is_alive(run.step.own().owner);
    recover(&mut run, has_stopped);
    resume(&mut run, None)?;
    run.decide(|step, facts| {
        let own = step.own_mut();
        (own.owner, own.active) = (facts.owner(), Some(facts.now));
        own.shell_folders.clear();
        if facts.options.mode != Mode::Off {
            step.effects.push(Effect::MakeScratch(step.own().scratch_dir()));
        }
    });
    run.decide(staging::clear_stale_block);
    // The folder may have been replaced by a copy of itself.
    let _ = run.dir.update_identity(run.facts.root());
    tell(run, Audience::Both)
}

/// Finishes what dead hosts left.
fn recover_others(run: &mut Run<'_>) -> Result<()> {
    let others = run.step.state.sessions.keys().filter(|id| **id != run.facts.session.id);
    for id in others.cloned().collect::<Vec<_>>() {
        run.enter(&id)?;
        let session = run.step.own();
        let has_stopped = !run.facts.is_alive(session.owner);
        if has_stopped || session.active.is_some_and(|time| time + IDLE_TIMEOUT < run.facts.now) {
            recover(run, has_stopped);
            run.rest();
        }
    }
    Ok(())
}

/// Ends the turn that the entered session left open. Anyone may have had the files since, so only those that its
/// calls are known to have made are reviewed.
fn recover(run: &mut Run<'_>, has_stopped: bool) {
    if let Some(turn) = &mut run.step.own_mut().turn {
        turn.has_baseline = false;
    }
    close_turn(run, &TurnEnd::default().calls_go_on(false), has_stopped);
}

pub fn prompt(mut run: Run<'_>, hear: impl FnOnce(&Facts<'_>, &mut Requests)) -> Result<Notes> {
    resume(&mut run, None)?;
    let requests = run.decide(|step, facts| turn::begin(step, facts, hear));
    run.decide(|step, facts| turn::answer_request(step, facts, &requests));
    tell(run, Audience::Both)
}

pub fn before(mut run: Run<'_>, id: &str, call: &Call<'_>) -> Result<Decision> {
    resume(&mut run, Some(id))?;
    run.step.call.kind = call.kind();
    let decision = match &call.0 {
        Kind::File(file) => {
            run.decide(|step, facts| file_calls::recall(step, facts, &[*file]));
            for_call(&mut run, |step, facts| file_calls::single(step, facts, file))
        }
        Kind::Patch(files) => {
            run.decide(|step, facts| file_calls::recall(step, facts, files));
            for_call(&mut run, |step, facts| file_calls::in_workspace(step, facts, files))
        }
        Kind::Shell(shell) => before_command(&mut run, *shell),
    };
    match (&call.0, &decision) {
        (Kind::File(file), Decision::Pass) => capture::before_files(&mut run, &[*file]),
        (Kind::Patch(files), Decision::Pass) => capture::before_files(&mut run, files),
        _ => {}
    }
    run.conclude();
    // Sending a call to a held script needs no write, so that stands whatever else has failed.
    if decision != Decision::Pass && copies_are_ready(&run) {
        return Ok(decision);
    }
    run.failure.map_or(Ok(Decision::Pass), Err)
}

/// The call is remembered before anything is lent to it, so that a crash leaves no hold without its call.
fn for_call<T>(run: &mut Run<'_>, decide: impl FnOnce(&mut Step, &Facts<'_>) -> T) -> T {
    run.decide(|step, facts| {
        let decided = decide(step, facts);
        call::remember(step, facts);
        decided
    })
}

fn before_command(run: &mut Run<'_>, call: ShellCall<'_>) -> Decision {
    let typed = Command::new(&run.step, &run.facts, call);
    run.decide(|step, facts| recall::for_command(step, facts, &typed));
    let changed = commands::by_workspace_paths(&run.step, &run.facts, &typed);
    let mut command = match &changed {
        Some(command) => {
            let command = Command::new(&run.step, &run.facts, ShellCall { command, ..call });
            run.decide(|step, facts| recall::for_command(step, facts, &command));
            command
        }
        None => typed,
    };
    let sweeps = command.analysis.stages_everything();
    if sweeps && run.step.own().turn.as_ref().is_some_and(|turn| turn.has_baseline) {
        run.facts.expect_listing();
    }
    if sweeps {
        // What was put in Git's index for a call that was then refused must not be committed.
        run.decide(|step, _| staging::unmark(step, |_| true));
    }
    run.decide(|step, facts| commands::watch(step, facts, &mut command));
    let decision = for_call(run, |step, facts| commands::decide(step, facts, &mut command));
    run.decide(|step, facts| staging::unhide_staged(step, facts, &command));
    if command.analysis.unstages() {
        for_call(run, |step, facts| staging::allow_unstaging(step, facts, &command));
    }
    if sweeps {
        let litter = for_call(run, |step, facts| staging::withhold(step, facts, &command));
        if command.analysis.adds_unnamed() {
            for_call(run, |step, facts| staging::hide(step, facts, &command, &litter));
        }
    }
    capture::before_command(run, &command);
    match (decision, changed.clone()) {
        (Decision::Pass, Some(command)) => Decision::Rewrite(command),
        (decision, _) => decision,
    }
}

/// Whether the scratch folder has what a changed call is sent there for, and what it writes there will be found.
fn copies_are_ready(run: &Run<'_>) -> bool {
    let writes = matches!(run.step.call.kind, CallKind::Write | CallKind::Edit);
    run.step.sent_to_copies.iter().all(|path| {
        let now = run.step.state.record(path);
        let saved =
            run.saved().record(path).filter(|it| now.is_some_and(|now| now.scratch == it.scratch));
        let is_followed = saved.is_some_and(|record| match &record.state {
            PathState::Redirected { .. } => true,
            state => state.revision().is_some_and(|revision| revision.copy.seen().is_some()),
        });
        now.is_some() && !run.step.stuck.contains(path) && (is_followed || !writes)
    })
}

pub fn after(mut run: Run<'_>, id: &str) -> Result<Notes> {
    resume(&mut run, Some(id))?;
    capture::after(&mut run);
    run.decide(call::confirm_writes);
    run.decide(call::finish);
    run.decide(uses::keep_used_by_released);
    tell(run, Audience::Model)
}

pub fn turn_end(mut run: Run<'_>, end: &TurnEnd<'_>, is_stopping: bool) -> Result<Notes> {
    let session = run.step.state.sessions.get(&run.facts.session.id);
    if session.and_then(|it| it.turn.as_ref()).is_some_and(|turn| turn.has_baseline) {
        run.facts.expect_listing();
    }
    resume(&mut run, None)?;
    restore_repository_id(&*run.core.machine, &run.dir, run.facts.root());
    close_turn(&mut run, end, is_stopping);
    tell(run, if is_stopping { Audience::Leaving } else { Audience::Person })
}

fn close_turn(run: &mut Run<'_>, end: &TurnEnd<'_>, is_stopping: bool) {
    capture::end_turn(run, is_stopping);
    run.decide(|step, _| scratch::watch_all(step));
    run.decide(|step, facts| turn::end_calls(step, facts, end));
    let judged = run.decide(|step, facts| review::apply(step, facts, end));
    let leaving = run.decide(|step, facts| review::record(step, facts, judged));
    run.log_taking(OperationKind::Review, leaving);
    run.decide(|step, facts| {
        holds::release(step, Until::Logged);
        turn::close(step, facts, end);
        if is_stopping {
            turn::stop(step, facts);
        }
    });
    run.decide(uses::keep_used_by_released);
}

/// Whom an event's answer reaches.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Audience {
    Model,
    /// The model, and the person if the host says so.
    Both,
    /// The person, unless the host says otherwise.
    Person,
    /// The person, perhaps: few hosts show anything as they stop.
    Leaving,
}

/// Takes what is to be said out of the state. After a failure that waits and the failure is reported, unless there
/// is a line for the person: a fault that lasts must not keep them from hearing what has left.
fn tell(mut run: Run<'_>, audience: Audience) -> Result<Notes> {
    // A sync is slow, and to die in it with the line already out of the state would lose the line.
    if run.owes_sync() {
        run.conclude();
    }
    let (step, facts, watched) = (&mut run.step, &run.facts, run.facts.session.watched);
    let person = match audience {
        Audience::Model => None,
        Audience::Both if watched != Some(true) => None,
        Audience::Both | Audience::Person => {
            telling::for_person(step, facts, watched != Some(false))
        }
        Audience::Leaving => telling::for_person(step, facts, false),
    };
    let reaches_model =
        matches!(audience, Audience::Model | Audience::Both) && run.failure.is_none();
    let model = if reaches_model { telling::for_model(step, facts) } else { Vec::new() };
    if audience == Audience::Leaving {
        run.rest();
    }
    match run.finish() {
        Err(error) if person.is_none() => Err(error),
        _ => Ok(Notes { model, ..person.unwrap_or_default() }),
    }
}
