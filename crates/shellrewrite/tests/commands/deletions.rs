//! What a command may delete, by example and with real bash and pwsh as oracles.

use scratch_vault_shellrewrite::{Context, Risk, analyze, deleted_by_program};

use crate::support::{all, bash, pwsh};

const FILES: [&str; 6] =
    ["a.md", "b.txt", "docs/c.md", "docs/deep/d.txt", "src/e.py", "my notes.md"];

/// Each command surely puts just these files at risk, and others at most `possibly`.
#[track_caller]
fn risks(context: &Context, wanted: &[&str], possibly: bool, commands: &[&str]) {
    all(commands.iter().map(|&command| {
        let deletions = analyze(command, context).deletions();
        let at_least = |risk| {
            FILES.into_iter().filter(|it| deletions.risk(it) >= Some(risk)).collect::<Vec<_>>()
        };
        let found = (at_least(Risk::Covered), at_least(Risk::Possible));
        let possible = if possibly { FILES.to_vec() } else { wanted.to_vec() };
        (command.to_owned(), found, (wanted.to_vec(), possible))
    }));
}

#[test]
fn a_deletion_covers_what_it_names_and_no_more() {
    let one = [
        "rm a.md",
        "sudo rm -f -- ./a.md /tmp/x",
        "cd docs && unlink ../a.md",
        "f=a.md; rm \"$f\"",
        "rm \"$ROOT/a.md\"",
        "cd $X && rm a.md",
        "find . -name 'a*' -delete",
        "find . -iname A.MD -exec rm {} +",
        "find . -name 'a*' -print0 | xargs -0 rm",
        "ls a* | while read f; do echo $f; rm \"$f\"; done",
        "git clean -f a.md",
        "mv b.md a.md",
        "bash -c 'rm a.md'",
    ];
    risks(&bash(), &["a.md"], false, &one);
    let folder = [
        "rm -r docs",
        "rm -r d*",
        "rm -r docs/$x",
        "git -C docs clean -fd",
        "rsync -a --delete x/ docs/",
    ];
    risks(&bash(), &["docs/c.md", "docs/deep/d.txt"], false, &folder);
    risks(&bash(), &["b.txt", "docs/deep/d.txt"], false, &["git clean -f '*.txt'"]);
    risks(&bash(), &["docs/c.md"], false, &["mv x/c.md docs", "mv x/*.md docs/"]);
    let everything = [
        "git clean -fdx",
        "git clean -f :/",
        "rm -rf ../w*",
        "rm -rf /ws",
        "find . ! \\( -name a \\) -delete",
    ];
    risks(&bash(), &FILES, false, &everything);
}

#[test]
fn powershell_and_cmd_delete_too() {
    let one = [
        r"Remove-Item -LiteralPath .\A.md -Force",
        "del a.md, x.md",
        "gci a*.md | Remove-Item",
        "Get-ChildItem -Filter a.md | % { Remove-Item $_.FullName }",
        r#"[IO.File]::Delete("$PWD\a.md")"#,
        "Move-Item -Force x.md a.md",
        "cmd /c del /q a.md",
        "cmd /c 'move /y x.md a.md'",
    ];
    risks(&pwsh(), &["a.md"], false, &one);
    risks(&pwsh(), &["my notes.md"], false, &["cmd /c 'dir & del \"my notes.md\"'"]);
    let below = ["cmd /c del /s *.txt", "Remove-Item *.txt -Recurse"];
    risks(&pwsh(), &["b.txt", "docs/deep/d.txt"], false, &below);
    let folder = ["cmd /c rd /s /q docs", r"Remove-Item docs\* -Include *.md -Recurse"];
    risks(&pwsh(), &["docs/c.md", "docs/deep/d.txt"], false, &folder);
}

#[test]
fn what_the_text_does_not_tell_may_be_anything() {
    let commands = [
        "rm \"$f\"",
        "xargs rm < list",
        "rm $(cat list)",
        "cd $X && rm -rf *",
        "python -c 'import os; os.remove(x)'",
        "rm 'unclosed",
    ];
    risks(&bash(), &[], true, &commands);
    let by = |name, text| deleted_by_program(name, text, &bash()).risk("a.md");
    assert_eq!(by("tidy.sh", "rm a.md"), Some(Risk::Named));
    assert_eq!(by("tidy.py", "shutil.rmtree(x)"), Some(Risk::Possible));
    assert_eq!(by("sum.py", "print(1)"), None);
}

#[test]
fn most_commands_delete_nothing() {
    let commands = [
        "ls; cat a.md; make test; echo rm a.md",
        "git clean -n; git rm --cached a.md; git commit -m 'rm a.md'",
        "rm -rf /tmp/x /tmp/$y ../other",
        "cp b.txt a.md; git reset --soft HEAD~; git stash",
        "sed s/a/b/ a.md > next.md && mv next.md a.md",
    ];
    all(commands.map(|it| (it.to_owned(), analyze(it, &bash()).deletions().places().len(), 0)));
}

#[test]
fn a_file_that_leaves_the_workspace_may_be_lost_there() {
    let deletions = analyze("mv a.md /tmp/", &bash()).deletions();
    assert_eq!((deletions.risk("a.md"), deletions.risk("b.txt")), (Some(Risk::Possible), None));
}

