//! The commands that read and change the vault.
#![allow(clippy::unwrap_used)]

mod common;

use std::fs;
use std::time::{Duration, SystemTime};

use common::Sandbox;
use insta::assert_snapshot;
use scratch_vault_store::sha256_hex;
use serde_json::{Value, json};
use time::OffsetDateTime;
use time::format_description::well_known::Rfc3339;

/// A vault in the original plugin's format, with ids and ages that do not change from run to run.
fn stocked() -> Sandbox {
    let sandbox = Sandbox::new();
    let inside = |name: &str| sandbox.workspace.join(name).to_string();
    let mut ledger = String::new();
    for (id, hours, session, path, content) in [
        ("20261001000000-old", 30 * 24 + 1, "s1", inside("_old.sh"), "echo old\n"),
        ("20261002000000-first", 50, "s1", inside("_probe.py"), "print(1)\n"),
        ("20261003000000-later", 26, "s1", inside("_probe.py"), "print(2)\t# \u{1b}[2J\n"),
        ("20261004000000-code", 3, "s2", "(inline python)".into(), "print(3)\n"),
        ("20261005000000-other", 2, "s2", "/elsewhere/_检查.py".into(), "print(4)\n"),
    ] {
        let ts = OffsetDateTime::from(SystemTime::now() - Duration::from_secs(hours * 3600))
            .format(&Rfc3339)
            .unwrap();
        let record = json!({
            "id": id, "ts": ts, "sessionId": session,
            "workspaceRoot": if path.starts_with("/elsewhere") { "/elsewhere" } else { sandbox.workspace.as_str() },
            "originalPath": path, "reason": "a reason", "source": if path.starts_with('(') { "run_script" } else { "write" },
            "bytes": content.len(), "sha256": sha256_hex(content.as_bytes()), "stored": true,
        });
        let folder = sandbox.vault.join("entries").join(id);
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("script"), content).unwrap();
        fs::write(folder.join("meta.json"), format!("{record:#}\n")).unwrap();
        ledger += &format!("{record}\n");
    }
    fs::write(sandbox.vault.join("index.jsonl"), ledger).unwrap();
    sandbox
}

/// Runs each line, and shows it with what it printed.
fn transcript(sandbox: &Sandbox, lines: &[&str]) -> String {
    lines
        .iter()
        .map(|line| format!("$ {line}\n{}\n", sandbox.run(&line.split(' ').collect::<Vec<_>>())))
        .collect()
}

fn keys(value: &Value) -> Vec<&str> {
    value.as_object().unwrap().keys().map(String::as_str).collect()
}

macro_rules! snapshot {
    ($text:expr) => {
        insta::with_settings!({ filters => vec![
            (r"\d{4}-\d\d-\d\dT[\d:.]+Z", "[TIME]"),
            (r"\d{14}-[0-9a-z]{6}", "[NEW ID]"),
            (r"dsh-scratch(-\d+)?", "dsh-scratch"),
        ]}, { assert_snapshot!($text) })
    };
}

#[test]
fn list() {
    let lines = [
        "list",
        "list --here --revisions --limit 2",
        "list --session s2 --text PRINT(4",
        "list --newer-than-days 2 --older-than-days 1",
        "list --text nothing",
        "list --limit 0",
    ];
    snapshot!(transcript(&stocked(), &lines));
}

#[test]
fn naming_a_workspace_narrows_the_table_but_json_is_the_tools_result() {
    let sandbox = stocked();
    assert!(!sandbox.run(&["list", "--workspace", "."]).stdout.contains("elsewhere"));
    assert_eq!(sandbox.run(&["list", "--workspace", ".", "--json"]).json()["count"], 5);
    assert_eq!(sandbox.run(&["list", "--here", "--json"]).json()["count"], 4);
}

#[test]
fn show() {
    let sandbox = stocked();
    snapshot!(transcript(&sandbox, &["show 20261002", "show 20261003", "show 2026", "show ../x"]));
    assert_eq!(sandbox.run(&["show", "20261003", "--raw"]).stdout, "print(2)\t# \u{1b}[2J\n");
}

#[test]
fn promote() {
    let sandbox = stocked();
    let lines = [
        "promote 20261002",
        "promote 20261003",
        "promote 20261003 --force",
        "promote 20261003 tools/",
        "promote 20261004",
        "promote 20261004 ../out.py",
        "promote 20261004 .git/hooks/pre-commit",
        "promote --session s1",
    ];
    snapshot!(transcript(&sandbox, &lines));
    assert!(
        ["_probe.py", "tools/_probe.py"]
            .iter()
            .all(|path| sandbox.read(path).unwrap().starts_with("print(2)"))
    );
    assert_eq!(sandbox.read("_old.sh").unwrap(), "echo old\n");
}

