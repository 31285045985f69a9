//! Git, which must not stage a script that it was not told to.

use super::options::{Token, tokens};
use super::{arguments, files, lists, search};
use crate::facts::Role;
use crate::path::stem_and_extension;
use crate::syntax::Scope;
use crate::walk::{Arg, Reader, Walker};

/// Options whose value is a message or a search, and so names no file.
const PROSE: &str = "m S G message grep author format pretty trailer";

pub(super) fn run(walker: &mut Walker<'_>, args: &[Arg<'_>]) {
    let mut tokens = tokens(args, "C c git-dir work-tree namespace");
    let mut folders = Vec::new();
    let verb = loop {
        match tokens.next() {
            Some(Token::Valued("C", folder)) => folders.push(folder),
            Some(Token::Operand(verb)) => break verb,
            Some(_) => {}
            None => return,
        }
    };
    if folders.is_empty() {
        return subcommand(walker, &verb.text, tokens.rest);
    }
    walker.open(Scope::Subshell);
    folders.iter().for_each(|folder| walker.change_folder(Some(folder)));
    subcommand(walker, &verb.text, tokens.rest);
    walker.close();
}

fn subcommand(walker: &mut Walker<'_>, verb: &str, args: &[Arg<'_>]) {
    let has = |flags| {
        tokens(args, PROSE).any(|token| matches!(token, Token::Flag(name) if lists(flags, name)))
    };
    match verb {
        "add" | "stage" => {
            let is_folder =
                |arg: &Arg<'_>| arg.globbed().pattern || stem_and_extension(&arg.text).1.is_empty();
            let sweeps = tokens(args, "")
                .any(|token| matches!(token, Token::Operand(arg) if is_folder(arg)));
            walker.facts.stages_everything |=
                sweeps || has("A u i p all update interactive patch pathspec-from-file");
            pathspecs(walker, Role::Listed, args);
            if args.iter().any(Arg::is_unknown) {
                walker.consume_text();
            }
        }
        "commit" | "stash" => {
            walker.facts.stages_everything |= has("a u all include-untracked");
            pathspecs(walker, Role::Listed, args);
        }
        "clean" => {
            walker.facts.stages_everything = true;
            pathspecs(walker, if has("n dry-run") { Role::Listed } else { Role::Tree }, args);
        }
        "grep" => search::grep(walker, "e f A B C", "e f", args),
        "mv" => files::transfer(walker, args, true),
        "rm" => pathspecs(walker, Role::Tree, args),
        "apply" | "am" => {
            walker.reader = Reader::Program;
            pathspecs(walker, Role::Read, args);
        }
        "bisect" | "rebase" | "submodule" => arguments(walker, args),
        _ => pathspecs(walker, Role::Listed, args),
    }
}

/// Records the operands, whose wildcards Git expands itself.
fn pathspecs(walker: &mut Walker<'_>, role: Role, args: &[Arg<'_>]) {
    for token in tokens(args, "m S G e message grep author format pretty trailer exclude") {
        if let Token::Operand(arg) = token {
            walker.note(role, &arg.globbed());
        }
    }
}
