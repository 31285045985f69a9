//! Changing keys of the user's file, and nothing else in it.

use std::io;

use camino::Utf8Path;
use jsonc_parser::cst::{CstInputValue, CstObject, CstObjectProp, CstRootNode};
use scratch_vault_system::Replacement;
use serde_json::{Map, Value, json};

use super::file::{Content, parse_options};
use super::keys::{self, KEYS, Slot, nearest};
use super::{Environment, Settings, Source, field};

/// A value for one setting, or for one member of it.
pub(crate) struct Change<'a> {
    name: &'static str,
    member: Option<&'a str>,
    value: &'a Value,
}

/// The change, if `key` is a setting that takes `value`, or `setting.member`. The error says why not.
pub(crate) fn check<'a>(
    key: &'a str,
    value: &'a Value,
    environment: &Environment,
) -> Result<Change<'a>, String> {
    let (key, member) = key.split_once('.').map_or((key, None), |(key, it)| (key, Some(it)));
    let Some(&(name, slot)) = keys::find(key) else {
        let meant = nearest(key, KEYS.iter().map(|(name, _)| *name));
        return Err(format!("{key:?} is not a setting; did you mean `{meant}`?"));
    };
    let mut settings = Settings::defaults(environment);
    // The other maps replace their defaults, so one member cannot be set alone.
    if member.is_some() && !matches!(slot(&mut settings), Slot::Kinds(_)) {
        return Err(format!("nothing was saved: `{name}` can only be set whole"));
    }
    let whole = member.map_or_else(|| value.clone(), |member| json!({ member: value }));
    let stored = field::store(slot(&mut settings), &whole, Source::User, environment);
    let faults = stored.faults.iter().map(|fault| format!("`{name}` {}", fault.what));
    match faults.chain(settings.rules().warnings()).next() {
        Some(fault) => Err(format!("nothing was saved: {fault}")),
        None => Ok(Change { name, member, value }),
    }
}

/// Sets [checked](check) values in the file at `path`. The error says why it was left as it is.
pub(crate) fn write(path: &Utf8Path, changes: &[Change<'_>]) -> Result<(), String> {
    let content = Content::of_user(path);
    content.members().map_err(|why| format!("it {why}"))?;
    let text = if let Content::Text(text) = &content { text } else { "" };
    let root = CstRootNode::parse(text, &parse_options()).map_err(|error| error.to_string())?;
    let object = root.object_value_or_set();
    for &Change { name, member, value } in changes {
        match (member, properties_named(&object, name).pop().and_then(|it| it.object_value())) {
            (None, _) => set(&object, name, value),
            (Some(member), Some(members)) => set(&members, member, value),
            (Some(_), None) if value.is_null() => {}
            (Some(member), None) => set(&object, name, &json!({ member: value })),
        }
    }
    replace(path, &root.to_string()).map_err(|error| error.to_string())
}

/// The loader ignores a key's letter case, and reads the last of two.
fn properties_named(object: &CstObject, name: &str) -> Vec<CstObjectProp> {
    let mut found = object.properties();
    found.retain(|it| it.decoded_name().is_some_and(|key| key.eq_ignore_ascii_case(name)));
    found
}

fn set(object: &CstObject, name: &str, value: &Value) {
    let mut found = properties_named(object, name);
    match found.pop_if(|_| !value.is_null()) {
        Some(last) => match (last.object_value(), value) {
            (Some(old), Value::Object(members)) => set_members(&old, members),
            _ => last.set_value(input(value)),
        },
        None if value.is_null() => {}
        None => drop(object.append(name, input(value))),
    }
    found.into_iter().for_each(|property| property.remove());
}

/// One by one, so that the comments between them stay.
fn set_members(object: &CstObject, members: &Map<String, Value>) {
    let is_kept = |name: String| members.keys().any(|key| key.eq_ignore_ascii_case(&name));
    let dropped =
        object.properties().into_iter().filter(|it| !it.decoded_name().is_some_and(is_kept));
    dropped.for_each(|property| property.remove());
    members.iter().for_each(|(name, value)| set(object, name, value));
}

fn input(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(value) => (*value).into(),
        Value::Number(value) => CstInputValue::Number(value.to_string()),
        Value::String(value) => value.as_str().into(),
        Value::Array(items) => CstInputValue::Array(items.iter().map(input).collect()),
        Value::Object(fields) => CstInputValue::Object(
            fields.iter().map(|(name, value)| (name.clone(), input(value))).collect(),
        ),
    }
}

/// In one step, since hooks read the file at any moment.
fn replace(path: &Utf8Path, text: &str) -> io::Result<()> {
    Replacement::prepare(path, text.as_bytes(), true)?.commit()
}
