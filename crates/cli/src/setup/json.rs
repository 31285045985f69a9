//! Edits a JSON settings file without touching its comments, order or layout.

use anyhow::{Context, bail};
use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstArray, CstInputValue, CstNode, CstObject, CstObjectProp, CstRootNode};
use serde_json::Value;

/// What a host accepts beyond strict JSON.
#[derive(Debug, Clone, Copy)]
pub struct Syntax {
    pub byte_order_mark: bool,
    pub comments: bool,
    pub trailing_commas: bool,
}

impl Syntax {
    pub const STRICT: Self =
        Self { byte_order_mark: false, comments: false, trailing_commas: false };
    pub const LENIENT: Self = Self { byte_order_mark: true, comments: true, trailing_commas: true };

    /// What we can read in the text but the host cannot.
    pub(super) fn excess(self, text: &str) -> Option<&'static str> {
        let body = text.trim_start_matches('\u{feff}');
        let refused = |syntax: Self| jsonc_parser::parse_to_value(body, &syntax.options()).is_err();
        if !self.byte_order_mark && body != text {
            Some("a byte-order mark")
        } else if !self.comments && refused(Self { comments: false, ..Self::LENIENT }) {
            Some("comments")
        } else if refused(self) {
            Some("a trailing comma")
        } else {
            None
        }
    }

    fn options(self) -> ParseOptions {
        ParseOptions {
            allow_comments: self.comments,
            allow_trailing_commas: self.trailing_commas,
            allow_loose_object_property_names: false,
            allow_missing_commas: false,
            allow_single_quoted_strings: false,
            allow_hexadecimal_numbers: false,
            allow_unary_plus_numbers: false,
            allow_bare_decimal_point_numbers: false,
            allow_non_finite_numbers: false,
            allow_extended_string_escapes: false,
        }
    }
}

/// Lets `edit` change the top-level object. If that leaves nothing at all, the text is empty.
pub fn edit(
    text: &str,
    edit: impl FnOnce(&CstObject) -> anyhow::Result<()>,
) -> anyhow::Result<String> {
    let root = parse(text)?;
    let top = root.object_value_or_set();
    let before = root.to_string();
    edit(&top)?;
    let after = root.to_string();
    Ok(if after == before {
        text.to_owned()
    } else if after.split_whitespace().collect::<String>() == "{}" {
        String::new()
    } else {
        after
    })
}

/// The file's content, or `null` if it has none.
pub fn value(text: &str) -> anyhow::Result<Value> {
    Ok(parse(text)?.to_serde_value().unwrap_or_default())
}

fn parse(text: &str) -> anyhow::Result<CstRootNode> {
    let root = CstRootNode::parse(text, &Syntax::LENIENT.options())?;
    if root.value().is_some() && root.object_value().is_none() {
        bail!("it does not hold a JSON object");
    }
    Ok(root)
}

/// Of two properties with one name, the hosts read the last.
pub fn property(object: &CstObject, name: &str) -> Option<CstObjectProp> {
    object.properties().into_iter().rfind(|found| found.decoded_name().as_deref() == Some(name))
}

pub fn get(object: &CstObject, name: &str) -> Option<Value> {
    property(object, name)?.value()?.to_serde_value()
}

/// Sets a property, leaving its spelling alone if it has that value already.
pub fn set(object: &CstObject, name: &str, value: &Value) {
    match property(object, name) {
        Some(_) if get(object, name).as_ref() == Some(value) => {}
        Some(found) => found.set_value(input(value)),
        None => drop(object.append(name, input(value))),
    }
}

pub fn object_at(object: &CstObject, name: &str) -> anyhow::Result<CstObject> {
    let found = filled(object, name, CstInputValue::Object(Vec::new()));
    found.object_value().with_context(|| format!("`{name}` is not an object"))
}

pub fn array_at(object: &CstObject, name: &str) -> anyhow::Result<CstArray> {
    let found = filled(object, name, CstInputValue::Array(Vec::new()));
    found.array_value().with_context(|| format!("`{name}` is not a list"))
}

fn filled(object: &CstObject, name: &str, empty: CstInputValue) -> CstObjectProp {
    let Some(found) = property(object, name) else { return object.append(name, empty) };
    if get(object, name) == Some(Value::Null) {
        found.set_value(empty);
    }
    found
}

/// Removes a property whose list or object holds nothing, not even a comment.
pub fn remove_if_empty(property: CstObjectProp) {
    let blank = |node: &CstNode| node.is_token() || node.is_whitespace() || node.is_newline();
    if property.value().is_some_and(|value| value.children().iter().all(blank)) {
        property.remove();
    }
}

pub fn input(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(value) => CstInputValue::Bool(*value),
        Value::Number(value) => CstInputValue::Number(value.to_string()),
        Value::String(value) => CstInputValue::String(value.clone()),
        Value::Array(items) => CstInputValue::Array(items.iter().map(input).collect()),
        Value::Object(fields) => CstInputValue::Object(
            fields.iter().map(|(name, value)| (name.clone(), input(value))).collect(),
        ),
    }
}
