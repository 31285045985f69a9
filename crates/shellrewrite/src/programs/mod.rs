//! What each program does with its arguments.

mod cmdlets;
mod compilers;
mod files;
mod git;
mod kinds;
mod launchers;
mod messages;
mod options;
mod parameters;
mod search;
mod table;
mod tasks;
mod test_runners;

use std::borrow::Cow;

use crate::Shell;
use crate::facts::{Family, Handling, Removal, Role, Sweep};
use crate::path::{PathStyle, file_name, stem_and_extension};
use crate::syntax::Scope;
use crate::walk::{Arg, Launch, Reader, Walker};
use crate::word_list::lists;
use kinds::Program;
use options::operands;
pub(crate) use table::{DELETES_IN_CODE, shell_of};
pub(crate) use test_runners::{tests_started_in_code, tests_started_in_tasks};

/// How many programs in a row may start one another before the rest count as mere arguments.
const MAX_WRAPPERS: usize = 16;

/// Whether a function of this name would hide a program that the table knows.
pub(crate) fn is_known(name: &str) -> bool {
    table::lookup(&program_name(name)).is_some()
        || cmdlets::lookup(&program_name(name), true).is_some()
}

/// A command word as the table spells it: `C:\Tools\Python3.12.EXE` is `python`.
fn program_name(word: &str) -> Cow<'_, str> {
    let name = file_name(word);
    if name.bytes().any(|byte| byte.is_ascii_uppercase()) {
        return program_name(&name.to_ascii_lowercase()).into_owned().into();
    }
    let name = name.strip_suffix(".exe").or_else(|| name.strip_suffix(".cmd")).unwrap_or(name);
    let unversioned = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    if unversioned.len() < name.len()
        && lists("python pypy ipython pip lua php ruby perl", unversioned)
    {
        unversioned.into()
    } else if let Some(compiler) = unversioned.strip_suffix('-')
        && lists("gcc g++ clang clang++ gfortran", compiler)
    {
        compiler.into()
    } else {
        name.into()
    }
}

/// Records what a command does, given its words after expansion.
pub(crate) fn run(walker: &mut Walker<'_>, args: &[Arg<'_>], launch: Launch) {
    run_within(walker, args, launch, 0);
}

