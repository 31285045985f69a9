//! The programs that a command holds in its own text.

use crate::Analysis;
use crate::facts::{Inline, Quoting};
use crate::path::stem_and_extension;
use crate::syntax::UNKNOWN;

/// Anything shorter is as soon written again as found.
pub(crate) const MIN_CHARS: usize = 200;

/// A program that a command gives to an interpreter as text.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct InlineProgram {
    /// The extension of a file in its language, without the dot.
    pub extension: String,
    /// What such a file would hold. A value that the shell fills in, and that cannot be known, is
    /// left as typed in a here-document, and is `${…}` elsewhere.
    pub text: String,
    /// The absolute path of the file to which the command first writes it, if there is one and it
    /// is known.
    pub file: Option<String>,
}

impl Analysis<'_> {
    /// The programs of 200 characters or more that come by `-c`, `-e`, a here-document, a here-string
    /// or a pipe, and those of any length that the command writes to a file and then runs.
    /// At most 20.
    pub fn inline_programs(&self) -> Vec<InlineProgram> {
        let programs = self.facts.inline.iter().map(|it| (it.file.is_some(), self.program(it)));
        let is_kept = |(is_file, it): &(bool, InlineProgram)| {
            !it.extension.is_empty() && (*is_file || it.text.chars().nth(MIN_CHARS - 1).is_some())
        };
        programs.filter(is_kept).map(|(_, it)| it).collect()
    }

    fn program(&self, inline: &Inline) -> InlineProgram {
        let run = inline.file.map(|index| &self.facts.uses[index]);
        let named = run.map(|run| stem_and_extension(self.text(run)).1);
        let extension = named.filter(|it| !it.is_empty() && it.chars().all(char::is_alphanumeric));
        let mut text = unquote(self.facts.text(self.command, &inline.text), inline.quoting);
        // `php -r` takes code without the tag that a file needs.
        if inline.language == "php" && !text.contains("<?") {
            text.insert_str(0, "<?php\n");
        }
        InlineProgram {
            extension: extension.unwrap_or(inline.language).to_owned(),
            text,
            file: run.and_then(|run| self.literal(run)).map(|it| self.workspace.style.display(&it)),
        }
    }
}

fn unquote(typed: &str, quoting: Quoting) -> String {
    let mut text = typed.replace(UNKNOWN, "${…}");
    if quoting.strips_tabs {
        text = text.split_inclusive('\n').map(|line| line.trim_start_matches('\t')).collect();
    }
    if !quoting.expands {
        return text;
    }
    let (mut plain, mut chars) = (String::with_capacity(text.len()), text.chars().peekable());
    while let Some(c) = chars.next() {
        match chars.next_if(|next| c == '\\' && matches!(next, '$' | '`' | '\\' | '\n')) {
            Some('\n') => {}
            escaped => plain.push(escaped.unwrap_or(c)),
        }
    }
    plain
}
