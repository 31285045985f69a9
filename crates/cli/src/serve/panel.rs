//! The methods behind a panel in which the person looks through what was set aside, and changes the settings.

use std::time::Duration;

use scratch_vault_classify::review::Kind;
use scratch_vault_intercept::{Handled, Handling};
use scratch_vault_plugin::tidy::Tidy;
use scratch_vault_plugin::{Engine, Error, Session};
use serde_json::{Value, json};

use super::contents::read_file;
use super::history::history;
use super::wire::{Failure, Request};

/// A person is waiting for these, not a tool call.
pub const TIME_LIMIT: Duration = Duration::from_secs(60);

type Method = fn(&Engine, &Session, &Request) -> Result<Value, Failure>;

pub fn method(name: &str) -> Option<Method> {
    Some(match name {
        "history" => |engine, session, _| Ok(history(engine, session)?),
        "readFile" => {
            |engine, session, request| read_file(engine, session, request.required("name")?)
        }
        "diff" => |engine, session, request| {
            Ok(json!(engine.diff(
                session,
                request.required("name")?,
                request.optional("against")?
            )?))
        },
        "putBack" => {
            |engine, session, request| Ok(json!(engine.put_back(session, &names(request)?)?))
        }
        "pin" => {
            |engine, session, request| Ok(json!(engine.pin(session, &names(request)?, true)?))
        }
        "unpin" => {
            |engine, session, request| Ok(json!(engine.pin(session, &names(request)?, false)?))
        }
        "remove" => {
            |engine, session, request| Ok(json!(engine.remove(session, &names(request)?, false)?))
        }
        "setAside" => |engine, session, request| set_aside(engine, session, &names(request)?),
        "undo" => {
            |engine, session, request| Ok(json!(engine.undo(session, request.optional("turn")?)?))
        }
        "settings" => |engine, _, _| Ok(settings(engine)),
        "saveSettings" => |engine, session, request| {
            if session.is_read_only() {
                return Err(Error::ReadOnly.into());
            }
            engine.save_settings(&request.required("values")?)?;
            Ok(settings(engine))
        },
        _ => return None,
    })
}

fn names(request: &Request) -> Result<Vec<&str>, Failure> {
    request.required("names")
}

/// Takes only what `tidy` would list.
fn set_aside(engine: &Engine, session: &Session, paths: &[&str]) -> Result<Value, Failure> {
    let engine = engine.for_session(session);
    let mut tidy = Tidy::new(&engine, session).within(paths.iter().map(|&path| path.into()));
    let mut litter = tidy.list().map_err(Failure::failed)?.files;
    litter.retain(|file| paths.contains(&&*file.path));
    let handled = tidy.set_aside(&litter).map_err(Failure::failed)?;
    let result = |path: &&str| {
        let why = match handled.iter().find(|handled| handled.path == *path) {
            Some(Handled { result: Handling::Done, entry, .. }) => {
                return json!({ "path": path, "id": entry, "status": "set-aside" });
            }
            Some(Handled { result: Handling::Refused(why), .. }) => why,
            _ => "it is not among the files that look like litter",
        };
        json!({ "path": path, "status": "refused", "detail": format!("{path} stays: {why}") })
    };
    Ok(json!({ "results": paths.iter().map(result).collect::<Vec<_>>() }))
}

fn settings(engine: &Engine) -> Value {
    let engine = engine.current();
    let loaded = engine.loaded();
    let kinds = Kind::ALL
        .iter()
        .map(|kind| json!({ "id": kind.id(), "default": kind.default_outcome().id() }));
    json!({
        "path": loaded.user_path(),
        "values": loaded.values(),
        "kinds": kinds.collect::<Vec<_>>(),
        "warnings": loaded.warnings,
    })
}
