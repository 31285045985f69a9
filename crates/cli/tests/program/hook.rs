//! `hook`, fed each host's events. The real hosts are in `tests/clients`.

use serde_json::{Value, json};

use crate::machine::{Machine, Run};

const HOSTS: [&str; 3] = ["claude", "codex", "gemini"];
const PROBE: &str = "project/_probe.py";
const GUIDANCE: &str = "## Throwaway scripts";
const CODE: &str = "print(1)\n";

/// One host's session, speaking its wire format.
struct Agent {
    host: &'static str,
    machine: Machine,
}

impl Agent {
    fn each() -> impl Iterator<Item = Self> {
        HOSTS.into_iter().map(Self::new)
    }

    fn new(host: &'static str) -> Self {
        Self { host, machine: Machine::new() }
    }

    /// Sends an event by its name in Claude Code. No reply may approve or change a call.
    fn send(&self, name: &str, fields: &Value) -> Value {
        let mut event = fields.clone();
        event["hook_event_name"] = match (self.host, name) {
            ("gemini", "UserPromptSubmit") => "BeforeAgent",
            ("gemini", "PreToolUse") => "BeforeTool",
            ("gemini", "PostToolUse") => "AfterTool",
            ("gemini", "Stop") => "AfterAgent",
            _ => name,
        }
        .into();
        let run = self.machine.hook(self.host, event).ok();
        for forbidden in ["\"allow\"", "\"ask\"", "updatedInput", "tool_input"] {
            assert!(!run.stdout.contains(forbidden), "{run:?}");
        }
        run.json()
    }

    fn write_call(&self, name: &str) -> Value {
        let (tool, input) = match self.host {
            "claude" => (
                "Write",
                json!({ "file_path": self.machine.path("project").join(name), "content": CODE }),
            ),
            "codex" => (
                "apply_patch",
                json!({ "command": format!("*** Begin Patch\n*** Add File: {name}\n+{CODE}*** End Patch") }),
            ),
            _ => ("write_file", json!({ "file_path": name, "content": CODE })),
        };
        json!({ "tool_name": tool, "tool_input": input, "tool_use_id": name })
    }

    fn shell_call(&self, command: &str) -> Value {
        let tool = if self.host == "gemini" { "run_shell_command" } else { "Bash" };
        json!({ "tool_name": tool, "tool_input": { "command": command }, "tool_use_id": command })
    }

    /// Plays a call that creates `file`, and gives the reply after it.
    fn create(&self, call: &Value, file: &str) -> Value {
        assert_eq!(self.send("PreToolUse", call), Value::Null);
        self.machine.write(file, CODE);
        self.send("PostToolUse", call)
    }

    fn write_probe(&self) -> Value {
        self.create(&self.write_call("_probe.py"), PROBE)
    }

    fn stop(&self) -> Value {
        self.send("Stop", &json!({}))
    }
}

fn context(reply: &Value) -> &str {
    reply["hookSpecificOutput"]["additionalContext"].as_str().unwrap_or_default()
}

#[test]
fn a_script_lands_is_collected_and_comes_back() {
    for agent in Agent::each() {
        assert_eq!(context(&agent.write_probe()), "");
        agent.create(&agent.write_call("app.py"), "project/app.py");
        assert!(agent.machine.has(PROBE));

        let reply = agent.stop();
        assert_eq!(Vec::from_iter(reply.as_object().unwrap().keys()), ["systemMessage"]);
        assert!(reply["systemMessage"].as_str().unwrap().contains("_probe.py"));
        assert!(!agent.machine.has(PROBE) && agent.machine.has("project/app.py"));
        assert_eq!(agent.machine.entries().len(), 1);

        let reply = agent.send("UserPromptSubmit", &json!({ "prompt": "go on" }));
        assert!(context(&reply).contains("_probe.py"), "{reply}");
        agent.send("PreToolUse", &agent.shell_call("python _probe.py"));
        assert_eq!(agent.machine.read(PROBE), CODE);
        agent.send("SessionEnd", &json!({}));
        assert!(!agent.machine.has(PROBE));
    }
}

#[test]
fn a_call_in_a_subfolder_belongs_to_the_project() {
    for agent in Agent::each() {
        let mut call = agent.shell_call("echo 'print(1)' > _probe.py");
        match agent.host {
            "gemini" => call["tool_input"]["dir_path"] = "sub".into(),
            _ => call["cwd"] = agent.machine.path("project/sub").as_str().into(),
        }
        agent.create(&call, "project/sub/_probe.py");
        agent.stop();
        assert!(!agent.machine.has("project/sub/_probe.py"), "{}", agent.host);
    }
}

#[test]
fn a_failed_command_still_counts_and_its_tool_picks_the_dialect() {
    let agent = Agent::new("claude");
    let mut call = agent.shell_call("Set-Content -Path _probe.py -Value 'print(1)'; exit 1");
    call["tool_name"] = "PowerShell".into();
    agent.send("PreToolUse", &call);
    agent.machine.write(PROBE, CODE);
    agent.send("PostToolUseFailure", &call);
    assert_eq!(agent.machine.entries().len(), 1);
    agent.stop();
    assert!(!agent.machine.has(PROBE));
}

