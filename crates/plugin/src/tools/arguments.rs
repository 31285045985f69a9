//! Checking a call's arguments, which hosts do not do.

use serde_json::Value;

use super::catalog::{Kind, Parameter};

/// Arguments that fit their tool. `null` counts as absent.
#[derive(Debug)]
pub struct Arguments<'a>(&'a Value);

pub fn check<'a>(parameters: &[Parameter], arguments: &'a Value) -> Result<Arguments<'a>, String> {
    if !arguments.is_object() && !arguments.is_null() {
        return Err("the arguments must be an object".into());
    }
    // Passing over a misspelt `dryRun` would delete files.
    let mut names = arguments.as_object().into_iter().flat_map(|given| given.keys());
    if let Some(unknown) =
        names.find(|name| !parameters.iter().any(|parameter| parameter.name == *name))
    {
        let known: Vec<_> = parameters.iter().map(|parameter| parameter.name).collect();
        let known = if known.is_empty() { "none".into() } else { known.join(", ") };
        return Err(format!("there is no parameter {unknown:?}; the parameters are: {known}"));
    }
    for &Parameter { name, kind, required, .. } in parameters {
        match &arguments[name] {
            Value::Null if required => return Err(format!("{name} is required")),
            Value::Null => {}
            value => check_kind(kind, required, value)
                .map_err(|wanted| format!("{name} must be {wanted}"))?,
        }
    }
    Ok(Arguments(arguments))
}

fn check_kind(kind: Kind, required: bool, value: &Value) -> Result<(), &'static str> {
    let (fits, wanted) = match kind {
        Kind::Text if required => (
            value.as_str().is_some_and(|text| !text.trim().is_empty()),
            "a string that is not empty",
        ),
        Kind::Text | Kind::Prose => (value.is_string(), "a string"),
        Kind::Texts => (
            value.as_array().is_some_and(|items| {
                items.iter().all(Value::is_string) && !(required && items.is_empty())
            }),
            if required { "a list of one or more strings" } else { "a list of strings" },
        ),
        Kind::Flag => (value.is_boolean(), "true or false"),
        Kind::Number => (value.is_number(), "a number"),
        Kind::Count => (
            value.as_f64().is_some_and(|count| count >= 1.0 && count.fract() == 0.0),
            "a whole number, at least 1",
        ),
    };
    if fits { Ok(()) } else { Err(wanted) }
}

impl<'a> Arguments<'a> {
    /// Models send `""` for an optional string that they mean to leave out.
    pub fn text(&self, name: &str) -> Option<&'a str> {
        self.0[name].as_str().filter(|text| !text.is_empty())
    }

    pub fn required(&self, name: &str) -> &'a str {
        self.text(name).unwrap_or_default()
    }

    pub fn texts(&self, name: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        self.0[name].as_array().into_iter().flatten().filter_map(Value::as_str)
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        self.0[name].as_bool()
    }

    pub fn number(&self, name: &str) -> Option<f64> {
        self.0[name].as_f64()
    }
}
