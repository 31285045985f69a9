//! Programs that find their own tests, and so need held tests without naming them.

use super::lists;
use super::options::{Token, tokens};
use crate::facts::{Family, Role};
use crate::path::stem_and_extension;
use crate::walk::{Arg, Launch, Walker};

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

/// `npm test`, `make check`, `tox`: what a task runs is not known, but its name tells.
pub(super) fn tasks(walker: &mut Walker<'_>, family: Family, program: &str, args: &[Arg<'_>]) {
    walker.start_program();
    let installs = args.iter().any(|arg| lists("install add i ci remove sync", &arg.text));
    walker.facts.stages_everything |=
        args.iter().take(1).any(|verb| lists("pack publish", &verb.text));
    let is_test = |arg: &Arg<'_>| {
        arg.text.contains("test") || lists("t check jest mocha coverage spec", &arg.text)
    };
    if lists("tox nox", program) || !installs && args.iter().any(is_test) {
        // The task may start in the project's root, wherever the shell is.
        walker.note(Role::Tests(family), &Arg::literal("\0"));
    }
    args.iter().for_each(|arg| walker.argument(arg));
}
