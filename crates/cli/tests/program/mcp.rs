//! `mcp`, spoken to as a host does. The real hosts are in `tests/clients`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::machine::{Machine, Run};

struct Client {
    server: Child,
    replies: BufReader<ChildStdout>,
    greeting: Value,
}

impl Client {
    fn start(machine: &Machine) -> Self {
        Self::start_as(machine, "mcp")
    }

    fn start_as(machine: &Machine, line: &str) -> Self {
        let mut command = machine.command(line);
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(server.stdout.take().unwrap());
        let mut client = Self { server, replies, greeting: Value::Null };
        let hello = json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": { "name": "test", "version": "1" } });
        client.greeting = client.request("initialize", hello)["result"].take();
        client.send(json!({ "jsonrpc": "2.0", "method": "notifications/initialized" }));
        client
    }

    fn send(&mut self, message: Value) {
        writeln!(self.server.stdin.as_mut().unwrap(), "{message}").unwrap();
    }

    fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params }));
        let mut line = String::new();
        self.replies.read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap()
    }

    /// A tool's result, or the text of its refusal.
    fn call(&mut self, name: &str, arguments: Value, meta: Value) -> Result<Value, String> {
        let reply = self
            .request("tools/call", json!({ "name": name, "arguments": arguments, "_meta": meta }));
        let text = reply["result"]["content"][0]["text"].as_str().unwrap();
        if reply["result"]["isError"] == true {
            Err(text.into())
        } else {
            Ok(serde_json::from_str(text).unwrap())
        }
    }

    fn session(&mut self, meta: Value) -> Value {
        self.call("scratch_status", json!({}), meta).unwrap()["sessionId"].take()
    }

    /// Archives a script, and gives its id.
    fn save(&mut self) -> Value {
        let script = json!({ "language": "python", "code": "print(1)", "description": "one" });
        self.call("run_script", script, json!({})).unwrap()["vaultId"].take()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        drop(self.server.stdin.take());
        assert!(self.server.wait().unwrap().success() || std::thread::panicking());
    }
}

fn codex_sandbox(writable: &[&str]) -> Value {
    let mut entries = vec![
        json!({ "path": { "type": "special", "value": { "kind": "root" } }, "access": "read" }),
    ];
    entries.extend(
        writable
            .iter()
            .map(|path| json!({ "path": { "type": "path", "path": path }, "access": "write" })),
    );
    json!({ "codex/sandbox-state": { "permissionProfile": { "type": "managed", "file_system": { "type": "restricted", "entries": entries } } } })
}

#[test]
fn the_tools_carry_true_hints() {
    let machine = Machine::new();
    let mut client = Client::start(&machine);
    assert!(
        client.greeting["capabilities"]["experimental"]["codex/sandbox-state-meta"].is_object()
    );
    let tools = client.request("tools/list", json!({}))["result"]["tools"].take();
    let with = |hint: &str| {
        let mut names: Vec<_> = (tools.as_array().unwrap().iter())
            .filter(|tool| tool["annotations"][hint].as_bool().unwrap())
            .map(|tool| tool["name"].as_str().unwrap())
            .collect();
        names.sort();
        names
    };
    assert_eq!(tools.as_array().unwrap().len(), 7);
    assert_eq!(with("readOnlyHint"), ["scratch_list", "scratch_show", "scratch_status"]);
    assert_eq!(with("destructiveHint"), ["scratch_import", "scratch_promote", "scratch_purge"]);
    assert!(with("openWorldHint").is_empty());
}

#[test]
fn run_script_saves_the_script_and_runs_nothing() {
    let machine = Machine::new();
    let script = json!({ "language": "bash", "code": "echo > ran", "description": "marker" });
    let result = Client::start(&machine).call("run_script", script, json!({})).unwrap();
    assert!(!machine.has("project/ran"));
    assert_eq!(machine.entries()[0]["id"], result["vaultId"]);
    if cfg!(unix) {
        let mut shell = machine.program("/bin/sh");
        Run::of(
            shell.env("PATH", "/usr/bin:/bin").args(["-c", result["command"].as_str().unwrap()]),
            b"",
        )
        .ok();
        assert!(machine.has("project/ran"));
    }
}

