//! The everyday tools that read, write, copy and remove files.

use super::options::{Token, operands, tokens};
use crate::facts::{Handling, Removal, Role};
use crate::walk::{Arg, Reader, Walker};
use crate::word_list::lists;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Files {
    Read,
    /// Prints its files whole.
    Print,
    /// Looks at files, but also compares text.
    Test,
    /// Reads its files, and others.
    Install,
    /// Lists its files, or else the working directory.
    List,
    /// Tells something about each of its files, or else about its input.
    Inspect,
    /// Handles folders with everything in them.
    Tree {
        changes: bool,
    },
    Delete,
    /// Packs or sends folders with everything in them.
    Archive,
    MakeFolder,
    Touch,
    Tee,
    Copy,
    Move,
    Sed,
    /// Its first operand is a program, and the others are files.
    Awk,
    Dd,
    /// Writes the file that one of these options names.
    Download(&'static str),
}

pub(super) fn run(walker: &mut Walker<'_>, kind: Files, args: &[Arg<'_>]) {
    match kind {
        Files::Read => each(walker, Role::Read, args, ""),
        Files::Print => {
            let files = operands(args, "");
            files.iter().for_each(|file| walker.input_file(file));
            if let ([file], [_]) = (&*files, args) {
                walker.print(file);
            }
        }
        Files::Test => {
            // As in `[ -z "$(git status --porcelain)" ]`.
            if args.iter().any(|arg| lists("-z -n = == != -eq -ne -gt -lt", &arg.text)) {
                walker.end_listings();
            }
            each(walker, Role::Read, args, "");
        }
        Files::Install => {
            walker.facts.opens_unnamed = true;
            each(walker, Role::Read, args, "");
        }
        Files::List | Files::Inspect => {
            let files = operands(args, "I ignore exclude");
            files.iter().for_each(|file| walker.list(file, kind == Files::Inspect));
            match kind {
                _ if !files.is_empty() => {}
                Files::List => walker.note(Role::Listed, &Arg::literal(".")),
                _ => walker.end_listings(),
            }
        }
        Files::Tree { changes } => {
            each(walker, Role::Tree { changes }, args, "exclude");
            reach_below(walker, args);
        }
        Files::Delete => {
            // `rimraf` and its kin expand wildcards themselves.
            let is_quoted = |path: &Arg<'_>| path.text.contains("**");
            for path in operands(args, "") {
                let path = if is_quoted(&path) { path.globbed() } else { path.clone() };
                walker.delete(&path, Removal::Deleted);
            }
            reach_below(walker, args);
        }
        Files::Archive => {
            walker.facts.opens_unnamed = true;
            unpacked_into(walker, args);
            // As in `find . | tar -cf a.tar -T -`.
            if args
                .iter()
                .any(|arg| lists("-T -@", &arg.text) || arg.text.starts_with("--files-from"))
            {
                walker.reader = Reader::Program;
            }
            each(walker, Role::Tree { changes: true }, args, "exclude");
            // What `rsync` does not send is deleted where it sends to.
            if args.iter().any(|arg| arg.text.starts_with("--del"))
                && let Some(destination) = operands(args, "e exclude include").last()
            {
                walker.delete(destination, Removal::Deleted);
            }
        }
        Files::MakeFolder => operands(args, "m mode").iter().for_each(|it| walker.make_folder(it)),
        Files::Touch => {
            operands(args, "d r t date").iter().for_each(|file| walker.write(file, true));
        }
        Files::Tee => {
            let appends =
                tokens(args, "").any(|token| matches!(token, Token::Flag("a" | "append")));
            for file in &operands(args, "") {
                if appends { walker.edit(file) } else { walker.write(file, false) }
            }
        }
        Files::Copy | Files::Move => transfer(walker, args, kind == Files::Move),
        Files::Sed | Files::Awk => edit(walker, args, kind),
        Files::Dd => {
            for arg in args {
                match arg.text.split_once('=') {
                    Some(("if", file)) => walker.note(Role::Read, &arg.with(file)),
                    Some(("of", file)) => walker.write(&arg.with(file), true),
                    _ => {}
                }
            }
        }
        Files::Download(output) => {
            walker.facts.opens_unnamed = true;
            for token in tokens(args, output) {
                match token {
                    Token::Valued(name, file) if lists(output, name) && file.text != "-" => {
                        walker.write(&file, false);
                    }
                    Token::Valued(_, value) => walker.note(Role::FileNames, &value),
                    Token::Operand(arg) => walker.note(Role::FileNames, arg),
                    Token::Flag(_) => {}
                }
            }
        }
    }
}

