//! Git, which must not stage a script that it was not told to, nor write over one.

use super::messages::{consumed_file, message};
use super::options::{Token, operands, tokens};
use super::{arguments, files, search};
use crate::Shell;
use crate::facts::{Removal, Role, Sweep};
use crate::path::{file_name, stem_and_extension};
use crate::syntax::Scope;
use crate::walk::{Arg, Printed, Reader, Walker};
use crate::word_list::lists;

/// Options whose value is a message or a search, and so names no file.
const PROSE: &str = "m S G e message grep author format pretty trailer exclude";
/// The options that take a value where Git takes a message.
const WITH_MESSAGE: &str = "m F message file author trailer";
/// The verbs that bring in files from a commit or a patch, and refuse to write over an untracked one.
const CHECKS_OUT: &str = "merge pull rebase cherry-pick revert am apply bisect";
/// A name with one of these extensions is taken for a file's, and any other for a branch's.
const FILE_EXTENSIONS: &str = "py js mjs cjs jsx ts tsx json md rst txt toml yml yaml lock cfg ini \
    rs go c h cc cpp java rb php sh ps1 css html xml";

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

fn has(args: &[Arg<'_>], flags: &str) -> bool {
    tokens(args, PROSE).any(|token| matches!(token, Token::Flag(name) if lists(flags, name)))
}

fn subcommand(walker: &mut Walker<'_>, verb: &str, args: &[Arg<'_>]) {
    walker.facts.checks_out |= checks_out(verb, args);
    walker.facts.deletes_unnamed |= match verb {
        "reset" => has(args, "hard"),
        "checkout" | "switch" => has(args, "f force discard-changes"),
        _ => false,
    };
    match verb {
        "show"
            if let [object] = args
                && let Some((_, path)) = object.text.split_once(':') =>
        {
            walker.prints = Some(Printed::InGit(file_name(path).to_owned()));
        }
        "worktree"
            if let [action, folder] = &*operands(args, "")
                && action.text == "remove" =>
        {
            walker.delete(folder, Removal::Deleted);
        }
        "add" | "stage" => add(walker, args),
        "update-index" if has(args, "add") => add(walker, args),
        "commit" | "tag" | "merge" | "notes" => {
            walker.facts.commits |= verb == "commit";
            walker.facts.stages_everything |= verb == "commit" && has(args, "a all");
            with_message(walker, args);
        }
        "stash" => stash(walker, args),
        "clean" if has(args, "n dry-run") => list_untracked(walker, args),
        "clean" => clean(walker, args),
        "status" => list_untracked(walker, args),
        "ls-files" if has(args, "o others") => list_untracked(walker, args),
        "grep" => search::grep(walker, &search::GIT_GREP, args),
        "mv" => {
            operands(args, "").iter().for_each(|path| name_to_git(walker, path));
            files::transfer(walker, args, true);
        }
        "rm" | "restore" if has(args, "cached S staged") => {
            walker.facts.unstages = true;
            pathspecs(walker, args);
        }
        "rm" => {
            walker.facts.unstages = true;
            operands(args, PROSE).iter().for_each(|path| delete(walker, path));
        }
        "clone" | "init" => new_repository(walker, verb == "clone", args),
        "apply" | "am" => apply(walker, args),
        "bisect" | "rebase" | "submodule" => arguments(walker, args),
        _ => pathspecs(walker, args),
    }
}

fn checks_out(verb: &str, args: &[Arg<'_>]) -> bool {
    match verb {
        "checkout" | "switch" => {
            let has_paths = args.iter().rev().skip(1).any(|arg| arg.text == "--");
            // What is left beside a new branch's name is where it starts.
            match operands(args, "b B c C orphan create force-create").as_slice() {
                [target] if !has_paths => {
                    verb == "switch"
                        || target.text != "."
                            && !lists(FILE_EXTENSIONS, stem_and_extension(&target.text).1)
                }
                _ => false,
            }
        }
        "reset" => has(args, "merge keep"),
        _ => lists(CHECKS_OUT, verb) && !has(args, "abort quit"),
    }
}

/// Whether a pathspec may stand for more than one file.
fn is_many(walker: &Walker<'_>, path: &Arg<'_>) -> bool {
    path.globbed().pattern || stem_and_extension(&path.text).1.is_empty() || walker.is_folder(path)
}

fn stash(walker: &mut Walker<'_>, args: &[Arg<'_>]) {
    walker.facts.restores_stash |=
        args.first().is_some_and(|action| lists("pop apply branch", &action.text));
    pathspecs(walker, args);
    // With nothing to stash, a later `git stash pop` would take an older stash.
    if has(args, "a u all include-untracked") {
        walker.facts.stashes_untracked = true;
        let has_paths = args.first().is_none_or(|action| action.text != "save");
        let mut paths = operands(args, PROSE);
        paths.retain(|path| has_paths && path.text != "push");
        if paths.is_empty() || paths.iter().any(|path| path.text.starts_with(':')) {
            walker.list_workspace(Role::Fed);
        }
        paths.iter().for_each(|path| walker.note(Role::Fed, &path.globbed()));
    }
}

