//! The tools' arguments, which hosts do not check. A doc comment on a field is sent to the model with
//! every request, so a field whose name says enough has none.

use schemars::JsonSchema;
use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

use crate::Error;

/// Passing over a misspelt `dryRun` would delete files, so an unknown field is an error.
macro_rules! arguments {
    ($($definition:item)*) => {$(
        #[derive(Deserialize, JsonSchema)]
        #[serde(rename_all = "camelCase", deny_unknown_fields)]
        $definition
    )*};
}

arguments! {
    pub struct RunScript {
        #[serde(deserialize_with = "filled")]
        pub language: String,
        #[serde(deserialize_with = "filled")]
        pub code: String,
        /// Its purpose
        pub description: String,
        pub args: Option<Vec<String>>,
        pub cwd: Option<String>,
        pub timeout_ms: Option<f64>,
    }

    pub struct Import {
        #[serde(deserialize_with = "one_or_more")]
        pub paths: Vec<String>,
        pub keep_original: Option<bool>,
        pub dry_run: Option<bool>,
    }

    pub struct List {
        pub query: Option<String>,
        pub brief: Option<bool>,
        pub session_id: Option<String>,
        #[serde(default, deserialize_with = "count")]
        pub limit: Option<usize>,
    }

    pub struct Show {
        #[serde(deserialize_with = "filled")]
        pub id: String,
        pub include_content: Option<bool>,
    }

    pub struct Promote {
        #[serde(deserialize_with = "filled")]
        pub id: String,
        /// Default: its old path
        pub target_path: Option<String>,
        /// Overwrite
        pub force: Option<bool>,
    }

    pub struct Purge {
        pub older_than_days: Option<f64>,
        pub dry_run: Option<bool>,
    }

    pub struct Status {}
}

/// `null` counts as absent. The error names the parameter.
pub fn parse<T: DeserializeOwned>(arguments: &Value) -> Result<T, Error> {
    let mut given = match arguments {
        Value::Null => Map::new(),
        Value::Object(given) => given.clone(),
        _ => return Err(Error::Arguments("the arguments must be an object".into())),
    };
    given.retain(|_, value| !value.is_null());
    serde_path_to_error::deserialize(Value::Object(given))
        .map_err(|error| Error::Arguments(error.to_string()))
}

/// Models send `""` for an optional string that they mean to leave out.
pub fn unless_empty(text: &Option<String>) -> Option<&str> {
    text.as_deref().filter(|text| !text.is_empty())
}

fn filled<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    let text = Some(String::deserialize(from)?).filter(|text| !text.trim().is_empty());
    text.ok_or_else(|| D::Error::custom("expected a string that is not empty"))
}

fn one_or_more<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<String>, D::Error> {
    let list = Some(Vec::deserialize(from)?).filter(|list| !list.is_empty());
    list.ok_or_else(|| D::Error::custom("expected a list of one or more strings"))
}

/// Some hosts write every number with a fraction.
fn count<'de, D: Deserializer<'de>>(from: D) -> Result<Option<usize>, D::Error> {
    match f64::deserialize(from)? {
        count if count >= 1.0 && count.fract() == 0.0 => Ok(Some(count as usize)),
        _ => Err(D::Error::custom("expected a whole number, at least 1")),
    }
}
