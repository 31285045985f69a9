//! The methods behind a panel in which the person looks through what was set aside, and changes the settings.

use std::time::Duration;

use camino::Utf8Path;
use scratch_vault_classify::review::Kind;
use scratch_vault_intercept::{Handled, Handling};
use scratch_vault_plugin::tidy::Tidy;
use scratch_vault_plugin::tools::{ChangeStatus, Changes};
use scratch_vault_plugin::{Engine, Error, Session};
use serde_json::{Value, json};

use super::contents::read_file;
use super::history::history;
use super::wire::{Failure, Request};

/// A person is waiting for these, not a tool call.
pub const TIME_LIMIT: Duration = Duration::from_secs(60);

/// More words than anyone types, each of which costs a pass over the files that are left.
const MAX_WORDS: usize = 16;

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
        "find" => |engine, session, request| find(engine, session, request.required("query")?),
        "putBack" => |engine, session, request| {
            put_back(engine, session, &names(request)?, request.optional("beside")? == Some(true))
        },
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
        "undo" => |engine, session, request| {
            Ok(came_back(session, &engine.undo(session, request.optional("turn")?)?))
        },
        "redo" => |engine, session, _| Ok(json!(engine.redo(session)?)),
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

/// The files that have every word, as a filter should.
fn find(engine: &Engine, session: &Session, query: &str) -> Result<Value, Failure> {
    let words: Vec<_> =
        query.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    if words.len() > MAX_WORDS {
        return Err(Failure::failed(format!("a search can have at most {MAX_WORDS} words")));
    }
    let (mut among, mut found) = (engine.query_here(session)?, Vec::new());
    for word in words {
        found = engine.search(session, &among, word, usize::MAX)?.files;
        among = among.ids(found.iter().map(|file| file.entry.id()));
    }
    Ok(json!({ "identities": Vec::from_iter(found.iter().map(|file| file.entry.file_id())) }))
}

fn put_back(
    engine: &Engine,
    session: &Session,
    names: &[&str],
    beside: bool,
) -> Result<Value, Failure> {
    if !beside {
        return Ok(came_back(session, &engine.put_back(session, names)?));
    }
    let view =
        engine.for_session(session).interceptor().view(session.workspace()).map_err(Error::from)?;
    let is_free = |path: &String| {
        session.workspace().join(path).symlink_metadata().is_err() && !view.is_set_aside(path)
    };
    let result = |name: &&str| {
        let promoted = engine.find(session, name).and_then(|entry| {
            let target = view.path_of(&entry).and_then(|path| numbered(&path).find(is_free));
            engine.promote(session, entry.id(), target.as_deref(), false)
        });
        match promoted {
            Ok(done) => json!({ "path": done.relative_path, "id": done.id, "status": "put-back" }),
            Err(error) => json!({ "path": name, "status": "refused", "detail": error.to_string() }),
        }
    };
    Ok(json!({ "results": names.iter().map(result).collect::<Vec<_>>() }))
}

/// `debug-2.py`, `debug-3.py` and so on.
fn numbered(path: &str) -> impl Iterator<Item = String> {
    let ending = Utf8Path::new(path).extension().map_or(0, |it| it.len() + 1);
    let (start, extension) = path.split_at(path.len() - ending);
    (2..).map(move |number| format!("{start}-{number}{extension}"))
}

/// Marks the refusals that putting the file beside its path would get round.
fn came_back(session: &Session, changes: &Changes) -> Value {
    let results = changes.results.iter().map(|change| {
        let mut result = json!(change);
        let is_refused = change.status == ChangeStatus::Refused && change.id.is_some();
        if is_refused && session.workspace().join(&change.path).symlink_metadata().is_ok() {
            result["displaced"] = true.into();
        }
        result
    });
    json!({ "results": results.collect::<Vec<_>>() })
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
