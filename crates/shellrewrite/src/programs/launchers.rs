//! Programs that run a script, and programs that start another program.

use super::kinds::{Effect, Runner, Wrapper};
use super::options::{Token, tokens};
use super::{arguments, run_within, table, tasks, test_runners};
use crate::Shell;
use crate::facts::{Family, Removal, Role};
use crate::path::{file_name, stem_and_extension};
use crate::syntax::{Scope, split_assignment};
use crate::walk::{Arg, Launch, Reader, Walker};
use crate::word_list::lists;

pub(super) fn runner(
    walker: &mut Walker<'_>,
    runner: &Runner,
    args: &[Arg<'_>],
    mut launch: Launch,
    depth: usize,
) {
    walker.start_program();
    let mut tokens = tokens(args, runner.valued);
    let (mut verb, mut takes_text, mut has_code) = (runner.verb, false, false);
    let mut backup_suffix = None;
    while let Some(token) = tokens.next() {
        match token {
            Token::Flag("test") => {
                return test_runners::runner(walker, Family::JavaScript, tokens.rest, launch);
            }
            Token::Flag(name) => {
                takes_text |= runner.is_shell && name == "c";
                if name == "i" && lists(runner.pinning, name) {
                    backup_suffix = Some(tokens.attached());
                }
                launch.movable &= !lists(runner.pinning, name);
            }
            Token::Valued(name, module) if name == runner.module => {
                return run_module(walker, &module, tokens.rest, launch, depth);
            }
            Token::Valued(name, code) if lists(runner.code, name) => {
                walker.run_text(runner.language, &code);
                walker.note(Role::Code, &code);
                has_code = true;
            }
            Token::Valued(name, value) => {
                launch.movable &= !lists(runner.pinning, name);
                walker.argument(&value);
            }
            Token::Operand(file) if has_code && let Some(suffix) = backup_suffix => {
                walker.edit_with_backup(file, suffix);
            }
            Token::Operand(arg) if has_code => walker.argument(arg),
            Token::Operand(arg) if arg.text == verb => verb = "",
            Token::Operand(arg) if !verb.is_empty() && arg.text == "test" => {
                return test_runners::runner(walker, Family::JavaScript, tokens.rest, launch);
            }
            Token::Operand(arg) if !verb.is_empty() && arg.text == "eval" => {
                tokens.rest.iter().for_each(|code| walker.run_text(runner.language, code));
                return tokens.rest.iter().for_each(|code| walker.note(Role::Code, code));
            }
            // `bun run build` starts a task of package.json.
            Token::Operand(task)
                if !runner.verb.is_empty() && !task.text.contains(['.', '/', '\0']) =>
            {
                return tasks::run(walker, &table::NPM, args);
            }
            Token::Operand(script) => {
                if takes_text {
                    walker.shell_program(Shell::Bash, &script.text);
                } else if lists("- /dev/stdin", &script.text) {
                    walker.runs_input(runner.language);
                } else {
                    walker.run_script(script, runner.extensions, launch, false);
                }
                let is_entry = lists("manage.py setup.py", file_name(&script.text));
                if is_entry && tokens.rest.first().is_some_and(|verb| verb.text == "test") {
                    walker.note(Role::Tests(Family::Python), &Arg::literal("."));
                }
                return tokens.rest.iter().for_each(|arg| walker.argument(arg));
            }
        }
    }
    if !has_code {
        walker.runs_input(runner.language);
    }
    if runner.is_shell {
        walker.reader = Reader::Shell(Shell::Bash);
    }
}

/// `python -m module args`.
fn run_module(
    walker: &mut Walker<'_>,
    module: &Arg<'_>,
    args: &[Arg<'_>],
    launch: Launch,
    depth: usize,
) {
    let launch = Launch { direct: false, ..launch.pinned() };
    let inner =
        args.iter().position(|arg| arg.text == "-m").filter(|_| depth < super::MAX_WRAPPERS);
    match (&*module.text, inner.and_then(|at| args[at + 1..].split_first())) {
        ("pytest" | "unittest" | "nose" | "nose2", _) => {
            test_runners::runner(walker, Family::Python, args, launch);
        }
        ("tox" | "nox", _) => tasks::run(walker, &table::TOX, args),
        ("coverage" | "cProfile" | "pdb", Some((module, args))) => {
            run_module(walker, module, args, launch, depth + 1);
        }
        ("pip", _) => args.iter().for_each(|arg| walker.note(Role::Read, arg)),
        _ => {
            walker.note(Role::Module, module);
            arguments(walker, args);
        }
    }
}

pub(super) fn wrapper(
    walker: &mut Walker<'_>,
    wrapper: &Wrapper,
    args: &[Arg<'_>],
    mut launch: Launch,
    depth: usize,
) {
    launch.direct &= wrapper.effect == Effect::SameShell;
    launch.movable &= wrapper.effect != Effect::OtherUser;
    walker.facts.leaves_running |= wrapper.effect == Effect::Detaches;
    let mut tokens = tokens(args, wrapper.valued);
    let (mut needs_verb, mut operands, mut folder) =
        (!wrapper.verbs.is_empty(), wrapper.operands, None);
    while let Some(token) = tokens.next() {
        match token {
            // `command -v` only looks a name up.
            Token::Flag("v" | "V") if wrapper.effect == Effect::SameShell => launch.movable = false,
            Token::Flag(_) => {}
            Token::Valued("m" | "module", module) => {
                walker.start_program();
                return run_module(walker, &module, tokens.rest, launch, depth);
            }
            Token::Valued(name, value) if lists(wrapper.chdir, name) => folder = Some(value),
            Token::Valued(name, code) if lists(wrapper.code, name) => {
                walker.payload(Shell::Bash, Scope::Subshell, &code.text);
                launch.movable = false;
            }
            Token::Valued(_, value) => walker.argument(&value),
            Token::Operand(verb) if needs_verb && !lists(wrapper.verbs, &verb.text) => {
                return tasks::run(walker, &table::TASKS, args);
            }
            Token::Operand(_) if needs_verb => needs_verb = false,
            Token::Operand(dash) if dash.text == "-" && !wrapper.extensions.is_empty() => {
                walker.runs_input(wrapper.extensions);
                return arguments(walker, tokens.rest);
            }
            Token::Operand(dash) if dash.text == "-" => {}
            Token::Operand(own) if operands > 0 || split_assignment(&own.text).is_some() => {
                operands = operands.saturating_sub(1);
                walker.argument(own);
                if let Some((variable, value)) = split_assignment(&own.text) {
                    walker.search_path(variable, &own.with(value));
                }
            }
            Token::Operand(command) => {
                if let Some(folder) = &folder {
                    walker.open(Scope::Subshell);
                    walker.change_folder(Some(folder));
                }
                if lists(wrapper.extensions, stem_and_extension(&command.text).1) {
                    walker.run_script(command, wrapper.extensions, launch, false);
                    arguments(walker, tokens.rest);
                } else {
                    let words = &args[args.len() - tokens.rest.len() - 1..];
                    run_within(walker, words, launch, depth + 1);
                }
                return if folder.is_some() {
                    walker.close()
                };
            }
        }
    }
}

/// `pwsh` and `powershell`, whose options are whole words that may be cut short.
pub(super) fn powershell(
    walker: &mut Walker<'_>,
    runs_file: bool,
    mut args: &[Arg<'_>],
    mut launch: Launch,
) {
    walker.start_program();
    let mut runs_file = runs_file;
    while let Some((arg, rest)) = args.split_first() {
        let Some(option) = arg.text.strip_prefix('-').map(str::to_ascii_lowercase) else { break };
        args = rest;
        let is = |name: &str, shortest| option.len() >= shortest && name.starts_with(&option);
        if is("command", 1) || is("file", 1) {
            runs_file = is("file", 1);
            break;
        }
        let changes_folder = is("workingdirectory", 2) || option == "wd";
        if changes_folder
            || is("executionpolicy", 2)
            || is("windowstyle", 1)
            || is("outputformat", 1)
            || option == "ep"
        {
            args = args.get(1..).unwrap_or_default();
        }
        if changes_folder {
            launch.movable = false;
            args.iter().for_each(|arg| walker.note(Role::FileNames, arg));
        }
    }
    match args.split_first().filter(|(first, _)| first.text != "-") {
        None => {
            walker.runs_input("ps1");
            walker.reader = Reader::Shell(Shell::PowerShell);
        }
        Some((script, rest)) if runs_file => {
            walker.run_script(script, "ps1", launch, false);
            rest.iter().for_each(|arg| walker.argument(arg));
        }
        Some(_) => walker.shell_program(Shell::PowerShell, &Arg::concatenate(args).text),
    }
}

/// `cmd /c`, whose own language is not lexed.
pub(super) fn cmd(walker: &mut Walker<'_>, args: &[Arg<'_>], launch: Launch) {
    walker.start_program();
    let is_switch = |arg: &&Arg<'_>| arg.text.starts_with('/') && arg.text.len() <= 3;
    let mut words = &args[args.iter().take_while(is_switch).count()..];
    let is_batch =
        |arg: &Arg<'_>| lists("bat cmd", &stem_and_extension(&arg.text).1.to_ascii_lowercase());
    if let Some((script, rest)) = words.split_first()
        && is_batch(script)
        && !script.text.contains([' ', '&', '|'])
    {
        walker.run_script(script, "bat cmd", Launch { plain_only: true, ..launch }, false);
        words = rest;
    }
    for word in words {
        walker.note(Role::Code, word);
        walker.note(Role::Tree { changes: true }, &word.globbed());
    }
    cmd_deletions(walker, words);
}

/// `del`, `rd` and `move`, whether the line comes as one word or as several.
fn cmd_deletions(walker: &mut Walker<'_>, words: &[Arg<'_>]) {
    let quoted = |word: &Arg<'_>| match words.len() > 1 && word.text.contains(' ') {
        true => format!("\"{}\"", word.text),
        false => word.text.to_string(),
    };
    let line = words.iter().map(quoted).collect::<Vec<_>>().join(" ");
    for command in line.split(['&', '|']) {
        let pieces = command.split('"').enumerate();
        let words: Vec<_> = pieces
            .flat_map(|(at, piece)| piece.split(move |c: char| at % 2 == 0 && c.is_whitespace()))
            .filter(|word| !word.is_empty())
            .collect();
        let is_verb = |word: &&str| lists("del erase rd rmdir move", &word.to_ascii_lowercase());
        let Some(at) = words.iter().position(is_verb) else { continue };
        let is_below = words.iter().any(|word| word.eq_ignore_ascii_case("/s"));
        let removal = if is_below { Removal::DeletedBelow } else { Removal::Deleted };
        let paths = words[at + 1..].iter().filter(|word| !word.starts_with('/'));
        let paths: Vec<_> = paths.map(|word| Arg::literal(*word)).collect();
        match &*paths {
            [from, to] if words[at].eq_ignore_ascii_case("move") => {
                walker.transfer(&[from.globbed()], to, false, true);
            }
            _ => paths.iter().for_each(|path| walker.delete(&path.globbed(), removal)),
        }
    }
}