#[test]
fn a_missed_stop_is_made_up_for_unless_the_file_has_changed() {
    for agent in Agent::each() {
        agent.write_probe();
        agent.create(&agent.write_call("_other.py"), "project/_other.py");
        agent.machine.write("project/_other.py", "print('mine now')\n");
        agent.send("SessionStart", &json!({ "source": "resume" }));
        assert!(!agent.machine.has(PROBE) && agent.machine.has("project/_other.py"));
    }
}

#[test]
fn nothing_is_collected_while_work_goes_on() {
    let agent = Agent::new("claude");
    agent.write_probe();
    assert!(
        context(&agent.send("SessionStart", &json!({ "source": "compact" }))).contains(GUIDANCE)
    );
    agent.send("Stop", &json!({ "background_tasks": [{ "type": "subagent" }] }));
    assert!(agent.machine.has(PROBE));
}

#[test]
fn only_the_users_own_words_keep_a_file() {
    for (host, prompt, kept) in [
        ("gemini", "<hook_context>see _probe.py </hook_context>\n\ngo", false),
        ("gemini", "<hook_context>x</hook_context>\n\nwrite _probe.py", true),
        ("claude", "<task-notification>I ran _probe.py </task-notification>", false),
        ("claude", "write _probe.py", true),
        ("codex", "write _probe.py", true),
    ] {
        let agent = Agent::new(host);
        agent.send("UserPromptSubmit", &json!({ "prompt": prompt }));
        agent.write_probe();
        agent.stop();
        assert_eq!(agent.machine.has(PROBE), kept, "{prompt}");
    }
}

