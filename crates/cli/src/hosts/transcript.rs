//! A host's own log of the conversation, one JSON object a line, for what its events leave out.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};

use super::Payload;

/// How much is read at either end.
const MAX_BYTES: u64 = 1 << 20;

pub struct Transcript(File);

impl Transcript {
    /// The one that a field of the event names.
    pub fn open(payload: &Payload<'_>, field: &str) -> Option<Self> {
        let path = payload.text(field)?;
        // Opening a pipe would wait for ever.
        fs::metadata(&path).ok().filter(fs::Metadata::is_file)?;
        File::open(path).ok().map(Self)
    }

    pub fn first_line(self) -> Option<String> {
        BufReader::new(self.0.take(MAX_BYTES)).lines().next()?.ok()
    }

    /// The last line of which `read` makes something.
    pub fn last<T>(mut self, read: impl Fn(&Payload<'_>) -> Option<T>) -> Option<T> {
        let size = self.0.metadata().ok()?.len();
        self.0.seek(SeekFrom::Start(size.saturating_sub(MAX_BYTES))).ok()?;
        let mut tail = Vec::new();
        self.0.read_to_end(&mut tail).ok()?;
        let tail = String::from_utf8_lossy(&tail);
        tail.lines().rev().find_map(|line| read(&Payload::parse(line).ok()?))
    }

    pub fn count_lines_with(self, text: &str) -> usize {
        let lines = BufReader::new(self.0).lines().map_while(Result::ok);
        lines.filter(|line| line.contains(text)).count()
    }
}
