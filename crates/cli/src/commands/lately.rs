//! `scratch-vault` with no command: what has happened in this workspace lately.

use std::process::ExitCode;

use scratch_vault_classify::review::Outcome;
use scratch_vault_intercept::{DELETED, Judged, ReviewedTurn, WorkspaceView};
use serde_json::json;

use crate::args::Global;
use crate::context::{CommandContext, at_terminal};
use crate::human::{ago, count};
use crate::table::Table;
use crate::vault_commands::list::about;

const MAX_ROWS: usize = 12;

#[derive(PartialEq)]
enum Fate {
    SetAside,
    PointedOut,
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

pub fn execute(context: &mut CommandContext<'_>) -> anyhow::Result<bool> {
    let (engine, session, program) = (context.engine, context.session, context.program);
    let view = engine.interceptor().view(session.workspace())?;
    let archived =
        engine.files(session, &engine.query_here(session)?.one_per_script(true).limit(0))?;
    let mut happenings = happenings(&view, context);
    let older = happenings.len().saturating_sub(MAX_ROWS);
    happenings.truncate(MAX_ROWS);
    let described = |file: &Judged| {
        let entry = file.entry().and_then(|id| engine.vault().find(id).ok());
        let command = entry.as_ref().and_then(|it| engine.vault().last_command(it.file_id()));
        (entry.and_then(|entry| engine.purpose(&entry)), command)
    };
    if context.json {
        let files = happenings.iter().map(|Happening { file, .. }| {
            let (outcome, (purpose, command)) = (file.outcome().id(), described(file));
            json!({ "path": file.path(), "outcome": outcome, "reason": file.reason(), "id": file.entry(), "purpose": purpose, "command": command })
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
    let awaiting = view.awaiting_review();
    for path in awaiting.iter().take(MAX_ROWS) {
        context
            .say(format!("{path} is kept outside the workspace while the agent's turn lasts."))?;
    }
    if happenings.is_empty() && awaiting.is_empty() {
        context.say(format!(
            "Nothing has been set aside or pointed out lately in {}.",
            session.workspace()
        ))?;
    } else if !happenings.is_empty() {
        write!(context.out, "{}", table(&happenings, described))?;
    }
    if older > 0 {
        context.say(format!("and {older} more"))?;
    }
    writeln!(context.out)?;
    let has = |fate| happenings.iter().any(|happening| happening.fate == fate);
    let list = format!("lists the {} archived from here", count(archived.matched, "file"));
    let hints = [
        (has(Fate::SetAside), "undo", "puts back what was last set aside"),
        (
            has(Fate::SetAside) || has(Fate::PointedOut) || !awaiting.is_empty(),
            "keep NAME",
            "keeps one file for good",
        ),
        (true, "tidy", "finds the litter in this workspace"),
        (archived.matched > 0, "list --here", &list),
        (archived.stats.count == 0 && context.at_terminal, "init", "sets up your coding agent"),
        (true, "help", "shows more commands"),
    ];
    for (_, command, what) in hints.iter().filter(|hint| hint.0) {
        context.say(format!("{program} {command:11}  {what}"))?;
    }
    Ok(true)
}

/// The latest about each file that was set aside, or that was pointed out and is still there. Newest first.
fn happenings<'a>(view: &'a WorkspaceView, context: &CommandContext<'_>) -> Vec<Happening<'a>> {
    let mut happenings = Vec::new();
    for turn in view.turns().iter().rev() {
        for file in &turn.files {
            let fate = match file.outcome() {
                Outcome::Keep if file.entry().is_some() => Fate::Kept,
                Outcome::Keep => continue,
                Outcome::SetAside => Fate::SetAside,
                Outcome::Name if context.session.workspace().join(file.path()).exists() => {
                    Fate::PointedOut
                }
                Outcome::Name => continue,
            };
            happenings.push(Happening { turn, file, fate });
        }
    }
    happenings
}

fn table(
    happenings: &[Happening<'_>],
    described: impl Fn(&Judged) -> (Option<String>, Option<String>),
) -> Table<4> {
    let mut table = Table::new(["WHEN", "WHAT", "FILE", "ABOUT"]);
    for Happening { turn, file, fate } in happenings {
        let what = match fate {
            Fate::SetAside if file.rule() == DELETED => "deleted",
            Fate::SetAside => "set aside",
            Fate::PointedOut => "pointed out",
            Fate::Kept => "put back",
        };
        let (purpose, command) = described(file);
        let about = match (&purpose, fate) {
            (None, Fate::SetAside | Fate::PointedOut) => {
                format!("{}  {}", file.reason(), about(None, command.as_deref()))
            }
            _ => about(purpose.as_deref(), command.as_deref()),
        };
        table.row([&ago(turn.time), what, file.path(), &about]);
    }
    table
}
