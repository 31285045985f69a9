//! `doctor`, `init` and `uninstall` know what 0.4's `init` wrote.

#![cfg(unix)]

use camino::Utf8Path;
use serde_json::json;

use crate::machine::Machine;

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

#[test]
fn doctor_says_to_run_init() {
    for host in HOSTS {
        let report = set_up_by_0_4(host).run(&format!("doctor {host}")).stdout;
        assert!(report.contains(&format!("fix: run `scratch-vault init {host}`")), "{report}");
    }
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
