//! The hook's speed target: a call with nothing to do takes at most 1.8 times as long as an empty Rust
//! program, with a full vault too.
//!
//! Method: an empty `main` is compiled with `rustc -O`. It and `scratch-vault hook claude` are started in turn, with
//! the same event on a pipe, and each is timed from spawn to exit. The events are the two that surround each of 1,000
//! calls of `git status && cargo test`, in a turn that has begun. The figure is the ratio of the medians. The vault is
//! first empty, then holds 2,000 entries (the default cap), one of them a script that this session has set aside.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Machine, Run};
use crate::timing::{median, report_ratio, timed};

const RUNS: usize = 1000;
const ENTRIES: usize = 2000;
const TARGET: f64 = 1.8;

pub fn run() {
    let machine = Machine::new();
    machine.write("empty.rs", "fn main() {}");
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["-O", "-Cstrip=symbols", "--out-dir", machine.root.as_str()]);
    Run::of(rustc.arg(machine.path("empty.rs")), b"").ok();

    machine.hook("claude", json!({ "hook_event_name": "SessionStart" })).ok();
    measure(&machine, "empty vault");
    fill(&machine);
    measure(&machine, "full vault");
}

fn tool_event(event: &str, tool: &str, input: Value) -> Value {
    json!({ "hook_event_name": event, "tool_name": tool, "tool_input": input, "tool_use_id": "1" })
}

fn fill(machine: &Machine) {
    let names: Vec<_> = (1..ENTRIES).map(|index| format!("_old_{index}.py")).collect();
    for batch in names.chunks(500) {
        batch.iter().for_each(|name| machine.write(&format!("project/{name}"), name));
        Run::of(machine.command("import").args(batch), b"").ok();
    }
    let write = json!({ "file_path": "_probe.py", "content": "print(1)" });
    machine.hook("claude", tool_event("PreToolUse", "Write", write.clone())).ok();
    machine.write("project/_probe.py", "print(1)");
    machine.hook("claude", tool_event("PostToolUse", "Write", write)).ok();
    machine.hook("claude", json!({ "hook_event_name": "Stop" })).ok();
    assert!(machine.entries().len() == ENTRIES && !machine.has("project/_probe.py"));
}

fn measure(machine: &Machine, vault: &str) {
    machine
        .hook("claude", json!({ "hook_event_name": "UserPromptSubmit", "prompt": "go on" }))
        .ok();
    let empty = machine.path("empty").with_extension(std::env::consts::EXE_EXTENSION);
    let mut commands = [machine.program(empty), machine.command("hook claude")];
    let mut events = ["PreToolUse", "PostToolUse"].map(|event| (event, [Vec::new(), Vec::new()]));
    for call in 0..RUNS {
        for (event, times) in &mut events {
            let mut event =
                tool_event(event, "Bash", json!({ "command": "git status && cargo test" }));
            event["tool_use_id"] = format!("call-{call}").into();
            let payload = machine.payload(event);
            for (command, times) in commands.iter_mut().zip(times) {
                let (time, printed) = timed(command, &payload);
                times.push(time);
                assert_eq!(printed, "");
            }
        }
    }
    for (event, times) in events {
        let [empty, hook] = times.map(median);
        let what = format!("idle {event} hook against an empty program, {vault}");
        report_ratio(&what, hook, empty, TARGET);
    }
}
