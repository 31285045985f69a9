//! Someone who replaces only the binary keeps what an older `init` wrote. That goes on working, and
//! they are told once how to bring it up to date.

use std::fs::File;

use camino::Utf8Path;
use serde_json::Value;

use super::{Scope, Target, check, dsh, own_folder};
use crate::typed_command::typed_command;

const FOLDER: &str = "hosts/notices";

/// Which of our adapters sent these parameters of `start`, if a person is there. Those of 0.4 do
/// not say, and neither has a `command`.
pub fn adapter_of(start: &Value) -> Option<Target> {
    let session = &start["session"];
    let name = match start["host"].as_str() {
        Some(name) => name,
        None if !session["command"].is_null() => return None,
        None if session["placement"] == "inPlace" => "opencode",
        None => session["promoteCommand"].as_str().and(Some("dsh"))?,
    };
    Target::all().find(|target| target.name() == name)
}

/// The line for the person, once for each version and host. Ask only if they will see it.
pub fn notice(vault: &Utf8Path, target: Target, workspace: &Utf8Path) -> Option<String> {
    let stamp = format!("{}-{}", target.name(), env!("CARGO_PKG_VERSION"));
    if vault.join(FOLDER).join(&stamp).exists() {
        return None;
    }
    let scope = match target {
        Target::Dsh => dsh::is_outdated().then_some(Scope::User),
        Target::Hooked(host) => [Scope::User, Scope::Project(workspace.to_owned())]
            .into_iter()
            .find(|scope| check::is_outdated(host, scope)),
    }?;
    File::create_new(own_folder(vault, FOLDER).ok()?.join(stamp)).ok()?;
    Some(format!(
        "Scratch Vault's set-up for {} is out of date. It still works; `{} init {}{}` updates it.",
        target.title(),
        typed_command(),
        target.name(),
        scope.flag(),
    ))
}
