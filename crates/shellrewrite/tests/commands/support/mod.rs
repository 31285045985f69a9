//! One way to state what a command does with the held scripts.

#![cfg_attr(not(unix), allow(dead_code, reason = "real shells are tested only on Unix"))]

use scratch_vault_shellrewrite::{Context, PathStyle, Plan, Script, Shell, analyze};

pub mod generate;
pub mod invariants;

pub fn bash() -> Context {
    Context::new(Shell::Bash, "/ws").style(PathStyle::Posix).variable("DSH_SCRATCH", "/s")
}

pub fn pwsh() -> Context {
    Context::new(Shell::PowerShell, r"C:\ws")
        .style(PathStyle::Windows)
        .variable("DSH_SCRATCH", r"C:\s")
}

/// The scripts that every case holds, each kept at its own path under `/s`.
pub fn scripts() -> Vec<Script> {
    let moved = |path: &str| Script::new(path).moved_to(format!("/s/{path}"));
    let plain = [
        "_p.py",
        "_r.sh",
        "_n.mjs",
        "_t.ts",
        "_w.ps1",
        "_b.bat",
        "_a b.py",
        "_探.py",
        "src/_s.py",
        "test_fix.py",
    ];
    let mut scripts = Vec::from(plain.map(moved));
    scripts.push(moved("tmp/one.py").own_folder("tmp"));
    scripts.push(Script::new("_fixed.py"));
    scripts
}

pub fn plan(context: &Context, command: &str) -> Plan {
    let analysis = analyze(command, context);
    assert_eq!(analysis.declined(), None, "{command}");
    analysis.plan(&scripts())
}

/// Checks every case, and reports all that are wrong at once.
#[track_caller]
pub fn all<T: PartialEq + std::fmt::Debug>(cases: impl IntoIterator<Item = (String, T, T)>) {
    let wrong = cases.into_iter().filter(|(_, found, wanted)| found != wanted);
    let wrong: Vec<_> = wrong
        .map(|(case, found, wanted)| format!("{case}\n   found {found:?}\n  wanted {wanted:?}"))
        .collect();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

/// In each case, `«typed→rewritten»` marks what changes. Nothing else does, and nothing is lent.
#[track_caller]
pub fn rewrites(context: &Context, cases: &[&str]) {
    let side = |case: &str, index| -> String {
        let pieces = case.split(['«', '»']).enumerate();
        pieces
            .map(
                |(at, piece)| {
                    if at % 2 == 0 { piece } else { piece.split('→').nth(index).unwrap_or("") }
                },
            )
            .collect()
    };
    all(cases.iter().map(|case| {
        let plan = plan(context, &side(case, 0));
        (side(case, 0), (plan.command, plan.lends), (side(case, 1), Vec::new()))
    }));
}

/// Each command stays as typed and is lent exactly `lent`.
#[track_caller]
pub fn lends(context: &Context, lent: &[&str], commands: &[&str]) {
    all(commands.iter().map(|&command| {
        let plan = plan(context, command);
        let wanted = (command.to_owned(), lent.iter().map(|&path| path.to_owned()).collect());
        (command.to_owned(), (plan.command, plan.lends), wanted)
    }));
}

/// Each command names these outputs: `path`, or `path<from` for one that is moved.
#[track_caller]
pub fn outputs(context: &Context, cases: &[(&str, &[&str])]) {
    use scratch_vault_shellrewrite::Origin;
    all(cases.iter().map(|&(command, wanted)| {
        let analysis = analyze(command, context);
        let found = analysis.outputs().iter().map(|output| match &output.origin {
            Origin::Moved { from } => format!("{}<{}", output.path, from.as_deref().unwrap_or("?")),
            _ => output.path.clone(),
        });
        (command.to_owned(), found.collect::<Vec<_>>().join(", "), wanted.join(", "))
    }));
}

/// Seeded, so that every run tries the same cases.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    // `PROPTEST_CASES` asks for a longer run.
    let cases = std::env::var("PROPTEST_CASES").ok().and_then(|n| n.parse().ok()).unwrap_or(cases);
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

#[allow(clippy::print_stderr, reason = "a skipped test says so")]
pub fn is_installed(program: &str) -> bool {
    let found = std::process::Command::new(program).arg("--version").output().is_ok();
    assert!(found || std::env::var_os("CI").is_none(), "{program} is not installed");
    if !found {
        eprintln!("skipped: {program} is not installed");
    }
    found
}
