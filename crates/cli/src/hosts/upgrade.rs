//! Someone who replaces only the binary keeps what an older `init` wrote. That goes on working, and
//! they are told once how to bring it up to date.

use std::fs::File;

use camino::Utf8Path;
use serde_json::Value;

use super::Target;
use crate::setup::{Scope, diagnosis, dsh, own_folder};
use crate::typed_command::typed_command;

const FOLDER: &str = "hosts/notices";

/// Which of our adapters sent this request, if it will show the answer's line to a person. Those of
/// 0.4 do not say who they are, and neither has a `command`.
pub fn adapter_of(method: &str, params: &Value) -> Option<Target> {
    let session = &params["session"];
    let in_place = session["placement"] == "inPlace";
    let name = match (method, params["host"].as_str()) {
        ("start", Some(name)) => name,
        _ if !session["command"].is_null() => return None,
        ("start", None) if in_place => "opencode",
        // It puts no other line on DSH's page.
        ("turnEnd", None) if !in_place && session["promoteCommand"].is_string() => "dsh",
        _ => return None,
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
            .find(|scope| diagnosis::is_outdated(host, scope)),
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
