//! `init` and `uninstall` on the settings files that people have.

use serde_json::json;

use crate::machine::{HOSTS, Machine, Run};

const CLAUDE: &str = "home/.claude/settings.json";
const CODEX: &str = "home/.codex/config.toml";
const GEMINI: &str = "home/.gemini/settings.json";

const USERS_JSON: &[&str] = &[
    "",
    "{}",
    "{}\n",
    r#"{"theme":"dark","hooks":{},"mcpServers":{},"mcp":{}}"#,
    "{\n  \"hooks\": null,\n  \"big\": 12345678901234567890.10e+2\n}\n",
    "// only a remark\n",
    "\u{feff}{\r\n\t// Mine.\r\n\t\"z\": \"\\u00e9 工具\", /* too */\r\n\t\"a\": [1, 2,],\r\n}\r\n",
    "{\r\n  \"mixed\": 1,\n  \"endings\": 2\r\n}",
    r#"{
    "hooks": {
        "SessionStart": [],
        "SessionEnd": [
            // Keep this.
            { "hooks": [{ "type": "command", "command": "rtk hook claude" }] } // and this
        ]
    },
    "mcpServers": { "other": { "command": "other" } }
}
"#,
];

const USERS_TOML: &[&str] = &[
    "",
    "model = 'x' # no final newline",
    "\u{feff}# Mine.\r\nmodel = \"x\"\r\n\r\n[mcp_servers.other]\r\ncommand = \"other\"\r\n\r\n[tui]\r\n# last\r\n",
    "mcp_servers = { other = { command = \"other\" } }\n",
    "mcp_servers.other.command = \"other\"\n",
    "[mcp_servers]\n",
    "# only a remark\n",
];

fn json_files(host: &str) -> &'static [&'static str] {
    match host {
        "claude" => &[CLAUDE, "home/.claude.json"],
        "codex" => &["home/.codex/hooks.json"],
        "gemini" => &[GEMINI],
        "opencode" => &["home/.config/opencode/opencode.jsonc"],
        "copilot" => &["home/.copilot/mcp-config.json"],
        _ => &[],
    }
}

#[track_caller]
fn assert_round_trip(machine: &Machine, host: &str) {
    let original = machine.files("home");
    machine.run(&format!("init {host}")).ok();
    let installed = machine.files("home");
    for (name, text) in &original {
        let now = &installed[name];
        assert!(now.contains("scratch-vault"), "{name}: {now}");
        let mut rest = now.chars();
        let kept = text
            .replace("null", "")
            .chars()
            .filter(|c| !c.is_whitespace())
            .all(|c| rest.any(|it| it == c));
        assert!(kept, "{text}\nwas not kept in order in\n{now}");
        assert_eq!(now.starts_with('\u{feff}'), text.starts_with('\u{feff}'));
        if text.ends_with("\r\n") {
            assert_eq!(now.matches('\n').count(), now.matches("\r\n").count(), "{now}");
        }
    }
    assert!(machine.run(&format!("init {host}")).ok().stdout.contains("set up already"));
    assert_eq!(machine.files("home"), installed);
    machine.run(&format!("uninstall {host}")).ok();
    assert_eq!(machine.files("home"), original);
}

#[test]
fn uninstall_gives_back_the_original_bytes() {
    for host in HOSTS {
        assert_round_trip(&Machine::new(), host);
        for text in USERS_JSON {
            let machine = Machine::new();
            json_files(host).iter().for_each(|file| machine.write(file, text));
            assert_round_trip(&machine, host);
        }
    }
    for text in USERS_TOML {
        let machine = Machine::new();
        machine.write(CODEX, text);
        assert_round_trip(&machine, "codex");
    }
}

#[test]
fn uninstall_keeps_what_was_added_since() {
    let machine = Machine::new();
    machine.write(CLAUDE, "{}");
    machine.run("init claude").ok();
    let mut settings = machine.read_json(CLAUDE);
    let theirs = json!({ "type": "command", "command": "notify" });
    settings["hooks"]["Stop"][0]["hooks"].as_array_mut().unwrap().push(theirs.clone());
    settings["theme"] = "dark".into();
    machine.write(CLAUDE, settings.to_string());

    machine.run("uninstall claude").ok();
    let expected = json!({ "hooks": { "Stop": [{ "hooks": [theirs] }] }, "theme": "dark" });
    assert_eq!(machine.read_json(CLAUDE), expected);
}

