//! Litter as a table and as JSON, for `tidy` and `check`.

use scratch_vault_plugin::tidy::{Item, Report};
use serde_json::{Value, json};

use crate::context::CommandContext;
use crate::human;
use crate::table::Table;

pub fn write_table(context: &mut CommandContext<'_>, report: &Report) -> anyhow::Result<()> {
    if report.files.is_empty() {
        return Ok(());
    }
    let mut table = Table::new(["PATH", "CHANGED", "SIZE", "REASON"]).right_align(2);
    for item in report.items() {
        let changed = item.modified().map(human::ago).unwrap_or_default();
        table.row([&item.path(), &changed, &human::size(item.bytes()), &reason(item)]);
    }
    Ok(writeln!(context.out, "{table}")?)
}

pub fn reason(item: Item<'_>) -> String {
    match item.files.len() {
        1 => item.first().reason.clone(),
        count => format!("{count} files: {}", item.first().reason),
    }
}

pub fn bytes(report: &Report) -> u64 {
    report.files.iter().map(|file| file.bytes).sum()
}

pub fn write_in_use(context: &mut CommandContext<'_>, report: &Report) -> anyhow::Result<()> {
    report.in_use.iter().try_for_each(|file| {
        context.say(format!("Left out {}, which {} uses.", file.path, file.used_by))
    })
}

pub fn to_json(context: &CommandContext<'_>, report: &Report) -> Value {
    let files = report.items().map(|item| {
        let mut json = json!({
            "path": item.path(),
            "kind": item.first().kind.id(),
            "rule": item.first().rule,
            "reason": item.first().reason,
            "sure": item.files.iter().all(|file| file.is_sure),
            "ticked": item.first().is_ticked(),
            "bytes": item.bytes(),
            "modified": item.modified().and_then(human::timestamp),
        });
        if item.files.len() > 1 {
            json["paths"] = item.files.iter().map(|file| &*file.path).collect();
        }
        json
    });
    let in_use =
        report.in_use.iter().map(|file| json!({ "path": file.path, "usedBy": file.used_by }));
    json!({
        "workspaceRoot": context.session.workspace(),
        "examined": report.examined,
        "files": files.collect::<Value>(),
        "inUse": in_use.collect::<Value>(),
    })
}
