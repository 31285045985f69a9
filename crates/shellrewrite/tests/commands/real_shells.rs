//! Real bash and pwsh as oracles.
//!
//! Each generated command runs twice against stub programs: as typed, with every script in the
//! workspace, and as planned, with only the loans there. Every program must be started in the same
//! folder with the same arguments and find the same files, but for the path of a rewritten script.

#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Command, Stdio};

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use scratch_vault_shellrewrite::{Context, Plan, Script, Shell, analyze, quote};

use crate::support::is_installed;

/// Logs one line for each call: folder, program, and each argument with the file that it names.
const STUB: &str = r#"#!/bin/sh
line="$(pwd -P)|${0##*/}"
for arg; do
    found=; [ -f "$arg" ] && read -r found < "$arg"
    line="$line|$arg<$found>"
done
printf '%s\036' "$line" >> "$LOG"
[ "$arg" != fail ]
"#;

const SCRIPTS: [(&str, &str); 6] = [
    ("_p.py", "p\n"),
    ("_i.py", "i\n"),
    ("_a b.py", "a b\n"),
    ("tmp/one.py", "one\n"),
    ("_r.sh", "#!/bin/sh\nother r \"$@\"\n"),
    ("_w.ps1", "other w @args\n"),
];

const SCRATCH_FOLDERS: [&str; 3] = ["scratch", "my scratch", "it's “$x” `a` 探\"测"];
const WORKSPACE: &str = "a/b/c/d/w s";

fn write(path: &Path, content: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, content).unwrap();
    fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
}

/// Lays out one run in `folder`: as typed, or as planned if there is a scratch folder.
fn prepare(shell: Shell, folder: &Path, command: &str, scratch: Option<&Path>) -> Plan {
    let workspace = folder.join(WORKSPACE);
    let root = workspace.to_str().unwrap();
    let held = scratch.into_iter().flat_map(|scratch| {
        SCRIPTS.map(|(path, _)| {
            let script = Script::new(path).moved_to(scratch.join(path).to_str().unwrap());
            if path.starts_with("tmp/") { script.own_folder("tmp") } else { script }
        })
    });
    let command = command.replace("WS", root);

    write(&workspace.join("real.py"), "real\n");
    write(&workspace.join("src/_p.py"), "another p\n");
    let mut context = Context::new(shell, root);
    if command.len().is_multiple_of(2) {
        context = context.folder_exists(|path| Path::new(path).is_dir());
    }
    let plan = analyze(&command, &context).plan(&held.collect::<Vec<_>>());
    for (path, content) in SCRIPTS {
        if scratch.is_none() || plan.lends.iter().chain(&plan.guards).any(|lent| lent == path) {
            write(&workspace.join(path), content);
        }
    }
    plan.folders.iter().for_each(|own| fs::create_dir_all(workspace.join(own)).unwrap());
    fs::write(folder.join("command"), &plan.command).unwrap();
    plan
}

/// The calls of one run, sorted because a pipeline's stages race, with the run's own paths removed.
fn calls(folder: &Path) -> Vec<String> {
    let log = fs::read_to_string(folder.join("log")).unwrap_or_default();
    let normalised = |call: &str| {
        let mut fields: Vec<String> = call.split('|').map(str::to_owned).collect();
        let first_operand = fields.iter().skip(2).position(|arg| !arg.starts_with(['-', 'u']));
        if let Some(script) =
            first_operand.filter(|_| fields[1] == "python").map(|at| &mut fields[at + 2])
            && !script.ends_with("<>")
        {
            // The one path that may differ. What was found there may not.
            *script = script[script.rfind('<').unwrap()..].to_owned();
        }
        fields.join("|").replace(folder.to_str().unwrap(), "")
    };
    let mut calls: Vec<_> = log.split_terminator('\x1e').map(normalised).collect();
    calls.sort();
    calls
}

