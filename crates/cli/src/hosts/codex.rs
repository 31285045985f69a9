//! Codex.

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_store::sha256_hex;
use serde_json::{Value, json};
use toml_edit::{DocumentMut, Item};

use super::event::{NATIVE_SHELL, ToolUse};
use super::{Action, Event, Host, Request, repository_around, workspace_around};
use crate::setup::check::Check;
use crate::setup::{self, Hook, HookShell, HookTable, Part, Registered, Scope, Syntax, TomlServer};

#[derive(Debug)]
pub struct Codex;

const TOOLS: Option<&str> = Some("Bash|apply_patch");

const HOOKS: &[Hook] = &[
    Hook { event: "SessionStart", matcher: None, timeout: 30 },
    Hook { event: "UserPromptSubmit", matcher: None, timeout: 30 },
    Hook { event: "PreToolUse", matcher: TOOLS, timeout: 30 },
    Hook { event: "PostToolUse", matcher: TOOLS, timeout: 30 },
    Hook { event: "Stop", matcher: None, timeout: 30 },
    Hook { event: "SessionEnd", matcher: None, timeout: 3 },
];

const TRUST: &str = "start `codex` and trust the hooks when it asks, or type /hooks there";

impl Host for Codex {
    fn name(&self) -> &'static str {
        "codex"
    }

    fn title(&self) -> &'static str {
        "Codex"
    }

    fn folder(&self, scope: &Scope) -> anyhow::Result<Utf8PathBuf> {
        scope.folder("CODEX_HOME", ".codex")
    }

    fn parts(&self, scope: &Scope) -> anyhow::Result<Vec<Box<dyn Part>>> {
        let server = TomlServer { file: self.folder(scope)?.join("config.toml") };
        Ok(vec![Box::new(self.hooks(scope)?), Box::new(server)])
    }

    fn next_step(&self, _scope: &Scope) -> String {
        format!("Now {TRUST}. Until then `codex exec` skips them without a word.")
    }

    fn obstacles(&self, scope: &Scope) -> anyhow::Result<Vec<Check>> {
        let file = self.folder(&Scope::User)?.join("config.toml");
        let config: DocumentMut = setup::read_body(&file)?.parse()?;
        let mut checks = vec![trust(&self.hooks(scope)?, &config)?];
        if config.get("features").and_then(|it| it.get("hooks")?.as_bool()) == Some(false) {
            let mend = "remove `hooks = false` from its [features]";
            checks.push(Check::failed(format!("{file} turns all hooks off"), mend));
        }
        Ok(checks)
    }

    fn request<'a>(&self, payload: &'a Value) -> Option<Request<'a>> {
        let cwd = Utf8Path::new(payload["cwd"].as_str()?);
        let tool = || Some(ToolUse::new(payload["tool_use_id"].as_str()?, cwd, action(payload)?));
        let event = match payload["hook_event_name"].as_str()? {
            "SessionStart" if payload["source"] == "compact" => Event::Refresh,
            "SessionStart" => Event::Start,
            "UserPromptSubmit" => Event::Prompt(payload["prompt"].as_str()?),
            "PreToolUse" => Event::Before(tool()?),
            "PostToolUse" => Event::After(tool()?),
            "Stop" => Event::TurnEnd,
            "SessionEnd" => Event::End,
            _ => return None,
        };
        let folder = match event {
            Event::Before(_) | Event::After(_) => session_folder(cwd),
            _ => cwd.to_owned(),
        };
        Some(Request { session: payload["session_id"].as_str()?, folder, event })
    }
}

impl Codex {
    fn hooks(&self, scope: &Scope) -> anyhow::Result<HookTable> {
        Ok(HookTable {
            file: self.folder(scope)?.join("hooks.json"),
            syntax: Syntax::STRICT,
            host: self.name(),
            shell: if cfg!(windows) { HookShell::PowerShell } else { HookShell::Posix },
            hooks: HOOKS,
            keep_positions: true,
        })
    }
}

fn action(payload: &Value) -> Option<Action<'_>> {
    let command = payload["tool_input"]["command"].as_str()?;
    match payload["tool_name"].as_str()? {
        _ if payload["tool_target_is_remote"] == true => None,
        "apply_patch" => Some(Action::Patch(command)),
        "Bash" => Some(Action::Shell { shell: NATIVE_SHELL, command, background: false }),
        _ => None,
    }
}

/// A call's `cwd` is its own `workdir`; the hook itself starts in the session's folder. Only a
/// call in an unrelated repository is judged there.
fn session_folder(workdir: &Utf8Path) -> Utf8PathBuf {
    let related = |here: &Utf8PathBuf| {
        workdir.starts_with(workspace_around(here)) || repository_around(workdir).is_none()
    };
    crate::args::current_dir().ok().filter(related).unwrap_or_else(|| workdir.to_owned())
}

/// Whether the user has trusted each of our hooks as it stands.
fn trust(table: &HookTable, config: &DocumentMut) -> anyhow::Result<Check> {
    let states = config.get("hooks").and_then(|hooks| hooks.get("state"));
    // Codex may know its folder by the real path.
    let files = [table.file.clone(), dunce::canonicalize(&table.file)?.try_into()?];
    for hook in table.registered(&setup::read_body(&table.file)?)? {
        let (event, (group, index)) = (snake_case(&hook.event), hook.position);
        let state =
            files.iter().find_map(|file| states?.get(format!("{file}:{event}:{group}:{index}")));
        let field = |name| state.and_then(|state| state.get(name));
        let problem = match field("trusted_hash").and_then(Item::as_str) {
            _ if field("enabled").and_then(Item::as_bool) == Some(false) => "is turned off",
            None => "is not trusted yet",
            Some(hash) if hash != trust_hash(&hook) => "has changed since it was trusted",
            Some(_) => continue,
        };
        return Ok(Check::failed(format!("the {} hook {problem}", hook.event), TRUST));
    }
    Ok(Check::ok("the hooks are trusted"))
}

/// Codex hashes a hook with its defaults filled in, as compact JSON with sorted keys.
fn trust_hash(hook: &Registered) -> String {
    let mut handler = json!({ "async": false, "timeout": 600 });
    for (name, value) in hook.handler.as_object().into_iter().flatten() {
        handler[name] = value.clone();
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
