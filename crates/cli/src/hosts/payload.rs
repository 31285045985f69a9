//! A hook's input. Only the fields that are asked for are built: a tool's result can be huge.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Read};

use anyhow::{Context, ensure};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::surrogates;

const MAX_INPUT_MIB: u64 = 64;
const BYTE_ORDER_MARK: &str = "\u{feff}";
const NOT_AN_OBJECT: &str = "the event is not a JSON object";

/// Reads one JSON value and no further, as a host may leave the input open.
pub fn read(input: impl Read) -> anyhow::Result<String> {
    let mut copied = Copied { input: input.take(MAX_INPUT_MIB << 20), bytes: Vec::new() };
    let mut reader = BufReader::new(&mut copied);
    while reader.fill_buf()?.starts_with(BYTE_ORDER_MARK.as_bytes()) {
        reader.consume(BYTE_ORDER_MARK.len());
    }
    let value = IgnoredAny::deserialize(&mut serde_json::Deserializer::from_reader(reader));
    ensure!(copied.input.limit() > 0, "the event is larger than {MAX_INPUT_MIB} MiB");
    value.context(NOT_AN_OBJECT)?;
    let text = String::from_utf8_lossy(&copied.bytes);
    Ok(surrogates::replace_lone(text.trim_start_matches(BYTE_ORDER_MARK)).into_owned())
}

/// Keeps what is read through it.
struct Copied<R> {
    input: R,
    bytes: Vec<u8>,
}

impl<R: Read> Read for Copied<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let size = self.input.read(buffer)?;
        self.bytes.extend(&buffer[..size]);
        Ok(size)
    }
}

/// A JSON object. A field that is missing, or of another type than is asked for, gives nothing.
#[derive(Debug, Default, Deserialize)]
pub struct Payload<'a>(#[serde(borrow)] BTreeMap<String, &'a RawValue>);

impl<'a> Payload<'a> {
    pub fn parse(json: &'a str) -> anyhow::Result<Self> {
        Self::deserialize(&mut serde_json::Deserializer::from_str(json)).context(NOT_AN_OBJECT)
    }

    pub fn get<T: Deserialize<'a>>(&self, name: &str) -> Option<T> {
        serde_json::from_str(self.0.get(name)?.get()).ok()
    }

    pub fn text(&self, name: &str) -> Option<String> {
        self.get(name)
    }

    pub fn object(&self, name: &str) -> Self {
        self.get(name).unwrap_or_default()
    }

    pub fn is(&self, name: &str, text: &str) -> bool {
        self.text(name).is_some_and(|found| found == text)
    }

    pub fn is_true(&self, name: &str) -> bool {
        self.get(name) == Some(true)
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.get(name).is_some_and(|value| value.get() != "null")
    }

    /// The arguments of a tool that we do not know which may be paths.
    pub fn possible_paths(&self) -> Vec<String> {
        let mut paths = Vec::new();
        self.0.values().for_each(|value| gather_paths(value, MAX_PATH_DEPTH, &mut paths));
        paths
    }
}

const MAX_PATHS: usize = 64;
const MAX_PATH_BYTES: usize = 1024;
const MAX_PATH_DEPTH: usize = 2;

fn gather_paths(value: &RawValue, depth: usize, paths: &mut Vec<String>) {
    let json = value.get();
    let inner: Vec<&RawValue> = match json.as_bytes().first() {
        _ if paths.len() >= MAX_PATHS => return,
        Some(b'"') if json.len() <= MAX_PATH_BYTES => {
            return paths.extend(serde_json::from_str(json).ok().and_then(as_path));
        }
        Some(b'[') if depth > 0 => serde_json::from_str(json).unwrap_or_default(),
        Some(b'{') if depth > 0 => {
            Payload::parse(json).unwrap_or_default().0.into_values().collect()
        }
        _ => return,
    };
    inner.into_iter().for_each(|value| gather_paths(value, depth - 1, paths));
}

fn as_path(text: String) -> Option<String> {
    let path = text.strip_prefix("file://").unwrap_or(&text);
    let is_path = path.contains(['.', '/', '\\'])
        && !path.contains("://")
        && !path.contains(char::is_control);
    is_path.then(|| path.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_told_from_other_arguments() {
        let arguments = r#"{ "a": "shot.png", "b": [{ "path": "tmp/x" }, 7], "c": "file:///p/t.html",
            "code": "import a.b\nprint(1)", "url": "https://example.com/a.py", "word": "debug" }"#;
        let paths = Payload::parse(arguments).unwrap().possible_paths();
        assert_eq!(paths, ["shot.png", "tmp/x", "/p/t.html"]);
    }
}