fn clean(walker: &mut Walker<'_>, args: &[Arg<'_>]) {
    let mut paths = operands(args, PROSE);
    if paths.is_empty() {
        paths.push(Arg::literal("."));
    }
    for path in &paths {
        // A leading `:` is Git's magic, which may stand for anything.
        let root = Arg::literal(walker.workspace.root());
        let path = if path.text.starts_with(':') { &root } else { path };
        if walker.spend(path.text.len() / 32) {
            delete(walker, path);
            walker.note(Role::Fed, &path.globbed());
        }
    }
}

fn delete(walker: &mut Walker<'_>, path: &Arg<'_>) {
    let is_pattern = path.globbed().pattern;
    walker
        .delete(&path.globbed(), if is_pattern { Removal::DeletedBelow } else { Removal::Deleted });
    name_to_git(walker, path);
}

fn add(walker: &mut Walker<'_>, args: &[Arg<'_>]) {
    let paths = operands(args, "");
    let is_many = paths.iter().any(|path| is_many(walker, path))
        || has(args, "i interactive pathspec-from-file stdin")
        || paths.is_empty() && has(args, "A all");
    walker.facts.stages_everything |= is_many || has(args, "A u p all update patch");
    if is_many && !has(args, "u update") {
        walker.facts.sweep(if has(args, "f force") { Sweep::Other } else { Sweep::GitAdd });
    }
    pathspecs(walker, args);
    if args.iter().any(Arg::is_unknown) {
        walker.raise_texts(Role::Code);
        walker.end_listings();
        // It may be given any name, and it fails on one that is hidden from it.
        walker.note(Role::Pathspec { expanded: true }, &Arg::literal("**").globbed());
    }
}

fn new_repository(walker: &mut Walker<'_>, clones: bool, args: &[Arg<'_>]) {
    match &*operands(args, "b c j o branch config depth filter initial-branch jobs origin") {
        [source] if clones => {
            let name = file_name(source.text.trim_end_matches('/'));
            walker.make_folder(&source.with(name.strip_suffix(".git").unwrap_or(name)));
        }
        [.., folder] => walker.make_folder(folder),
        [] => {}
    }
}

fn with_message(walker: &mut Walker<'_>, args: &[Arg<'_>]) {
    for token in tokens(args, WITH_MESSAGE) {
        match token {
            Token::Valued("F" | "file", file) => consumed_file(walker, &file),
            Token::Valued("m" | "message", text) => message(walker, &text),
            Token::Operand(path) => pathspec(walker, path),
            _ => {}
        }
    }
}

fn apply(walker: &mut Walker<'_>, args: &[Arg<'_>]) {
    walker.reader = Reader::Program;
    walker.facts.opens_unnamed = true;
    let patches = operands(args, "p C directory exclude include");
    if has(args, "check stat numstat summary") && !has(args, "apply") {
        patches.iter().for_each(|patch| walker.note(Role::Read, patch));
    } else {
        walker.consumes_input |= patches.is_empty();
        patches.iter().for_each(|patch| consumed_file(walker, patch));
    }
}

fn list_untracked(walker: &mut Walker<'_>, args: &[Arg<'_>]) {
    if operands(args, PROSE).is_empty() {
        walker.list_workspace(Role::Listed);
    }
    pathspecs(walker, args);
}

fn pathspecs(walker: &mut Walker<'_>, args: &[Arg<'_>]) {
    operands(args, PROSE).iter().for_each(|path| pathspec(walker, path));
}

/// Git expands the wildcards that the shell has not.
fn pathspec(walker: &mut Walker<'_>, path: &Arg<'_>) {
    if path.pattern && walker.shell == Shell::Bash {
        walker.list(path, false);
    } else {
        walker.note(Role::Listed, &path.globbed());
    }
    name_to_git(walker, path);
}

fn name_to_git(walker: &mut Walker<'_>, path: &Arg<'_>) {
    walker.note(Role::Pathspec { expanded: path.pattern }, &path.globbed());
}