#[test]
fn import() {
    let sandbox = Sandbox::new();
    ["_a.py", "_b.py", "src/c.py"].iter().for_each(|path| sandbox.write(path, "pass\n"));
    let lines = [
        "import _a.py --dry-run",
        "import _a.py",
        "import _b.py --keep-original",
        "import src/c.py pyproject.toml src ../x.py",
    ];
    snapshot!(transcript(&sandbox, &lines));
    assert_eq!(
        ["_a.py", "_b.py", "src/c.py"].map(|path| sandbox.read(path).is_some()),
        [false, true, true]
    );
}

#[test]
fn purge_and_status() {
    let lines = [
        "status",
        "purge",
        "purge --older-than-days 0 --apply",
        "purge --older-than-days 2 --apply",
        "purge --older-than-days x",
        "status",
    ];
    snapshot!(transcript(&stocked(), &lines));
}

#[test]
fn verify() {
    let sandbox = stocked();
    let sound = transcript(&sandbox, &["verify"]);
    fs::remove_file(sandbox.vault.join("index.jsonl")).unwrap();
    fs::write(sandbox.vault.join("entries/20261001000000-old/script"), "tampered").unwrap();
    snapshot!(
        sound + &transcript(&sandbox, &["list", "verify", "verify --repair", "show 20261001"])
    );
}

#[test]
fn settings_that_cannot_be_parsed_stop_all_removal() {
    let sandbox = stocked();
    sandbox.write("_a.py", "");
    sandbox.settings("{\n  \"retainDays\": 90\n  \"autoPurge\" false\n}");
    for line in [&["purge", "--apply"][..], &["import", "_a.py"]] {
        let ran = sandbox.run(line);
        assert!(ran.code == 1 && ran.stderr.contains("until the settings are mended"), "{ran}");
    }
    sandbox.run_with_input(&["serve"], r#"{"method":"hello"}"#);
    assert_eq!(sandbox.run(&["list", "--json"]).json()["count"], 5);
}

#[test]
fn retention_runs_when_a_host_mounts_unless_it_is_off() {
    for (settings, left) in [
        ("{}", 4),
        (r#"{"autoPurge": false}"#, 5),
        (r#"{"retainDays": 0}"#, 5),
        (r#"{"autoPurge": "false"}"#, 5),
        (r#"{"retainDay": 365}"#, 5),
        (r#"{"rewriteShel": false}"#, 4),
    ] {
        let sandbox = stocked();
        sandbox.settings(settings);
        sandbox.run_with_input(&["serve"], r#"{"method":"hello"}"#);
        assert_eq!(sandbox.run(&["list", "--json"]).json()["count"], left, "{settings}");
    }
}

#[test]
fn a_live_ledger_lock_makes_a_purge_busy() {
    let sandbox = stocked();
    fs::write(sandbox.vault.join("ledger.lock"), json!({ "pid": std::process::id() }).to_string())
        .unwrap();
    let ran = sandbox.run(&["purge", "--apply", "--json"]);
    assert_eq!(
        (ran.code, &ran.json()["busy"], &ran.json()["stats"]["count"]),
        (1, &json!(true), &json!(5))
    );
}

#[test]
fn reading_creates_nothing() {
    let sandbox = Sandbox::new();
    for line in ["list", "status", "purge", "verify"] {
        assert_eq!(sandbox.run(&[line]).code, 0);
    }
    assert!(!sandbox.vault.exists());
}

#[test]
fn json_has_the_original_plugins_fields() {
    let sandbox = stocked();
    sandbox.write("_a.py", "");
    let json =
        |line: &str| sandbox.run(&line.split(' ').chain(["--json"]).collect::<Vec<_>>()).json();
    let has = |value: &Value, fields: &str| {
        let missing: Vec<_> =
            fields.split(' ').filter(|field| !keys(value).contains(field)).collect();
        assert!(missing.is_empty(), "{value} lacks {missing:?}");
    };
    has(&json("list"), "vaultDir currentSessionId count stats entries");
    has(&json("list")["stats"], "count bytes sessions");
    assert_eq!(keys(&json("show 20261002")), ["entry", "content"]);
    has(&json("promote 20261002"), "promoted relativePath id targetPath bytes newerRevision");
    has(
        &json("purge"),
        "dryRun removedCount removedIds keptCount busy ledgerRewritten undeletableIds notes stats diskUsageBytes",
    );
    let dry = json("import _a.py --dry-run");
    has(&dry, "dryRun keepOriginal vaultDir workspaceRoot requested summary results");
    has(
        &dry["results"][0],
        "path status relativePath bytes classifierAction rule allowed wouldRemoveOriginal",
    );
    has(
        &json("import _a.py")["results"][0],
        "path status relativePath id bytes sha256 classifierAction rule originalRemoved",
    );
    has(
        &json("status"),
        "enabled active scratchRoot vaultDir configPath configWarnings interceptWrites interceptMode rewriteShell injectPrompt \
         exposeEnv autoPurge retainDays scriptExtensions excludeGlobs sessionId workspaceRoot scratchDir \
         scratchDirInsideWorkspace sessionShape stats diskUsageBytes",
    );
}

#[test]
fn help() {
    snapshot!(transcript(&Sandbox::new(), &["--help", "promote --help"]));
}