#[test]
fn later_codex_hooks_keep_the_position_that_was_trusted() {
    let (machine, file) = (Machine::new(), "home/.codex/hooks.json");
    machine.run("init codex").ok();
    let mut settings = machine.read_json(file);
    let theirs = json!({ "hooks": [{ "type": "command", "command": "guard" }] });
    settings["hooks"]["Stop"].as_array_mut().unwrap().push(theirs.clone());
    machine.write(file, settings.to_string());

    machine.run("uninstall codex").ok();
    assert_eq!(machine.read_json(file), json!({ "hooks": { "Stop": [{ "hooks": [] }, theirs] } }));
}

#[test]
fn a_moved_binary_is_updated_in_place() {
    for host in HOSTS {
        let mut machine = Machine::new();
        machine.move_binary("old");
        machine.run(&format!("init {host}")).ok();
        machine.move_binary("it's $new");
        machine.run(&format!("init {host}")).ok();
        let updated = machine.files("home");
        machine.run(&format!("uninstall {host}")).ok();
        assert!(machine.files("home").is_empty());
        machine.run(&format!("init {host}")).ok();
        assert_eq!(updated, machine.files("home"));
    }
}

#[test]
fn an_entry_made_by_hand_is_completed_and_not_doubled() {
    let machine = Machine::new();
    let ours = json!({ "type": "command", "command": "scratch-vault hook claude", "timeout": 5 });
    let theirs = json!({ "type": "command", "command": "audit" });
    let hooks = json!({
        "PreToolUse": [{ "matcher": "Bash", "hooks": [ours] }, { "matcher": "Write", "hooks": [ours] }],
        "PostToolUse": [{ "matcher": "Bash", "hooks": [theirs, ours] }],
    });
    machine.write(CLAUDE, json!({ "hooks": hooks }).to_string());
    machine.run("init claude").ok();

    let hooks = &machine.read_json(CLAUDE)["hooks"];
    assert_eq!(hooks["PreToolUse"].as_array().unwrap().len(), 1);
    assert!(hooks["PreToolUse"][0]["matcher"].as_str().unwrap().contains("|Bash|PowerShell"));
    assert_eq!(hooks["PreToolUse"][0]["hooks"][0]["timeout"], 5);
    assert_eq!(hooks["PostToolUse"][0], json!({ "matcher": "Bash", "hooks": [theirs] }));
    assert_eq!(hooks["PostToolUse"].as_array().unwrap().len(), 2);
}

#[test]
fn a_hook_with_args_is_ours_too() {
    let (machine, fresh) = (Machine::new(), Machine::new());
    let ours = json!({
        "type": "command",
        "command": r"C:\Program Files\scratch-vault.exe",
        "args": ["hook", "claude"],
        "bash": "exit 0",
        "powershell": "exit 0",
        "timeout": 30,
    });
    machine.write(CLAUDE, json!({ "hooks": { "Stop": [{ "hooks": [ours] }] } }).to_string());
    for machine in [&machine, &fresh] {
        machine.run("init claude").ok();
    }
    assert_eq!(machine.read_json(CLAUDE), fresh.read_json(CLAUDE));
}

#[test]
fn a_host_that_drops_args_still_reaches_the_hook() {
    let machine = Machine::new();
    let event = machine.payload(json!({ "hook_event_name": "SessionStart" }));
    let mut bare = machine.command("");
    let run = Run::of(bare.env("CLAUDE_PROJECT_DIR", machine.path("project")), event.as_bytes());
    assert!(run.ok().json()["hookSpecificOutput"]["additionalContext"].is_string());
}

#[test]
fn nothing_but_hooks_and_a_server_is_added() {
    let machine = Machine::new();
    for host in HOSTS {
        machine.run(&format!("init {host}")).ok();
    }
    let keys = |file| Vec::from_iter(machine.read_json(file).as_object().unwrap().keys().cloned());
    assert_eq!(keys(CLAUDE), ["hooks"]);
    assert_eq!(keys("home/.claude.json"), ["mcpServers"]);
    assert_eq!(keys(GEMINI), ["hooks", "mcpServers"]);
    assert_eq!(keys("home/.config/opencode/opencode.json"), ["mcp"]);
    let server = json!({ "command": machine.binary, "args": ["mcp", "--beside-hooks"] });
    assert_eq!(machine.read_json(GEMINI)["mcpServers"]["scratch-vault"], server);
}