#[test]
fn deny_mode_refuses_in_each_hosts_own_form() {
    for agent in Agent::each() {
        agent.machine.settings(r#"{ "interceptMode": "deny" }"#);
        let reply = agent.send("PreToolUse", &agent.write_call("_probe.py"));
        let specific = &reply["hookSpecificOutput"];
        let (decision, reason) = match agent.host {
            "gemini" => (&reply["decision"], &reply["reason"]),
            _ => (&specific["permissionDecision"], &specific["permissionDecisionReason"]),
        };
        assert!(decision == "deny" && reason.as_str().unwrap().contains("run_script"), "{reply}");
        assert_eq!(agent.send("PreToolUse", &agent.write_call("app.py")), Value::Null);
    }
}

#[test]
fn report_mode_and_broken_settings_move_nothing() {
    for settings in [r#"{ "interceptMode": "report" }"#, r#"{ "enabled": false }"#, "{ oops"] {
        for agent in Agent::each() {
            agent.machine.settings(settings);
            agent.write_probe();
            agent.stop();
            assert!(agent.machine.has(PROBE) && agent.machine.entries().is_empty());
        }
    }
}

#[test]
fn the_scratch_variable_is_promised_only_where_it_works() {
    let machine = Machine::new();
    let start = |host: &str| {
        machine.write("env.sh", "export THEIRS=1");
        let mut hook = machine.command(&format!("hook {host}"));
        let event = machine.payload(json!({ "hook_event_name": "SessionStart" }));
        let reply = Run::of(hook.env("CLAUDE_ENV_FILE", machine.path("env.sh")), event.as_bytes())
            .ok()
            .json();
        assert!(context(&reply).contains(GUIDANCE));
        [
            context(&reply).contains("$DSH_SCRATCH"),
            machine.read("env.sh").contains("=1\nexport DSH_SCRATCH="),
        ]
    };
    assert_eq!(HOSTS.map(start), [[true; 2], [false; 2], [false; 2]]);
    machine.write("project/.claude/settings.json", r#"{ "sandbox": { "enabled": true } }"#);
    assert_eq!(start("claude"), [false; 2]);
}

#[test]
fn byte_order_marks_and_a_torn_output_change_nothing() {
    for marks in 0..=2 {
        let agent = Agent::new("claude");
        let mut call = agent.write_call("_probe.py");
        agent.send("PreToolUse", &call);
        agent.machine.write(PROBE, CODE);
        call["hook_event_name"] = "PostToolUse".into();
        call["tool_response"] = "TORN".into();
        let input =
            "\u{feff}".repeat(marks) + &agent.machine.payload(call).replace("TORN", r"\ud83d");
        Run::of(&mut agent.machine.command("hook claude"), input.as_bytes()).ok();
        assert_eq!(agent.machine.entries().len(), 1);
    }
}

#[test]
fn what_does_not_concern_us_gets_no_reply() {
    for agent in Agent::each() {
        for (name, fields) in [
            ("SomethingNew", json!({})),
            (
                "PreToolUse",
                json!({ "tool_name": "WebFetch", "tool_input": {}, "tool_use_id": "1" }),
            ),
            ("PreToolUse", json!({ "tool_name": "Bash", "tool_input": 7 })),
            ("PreToolUse", agent.shell_call("cargo test")),
            ("PostToolUse", agent.shell_call("cargo test")),
            ("Stop", json!({})),
        ] {
            assert_eq!(agent.send(name, &fields), Value::Null, "{name} {fields}");
        }
    }
}

#[test]
fn cursor_and_copilot_are_never_refused_through_claudes_hooks() {
    let agent = Agent::new("claude");
    agent.machine.settings(r#"{ "interceptMode": "deny" }"#);
    let answer = |fields: Value, variables: &[(&str, &str)]| {
        let mut event = agent.write_call("_probe.py");
        event["hook_event_name"] = "PreToolUse".into();
        event.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        let mut hook = agent.machine.command("hook claude");
        let input = agent.machine.payload(event);
        Run::of(hook.envs(variables.iter().copied()), input.as_bytes()).ok().stdout
    };
    let (roots, copilot) = ([agent.machine.path("project")], [("COPILOT_CLI", "1")]);
    for cursor in [
        json!({ "workspace_roots": roots, "cursor_version": "2.4.0" }),
        json!({ "workspace_roots": roots, "hook_event_name": "preToolUse", "cwd": "" }),
    ] {
        assert_eq!(answer(cursor, &[]), "");
    }
    assert_eq!(answer(json!({ "timestamp": "2026-12-26T08:54:11.480Z" }), &copilot), "");
    // This is a Claude Code that Copilot CLI has started.
    assert!(answer(json!({}), &copilot).contains("deny"));

    Run::of(agent.machine.command("hook claude").envs(copilot), b"not JSON").ok();
}

#[test]
fn our_command_is_answered_and_stops_the_prompt() {
    for agent in Agent::each() {
        let (command, answer) = match agent.host {
            "codex" => ("scratch:", "reason"),
            "gemini" => ("/scratch", "stopReason"),
            _ => ("/scratch", "reason"),
        };
        agent.machine.run(&format!("init {}", agent.host)).ok();
        agent.write_probe();
        let line = agent.stop()["systemMessage"].to_string();
        assert!(line.contains(&format!("({command} undo)")), "{line}");

        let reply = agent.send("UserPromptSubmit", &json!({ "prompt": format!("{command} undo") }));
        assert!(reply["decision"] == "block" || reply["continue"] == false, "{reply}");
        assert!(reply[answer].as_str().unwrap().contains("_probe.py"), "{reply}");
        assert_eq!(agent.machine.read(PROBE), CODE);
    }
}

#[test]
fn a_prompt_that_only_resembles_our_command_goes_on() {
    for (host, prompt, own_file) in [
        ("claude", "/scratchpad list", None),
        ("claude", "what does /scratch undo do?", None),
        ("claude", "/scratch list", Some("project/.claude/commands/scratch.md")),
        ("codex", "scratch: that idea, and start again", None),
        ("codex", "scratch: list\nthe files that you changed", None),
    ] {
        let agent = Agent::new(host);
        own_file.inspect(|file| agent.machine.write(file, "Open my notes.\n"));
        assert_eq!(agent.send("UserPromptSubmit", &json!({ "prompt": prompt })), Value::Null);
    }
}

#[test]
fn bad_input_and_bad_usage_never_block_the_call() {
    let machine = Machine::new();
    let huge = vec![b' '; (64 << 20) + 1];
    let cases: [(_, &[u8], _); 9] = [
        ("hook claude", b"", "not a JSON object"),
        ("hook codex", b"{\"cwd\":", "not a JSON object"),
        ("hook gemini", b"[1]\xff", "not a JSON object"),
        ("hook claude", &huge, "64 MiB"),
        ("hook cursor", b"{}", "not one of claude"),
        ("--json hook cursor", b"{}", "not one of claude"),
        ("hook", b"{}", "<HOST>"),
        ("hook claude extra", b"{}", "extra"),
        ("hook claude --nonsense", b"{}", "--nonsense"),
    ];
    for (command, input, cause) in cases {
        let run = Run::of(&mut machine.command(command), input);
        assert!(run.code == 1 && run.stdout.is_empty() && run.stderr.contains(cause), "{run:?}");
    }
}

#[test]
fn an_unwritable_vault_leaves_the_script_where_it_is() {
    for host in HOSTS {
        let agent = Agent::new(host);
        agent.machine.write("dsh", "a file, where a folder should be");
        let events = if host == "gemini" {
            ["BeforeTool", "AfterTool", "AfterAgent"]
        } else {
            ["PreToolUse", "PostToolUse", "Stop"]
        };
        for name in events {
            let mut event = agent.write_call("_probe.py");
            event["hook_event_name"] = name.into();
            let run = agent.machine.hook(host, event);
            assert!(run.code <= 1 && !run.stdout.contains("deny"), "{run:?}");
            assert!(name == events[0] || agent.machine.has(PROBE));
            agent.machine.write(PROBE, CODE);
        }
    }
}
