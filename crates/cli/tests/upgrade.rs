//! What 0.4's `init` wrote goes on working, and a new `init` updates it in place.

#![cfg(unix)]

mod init_support;

use camino::Utf8Path;
use init_support::{Machine, Run};
use serde_json::json;

const HOSTS: [&str; 4] = ["claude", "codex", "gemini", "opencode"];

fn set_up_by_0_4(host: &str) -> Machine {
    let machine = Machine::new();
    let fixture = Utf8Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/init-0.4");
    machine.copy_in(&fixture.join(host), "home");
    for (name, text) in machine.files("home") {
        let command = format!("exec '{}'", machine.binary);
        let text = text.replace("exec /opt/bin/scratch-vault", &command);
        machine.write(&name, text.replace("/opt/bin/scratch-vault", machine.binary.as_str()));
    }
    machine
}

/// What the person is told as a session starts.
fn start(machine: &Machine, host: &str) -> String {
    if host != "opencode" {
        let reply = machine.hook(host, json!({ "hook_event_name": "SessionStart" })).ok().json();
        return reply["systemMessage"].to_string();
    }
    let session =
        json!({ "id": "s1", "workspace": machine.path("project"), "placement": "inPlace" });
    let request = json!({ "method": "start", "params": { "session": session } });
    let answer = Run::of(&mut machine.command("serve"), request.to_string().as_bytes());
    answer.ok().json()["result"]["notes"]["person"].to_string()
}

#[test]
fn the_person_is_told_once_and_doctor_only_warns() {
    for host in HOSTS {
        let machine = set_up_by_0_4(host);
        assert!(start(&machine, host).contains(&format!(" init {host}`")), "{host}");
        assert_eq!(start(&machine, host), "null");

        let report = machine.run(&format!("doctor {host} --json")).json();
        let having = |status: &str| {
            let checks = report["checks"].as_array().into_iter().flatten();
            checks.filter(|it| it["status"] == status).map(|it| it.to_string()).collect::<String>()
        };
        assert!(having("warning").contains(&format!("scratch-vault init {host}")), "{report}");
        assert!(
            having("failed").is_empty() || having("failed").contains("not trusted"),
            "{report}"
        );
    }
}

#[test]
fn a_headless_run_does_not_use_up_the_notice() {
    let machine = set_up_by_0_4("claude");
    let event = machine.payload(json!({ "hook_event_name": "SessionStart" }));
    let mut hook = machine.command("hook claude");
    let headless = Run::of(hook.env("CLAUDE_CODE_SESSION_ATTENDED", "0"), event.as_bytes());
    assert!(headless.ok().json()["systemMessage"].is_null());
    assert!(start(&machine, "claude").contains("init claude"));
}

#[test]
fn init_makes_it_what_a_new_user_gets() {
    for host in HOSTS {
        let (old, new) = (set_up_by_0_4(host), Machine::new());
        let files = [&old, &new].map(|machine| {
            machine.run(&format!("init {host}")).ok();
            let parsed = |text: String| serde_json::from_str(&text).unwrap_or(json!(text));
            Vec::from_iter(machine.files("home").into_iter().map(|(name, it)| (name, parsed(it))))
        });
        assert_eq!(files[0], files[1]);
        assert_eq!(start(&old, host), "null");
    }
}

#[test]
fn uninstall_removes_it_as_it_is() {
    for host in HOSTS {
        let machine = set_up_by_0_4(host);
        machine.run(&format!("uninstall {host}")).ok();
        assert_eq!(machine.files("home").len(), 0, "{host}");
    }
}
