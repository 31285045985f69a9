//! A script that an earlier turn set aside comes back only for a command that names it.

use scratch_vault_shellrewrite::{Context, PathStyle, Script, analyze, started_by_program};

use crate::support::{all, bash, pwsh};

fn gone() -> Vec<Script> {
    let scripts = [
        Script::new("debug.py"),
        Script::new("test_fix.py"),
        Script::new("test.py"),
        Script::new("probe/one.py").own_folder("probe"),
        Script::new("tmp/two.py").scratch_folder("tmp"),
        Script::new("src/_three.py"),
    ];
    scripts.map(|script| script.only_by_name(true)).into()
}

#[track_caller]
fn gets(context: &Context, lent: &[&str], commands: &[&str]) {
    let context = context.clone().hides_loans(true).list_folder(|_| Vec::new());
    all(commands.iter().map(|&command| {
        let analysis = analyze(command, &context);
        let plan = analysis.plan(&gone());
        let is_foretold = |path: &String| {
            analysis.may_name_others()
                || analysis.named().iter().any(|it| it.eq_ignore_ascii_case(path))
        };
        assert!(plan.lends.iter().all(is_foretold), "{command}");
        assert!(plan.folders.is_empty() || plan.lends.len() == 1 || analysis.may_name_others());
        let found = [plan.lends, plan.guards].concat().join(" ");
        (command.to_owned(), found, lent.join(" "))
    }));
}

#[test]
fn commands_that_do_not_name_it_find_nothing() {
    let commands = [
        "pytest",
        "pytest -q src",
        "python -m unittest discover",
        "npm test",
        "cargo test",
        "make debug",
        "ls *.py",
        "wc -l *.py src/*.py",
        "cat */*",
        "ruff check .",
        "grep -r TODO .",
        "find . -name '*.py' | xargs wc -l",
        "tar czf /tmp/a.tgz .",
        "cp -r src /tmp/copy",
        "rm -rf src",
        "git pull",
        "git switch main",
        "git stash -u && git stash pop",
        "git clean -fd",
        "git add -A",
        "git add *.py",
        "python -c 'import pytest; pytest.main([])'",
        "python -c 'import logging\nlogging.debug(\"test\")'",
    ];
    gets(&bash(), &[], &commands);
    gets(&pwsh(), &[], &["Get-ChildItem -Recurse *.py | Get-Content", "Get-Content *.py"]);
}

#[test]
fn its_path_or_part_of_its_name_brings_it() {
    let commands = [
        "python debug.py",
        "cat ./debug.py",
        "cd src && python ../debug.py",
        "cat \"$ROOT/debug.py\"",
        "wc -l deb*",
        "wc -l deb*.py(N)",
        "cat de(bug|mo).py",
        "find . -name 'debug*'",
        "git add debug.py",
        "python -m debug",
        "python -c 'import os, debug'",
        "python -c 'exec(open(\"debug.py\").read())'",
    ];
    gets(&bash(), &["debug.py"], &commands);
    gets(&bash(), &["test_fix.py"], &["pytest test_fix.py::one", "python -m unittest test_fix"]);
    gets(&bash().style(PathStyle::PosixIgnoringCase), &["debug.py"], &["cat /WS/Debug.py"]);
    gets(&bash(), &[], &["cat Debug.py"]);
    gets(&pwsh(), &["debug.py"], &[r"python .\DEBUG.py", "Get-Content deb*.py"]);
}

#[test]
fn a_folder_for_throwaway_files_brings_it() {
    gets(&bash(), &["probe/one.py"], &["ls probe", "cd probe && pytest", "cat probe/*.py"]);
    gets(&bash(), &["tmp/two.py"], &["ls tmp", "rm -r tmp", "wc -l tmp/*"]);
}

#[test]
fn a_file_that_is_written_anew_is_another() {
    let anew = [
        "echo 1 > debug.py",
        "cat > debug.py <<EOF\nprint(1)\nEOF\npython debug.py",
        "echo '# debug.py' > debug.py && python debug.py",
        "cp src/a.py debug.py",
        "echo 1 > debug.py; python -c 'import debug'",
        "echo 1 > probe/new.py",
    ];
    gets(&bash(), &[], &anew);
    let read_first = [
        "echo 1 >> debug.py",
        "sed -i s/a/b/ debug.py",
        "cp debug.py a; echo 1 > debug.py",
        "cp missing.py debug.py; touch debug.py",
    ];
    gets(&bash(), &["debug.py"], &read_first);

    let analysis = analyze("echo > a; echo >> b; sed -i d c; cp x d.py; echo >> a", &bash());
    let whole: Vec<_> = analysis.outputs().iter().map(|it| it.replaces_whole).collect();
    assert_eq!(whole, [true, false, false, true]);
}

#[test]
fn a_program_or_a_task_brings_it_only_by_name() {
    let started = |name, text| started_by_program(name, text, &bash(), &gone());
    assert_eq!(started("run.sh", "pytest; python debug.py"), ["debug.py"]);
    assert_eq!(started("run.py", "pytest.main([])"), [""; 0]);
    assert_eq!(analyze("make", &bash()).tests_started(&["all:\n\tpytest"], &gone()), [""; 0]);
}

#[test]
fn everyday_commands_are_known_to_name_nothing_else() {
    let commands = [
        "git status",
        "git diff src/a.py",
        "ls -la",
        "cat src/a.py | head",
        "pytest -q",
        "grep -rn TODO .",
        "wc -l *.py",
        "python src/a.py > out.txt",
    ];
    all(commands.map(|it| (it.to_owned(), analyze(it, &bash()).may_name_others(), false)));
}