/// `driver` runs the command in each folder under `runs`, all in one process, as pwsh is slow to start.
fn compare(
    shell: Shell,
    commands: impl Strategy<Value = String>,
    cases: u32,
    driver: &mut Command,
) {
    let temporary = tempfile::tempdir().unwrap();
    let root = temporary.path().canonicalize().unwrap();
    ["python", "other"].iter().for_each(|name| write(&root.join("bin").join(name), STUB));
    let scratches = SCRATCH_FOLDERS.map(|name| root.join(name));
    for scratch in &scratches {
        SCRIPTS.iter().for_each(|(path, content)| write(&scratch.join(path), content));
    }
    let mut runner = TestRunner::new(crate::support::seeded(cases));
    let cases: Vec<_> = (0..runner.config().cases as usize)
        .map(|index| {
            let command = commands.new_tree(&mut runner).unwrap().current();
            let scratch = &scratches[index % scratches.len()];
            let [typed, planned] =
                ["typed", "planned"].map(|run| root.join(format!("runs/{index}-{run}")));
            prepare(shell, &typed, &command, None);
            (prepare(shell, &planned, &command, Some(scratch)), typed, planned)
        })
        .collect();

    let path = format!("{}/bin:{}", root.display(), std::env::var("PATH").unwrap());
    driver
        .current_dir(&root)
        .env_clear()
        .env("PATH", path)
        .env("HOME", &root)
        .env("WORKSPACE", WORKSPACE);
    let ran = driver.env("POWERSHELL_TELEMETRY_OPTOUT", "1").stdin(Stdio::null()).output().unwrap();

    let seen: Vec<_> = cases
        .iter()
        .map(|(plan, typed, planned)| {
            (format!("{}\n  lent {:?}", plan.command, plan.lends), calls(planned), calls(typed))
        })
        .collect();
    let telling = cases
        .iter()
        .zip(&seen)
        .filter(|((plan, ..), (_, calls, _))| !plan.edits.is_empty() && !calls.is_empty());
    let telling = telling.count();
    crate::support::all(seen);
    assert!(telling * 10 >= cases.len(), "only {telling} rewritten commands ran: {ran:?}");
}

#[test]
fn bash_gives_each_program_the_same_arguments() {
    let driver = r#"for run in "$PWD"/runs/*; do
        cd "$run/$WORKSPACE" && LOG=$run/log env -u OLDPWD bash "$run/command"
    done"#;
    if is_installed("bash") {
        compare(
            Shell::Bash,
            crate::support::generate::bash(),
            200,
            Command::new("bash").args(["-c", driver]),
        );
    }
}

#[test]
fn pwsh_gives_each_program_the_same_arguments() {
    let driver = r#"foreach ($run in Get-ChildItem runs) {
        while ((Get-Location -Stack).Count) { Pop-Location }
        Set-Location -LiteralPath "$run/$env:WORKSPACE"
        $env:LOG = "$run/log"
        & { trap { continue }; & ([scriptblock]::Create((Get-Content -Raw "$run/command"))) } *> $null
    }"#;
    if is_installed("pwsh") {
        let mut pwsh = Command::new("pwsh");
        compare(
            Shell::PowerShell,
            crate::support::generate::powershell(),
            80,
            pwsh.args(["-NoProfile", "-Command", driver]),
        );
    }
}

#[test]
fn a_quoted_word_arrives_as_it_was() {
    let words = [
        "",
        "a b",
        "it's",
        "‘a’ “b”",
        "$HOME `x` $(y)",
        "a\nb",
        "-n",
        "1kb",
        "0x10",
        "@a",
        "*",
        "~",
        "a=b",
        "a,b",
        r"C:\a\",
        "#",
        "{a,b}",
        "探",
    ];
    let shells = [
        (Shell::Bash, "bash", "printf '%s|' "),
        (
            Shell::PowerShell,
            "pwsh",
            "& { foreach ($a in $args) { [Console]::Write($a.ToString() + '|') } } ",
        ),
    ];
    for (shell, program, print) in
        shells.into_iter().filter(|(_, program, _)| is_installed(program))
    {
        let command = print.to_owned() + &words.map(|word| quote(shell, word)).join(" ");
        let output = Command::new(program).args(["-c", &command]).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stdout), words.join("|") + "|");
    }
}
