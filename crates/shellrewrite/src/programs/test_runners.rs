//! Programs that find their own tests, and so need held tests without naming them.

use memchr::memmem::find;

use super::kinds::Program;
use super::options::{Token, tokens};
use super::table::{self, STARTED_IN_CODE};
use crate::facts::{Family, Role};
use crate::path::stem_and_extension;
use crate::walk::{Arg, Launch, Walker};
use crate::word_list::lists;

const VALUED: &str = "k m p c o n W r t tb maxfail ignore deselect rootdir junitxml timeout durations \
    color cov-report config require reporter grep start-directory pattern";

pub(super) fn runner(walker: &mut Walker<'_>, family: Family, args: &[Arg<'_>], launch: Launch) {
    walker.start_program();
    let discovers = args.iter().any(|arg| arg.text == "discover");
    let valued = if discovers { "s p t k start-directory pattern" } else { VALUED };
    let (mut narrowed, mut after_unknown_option) = (false, false);
    for token in tokens(args, valued) {
        match &token {
            Token::Flag("version" | "help") => return,
            Token::Flag(_) => {}
            Token::Valued("p" | "pattern", pattern) if discovers => {
                walker.note(Role::Read, &Arg::literal("**").join(&pattern.globbed()));
            }
            Token::Valued(_, value) => walker.argument(value),
            Token::Operand(arg) => {
                let path = arg.with(arg.text.split_once("::").map_or(&*arg.text, |(path, _)| path));
                let (_, extension) = stem_and_extension(&path.text);
                if lists("py js mjs cjs jsx ts mts cts tsx rb php t bats ps1", extension) {
                    walker.run_script(&path.globbed(), "", launch.pinned(), false);
                    // JavaScript runners take a file name as a filter on every path.
                    if family != Family::Python {
                        walker.note(Role::FileNames, &path);
                    }
                    narrowed = true;
                } else {
                    walker.argument(&path);
                    walker.note(Role::Tests(family), &path);
                    narrowed |= family == Family::Python && !discovers && !after_unknown_option;
                }
            }
        }
        after_unknown_option = matches!(token, Token::Flag(name) if name.len() > 1);
    }
    if !narrowed {
        walker.note(Role::Tests(family), &Arg::literal("."));
    }
}

/// The kinds of test that program text may start a runner for.
pub(crate) fn tests_started_in_code(text: &str) -> impl Iterator<Item = Family> {
    let starts =
        |marks: &[&str]| marks.iter().any(|mark| find(text.as_bytes(), mark.as_bytes()).is_some());
    let found = STARTED_IN_CODE.iter().filter(move |(_, marks)| starts(marks));
    found.map(|(family, _)| *family)
}

/// The kinds of test that the runners named in a Makefile or the like look for, once each.
pub(crate) fn tests_started_in_tasks(text: &str) -> Vec<Family> {
    let mut families = Vec::new();
    for word in text.split(|c: char| !c.is_ascii_alphanumeric() && !"_-".contains(c)) {
        let family = match table::lookup(word) {
            Some(Program::Tests(family)) => family,
            Some(Program::Tasks(tasks)) if tasks.always_tests => tasks.family,
            _ if word == "--test" => Family::JavaScript,
            _ => continue,
        };
        if !families.contains(&family) {
            families.push(family);
        }
    }
    families
}
