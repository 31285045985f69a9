//! The sandbox that Codex describes with each call. The server runs outside it, and keeps to it.

use camino::{Utf8Component, Utf8Path, Utf8PathBuf};
use serde_json::{Map, Value};

/// Declaring this capability makes Codex send the description.
pub const CAPABILITY: &str = "codex/sandbox-state-meta";

/// The folder that the calling session works in.
pub fn folder(meta: &Map<String, Value>) -> Option<Utf8PathBuf> {
    let address = state(meta)?["sandboxCwd"].as_str()?;
    scratch_vault_system::path_of_url(address).filter(|folder| folder.is_dir())
}

fn state(meta: &Map<String, Value>) -> Option<&Value> {
    meta.get("codex/sandbox-state").or(meta.get(CAPABILITY))
}

/// Whether the call names a file that the host's own shell could not write. A call that names none
/// is judged by the workspace.
pub fn forbids(meta: &Map<String, Value>, workspace: &Utf8Path, arguments: &Value) -> bool {
    let Some(state) = state(meta) else { return false };
    let rules = &state["permissionProfile"]["file_system"];
    if rules["type"] != "restricted" {
        return false;
    }
    let listed = arguments["paths"].as_array().into_iter().flatten();
    let mut named: Vec<_> =
        listed.chain([&arguments["targetPath"]]).filter_map(Value::as_str).collect();
    if named.is_empty() {
        named.push("");
    }
    !named.into_iter().all(|path| is_writable(&rules["entries"], &workspace.join(path)))
}

/// The entry for the nearest enclosing folder decides.
fn is_writable(entries: &Value, path: &Utf8Path) -> bool {
    let depth = |entry: &Value| match entry["path"]["path"].as_str().map(Utf8Path::new) {
        Some(folder) => path.starts_with(folder).then(|| folder.components().count()),
        None => (entry["path"]["value"]["kind"] == "root").then_some(0),
    };
    let nearest = (entries.as_array().into_iter().flatten())
        .filter_map(|entry| Some((depth(entry)?, entry["access"] == "write")))
        .max();
    matches!(nearest, Some((_, true)))
        && !path.components().any(|it| it == Utf8Component::ParentDir)
}