#[test]
fn a_file_that_cannot_be_used_stops_every_change() {
    let other = r#"{ "mcpServers": { "scratch-vault": { "command": "npx" } } }"#;
    let cases: [(_, _, &[u8], _); 8] = [
        ("claude", "home/.claude.json", b"{\n  \"a\": 1\n  \"b\": 2\n}", "line 2"),
        ("claude", "home/.claude.json", other.as_bytes(), "another program"),
        ("claude", CLAUDE, b"[]", "JSON object"),
        ("claude", CLAUDE, b"\xff\xfe{\0}\0", "UTF-8"),
        ("gemini", GEMINI, br#"{ "hooks": [] }"#, "`hooks` is not an object"),
        ("gemini", GEMINI, br#"{ "hooks": { "AfterTool": "x" } }"#, "`AfterTool` is not a list"),
        ("codex", CODEX, b"model = \n", "line 1"),
        (
            "opencode",
            "home/.config/opencode/plugins/scratch-vault.js",
            b"// mine",
            "did not write it",
        ),
    ];
    for (host, file, content, cause) in cases {
        let machine = Machine::new();
        machine.write(file, content);
        let run = machine.run(&format!("init {host}"));
        assert_eq!(run.code, 1, "{run:?}");
        assert!(
            run.stderr.contains(cause) && run.stderr.contains(machine.path(file).as_str()),
            "{run:?}"
        );
        assert_eq!(std::fs::read(machine.path(file)).unwrap(), content);
        machine.write(file, "");
        assert_eq!(machine.files("home").len(), 1);
    }
}

#[test]
fn a_file_that_the_host_itself_rejects_gets_a_warning() {
    let machine = Machine::new();
    for file in [CLAUDE, GEMINI] {
        machine.write(file, "// Mine.\n{}");
    }
    assert!(machine.run("init claude").ok().stderr.contains("as it has comments"));
    assert_eq!(machine.run("init gemini").ok().stderr, "");
}

#[test]
fn a_command_of_the_users_own_stays() {
    let (machine, file) = (Machine::new(), "home/.claude/commands/scratch.md");
    machine.write(file, "Start a scratch note.\n");
    assert!(machine.run("init claude").ok().stderr.contains("command of your own"));
    let prompt = json!({ "hook_event_name": "UserPromptSubmit", "prompt": "/scratch list" });
    assert!(machine.hook("claude", prompt).ok().json()["decision"].is_null());
    machine.run("uninstall claude").ok();
    assert_eq!(machine.read(file), "Start a scratch note.\n");
}

#[test]
fn a_dry_run_shows_the_diff_and_writes_nothing() {
    let machine = Machine::new();
    machine.write(CODEX, "model = \"x\"\n");
    let original = machine.files("home");
    let stdout = machine.run("init codex --dry-run").ok().stdout;
    assert!(stdout.contains(" model = \"x\"\n+\n+[mcp_servers.scratch-vault]\n"), "{stdout}");
    let report = machine.run("init codex --dry-run --json").ok().json();
    assert_eq!(
        [&report["files"][0]["action"], &report["files"][1]["action"]],
        ["create", "update"]
    );
    machine.run("init dsh --dry-run").ok();
    assert_eq!(machine.files("home"), original);
    assert!(!machine.has("dsh"));

    machine.run("init codex").ok();
    let installed = machine.files("home");
    assert!(machine.run("uninstall codex --dry-run").ok().stdout.contains("\n-[mcp_servers"));
    assert_eq!(machine.files("home"), installed);
}

#[test]
fn says_what_changed_and_what_is_left_to_do() {
    let machine = Machine::new();
    machine.write(CODEX, "model = \"x\"\n");
    machine.write(GEMINI, "{}");
    let transcript = ["init codex", "init", "uninstall codex", "uninstall codex"]
        .map(|command| format!("$ {command}\n{}", machine.run(command).ok().stdout));
    insta::assert_snapshot!(machine.portable(&transcript.concat()), @r"
    $ init codex
    Created /home/.codex/hooks.json (hooks)
    Updated /home/.codex/config.toml (MCP server)
    Now start `codex` and trust the hooks when it asks, or type /hooks there. Until then `codex exec` skips them without a word.
    $ init
    Codex             set up
    Gemini CLI        to set it up: scratch-vault init gemini
    $ uninstall codex
    Removed /home/.codex/hooks.json (hooks)
    Updated /home/.codex/config.toml (MCP server)
    Restart Codex. Your archived scripts stay in /dsh/scratch-vault.
    $ uninstall codex
    There was nothing to remove.
    ");
}

#[test]
fn a_project_is_set_up_alone_and_left_as_it_was() {
    for host in HOSTS {
        let machine = Machine::new();
        let names = || machine.path("project").read_dir().unwrap().count();
        let before = names();
        machine.run(&format!("init {host} --project")).ok();
        assert!(names() > before && machine.files("home").is_empty());
        assert!(machine.run(&format!("uninstall {host}")).ok().stdout.contains("--project"));
        machine.run(&format!("uninstall {host} --project")).ok();
        assert_eq!(names(), before);
    }
}

#[test]
fn each_hosts_own_variable_moves_its_files() {
    for (host, variable, expected) in [
        (
            "claude",
            "CLAUDE_CONFIG_DIR",
            &[".claude.json", "commands/scratch.md", "settings.json"][..],
        ),
        ("codex", "CODEX_HOME", &["config.toml", "hooks.json"]),
        ("gemini", "GEMINI_CLI_HOME", &[".gemini/commands/scratch.toml", ".gemini/settings.json"]),
        (
            "copilot",
            "COPILOT_HOME",
            &["hooks/scratch-vault.json", "mcp-config.json", "skills/scratch/SKILL.md"],
        ),
        ("pi", "PI_CODING_AGENT_DIR", &["extensions/scratch-vault.js"]),
        (
            "opencode",
            "XDG_CONFIG_HOME",
            &["opencode/opencode.json", "opencode/plugins/scratch-vault.js"],
        ),
    ] {
        let machine = Machine::new();
        let init = |value: &str| {
            Run::of(machine.command(&format!("init {host}")).env(variable, value), b"").ok()
        };
        init(machine.path("moved").as_str());
        let expected: Vec<_> = expected.iter().map(|name| format!("moved/{name}")).collect();
        assert_eq!(Vec::from_iter(machine.files("moved").into_keys()), expected);
        assert!(machine.files("home").is_empty());
        init("");
        assert_eq!(machine.files("home").len(), expected.len());
    }
}

#[test]
fn options_for_another_host_are_bad_usage() {
    let machine = Machine::new();
    for command in [
        "init cursor",
        "init dsh --project",
        "init claude --out x",
        "uninstall codex --profile web",
    ] {
        assert_eq!(machine.run(command).code, 2, "{command}");
    }
    assert!(machine.files("home").is_empty());
}

#[test]
fn the_dsh_package_goes_only_where_it_harms_nothing() {
    let machine = Machine::new();
    machine.run("init dsh --out plugin").ok();
    machine.run("init dsh --out plugin").ok();
    assert!(machine.read_json("project/plugin/package.json")["dsh"]["bundle"].is_object());
    assert!(!machine.has("dsh"));

    machine.write("project/package.json", r#"{ "name": "mine" }"#);
    assert_eq!(machine.run("init dsh --out .").code, 1);
    assert_eq!(machine.read_json("project/package.json")["name"], "mine");
}

#[test]
fn dsh_profiles_are_chosen_from_those_that_exist() {
    let machine = Machine::new();
    let profiles = |report: &serde_json::Value| {
        Vec::from_iter(report["commands"].as_array().unwrap().iter().map(|it| it[3].clone()))
    };
    assert_eq!(
        profiles(&machine.run("init dsh --dry-run --json").ok().json()),
        ["headless", "web"]
    );

    machine.write("dsh/profiles/desktop/package.json", "{}");
    machine.write(
        "dsh/profiles/tui/package.json",
        r#"{ "dsh": { "profile": { "bundles": ["dsh-scratch-vault"] } } }"#,
    );
    let report = machine.run("init dsh --dry-run --json").ok().json();
    assert_eq!(profiles(&report), ["tui"]);
    assert!(report["notes"].to_string().contains("Plugins page"));
    assert!(
        report["warnings"]
            .to_string()
            .contains("dsh plugin --profile tui remove dsh-scratch-vault")
    );

    let run = machine.run("init dsh --profile tui");
    assert!(run.code == 1 && run.stderr.contains("dsh plugin --profile tui add"), "{run:?}");
    assert_eq!(machine.run("init dsh --profile ../x").code, 1);
}

#[cfg(unix)]
mod unix {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn a_linked_file_stays_linked_and_keeps_its_mode() {
        let machine = Machine::new();
        let real = machine.path("dotfiles/gemini.json");
        machine.write("dotfiles/gemini.json", "{}\n");
        fs::set_permissions(&real, Permissions::from_mode(0o640)).unwrap();
        fs::create_dir(machine.path("home/.gemini")).unwrap();
        symlink(&real, machine.path(GEMINI)).unwrap();

        for (command, registered) in [("init gemini", true), ("uninstall gemini", false)] {
            machine.run(command).ok();
            assert!(machine.path(GEMINI).is_symlink());
            assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
            assert_eq!(machine.read("dotfiles/gemini.json").contains("hooks"), registered);
        }
        fs::set_permissions(&real, Permissions::from_mode(0o444)).unwrap();
        assert!(machine.run("init gemini").stderr.contains("read-only"));
    }

    /// Runs a registered hook as a host would, and gives its status and what it printed.
    fn run_hook(machine: &Machine, event: &str, home: &str, path: &str) -> Run {
        let settings = machine.read_json(&format!("{home}/.claude/settings.json"));
        let mut shell = machine.program("/bin/sh");
        shell.args([
            "-c",
            settings["hooks"][event][0]["hooks"][0]["command"].as_str().unwrap_or_default(),
        ]);
        shell.env("HOME", machine.path(home)).env("PATH", format!("{path}:/usr/bin:/bin"));
        Run::of(&mut shell, machine.payload(json!({ "hook_event_name": event })).as_bytes())
    }

    #[test]
    fn synced_settings_find_the_binary_of_another_machine() {
        let mut machine = Machine::new();
        machine.move_binary("home/it's $bin");
        for host in HOSTS {
            machine.run(&format!("init {host}")).ok();
        }
        fs::remove_file(&machine.binary).unwrap();
        for (name, text) in machine.files("home") {
            assert!(!text.contains(machine.root.as_str()), "{name} names this machine's home");
        }
        fs::rename(machine.path("home"), machine.path("other")).unwrap();
        let starts = |machine: &Machine, path: &str| {
            run_hook(machine, "SessionStart", "other", path).stdout.contains("Throwaway scripts")
        };

        // With no binary the person is told once, and no call fails.
        assert!(
            run_hook(&machine, "SessionStart", "other", "/none").stderr.contains("not installed")
        );
        let call = run_hook(&machine, "PreToolUse", "other", "/none").ok();
        assert_eq!(call.stdout + &call.stderr, "");

        machine.move_binary("project");
        assert!(!starts(&machine, "."), "a program in the workspace was started");
        machine.move_binary("elsewhere");
        assert!(starts(&machine, machine.path("elsewhere").as_str()));
        machine.move_binary("other/it's $bin");
        assert!(starts(&machine, "/none"));
        let mut doctor = machine.command("doctor claude");
        let report = Run::of(doctor.env("HOME", machine.path("other")), b"").ok().stdout;
        assert!(!report.contains("warning"), "{report}");
    }

    #[test]
    fn a_link_on_the_path_is_registered_in_place_of_its_target() {
        let machine = Machine::new();
        let link = machine.path("tmp/scratch-vault");
        symlink(&machine.binary, &link).unwrap();
        Run::of(machine.command("init gemini").env("PATH", machine.path("tmp")), b"").ok();
        assert_eq!(
            machine.read_json(GEMINI)["mcpServers"]["scratch-vault"]["command"],
            link.as_str()
        );
    }
}
