//! Reading a settings file into its keys and values.

use std::fs::File;
use std::io::{self, ErrorKind, Read};

use camino::Utf8Path;
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions, ast};
use serde::{Deserialize, Serialize};
use serde_json::Value;

const MAX_USER_BYTES: u64 = 1 << 20;
const MAX_PROJECT_BYTES: u64 = 64 << 10;

/// What a settings file held when it was read. A session's copy of its project's file is stored so.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Content {
    Absent,
    Text(String),
    /// Why it cannot be used, to follow its path in a sentence.
    Unusable(String),
}

/// One key of the file.
pub(super) struct Member {
    pub key: String,
    pub value: Value,
    pub line: usize,
}

impl Content {
    pub(crate) fn of_user(path: &Utf8Path) -> Self {
        Self::read(path, MAX_USER_BYTES, "1 MiB").unwrap_or_else(Self::of_error)
    }

    /// It comes from strangers. A link could lead to a device, or to a secret that a warning would quote.
    pub(crate) fn of_project(path: &Utf8Path) -> Self {
        let read = path.symlink_metadata().and_then(|found| match found.is_file() {
            true => Self::read(path, MAX_PROJECT_BYTES, "64 KiB"),
            false if found.is_symlink() => Ok(Self::Unusable("is a link, which is refused".into())),
            false => Ok(Self::Unusable("is not a regular file".into())),
        });
        read.unwrap_or_else(Self::of_error)
    }

    fn of_error(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => Self::Absent,
            _ => Self::Unusable(format!("cannot be read: {error}")),
        }
    }

    fn read(path: &Utf8Path, limit: u64, limit_in_words: &str) -> io::Result<Self> {
        let mut bytes = Vec::new();
        if File::open(path)?.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
            return Ok(Self::Unusable(format!("is larger than {limit_in_words}")));
        }
        // It honours a byte-order mark, which Windows PowerShell writes for UTF-16.
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        Ok(match text.split_once(char::REPLACEMENT_CHARACTER).filter(|_| malformed) {
            Some((before, _)) => {
                Self::Unusable(fault_after(before, "this is not UTF-8; save the file as UTF-8"))
            }
            None => Self::Text(text.trim_start_matches('\u{feff}').to_owned()),
        })
    }

    /// The file's keys, in order. `None` if there is no file, or nothing in it but comments.
    pub(super) fn members(&self) -> Result<Option<Vec<Member>>, String> {
        match self {
            Self::Absent => Ok(None),
            Self::Text(text) => parse(text),
            Self::Unusable(why) => Err(why.clone()),
        }
    }
}

pub(super) fn parse_options() -> ParseOptions {
    ParseOptions {
        allow_missing_commas: false,
        // With these, the `\v` of `"D:\vault"` would quietly be a control character.
        allow_extended_string_escapes: false,
        ..ParseOptions::default()
    }
}

fn parse(text: &str) -> Result<Option<Vec<Member>>, String> {
    let parsed = jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &parse_options())
        .map_err(|error| fault_at(error.line_display(), error.column_display(), error.kind()))?;
    let object = match parsed.value {
        None => return Ok(None),
        Some(ast::Value::Object(object)) => object,
        Some(other) => {
            return Err(fault_after(&text[..other.start()], "expected an object, { … }"));
        }
    };
    let (mut line, mut counted) = (1, 0);
    let members = object.properties.into_iter().map(|property| {
        line += text[counted..property.start()].matches('\n').count();
        counted = property.start();
        Member { key: property.name.into_string(), value: property.value.into(), line }
    });
    Ok(Some(members.collect()))
}

fn fault_after(before: &str, what: &str) -> String {
    let (line, last) = before.split('\n').enumerate().last().unwrap_or_default();
    fault_at(line + 1, last.chars().count() + 1, what)
}

fn fault_at(line: usize, column: usize, what: impl std::fmt::Display) -> String {
    format!("cannot be parsed at line {line}, column {column}: {what}")
}
