//! A host's tool call as the engine takes it.

use scratch_vault_plugin::{Call, Engine, Ruling, Session, ShellCall};

use super::event::{Action, ToolUse};
use super::patch::{self, Operation};

pub fn before(engine: &Engine, session: &Session, tool: &ToolUse) -> Ruling {
    let decide = |call: Call<'_>| engine.before(session, &tool.id, &call);
    let absolute = |path: &str| tool.cwd.join(path).into_string();
    match &tool.action {
        Action::Write { path, content } => decide(Call::write(&absolute(path), content.as_bytes())),
        Action::Edit(path) => decide(Call::edit(&absolute(path))),
        Action::Read(path) => decide(Call::read(&absolute(path))),
        Action::Patch(text) => {
            let operations = patch::operations(text, absolute);
            decide(Call::patch(operations.iter().map(Operation::change)))
        }
        Action::Shell { shell, command, background, description } => decide(Call::shell(
            ShellCall::new(*shell, command)
                .cwd(Some(tool.cwd.as_str()))
                .background(*background)
                .description(description.as_deref()),
        )),
        Action::Other(paths) => {
            let paths: Vec<_> = paths.iter().map(|path| absolute(path)).collect();
            decide(Call::other(paths.iter().map(String::as_str)))
        }
    }
}
