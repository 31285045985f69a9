//! Programs that take a message or a patch, which may come in a file that then has no further use.

use super::arguments;
use super::options::{Token, tokens};
use crate::facts::{Handling, Role};
use crate::walk::{Arg, Walker};
use crate::word_list::lists;

/// The options of `gh` and `glab` that take prose or a file of it.
const FORGE_OPTIONS: &str = "t b m d F title body message description notes body-file notes-file";

/// `gh` and `glab`.
pub(super) fn forge(walker: &mut Walker<'_>, args: &[Arg<'_>]) {
    walker.facts.opens_unnamed |= args.iter().any(|arg| lists("download clone", &arg.text));
    for token in tokens(args, FORGE_OPTIONS) {
        match token {
            // In `gh api`, `-F` gives a field.
            Token::Valued("F", field) if field.text.contains('=') => walker.argument(&field),
            Token::Valued("F" | "body-file" | "notes-file", file) => consumed_file(walker, &file),
            Token::Valued(name, text) if lists(FORGE_OPTIONS, name) => message(walker, &text),
            Token::Valued(_, file) => walker.note(Role::Read, &file),
            Token::Operand(file) => walker.note(Role::Read, file),
            Token::Flag(_) => {}
        }
    }
}

/// `patch [original [patch]]`.
pub(super) fn patch(walker: &mut Walker<'_>, args: &[Arg<'_>]) {
    arguments(walker, args);
    let (mut original, mut patch) = (None, None);
    for token in tokens(args, "p i d o r B D F V Y z input strip directory output") {
        match token {
            Token::Flag("dry-run") => return,
            Token::Valued("i" | "input", file) => patch = Some(file),
            Token::Operand(file) if original.is_none() => original = Some(file),
            Token::Operand(file) => patch = Some(file.clone()),
            _ => {}
        }
    }
    original.into_iter().for_each(|file| walker.handle(Handling::Edited, file));
    consumed_file(walker, &patch.unwrap_or(Arg::literal("-")));
}

/// A file that holds a message or a patch, or `-` for standard input.
pub(super) fn consumed_file(walker: &mut Walker<'_>, file: &Arg<'_>) {
    if file.text == "-" {
        walker.consumes_input = true;
    } else {
        walker.note(Role::Read, file);
        walker.handle(Handling::Consumed, file);
    }
}

/// A message, which may be all of `"$(cat file)"`.
pub(super) fn message(walker: &mut Walker<'_>, text: &Arg<'_>) {
    walker.consumes_input |= text.text == "\0";
}
