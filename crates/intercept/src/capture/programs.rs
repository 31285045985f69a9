//! Archiving the programs whose text stands in a command.

use camino::Utf8PathBuf;

use super::shelf::{Held, Program};
use super::{DELETED, draft, file_id, record, with_purpose};
use crate::decide::call::analysed::Command;
use crate::error::Result;
use crate::run::Run;

/// The names under which `run_script` knows them. Any other language goes by its extension.
const LANGUAGES: [(&str, &str); 4] =
    [("py", "python"), ("js", "node"), ("sh", "bash"), ("ps1", "powershell")];

pub(super) fn note(run: &Run<'_>, command: &Command<'_>, held: &mut Held) {
    // `run_script` has archived its own.
    if command.call.program.is_some() {
        return;
    }
    for program in command.analysis.inline_programs() {
        let file = program.file.map(Utf8PathBuf::from);
        // Only a command that also deletes can leave no file to archive.
        let is_wanted = match file {
            Some(_) => command.analysis.may_delete(),
            None => run.facts.options.record_inline_runs,
        };
        if is_wanted && program.text.len() as u64 <= run.facts.entry_limit {
            held.programs.push(Program { extension: program.extension, text: program.text, file });
        }
    }
}

pub(super) fn archive(run: &Run<'_>, held: &Held) -> Result<()> {
    let is_gone = |file: &Utf8PathBuf| run.core.machine.stat(file).is_err();
    let drafts = held.programs.iter().filter(|it| it.file.as_ref().is_none_or(is_gone)).map(|it| {
        let draft = match &it.file {
            Some(file) => {
                draft(run, file.as_str(), DELETED, "the command that wrote it deleted it")
            }
            None => {
                let known = LANGUAGES.iter().find(|(extension, _)| *extension == it.extension);
                let label = format!("(inline {})", known.map_or(&*it.extension, |it| it.1));
                draft(run, &label, "inline", "a command ran it inline")
            }
        };
        let (name, bytes) = (format!("program.{}", it.extension), it.text.as_bytes());
        let draft = draft.file(file_id(run, &it.text));
        (with_purpose(draft, &name, bytes, held.description.as_deref()), bytes)
    });
    record(run, drafts.collect()).into_iter().try_for_each(|entry| entry.map(drop))
}
