//! Codex runs a hook only once the user has trusted it, and keeps that in `config.toml`.

use scratch_vault_store::sha256_hex;
use serde_json::json;
use toml_edit::{DocumentMut, Item};

use crate::setup::Registered;
use crate::setup::check::Check;

pub const HOW_TO_TRUST: &str =
    "start `codex` and trust the hooks when it asks, or type /hooks there";

/// Whether the user has trusted each hook as it stands. `sources` are the names by which Codex may
/// know their file.
pub fn check(hooks: &[Registered], sources: &[String], config: &DocumentMut) -> Check {
    let states = config.get("hooks").and_then(|hooks| hooks.get("state"));
    for hook in hooks {
        let (event, (group, index)) = (snake_case(&hook.event), hook.position);
        let state =
            sources.iter().find_map(|file| states?.get(format!("{file}:{event}:{group}:{index}")));
        let field = |name| state.and_then(|state| state.get(name));
        let problem = match field("trusted_hash").and_then(Item::as_str) {
            _ if field("enabled").and_then(Item::as_bool) == Some(false) => "is turned off",
            None => "is not trusted yet",
            Some(hash) if hash != trust_hash(hook) => "has changed since it was trusted",
            Some(_) => continue,
        };
        return Check::failed(format!("the {} hook {problem}", hook.event), HOW_TO_TRUST);
    }
    Check::ok("the hooks are trusted")
}

/// Codex hashes a hook with its defaults filled in, as compact JSON with sorted keys.
fn trust_hash(hook: &Registered) -> String {
    let mut handler = json!({ "async": false, "timeout": 600 });
    for (name, value) in hook.handler.as_object().into_iter().flatten() {
        match name.as_str() {
            "commandWindows" if cfg!(windows) => handler["command"] = value.clone(),
            "commandWindows" => {}
            _ => handler[name] = value.clone(),
        }
    }
    let mut identity = json!({ "event_name": snake_case(&hook.event), "hooks": [handler] });
    if !hook.matcher.is_null() {
        identity["matcher"] = hook.matcher.clone();
    }
    identity.sort_all_objects();
    format!("sha256:{}", sha256_hex(identity.to_string().as_bytes()))
}

fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    for letter in name.chars() {
        if letter.is_ascii_uppercase() && !snake.is_empty() {
            snake.push('_');
        }
        snake.push(letter.to_ascii_lowercase());
    }
    snake
}