/// Unlike a copy or an archive of the whole workspace, `-r` is to reach every script.
fn reach_below(walker: &mut Walker<'_>, args: &[Arg<'_>]) {
    if tokens(args, "").any(|token| matches!(token, Token::Flag("r" | "R" | "recursive"))) {
        each(walker, Role::Fed, args, "exclude");
    }
}

/// Gives every operand one role. The values of the options in `ignored` are not files.
pub(super) fn each(walker: &mut Walker<'_>, role: Role, args: &[Arg<'_>], ignored: &'static str) {
    for token in tokens(args, ignored) {
        match token {
            Token::Operand(file) => walker.note(role, file),
            Token::Valued(name, value) if !lists(ignored, name) => walker.note(Role::Read, &value),
            _ => {}
        }
    }
}

pub(super) fn transfer(walker: &mut Walker<'_>, args: &[Arg<'_>], mut moves: bool) {
    let (mut files, mut folder) = (Vec::new(), None);
    for token in tokens(args, "t S m o g target-directory suffix mode owner group") {
        match token {
            Token::Operand(file) => files.push(file.clone()),
            Token::Valued("t" | "target-directory", target) => folder = Some(target),
            // A link is no copy.
            Token::Flag("s" | "l" | "link" | "symbolic-link") => moves = true,
            _ => {}
        }
    }
    let copies_folders = tokens(args, "")
        .any(|it| matches!(it, Token::Flag("a" | "r" | "R" | "archive" | "recursive")));
    if let ([_, destination], true) = (files.as_slice(), copies_folders) {
        walker.handle(Handling::MadeFolder, destination);
    }
    match (folder, files.as_slice()) {
        (Some(folder), sources) => walker.transfer(sources, &folder, true, moves),
        // `ln` links into the working directory.
        (None, [_]) => walker.transfer(&files, &Arg::literal("."), true, true),
        (None, [sources @ .., destination]) => walker.transfer(sources, destination, false, moves),
        (None, []) => {}
    }
}

/// `tar x… -C folder` and `unzip -d folder`.
fn unpacked_into(walker: &mut Walker<'_>, args: &[Arg<'_>]) {
    let is_mode =
        |it: &Arg<'_>| it.text == "--extract" || it.text.len() < 8 && it.text.contains('x');
    let extracts = args.first().is_some_and(is_mode);
    for token in tokens(args, "C d directory") {
        if let Token::Valued(name, folder) = token
            && (name == "d" || extracts && lists("C directory", name))
        {
            walker.make_folder(&folder);
        }
    }
}

fn edit(walker: &mut Walker<'_>, args: &[Arg<'_>], kind: Files) {
    let valued = if kind == Files::Sed { "e f expression file" } else { "f F v i file" };
    let (mut files, mut has_program, mut backup_suffix) = (Vec::new(), false, None);
    let mut tokens = tokens(args, valued);
    while let Some(token) = tokens.next() {
        match token {
            Token::Flag("i" | "in-place") => {
                let attached = tokens.attached();
                // BSD sed takes the suffix as an argument of its own.
                let is_suffix = |arg: &&Arg<'_>| {
                    attached.is_empty() && arg.text.starts_with('.') && !arg.text.contains('/')
                };
                let apart = tokens
                    .rest
                    .first()
                    .filter(is_suffix)
                    .filter(|_| !has_program && files.is_empty());
                tokens.rest = &tokens.rest[usize::from(apart.is_some())..];
                backup_suffix = Some(apart.map_or(attached, |arg| &arg.text).to_owned());
            }
            Token::Valued("in-place", suffix) => backup_suffix = Some(suffix.text.into_owned()),
            Token::Valued("i", library) if library.text == "inplace" => {
                backup_suffix = Some(String::new());
            }
            Token::Valued(name, value) => {
                has_program |= lists("e f expression file", name);
                program(walker, &value, kind);
            }
            Token::Operand(file) if !file.text.is_empty() => files.push(file),
            _ => {}
        }
    }
    for (index, file) in files.into_iter().enumerate() {
        if index == 0 && !has_program {
            program(walker, file, kind);
        } else if let Some(suffix) = &backup_suffix {
            walker.edit_with_backup(file, suffix);
        } else {
            walker.note(Role::Read, file);
        }
    }
}

/// A program may open files itself, but what sed substitutes is only text.
fn program(walker: &mut Walker<'_>, text: &Arg<'_>, kind: Files) {
    let substitutes = kind == Files::Sed && text.text.starts_with("s/");
    walker.note(if substitutes { Role::Data } else { Role::FileNames }, text);
}
