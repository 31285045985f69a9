//! Here-documents, whose bodies follow the line that announces them.

use memchr::memmem;

use super::Lexer;
use crate::facts::Quoting;
use crate::syntax::{Document, Flow, Lexed, Part, Word};

/// A here-document that was announced and whose body is still to come.
#[derive(Debug)]
pub(super) struct Unread {
    index: usize,
    delimiter: String,
    /// How many substitutions enclose it.
    depth: usize,
}

impl<'a> Lexer<'_, 'a> {
    pub(super) fn expect_document(&mut self, word: &Word<'a>, strips_tabs: bool) -> Flow {
        let typed = &self.text[word.span.clone()];
        let literal = word.parts.iter().try_fold(String::new(), |mut text, part| {
            match *part {
                Part::Bare(piece) | Part::Quoted(piece) => text.push_str(piece),
                Part::Escaped(c) => text.push(c),
                Part::Variable { .. } | Part::Unknown => return None,
            }
            Some(text)
        });
        let quotes = ['\'', '"', '\\'];
        let delimiter = literal.unwrap_or_else(|| typed.replace(quotes, ""));
        let index = self.documents.len();
        let quoting = Quoting { expands: !typed.contains(quotes), strips_tabs };
        self.documents.push(Document { body: "", quoting });
        self.unread.push(Unread { index, delimiter, depth: self.outer_words.len() });
        Flow::Document(index)
    }

    /// Reads the bodies that start after the line break just taken.
    pub(super) fn read_documents(&mut self) -> Lexed {
        if self.unread.is_empty() {
            return Ok(());
        }
        for unread in std::mem::take(&mut self.unread) {
            // Versions of bash differ on a line break inside a later substitution.
            if unread.depth < self.outer_words.len() {
                return self.refuse();
            }
            let rest = self.rest();
            let (body_end, next) = unread.find_end(rest, self.documents[unread.index].quoting);
            self.documents[unread.index].body = &rest[..body_end];
            self.at += next;
        }
        self.flush()
    }
}

impl Unread {
    /// Where the body ends in `text`, and where commands go on. Without its delimiter, it takes all.
    fn find_end(&self, text: &str, Quoting { expands, strips_tabs }: Quoting) -> (usize, usize) {
        let bytes = text.as_bytes();
        let closes = |start: usize| {
            let end = start + self.delimiter.len();
            let next = match bytes.get(end) {
                Some(b'\n') => end + 1,
                Some(b')') if self.depth > 0 => end,
                Some(_) => return None,
                None => end,
            };
            let before = &text[..start];
            let before = if strips_tabs { before.trim_end_matches('\t') } else { before };
            let above = if before.is_empty() { before } else { before.strip_suffix('\n')? };
            let joined = expands && (above.len() - above.trim_end_matches('\\').len()) % 2 == 1;
            (!joined).then_some((before.len(), next))
        };
        memmem::find_iter(bytes, &self.delimiter)
            .find_map(closes)
            .unwrap_or((text.len(), text.len()))
    }
}
