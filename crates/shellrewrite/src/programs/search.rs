//! Programs that list or search files, and those that act on such a list.

use super::options::{Token, operands, tokens};
use super::run_within;
use crate::facts::Role;
use crate::path::file_name;
use crate::walk::{Arg, Launch, Reader, Walker};
use crate::word_list::lists;

/// A program that searches files for a pattern.
#[derive(Debug, Clone, Copy)]
pub(super) struct Search {
    pub valued: &'static str,
    /// The options that give the pattern, which is otherwise the first operand.
    pub implied: &'static str,
    /// The options under which it searches the working directory when it is given no file, or
    /// `None` if it does so whenever nothing is piped to it.
    pub recursive: Option<&'static str>,
}

pub(super) const GIT_GREP: Search =
    Search { valued: "e f A B C", implied: "e f", recursive: Some("untracked no-index") };

pub(super) fn grep(walker: &mut Walker<'_>, search: &Search, args: &[Arg<'_>]) {
    let has = |options| {
        tokens(args, search.valued).any(|token| match token {
            Token::Flag(name) | Token::Valued(name, _) => lists(options, name),
            Token::Operand(_) => false,
        })
    };
    let (mut has_pattern, mut has_files) = (has(search.implied), false);
    for token in tokens(args, search.valued) {
        match token {
            Token::Valued("f" | "file", file) => walker.note(Role::Read, &file),
            Token::Valued("include" | "g" | "glob", name) => {
                found(walker, &Arg::literal("."), &name)
            }
            Token::Operand(file) if has_pattern => {
                walker.list(file, true);
                has_files = true;
            }
            Token::Operand(_) => has_pattern = true,
            _ => {}
        }
    }
    if !has_files && search.recursive.map_or(!walker.is_fed(), has) {
        walker.note(Role::Searched, &Arg::literal("."));
    }
}

/// Files called `name` are listed, anywhere below `folder`.
pub(super) fn found(walker: &mut Walker<'_>, folder: &Arg<'_>, name: &Arg<'_>) {
    let name = name.with(format!("**/{}", file_name(&name.text)));
    walker.note(Role::Found, &folder.join(&name.globbed()));
}

pub(super) fn find(walker: &mut Walker<'_>, args: &[Arg<'_>], launch: Launch, depth: usize) {
    let args = &args[args.iter().take_while(|arg| lists("-H -L -P", &arg.text)).count()..];
    let is_folder = |arg: &&Arg<'_>| !arg.text.starts_with(['-', '(', '!']);
    let (folders, tests) = args.split_at(args.iter().take_while(is_folder).count());
    let here = [Arg::literal(".")];
    // Under several folders, a pattern is taken to match anywhere.
    let anywhere = [Arg::unknown()];
    let base = match folders {
        [] => &here[0],
        [folder] => folder,
        _ => &anywhere[0],
    };
    let negates_group = |pair: &[Arg<'_>]| lists("! -not", &pair[0].text) && pair[1].text == "(";
    let mut filtered = !tests.windows(2).any(negates_group);
    for branch in tests.split(|arg| lists("-o -or", &arg.text)) {
        let mut has_name = false;
        for (at, pair) in branch.windows(2).enumerate() {
            let negated = at > 0 && lists("! -not", &branch[at - 1].text);
            if lists("-name -iname -path -ipath -wholename", &pair[0].text)
                && !negated
                && walker.spend(base.text.len())
            {
                found(walker, base, &pair[1]);
                has_name = true;
            }
        }
        filtered &= has_name;
    }
    if !filtered {
        let folders = if folders.is_empty() { &here } else { folders };
        folders.iter().for_each(|folder| walker.note(Role::Listed, folder));
    }
    let mut rest = tests;
    while let Some(test) = rest.split_off_first() {
        if test.text == "-delete" {
            walker.delete_listed();
            walker.act_on_input();
        } else if lists("-exec -execdir -ok -okdir", &test.text) {
            let length = rest.iter().position(|arg| lists("; +", &arg.text)).unwrap_or(rest.len());
            act_on_list(walker, &rest[..length], "{}", launch, depth);
            rest = &rest[length..];
        }
    }
}

/// `fd [pattern [folder…]]`, whose pattern is not looked into.
pub(super) fn fd(walker: &mut Walker<'_>, args: &[Arg<'_>], launch: Launch, depth: usize) {
    let action = args.iter().position(|arg| lists("-x -X --exec --exec-batch", &arg.text));
    let (own, action) = args.split_at(action.unwrap_or(args.len()));
    let operands = operands(own, "e t d E S extension type max-depth exclude size");
    operands.iter().take(1).for_each(|pattern| found(walker, &Arg::literal("."), pattern));
    let here = [Arg::literal(".")];
    let folders = operands.get(1..).filter(|folders| !folders.is_empty()).unwrap_or(&here);
    folders.iter().for_each(|folder| walker.note(Role::Listed, folder));
    if let Some((_, words)) = action.split_first() {
        act_on_list(walker, words, "{}", launch, depth);
    }
}

pub(super) fn xargs(walker: &mut Walker<'_>, args: &[Arg<'_>], launch: Launch, depth: usize) {
    let mut tokens = tokens(args, "a d E I L n P s arg-file delimiter max-args max-procs");
    let mut placeholder = Arg::literal("{}");
    while let Some(token) = tokens.next() {
        match token {
            Token::Valued("I" | "replace", text) => placeholder = text,
            Token::Valued("a" | "arg-file", file) => walker.input_file(&file),
            Token::Operand(_) => {
                let words = &args[args.len() - tokens.rest.len() - 1..];
                let act =
                    |walker: &mut _| act_on_list(walker, words, &placeholder.text, launch, depth);
                // What `<` gives it is not known yet.
                if walker.acts_on_input(act) {
                    walker.reader = Reader::Program;
                }
                return;
            }
            _ => {}
        }
    }
}

/// Runs `words` on files from a list, which stand for `placeholder` or come last.
fn act_on_list(
    walker: &mut Walker<'_>,
    words: &[Arg<'_>],
    placeholder: &str,
    launch: Launch,
    depth: usize,
) {
    let mut filled: Vec<_> =
        words.iter().map(|word| word.with(word.text.replace(placeholder, "\0"))).collect();
    if !filled.iter().any(Arg::is_unknown) {
        filled.push(Arg::unknown());
    }
    run_within(walker, &filled, Launch { direct: false, ..launch.pinned() }, depth + 1);
}