#[test]
fn a_refusal_names_its_cause_and_the_server_goes_on() {
    let machine = Machine::new();
    let mut client = Client::start(&machine);
    assert!(client.call("scratch_show", json!({}), json!({})).unwrap_err().contains("id"));
    assert!(
        client
            .call("scratch_show", json!({ "id": "nope" }), json!({}))
            .unwrap_err()
            .contains("nope")
    );
    assert!(client.request("tools/call", json!({ "name": "other" }))["error"].is_object());
    assert_eq!(
        client.request("tools/call", json!({ "name": "scratch_list" }))["result"]["isError"],
        false
    );
}

#[test]
fn the_session_comes_from_the_call_or_from_the_hook() {
    let machine = Machine::new();
    let mut client = Client::start(&machine);
    assert_eq!(client.session(json!({ "sessionId": "from-codex" })), "from-codex");
    for session in ["first", "after-clear"] {
        let event = json!({ "session_id": session, "hook_event_name": "PreToolUse", "tool_name": "mcp__scratch-vault__scratch_status" });
        assert_eq!(machine.hook("claude", event).ok().stdout, "");
        assert_eq!([client.session(json!({})), client.session(json!({}))], [session; 2]);
    }
}

#[test]
fn nothing_is_written_where_the_sandbox_could_not() {
    let machine = Machine::new();
    let mut client = Client::start(&machine);
    let promote = json!({ "id": client.save(), "targetPath": "kept.py" });
    let (project, sub) = (machine.path("project"), machine.path("project/sub"));
    for writable in [&[][..], &[sub.as_str()]] {
        let refusal =
            client.call("scratch_promote", promote.clone(), codex_sandbox(writable)).unwrap_err();
        assert!(refusal.contains("read-only") && !machine.has("project/kept.py"), "{refusal}");
    }
    for outside in ["../home/kept.py", "sub/../kept.py"] {
        let promote = json!({ "id": promote["id"], "targetPath": outside });
        assert!(
            client
                .call("scratch_promote", promote, codex_sandbox(&[sub.as_str()]))
                .unwrap_err()
                .contains("read-only")
        );
    }
    let inside = json!({ "id": promote["id"], "targetPath": "sub/kept.py" });
    client.call("scratch_promote", inside, codex_sandbox(&[sub.as_str()])).unwrap();
    client.call("scratch_promote", promote, codex_sandbox(&[project.as_str()])).unwrap();
    assert_eq!(machine.read("project/kept.py"), "print(1)");
}

#[test]
fn changed_settings_apply_without_a_restart() {
    let machine = Machine::new();
    let mut client = Client::start(&machine);
    machine.settings(r#"{ "retainDays": 3 }"#);
    assert_eq!(
        client.call("scratch_status", json!({}), json!({})).unwrap()["retainDays"].as_f64(),
        Some(3.0)
    );
}

#[test]
fn beside_hooks_it_offers_three_tools_and_run_script_only_where_writes_are_denied() {
    let machine = Machine::new();
    let offered = || {
        let mut client = Client::start_as(&machine, "mcp --beside-hooks");
        let tools = client.request("tools/list", json!({}))["result"]["tools"].take();
        let describe = |it: &Value| json!([it["name"], it["annotations"]["readOnlyHint"]]);
        Vec::from_iter(tools.as_array().unwrap().iter().map(describe))
    };
    let three = json!([["scratch_list", true], ["scratch_show", true], ["scratch_promote", false]]);
    assert_eq!(json!(offered()), three);
    machine.write("project/.scratch-vault.json", r#"{ "interceptMode": "deny" }"#);
    assert_eq!(offered()[0], json!(["run_script", false]));
}
