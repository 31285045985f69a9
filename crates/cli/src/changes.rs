//! Saying what a command did to each of several files.

use scratch_vault_plugin::tools::{ChangeStatus, Changes};

use crate::context::CommandContext;

pub fn names(arguments: &[String]) -> Vec<&str> {
    arguments.iter().map(String::as_str).collect()
}

/// Returns whether all that was asked for is done.
pub fn report(context: &mut CommandContext<'_>, changes: &Changes) -> anyhow::Result<bool> {
    if context.json {
        return context.print_json(changes).map(|()| changes.succeeded());
    }
    for change in &changes.results {
        let verb = match change.status {
            ChangeStatus::PutBack => "Put back",
            ChangeStatus::Kept => "Kept",
            ChangeStatus::SetAside => "Set aside",
            ChangeStatus::Unkept => "No longer kept:",
            ChangeStatus::Pinned => "Pinned",
            ChangeStatus::Unpinned => "Unpinned",
            ChangeStatus::Removed => "Removed",
            ChangeStatus::WouldRemove => "Would remove",
            _ => {
                context.refuse(change.detail.as_deref().unwrap_or(&change.path))?;
                continue;
            }
        };
        let detail = change.detail.as_ref().map(|it| format!(" ({it})")).unwrap_or_default();
        context.say(format!("{verb} {}{detail}", change.path))?;
    }
    Ok(changes.succeeded())
}
