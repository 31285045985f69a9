//! Programs that run a project's named tasks: `make`, `npm`, `tox`.

use super::options::{Token, tokens};
use crate::facts::{Family, Handling, Role, Sweep};
use crate::path::ancestors;
use crate::walk::{Arg, Walker};
use crate::word_list::lists;

#[derive(Debug, Clone, Copy)]
pub(super) struct Tasks {
    /// The language of the tests that it is likely to run.
    pub family: Family,
    /// The names that its file of tasks may have.
    pub files: &'static str,
    /// The options that take a value, those in `file` and `chdir` included.
    pub valued: &'static str,
    /// The options that name another file of tasks.
    pub file: &'static str,
    /// The options that name the folder in which it looks.
    pub chdir: &'static str,
    /// It also looks in the folders above.
    pub looks_up: bool,
    /// Whatever it is asked for, it runs tests.
    pub always_tests: bool,
}

/// The verbs of package managers that start no task of the project's.
const INSTALLS: &str = "install add i ci remove sync";

/// What a task runs is not known here, but its name tells.
pub(super) fn run(walker: &mut Walker<'_>, tasks: &Tasks, args: &[Arg<'_>]) {
    walker.start_program();
    let installs = args.iter().any(|arg| lists(INSTALLS, &arg.text));
    if args.first().is_some_and(|verb| lists("pack publish", &verb.text)) {
        walker.facts.sweep(Sweep::Other);
    }
    let is_test = |arg: &Arg<'_>| {
        arg.text.contains("test") || lists("t check jest mocha coverage spec", &arg.text)
    };
    if tasks.always_tests || !installs && args.iter().any(is_test) {
        // The task may start in the project's root, wherever the shell is.
        walker.note(Role::Tests(tasks.family), &Arg::literal("\0"));
    }
    args.iter().for_each(|arg| walker.argument(arg));
    if !installs || tasks.family != Family::JavaScript {
        task_files(walker, tasks, args);
    }
}

fn task_files(walker: &mut Walker<'_>, tasks: &Tasks, args: &[Arg<'_>]) {
    let (mut folder, mut file) = (Arg::literal("."), None);
    for token in tokens(args, tasks.valued) {
        match token {
            Token::Valued(name, value) if lists(tasks.chdir, name) => folder = value,
            Token::Valued(name, value) if lists(tasks.file, name) => file = Some(value),
            _ => {}
        }
    }
    if let Some(file) = file {
        let is_absolute = walker.workspace.is_absolute(&file.text);
        return walker
            .handle(Handling::Tasks, &if is_absolute { file } else { folder.join(&file) });
    }
    for name in tasks.files.split_whitespace() {
        let Some(path) = walker.in_workspace(&folder.join(&Arg::literal(name))) else { return };
        let mut paths = Vec::new();
        if tasks.looks_up && path != name {
            paths.push(name.to_owned());
            paths.extend(ancestors(&path).map(|above| format!("{above}/{name}")));
        } else {
            paths.push(path);
        }
        if walker.spend(paths.iter().map(String::len).sum()) {
            let nearest_first = paths.into_iter().rev();
            walker.facts.handled.extend(nearest_first.map(|path| (Handling::Tasks, path)));
        }
    }
}