fn run_within(walker: &mut Walker<'_>, words: &[Arg<'_>], mut launch: Launch, depth: usize) {
    let Some((command, args)) = words.split_first() else { return };
    let name = program_name(&command.text);
    let has_folder = file_name(&command.text).len() < command.text.len();
    launch.movable &= !command.expanded && !walker.restless;
    if walker.shell == Shell::PowerShell
        && launch.direct
        && !has_folder
        && let Some(cmdlet) = cmdlets::lookup(&name, walker.workspace.style == PathStyle::Windows)
    {
        return cmdlets::run(walker, cmdlet, args, launch);
    }
    // `./test` and `tools/find` are the project's own, whatever they are called.
    let installed = !has_folder
        || ["bin/", "bin\\", "Scripts"].iter().any(|mark| command.text.contains(mark))
        || walker.workspace.is_absolute(&command.text);
    let program = table::lookup(&name).filter(|_| installed && depth < MAX_WRAPPERS);
    if matches!(program, None | Some(Program::Tasks(_) | Program::Wrapper(_) | Program::Runner(_)))
    {
        may_scaffold(walker, &name, args);
    }
    let Some(program) = program else {
        return unknown(walker, command, args, launch, has_folder);
    };
    if has_folder {
        walker.note(Role::Read, command);
    }
    let builtin = launch.direct && !has_folder;
    match program {
        Program::Runner(runner) => launchers::runner(walker, &runner, args, launch, depth),
        Program::Wrapper(wrapper) => launchers::wrapper(walker, &wrapper, args, launch, depth),
        Program::PowerShell { runs_file } => launchers::powershell(walker, runs_file, args, launch),
        Program::Cmd => launchers::cmd(walker, args, launch),
        Program::Elsewhere { detaches } => {
            walker.facts.leaves_running |=
                detaches || args.iter().any(|arg| lists("-d --detach", &arg.text));
            arguments(walker, args);
            args.iter().for_each(|arg| walker.note(Role::FileNames, arg));
        }
        Program::Source => {
            if let Some((script, args)) = args.split_first() {
                if !sets_up_environment(script) {
                    walker.start_program();
                }
                walker.run_script(script, table::SHELL_SCRIPTS, launch, false);
                args.iter().for_each(|arg| walker.argument(arg));
                run_in_this_shell(walker, script);
            }
        }
        Program::Eval => {
            let text = Arg::concatenate(args);
            walker.payload(Shell::Bash, Scope::Group, &text.text);
        }
        Program::Trap => {
            args.iter()
                .take(1)
                .for_each(|arg| walker.payload(Shell::Bash, Scope::Deferred, &arg.text));
        }
        Program::Alias => {
            walker.restless = true;
            args.iter().for_each(|arg| walker.argument(arg));
        }
        Program::Cd if builtin => walker.change_folder(operands(args, "").first()),
        Program::Pushd if builtin => walker.push_folder(args.first()),
        Program::Popd if builtin => walker.pop_folder(args.is_empty()),
        Program::Cd | Program::Pushd | Program::Popd => walker.may_move(),
        Program::Declare => args.iter().for_each(|arg| walker.assignment(arg, true, true)),
        Program::ReadInput => {
            walker.reader = Reader::Program;
            args.iter().for_each(|name| walker.assign(&name.text, &[Arg::unknown()], false));
        }
        Program::Wait => walker.has_jobs &= !(args.is_empty() && walker.is_unconditional()),
        Program::Inert => {}
        Program::Prints => {
            for arg in args {
                if arg.pattern && !arg.is_unknown() {
                    walker.list(arg, false);
                } else {
                    walker.note(Role::Data, arg);
                }
            }
        }
        Program::Forge => messages::forge(walker, args),
        Program::Patch => messages::patch(walker, args),
        Program::Versions(sweeping) => {
            if sweeping.is_none_or(|words| args.iter().any(|arg| lists(words, &arg.text))) {
                walker.facts.sweep(Sweep::Other);
                walker.facts.adds_unnamed = true;
            } else if args.first().is_some_and(|verb| lists("purge clean", &verb.text)) {
                walker.delete(&Arg::literal(walker.workspace.root()), Removal::Deleted);
                walker.list_workspace(Role::Fed);
            }
            files::each(walker, Role::Listed, args, "m message");
        }
        Program::Files(kind) => files::run(walker, kind, args),
        Program::Search(search) => search::grep(walker, &search, args),
        Program::Find => search::find(walker, args, launch, depth),
        Program::Fd => search::fd(walker, args, launch, depth),
        Program::Xargs => search::xargs(walker, args, launch, depth),
        Program::Git => git::run(walker, args),
        Program::Tests(family) => test_runners::runner(walker, family, args, launch),
        Program::Tasks(tasks) => tasks::run(walker, &tasks, args),
        Program::Compiler(compiler) => compilers::run(walker, &compiler, args),
        Program::Go => match args.split_first() {
            Some((verb, args)) if verb.text == "build" => {
                compilers::run(walker, &table::GO_BUILD, args)
            }
            Some((verb, args)) if verb.text == "run" => {
                compilers::run(walker, &table::GO_RUN, args)
            }
            _ => tasks::run(walker, &table::TASKS, args),
        },
    }
}

/// `cargo new trial`, `npm create vite trial`, `create-next-app trial`. A template may come before the folder.
fn may_scaffold(walker: &mut Walker<'_>, program: &str, args: &[Arg<'_>]) {
    let rest = match args.split_first() {
        _ if program.starts_with("create-") => args,
        Some((verb, rest)) if lists("new init create startproject", &verb.text) => rest,
        _ => return,
    };
    operands(rest, "").iter().take(2).for_each(|it| walker.handle(Handling::MadeFolder, it));
}

/// A script run by its own path, or a program that the table does not know.
fn unknown(
    walker: &mut Walker<'_>,
    command: &Arg<'_>,
    args: &[Arg<'_>],
    launch: Launch,
    has_folder: bool,
) {
    if has_folder || command.pattern {
        walker.run_script(command, table::EXECUTABLES, launch, true);
    } else {
        // Any folder may be on the search path.
        walker.note(Role::Read, &Arg::unknown().join(command));
        if command.text.contains('.') {
            walker.note(Role::Read, command);
        }
    }
    if args.is_empty() && has_folder && sets_up_environment(command) {
        return;
    }
    arguments(walker, args);
    if walker.shell == Shell::PowerShell
        && stem_and_extension(&command.text).1.eq_ignore_ascii_case("ps1")
    {
        run_in_this_shell(walker, command);
    }
}

/// The arguments of a program of unknown habits, which may start another.
fn arguments(walker: &mut Walker<'_>, args: &[Arg<'_>]) {
    walker.start_program();
    for arg in args {
        walker.argument(arg);
        if lists("pytest unittest jest vitest", &arg.text) {
            walker.note(Role::Tests(Family::Any), &Arg::literal("\0"));
        }
    }
}

/// A script that runs in the shell itself may change its folder. Those that set up an environment
/// are known not to.
fn run_in_this_shell(walker: &mut Walker<'_>, script: &Arg<'_>) {
    if !sets_up_environment(script) {
        walker.may_move();
    }
}

fn sets_up_environment(script: &Arg<'_>) -> bool {
    let known = "activate activate.ps1 .env env .bashrc .profile .bash_profile conda.sh nvm.sh";
    lists(known, &program_name(&script.text))
}
