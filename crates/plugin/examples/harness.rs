//! A small harness with a `write` tool and a `bash` tool, and the engine wired around both.
//!
//! `cargo run -p scratch-vault-plugin --example harness`
#![allow(clippy::print_stdout)]

use std::error::Error;
use std::fs;
use std::process::Command;

use camino::Utf8Path;
use scratch_vault_plugin::settings::Environment;
use scratch_vault_plugin::{Call, Decision, Engine, Session, Shell, ShellCall};

type Outcome = Result<String, Box<dyn Error>>;

/// Runs `tool` on `argument`, or on what the engine puts in its place, and adds the engine's notes to the result.
fn intercepted(
    engine: &Engine,
    session: &Session,
    id: &str,
    call: &Call<'_>,
    argument: &str,
    tool: impl Fn(&str) -> Outcome,
) -> Outcome {
    let ruling = engine.before(session, id, call);
    let result = match &ruling.decision {
        Decision::Deny(reason) => Err(reason.as_str().into()),
        Decision::Redirect(changed) | Decision::Rewrite(changed) => tool(changed),
        _ => tool(argument),
    };
    // Whether or not the tool failed: a loan must be taken back.
    let notes = engine.after(session, id);
    Ok([vec![result?], ruling.notes.model, notes.model].concat().join("\n"))
}

fn main() -> Result<(), Box<dyn Error>> {
    let temp = tempfile::tempdir()?;
    let root =
        Utf8Path::from_path(temp.path()).ok_or("the temporary folder's name is not UTF-8")?;
    let workspace = root.join("shop");
    fs::create_dir(&workspace)?;

    // A real harness uses `Environment::from_process()` as it is, and so the user's own vault.
    let engine = Engine::load(
        &Environment::from_process()
            .var("DSH_HOME", root.join("home"))
            .var("TMPDIR", root.as_str()),
    );
    let session = Session::new("example", &workspace);
    engine.start(&session);
    engine.prompt(&session, "What is six times seven?");

    let (path, code, command) = ("_probe.sh", "echo $((6 * 7))", "bash _probe.sh");
    let write = |path: &str| Ok(fs::write(workspace.join(path), code).map(|()| "written".into())?);
    println!(
        "{}",
        intercepted(&engine, &session, "1", &Call::write(path, code.as_bytes()), path, write)?
    );

    let bash = |command: &str| {
        let output = Command::new("bash")
            .args(["-c", command])
            .current_dir(&workspace)
            .envs(engine.variables(&session))
            .output()?;
        Ok(String::from_utf8(output.stdout)?)
    };
    println!(
        "{}",
        intercepted(
            &engine,
            &session,
            "2",
            &Call::shell(ShellCall::new(Shell::Bash, command)),
            command,
            bash
        )?
    );

    println!("{}", engine.turn_end(&session).person.unwrap_or_default());
    engine.end(&session);
    assert!(!workspace.join(path).exists() && engine.vault().stats()?.count == 1);
    Ok(())
}

#[cfg(unix)]
#[test]
fn it_runs() -> Result<(), Box<dyn Error>> {
    main()
}
