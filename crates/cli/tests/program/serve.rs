//! The `serve` protocol.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

fn answers(sandbox: &Sandbox, input: impl AsRef<[u8]>) -> Vec<Value> {
    let ran = sandbox.run_with_input(&["serve"], input);
    assert_eq!(ran.code, 0, "{ran}");
    ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Each request goes to a new server, as all state is on disk.
fn ask(sandbox: &Sandbox, method: &str, mut params: Value) -> Value {
    params["session"]["id"] = "s1".into();
    params["session"]["workspace"] = json!(sandbox.workspace);
    answers(sandbox, json!({ "id": 1, "method": method, "params": params }).to_string()).remove(0)
}

fn tool(sandbox: &Sandbox, name: &str, arguments: Value) -> Value {
    ask(sandbox, "tool", json!({ "name": name, "arguments": arguments }))
}

#[test]
fn a_script_is_redirected_rewritten_and_announced() {
    let sandbox = Sandbox::new();
    let started = ask(&sandbox, "start", json!({ "variables": true }));
    assert_eq!(started["result"]["scratchDir"], started["result"]["variables"]["DSH_SCRATCH"]);

    let ruling = ask(
        &sandbox,
        "before",
        json!({ "callId": "1", "call": { "kind": "write", "path": "_a.py", "content": "1" } }),
    );
    std::fs::write(ruling["result"]["path"].as_str().unwrap(), "1").unwrap();
    let noted = ask(&sandbox, "after", json!({ "callId": "1" }));
    assert!(
        noted["result"]["notes"]["model"][0].as_str().unwrap().starts_with("[scratch-vault] _a.py")
    );

    let ruling = ask(
        &sandbox,
        "before",
        json!({ "callId": "2", "call": { "kind": "shell", "shell": "pwsh", "command": "python _a.py" } }),
    );
    assert_eq!(ruling["result"]["decision"], "rewrite");
    assert!(
        ask(&sandbox, "turnEnd", json!({}))["result"]["notes"]["person"]
            .as_str()
            .unwrap()
            .contains("_a.py")
    );
}

#[test]
fn a_bad_line_gets_an_error_and_the_next_is_served() {
    let input = b"nonsense\n\n\xff\n{\"id\":1}\n{\"id\":2,\"method\":\"dance\"}\n{\"id\":3,\"method\":\"after\"}\n\
                  {\"id\":4,\"method\":\"hello\",\"protocol\":99}\n\xef\xbb\xbf{\"id\":\"last\",\"method\":\"hello\",\"new\":1}\r\n";
    let mut seen: Vec<_> = answers(&Sandbox::new(), input)
        .iter()
        .map(|answer| format!("{} {}", answer["id"], answer["error"]["code"]))
        .collect();
    seen.sort();
    let expected = [
        r#""last" null"#,
        r#"1 "bad-request""#,
        r#"2 "unknown-method""#,
        r#"3 "bad-request""#,
        r#"4 "unsupported-protocol""#,
        r#"null "bad-request""#,
        r#"null "bad-request""#,
    ];
    assert_eq!(seen, expected);
}

#[test]
fn the_tools_are_as_released() {
    let hello = answers(&Sandbox::new(), r#"{"method":"hello"}"#).remove(0);
    insta::assert_snapshot!(format!("{:#}", hello["result"]["tools"]));
}

#[test]
fn switched_off_it_offers_five_tools_and_nothing_else() {
    let sandbox = Sandbox::new();
    sandbox.settings(r#"{"enabled": false}"#);
    assert_eq!(
        answers(&sandbox, r#"{"method":"hello"}"#)[0]["result"]["tools"].as_array().unwrap().len(),
        5
    );
    let started = &ask(&sandbox, "start", json!({}))["result"];
    assert_eq!(
        (&started["guidance"], &started["variables"], &started["scratchDir"]),
        (&json!(null), &json!({}), &json!(null))
    );
    let ruling = ask(
        &sandbox,
        "before",
        json!({ "callId": "1", "call": { "kind": "write", "path": "_a.py", "content": "" } }),
    );
    assert_eq!(ruling["result"]["decision"], "pass");
}

#[test]
fn arguments_are_checked() {
    let sandbox = Sandbox::new();
    for (name, arguments, fault) in [
        ("scratch_list", json!({ "limit": 0 }), "limit: expected a whole number"),
        ("scratch_list", json!([]), "must be an object"),
        ("scratch_show", json!({}), "missing field `id`"),
        ("scratch_show", json!({ "id": " " }), "not empty"),
        ("scratch_import", json!({ "paths": [] }), "paths: expected a list of one or more strings"),
        ("scratch_purge", json!({ "dryRun": "false" }), "dryRun: invalid type"),
        (
            "run_script",
            json!({ "language": "cobol", "code": "x", "description": "" }),
            "no language \"cobol\"",
        ),
        ("scratch_dance", json!({}), "no tool called"),
    ] {
        let answer = tool(&sandbox, name, arguments);
        assert!(answer["error"]["message"].as_str().unwrap().contains(fault), "{answer}");
    }
    assert_eq!(
        tool(&sandbox, "scratch_list", json!({ "limit": null, "sessionId": "" }))["result"]["count"],
        0
    );
}

#[test]
fn a_failure_passes_the_call_and_is_reported_once_across_processes() {
    let sandbox = Sandbox::new();
    sandbox.settings("{}");
    std::fs::write(sandbox.vault.join("state"), "in the way").unwrap();
    let write = || {
        ask(
            &sandbox,
            "before",
            json!({ "callId": "1", "call": { "kind": "write", "path": "_a.py", "content": "" } }),
        )
    };
    let (first, second) = (write(), write());
    assert_eq!(
        (&first["result"]["decision"], &second["result"]["decision"]),
        (&json!("pass"), &json!("pass"))
    );
    assert!(
        first["result"]["notes"]["person"].is_string()
            && second["result"]["notes"]["person"].is_null(),
        "{first} {second}"
    );
}

#[cfg(unix)]
#[test]
fn the_python_example_runs() {
    if crate::sandbox::has("python3") {
        let example = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/serve.py");
        let output = std::process::Command::new("python3")
            .args([example, env!("CARGO_BIN_EXE_scratch-vault")])
            .output()
            .unwrap();
        let text = String::from_utf8_lossy(&output.stdout);
        assert!(
            text.contains("\n42\n") && text.ends_with("holds: pyproject.toml rates.py\n"),
            "{output:?}"
        );
    }
}
