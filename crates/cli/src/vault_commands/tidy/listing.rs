//! Litter as a table and as JSON, for `tidy` and `check`.

use scratch_vault_plugin::tidy::Report;
use serde_json::{Value, json};

use crate::context::CommandContext;
use crate::human;
use crate::table::Table;

pub fn write_table(context: &mut CommandContext<'_>, report: &Report) -> anyhow::Result<()> {
    if report.files.is_empty() {
        return Ok(());
    }
    let mut table = Table::new(["PATH", "CHANGED", "SIZE", "REASON"]).right_align(2);
    for file in &report.files {
        let changed = file.modified.map(human::ago).unwrap_or_default();
        table.row([&file.path, &changed, &human::size(file.bytes), &file.reason]);
    }
    Ok(writeln!(context.out, "{table}")?)
}

pub fn write_in_use(context: &mut CommandContext<'_>, report: &Report) -> anyhow::Result<()> {
    report.in_use.iter().try_for_each(|file| {
        context.say(format!("Left out {}, which {} uses.", file.path, file.used_by))
    })
}

pub fn to_json(context: &CommandContext<'_>, report: &Report) -> Value {
    let files = report.files.iter().map(|file| {
        json!({
            "path": file.path,
            "kind": file.kind.id(),
            "rule": file.rule,
            "reason": file.reason,
            "sure": file.is_sure,
            "bytes": file.bytes,
            "modified": file.modified.and_then(human::timestamp),
        })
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
