//! The commands that read and change the vault.

use std::fs;
use std::time::{Duration, SystemTime};

use insta::assert_snapshot;
use scratch_vault_store::sha256_hex;
use serde_json::{Value, json};
use time::OffsetDateTime;
use time::format_description::well_known::Rfc3339;

use crate::sandbox::Sandbox;

/// A vault with ids and ages that do not change from run to run.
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
            "bytes": content.len(), "sha256": sha256_hex(content.as_bytes()), "stored": true, "fileId": path,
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
        assert!(ran.code == 1 && ran.stderr.contains("until the settings are fixed"), "{ran}");
    }
    sandbox.run_with_input(&["serve"], r#"{"method":"hello"}"#);
    assert_eq!(sandbox.run(&["list", "--json"]).json()["count"], 5);
}

#[test]
fn retention_runs_when_a_host_mounts_unless_it_is_off() {
    for (settings, left) in [
        (r#"{"expiryNotice": false}"#, 4),
        // Nobody has been told that the expired script is about to go.
        ("{}", 5),
        (r#"{"expiryNotice": false, "autoPurge": false}"#, 5),
        (r#"{"expiryNotice": false, "retainDays": 0}"#, 5),
        (r#"{"expiryNotice": false, "autoPurge": "false"}"#, 5),
        (r#"{"expiryNotice": false, "retainDay": 365}"#, 5),
        (r#"{"expiryNotice": false, "rewriteShel": false}"#, 4),
    ] {
        let sandbox = stocked();
        sandbox.settings(settings);
        sandbox.run_with_input(&["serve"], r#"{"method":"hello"}"#);
        assert_eq!(sandbox.run(&["list", "--json"]).json()["count"], left, "{settings}");
    }
}

#[test]
fn the_notice_of_expiry_waits_for_an_event_that_is_seen_and_comes_once() {
    let sandbox = stocked();
    let line = |method: &str, watched: Option<bool>| {
        let session = json!({ "id": "s", "workspace": sandbox.workspace, "watched": watched });
        let request = json!({ "method": method, "params": { "session": session } });
        sandbox.run_with_input(&["serve"], request.to_string()).json()["result"]["notes"]["person"]
            .take()
    };
    for (method, watched) in [("start", None), ("turnEnd", Some(false)), ("end", Some(true))] {
        assert_eq!(line(method, watched), Value::Null, "{method}");
    }
    assert_snapshot!(line("turnEnd", None).as_str().unwrap(), @"Scratch Vault: the last copy of _old.sh will be deleted from the vault in 7 days. See `scratch-vault list --expiring`; `scratch-vault pin ID` keeps one.");
    assert_eq!(line("start", Some(true)), Value::Null);
}

#[test]
fn names() {
    let sandbox = stocked();
    for path in ["a/_twin.py", "b/_twin.py", "c/_deep.py"] {
        sandbox.write(path, "print(5)\n");
        sandbox.run(&["import", path]);
    }
    let lines = [
        "show --raw _old.sh",
        "show --raw _deep.py",
        "show --raw ./a/../b/_twin.py",
        "show _twin.py",
        "show _prob.py",
        "show _检查.py",
        "diff _probe.py",
        "diff 20261002 _probe.py --json",
        "diff _old.sh",
        "promote _probe.py _old.sh",
        "promote 20261001 20261002 20269999",
        "promote _old.sh a b",
    ];
    snapshot!(transcript(&sandbox, &lines));
    let mut in_folder = sandbox.command(&["show", "--raw", "_twin.py", "--workspace", ".."]);
    assert!(in_folder.current_dir(sandbox.workspace.join("a")).output().unwrap().status.success());
}

#[test]
fn pins() {
    let lines = [
        "list --expiring",
        "pin _old.sh _none.sh",
        "pin _old.sh --json",
        "list --pinned",
        "list --expiring",
        "purge --apply",
        "unpin 20261001",
        "purge --apply",
    ];
    snapshot!(transcript(&stocked(), &lines));
}

#[test]
fn a_purge_of_one_workspace_spares_the_others() {
    let sandbox = stocked();
    let ran = sandbox.run(&["purge", "--workspace", ".", "--older-than-days", "0.01", "--apply"]);
    assert_eq!(sandbox.run(&["list", "--json"]).json()["entries"][0]["id"], "20261005000000-other");
    assert!(ran.stdout.contains("Removed 4 entries"), "{ran}");
}

#[test]
fn binary_content_is_not_printed_as_text() {
    let sandbox = Sandbox::new();
    let utf16: Vec<u8> = "\u{feff}echo 二\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let vault = scratch_vault_store::Vault::new(&sandbox.vault);
    for (name, content) in
        [("a.png", &b"\x89PNG\0"[..]), ("a.png", b"\x89PNG\0\xff"), ("_a.ps1", &utf16)]
    {
        let draft = scratch_vault_store::Draft::new("s", sandbox.workspace.join(name), "write");
        vault.record(&draft.workspace(&sandbox.workspace), content).unwrap();
    }
    for command in ["show", "diff"] {
        let printed = sandbox.run(&[command, "a.png"]).stdout;
        assert!(printed.contains("is binary") && !printed.contains("PNG"), "{printed}");
        assert!(sandbox.run(&[command, "_a.ps1"]).stdout.ends_with("echo 二\n"));
    }
}

#[test]
fn json_and_usage_errors_cannot_drive_the_terminal() {
    let (sandbox, name) = (Sandbox::new(), "_a\u{9b}\u{202e}.py");
    sandbox.write(name, "");
    let ran = sandbox.run(&["import", "--json", name]);
    assert_eq!(ran.json()["results"][0]["path"], name);
    let usage = sandbox.run(&["list", name]);
    assert_eq!(usage.code, 2);
    assert!(!(ran.stdout + &usage.stderr).contains(['\u{9b}', '\u{202e}']));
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
    snapshot!(transcript(&Sandbox::new(), &["--help", "help all", "promote --help"]));
}

#[test]
fn the_list_of_commands_fits_80_columns() {
    let ran = Sandbox::new().run(&["help", "all"]);
    let commands = ran.stdout.split_once("Options:").unwrap().0;
    assert!(commands.contains("  mcp ") && commands.lines().all(|line| line.len() <= 80), "{ran}");
}