#[test]
fn a_move_is_followed() {
    let to = |command, path| analyze(command, &bash()).deletions().moved_to(path);
    assert_eq!(to("mv a.md b.md; mv b.md /x/c.md", "a.md").unwrap(), ["/ws/b.md", "/x/c.md"]);
    assert_eq!(to("mv docs/* /x/", "docs/deep/d.txt").unwrap(), ["/x/deep/d.txt"]);
    assert_eq!(to("mv docs old", "docs/c.md").unwrap(), ["/ws/old/c.md", "/ws/old/docs/c.md"]);
    assert_eq!(to("mv a.md \"$x\"", "a.md"), Some(Vec::new()));
    assert_eq!(to("mv a.md b.md", "b.txt"), None);
}

#[cfg(unix)]
mod real_shells {
    use std::fs;
    use std::path::Path;
    use std::process::{Command, Stdio};

    use proptest::strategy::{Strategy, ValueTree};
    use proptest::test_runner::TestRunner;
    use scratch_vault_shellrewrite::{Context, Shell, analyze};

    use super::FILES;
    use crate::support::{generate, is_installed};

    /// Whatever file a command removes or replaces was said to be at risk, or is where it was said to move.
    fn compare(
        shell: Shell,
        commands: impl Strategy<Value = String>,
        cases: u32,
        driver: &mut Command,
    ) {
        let temporary = tempfile::tempdir().unwrap();
        let root = temporary.path().canonicalize().unwrap();
        let mut runner = TestRunner::new(crate::support::seeded(cases));
        let prepare = |index| {
            let workspace = root.join(format!("runs/{index}/ws"));
            for folder in ["docs/deep", "src", ".git/objects", ".git/refs"] {
                fs::create_dir_all(workspace.join(folder)).unwrap();
            }
            fs::write(workspace.join(".git/HEAD"), "ref: refs/heads/main\n").unwrap();
            FILES.iter().for_each(|path| fs::write(workspace.join(path), path).unwrap());
            let command = commands.new_tree(&mut runner).unwrap().current();
            let command = command.replace("WS", workspace.to_str().unwrap());
            fs::write(workspace.join("../command"), &command).unwrap();
            let context = Context::new(shell, workspace.to_str().unwrap());
            let context = context.folder_exists(|path| Path::new(path).is_dir());
            (analyze(&command, &context).deletions(), command, workspace)
        };
        let cases: Vec<_> = (0..crate::support::seeded(cases).cases).map(prepare).collect();
        driver.current_dir(&root).env_clear().env("PATH", std::env::var("PATH").unwrap());
        driver.env("HOME", &root).env("GIT_CEILING_DIRECTORIES", &root);
        let ran = driver.env("POWERSHELL_TELEMETRY_OPTOUT", "1").stdin(Stdio::null()).output();

        let (mut deleted, mut spared) = (0, 0);
        crate::support::all(cases.iter().map(|(deletions, command, workspace)| {
            let is_at = |place: &Path, path| fs::read_to_string(place).is_ok_and(|it| it == path);
            let is_lost = |path: &&'static str| {
                let moved = match deletions.moved_to(path) {
                    Some(to) if to.is_empty() => {
                        FILES.map(|it| workspace.join(it).to_str().unwrap().to_owned()).into()
                    }
                    to => to.unwrap_or_default(),
                };
                !is_at(&workspace.join(path), *path)
                    && !moved.iter().any(|to| is_at(to.as_ref(), *path))
            };
            let lost: Vec<_> = FILES.into_iter().filter(is_lost).collect();
            deleted += lost.len();
            spared += FILES.iter().filter(|path| deletions.risk(path).is_none()).count();
            let is_foreseen = |path: &&str| {
                let holds = |(place, _): &(&str, bool)| Path::new(path).starts_with(place);
                deletions.risk(path).is_some() && deletions.places().iter().any(holds)
            };
            let unforeseen: Vec<_> = lost.into_iter().filter(|path| !is_foreseen(path)).collect();
            (command.clone(), unforeseen, Vec::new())
        }));
        assert!(deleted >= cases.len() && spared >= cases.len(), "{deleted}, {spared}: {ran:?}");
    }

    #[test]
    fn bash_deletes_nothing_unforeseen() {
        let driver = r#"for run in "$PWD"/runs/*; do cd "$run/ws" && bash ../command; done"#;
        if is_installed("bash") {
            let mut bash = Command::new("bash");
            compare(Shell::Bash, generate::deleting_bash(), 150, bash.args(["-c", driver]));
        }
    }

    #[test]
    fn pwsh_deletes_nothing_unforeseen() {
        let driver = r#"foreach ($run in Get-ChildItem runs) {
            Set-Location -LiteralPath "$run/ws" -ErrorAction Stop
            & { trap { continue }; & ([scriptblock]::Create((Get-Content -Raw "$run/command"))) } *> $null
        }"#;
        if is_installed("pwsh") {
            let mut pwsh = Command::new("pwsh");
            pwsh.args(["-NoProfile", "-NonInteractive", "-Command", driver]);
            compare(Shell::PowerShell, generate::deleting_powershell(), 80, &mut pwsh);
        }
    }
}
