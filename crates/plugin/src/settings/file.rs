//! Reading a settings file into its keys and values.

use std::fs::File;
use std::io::{self, ErrorKind, Read};

use camino::Utf8Path;
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions, ast};
use serde_json::Value;

const MAX_BYTES: u64 = 1 << 20;

/// Why a file cannot be used.
#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    #[error("is larger than 1 MiB")]
    TooLarge,
    #[error("cannot be parsed at line {line}, column {column}: {what}")]
    Syntax { line: usize, column: usize, what: String },
}

impl Fault {
    /// A fault just after `before`.
    fn after(before: &str, what: impl ToString) -> Self {
        let (line, last) = before.split('\n').enumerate().last().unwrap_or_default();
        Self::Syntax { line: line + 1, column: last.chars().count() + 1, what: what.to_string() }
    }
}

/// One key of the file.
pub(super) struct Member {
    pub key: String,
    pub value: Value,
    pub line: usize,
}

/// The file's keys, in order. `None` if there is no file, or nothing in it but comments.
pub(super) fn read(path: &Utf8Path) -> Result<Option<Vec<Member>>, Fault> {
    let file = match File::open(path) {
        Err(e) if matches!(e.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok(None);
        }
        opened => opened?,
    };
    let mut bytes = Vec::new();
    if file.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        return Err(Fault::TooLarge);
    }
    // It honours a byte-order mark, which Windows PowerShell writes for UTF-16.
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if let Some((before, _)) = text.split_once(char::REPLACEMENT_CHARACTER).filter(|_| malformed) {
        return Err(Fault::after(before, "this is not UTF-8; save the file as UTF-8"));
    }
    parse(text.trim_start_matches('\u{feff}'))
}

fn parse(text: &str) -> Result<Option<Vec<Member>>, Fault> {
    let options = ParseOptions {
        allow_missing_commas: false,
        // With these, the `\v` of `"D:\vault"` would quietly be a control character.
        allow_extended_string_escapes: false,
        ..ParseOptions::default()
    };
    let parsed = jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &options).map_err(
        |error| Fault::Syntax {
            line: error.line_display(),
            column: error.column_display(),
            what: error.kind().to_string(),
        },
    )?;
    let object = match parsed.value {
        None => return Ok(None),
        Some(ast::Value::Object(object)) => object,
        Some(other) => {
            return Err(Fault::after(&text[..other.start()], "expected an object, { … }"));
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
