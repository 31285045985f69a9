//! `scratch-vault scan`.

use insta::assert_snapshot;
use scratch_vault_plugin::settings::Environment;
use scratch_vault_plugin::{Call, Engine, Placement, Session};

use crate::sandbox::Sandbox;

const LITTER: [(&str, &str); 2] =
    [("test_fix.py", "print(1)\r\n"), ("tmp/convert.sh", "echo 探\n")];

fn littered() -> Sandbox {
    let sandbox = Sandbox::new();
    LITTER.iter().for_each(|(path, content)| sandbox.write(path, content));
    sandbox.write("shop/fees.py", "import _rates\n");
    sandbox.write("_rates.py", "VAT = 0.2\n");
    sandbox
}

fn litter_is_in_place(sandbox: &Sandbox) -> bool {
    LITTER.iter().all(|(path, content)| sandbox.read(path).as_deref() == Some(content))
}

#[test]
fn lists_litter_and_changes_nothing() {
    let sandbox = littered();
    assert_snapshot!(sandbox.run(&["scan"]), @r#"
    exit 0
    PATH            CHANGED   SIZE  REASON
    test_fix.py     just now  10 B  a script named as agents name their throwaway ones
    tmp/convert.sh  just now   9 B  a script named as agents name their throwaway ones

    Left out _rates.py, which shop/fees.py uses.
    Throwaway scripts: 2 of 5 files, 19 B.
    To set them aside: scratch-vault scan --import
    To look for reports, logs and other litter too: scratch-vault tidy
    "#);
    let json = sandbox.run(&["scan", "--json"]).json();
    assert_eq!([&json["examined"], &json["count"], &json["bytes"]], [5, 2, 19]);
    assert_eq!(
        [&json["litter"][0]["path"], &json["litter"][0]["rule"]],
        ["test_fix.py", "scratch-script"]
    );
    assert_eq!(json["inUse"][0]["usedBy"], "shop/fees.py");
    assert!(litter_is_in_place(&sandbox) && !sandbox.vault.exists());
}

#[test]
fn a_clean_workspace_has_nothing_to_import() {
    assert_snapshot!(Sandbox::new().run(&["scan", "--import"]), @r#"
    exit 0
    No throwaway scripts in 1 file.
    "#);
}

#[test]
fn import_without_a_terminal_needs_yes() {
    let sandbox = littered();
    let ran = sandbox.run_with_input(&["scan", "--import"], "y\n");
    assert!(ran.code == 1 && ran.stderr.contains("--yes"), "{ran}");
    assert_eq!(sandbox.run(&["scan", "--yes"]).code, 2);
    assert!(litter_is_in_place(&sandbox));
}

#[test]
fn the_printed_command_puts_it_all_back_for_good() {
    let sandbox = littered();
    let ran = sandbox.run(&["scan", "--import", "--yes"]);
    assert_snapshot!(ran, @r#"
    exit 0
    PATH            CHANGED   SIZE  REASON
    test_fix.py     just now  10 B  a script named as agents name their throwaway ones
    tmp/convert.sh  just now   9 B  a script named as agents name their throwaway ones

    Left out _rates.py, which shop/fees.py uses.
    Throwaway scripts: 2 of 5 files, 19 B.
    Set aside 2 files. To put it all back: scratch-vault undo
    "#);
    assert!(LITTER.iter().all(|(path, _)| sandbox.read(path).is_none()));
    assert!(sandbox.read("_rates.py").is_some());

    let command = ran.stdout.rsplit_once("scratch-vault ").unwrap().1;
    assert_eq!(sandbox.run(&command.split_whitespace().collect::<Vec<_>>()).code, 0);
    assert!(litter_is_in_place(&sandbox));
    assert_eq!(sandbox.run(&["scan", "--json"]).json()["count"], 0);
}

#[test]
fn a_named_workspace_is_quoted_in_the_command() {
    let sandbox = Sandbox::new();
    sandbox.settings(r#"{"retainDays": 0, "interceptWrites": false}"#);
    sandbox.write("my $shop/_probe.py", "");
    let json = sandbox.run(&["scan", "--import", "-y", "--json", "--workspace", "my $shop"]).json();
    let (folder, id) = (sandbox.workspace.join("my $shop"), json["sessionId"].as_str().unwrap());
    let expected = format!("scratch-vault promote --workspace '{folder}' --session {id}");
    assert_eq!(json["restoreCommand"], expected);
    assert!(json["expires"].is_null() && json["import"]["summary"]["imported"] == 1, "{json}");
}

#[test]
fn a_file_that_import_refuses_stays_and_fails_the_command() {
    let sandbox = littered();
    sandbox.settings(r#"{"maxEntryBytes": 1024, "autoPurge": false}"#);
    sandbox.write("_big.py", "#".repeat(2000));
    let ran = sandbox.run(&["scan", "--import", "--yes"]);
    assert_eq!(ran.code, 1);
    for expected in ["Left _big.py: ", "Set aside 2 files"] {
        assert!(ran.stdout.contains(expected), "{ran}");
    }
    assert!(sandbox.read("_big.py").is_some());
}

#[test]
fn the_scans_session_brings_it_back_byte_for_byte() {
    let sandbox = Sandbox::new();
    sandbox.write("scratch/dump.py", b"\xff\0\xfe");
    let json = sandbox.run(&["scan", "--import", "--yes", "--json"]).json();
    assert!(!sandbox.workspace.join("scratch/dump.py").exists());
    sandbox.run(&["promote", "--session", json["sessionId"].as_str().unwrap()]);
    assert_eq!(std::fs::read(sandbox.workspace.join("scratch/dump.py")).unwrap(), b"\xff\0\xfe");
}

#[test]
fn broken_settings_stop_an_import() {
    let sandbox = littered();
    sandbox.settings(r#"{"excludeGlobs": ["tmp/**""#);
    let ran = sandbox.run(&["scan", "--import", "--yes"]);
    assert!(
        ran.code == 1 && ran.stderr.contains("line 1") && litter_is_in_place(&sandbox),
        "{ran}"
    );
}

#[test]
fn a_running_sessions_script_is_left_out() {
    let sandbox = Sandbox::new();
    let environment = Environment::new(&sandbox.root)
        .var("DSH_HOME", sandbox.root.join("home"))
        .var("TMPDIR", sandbox.root.join("tmp"));
    let engine = Engine::load(&environment);
    let session = Session::new("live", &sandbox.workspace).placement(Placement::InPlace);
    engine.before(&session, "call", &Call::write("_live.py", b""));
    sandbox.write("_live.py", "");
    engine.after(&session, "call");
    sandbox.write("_old.py", "");
    let json = sandbox.run(&["scan", "--json"]).json();
    assert!(sandbox.read("_live.py").is_some());
    assert!(json["count"] == 1 && json["litter"][0]["path"] == "_old.py", "{json}");
}
