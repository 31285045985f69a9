//! `scratch-vault log`.

use std::process::ExitCode;

use scratch_vault_intercept::{Moved, Operation, OperationKind};
use scratch_vault_plugin::text::first_few;
use serde_json::json;

use crate::args::Global;
use crate::context::{CommandContext, at_terminal};
use crate::human::{ago, timestamp};
use crate::table::Table;

/// Show what was set aside and put back here, newest first
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Example:
  scratch-vault log --limit 5")]
pub struct Args {
    /// How many operations to show
    #[arg(long, value_name = "N", default_value_t = 20)]
    limit: usize,
}

pub fn run(global: &Global, args: Args) -> anyhow::Result<ExitCode> {
    at_terminal(global, |context| execute(context, args))
}

pub fn execute(context: &mut CommandContext<'_>, args: Args) -> anyhow::Result<bool> {
    let workspace = context.session.workspace();
    let view = context.engine.interceptor().view(workspace)?;
    let (all, shown) = (view.operations().len(), view.operations().iter().rev().take(args.limit));
    if context.json {
        context.print_json(
            &json!({ "operations": shown.map(described).collect::<Vec<_>>(), "count": all }),
        )?;
    } else if all == 0 {
        context.say(format!("Nothing has been set aside in {workspace}."))?;
    } else {
        let mut table = Table::new(["WHEN", "WHAT", "FILES"]);
        for operation in shown {
            let files = first_few(operation.files.iter().map(Moved::path), 5);
            table.row([&ago(operation.time), what(operation.kind), &files]);
        }
        write!(context.out, "{table}")?;
        if all > args.limit {
            context.say(format!("and {} more; --limit shows them", all - args.limit))?;
        }
    }
    Ok(true)
}

fn described(operation: &Operation) -> serde_json::Value {
    let file = |it: &Moved| json!({ "path": it.path(), "id": it.entry(), "reason": it.reason() });
    json!({
        "kind": operation.kind,
        "time": timestamp(operation.time),
        "sessionId": operation.session,
        "files": operation.files.iter().map(file).collect::<Vec<_>>(),
    })
}

fn what(kind: OperationKind) -> &'static str {
    match kind {
        OperationKind::Tidy => "set aside by tidy",
        OperationKind::Import => "set aside by import",
        OperationKind::Redo => "set aside by redo",
        OperationKind::Deletion => "deleted by the agent",
        OperationKind::Undo => "put back by undo",
        OperationKind::Keep => "put back by keep",
        OperationKind::Wanted => "put back as wanted",
        _ => "set aside",
    }
}
