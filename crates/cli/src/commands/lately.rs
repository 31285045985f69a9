//! `scratch-vault` with no command: what has happened in this workspace lately.

use std::process::ExitCode;

use scratch_vault_classify::review::Outcome;
use scratch_vault_intercept::{Judged, ReviewedTurn, WorkspaceView};
use serde_json::json;

use crate::args::Global;
use crate::context::{CommandContext, at_terminal};
use crate::human::{ago, count};
use crate::table::Table;

const MAX_ROWS: usize = 12;

#[derive(PartialEq)]
enum Fate {
    SetAside,
    Named,
    Kept,
}

struct Happening<'a> {
    turn: &'a ReviewedTurn,
    file: &'a Judged,
    fate: Fate,
}

pub fn run(global: &Global) -> anyhow::Result<ExitCode> {
    at_terminal(global, execute)
}

fn execute(context: &mut CommandContext<'_>) -> anyhow::Result<bool> {
    let (engine, session, program) = (context.engine, context.session, context.program);
    let view = engine.interceptor().view(session.workspace())?;
    let archived =
        engine.files(session, &engine.query_here(session)?.one_per_script(true).limit(0))?;
    let mut happenings = happenings(&view, context);
    let older = happenings.len().saturating_sub(MAX_ROWS);
    happenings.truncate(MAX_ROWS);
    if context.json {
        let files = happenings.iter().map(|Happening { file, .. }| {
            let outcome = file.outcome().id();
            json!({ "path": file.path(), "outcome": outcome, "reason": file.reason(), "id": file.entry() })
        });
        context.print_json(&json!({
            "workspaceRoot": session.workspace(),
            "files": files.collect::<Vec<_>>(),
            "archived": archived.matched,
            "waitingLine": archived.waiting_line,
        }))?;
        return Ok(true);
    }

    if let Some(line) = &archived.waiting_line {
        context.say(line)?;
        writeln!(context.out)?;
    }
    if happenings.is_empty() {
        context.say(format!(
            "Nothing has been set aside or named lately in {}.",
            session.workspace()
        ))?;
    } else {
        write!(context.out, "{}", table(&happenings))?;
    }
    if older > 0 {
        context.say(format!("and {older} more"))?;
    }
    writeln!(context.out)?;
    let has = |fate| happenings.iter().any(|happening| happening.fate == fate);
    let list = format!("lists the {} archived from here", count(archived.matched, "file"));
    let hints = [
        (has(Fate::SetAside), "undo", "puts back what was last set aside"),
        (has(Fate::SetAside) || has(Fate::Named), "keep NAME", "keeps one file for good"),
        (true, "tidy", "finds the litter in this workspace"),
        (archived.matched > 0, "list --here", &list),
        (archived.stats.count == 0, "init", "sets up your coding agent"),
        (true, "--help", "shows every command"),
    ];
    for (_, command, what) in hints.iter().filter(|hint| hint.0) {
        context.say(format!("{program} {command:11}  {what}"))?;
    }
    Ok(true)
}

/// The latest about each file that was set aside, or that was named and is still there. Newest first.
fn happenings<'a>(view: &'a WorkspaceView, context: &CommandContext<'_>) -> Vec<Happening<'a>> {
    let mut happenings = Vec::new();
    for turn in view.turns().iter().rev() {
        for file in &turn.files {
            let fate = match file.outcome() {
                Outcome::Keep if file.entry().is_some() => Fate::Kept,
                Outcome::Keep => continue,
                Outcome::SetAside => Fate::SetAside,
                Outcome::Name if context.session.workspace().join(file.path()).exists() => {
                    Fate::Named
                }
                Outcome::Name => continue,
            };
            happenings.push(Happening { turn, file, fate });
        }
    }
    happenings
}

fn table(happenings: &[Happening<'_>]) -> Table<4> {
    let mut table = Table::new(["WHEN", "WHAT", "FILE", "WHY"]);
    for Happening { turn, file, fate } in happenings {
        let what = match fate {
            Fate::SetAside if turn.by_tidy => "tidied",
            Fate::SetAside => "set aside",
            Fate::Named => "looks like litter",
            Fate::Kept => "put back",
        };
        let why = if *fate == Fate::Kept { "" } else { file.reason() };
        table.row([&ago(turn.time), what, file.path(), why]);
    }
    table
}
