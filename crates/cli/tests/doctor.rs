//! `doctor` finds each broken link and says how to fix it.

mod init_support;

use init_support::{HOSTS, Machine};

/// Expects a failure whose description and remedy hold these words.
#[track_caller]
fn assert_fails(machine: &Machine, detail: &str, fix: &str) {
    let run = machine.run("doctor --json");
    let has = |check: &serde_json::Value, field: &str, words| {
        check[field].as_str().is_some_and(|it| it.contains(words))
    };
    let report = run.json();
    let found = report["checks"].as_array().into_iter().flatten().any(|check| {
        check["status"] == "failed" && has(check, "detail", detail) && has(check, "mend", fix)
    });
    assert!(found && run.code == 1 && report["ok"] == false, "{}", run.stdout);
}

fn set_up(host: &str) -> Machine {
    let mut machine = Machine::new();
    machine.move_binary("my bin");
    machine.run(&format!("init {host}")).ok();
    machine
}

#[test]
fn a_sound_machine_passes() {
    let machine = set_up("claude");
    machine.run("init opencode --project").ok();
    machine.write("home/.gemini/settings.json", "{}");
    let stdout = machine.portable(&machine.run("doctor").ok().stdout);
    insta::with_settings!({ filters => vec![(r"dsh-scratch-\d+", "dsh-scratch")] }, {
        insta::assert_snapshot!(stdout, @r"
        ok       settings  no file, so the defaults apply
        ok       vault     /dsh/scratch-vault
        ok       scratch   /tmp/dsh-scratch
        ok       claude    hooks: /home/.claude/settings.json
        ok       claude    MCP server: /home/.claude.json
        ok       claude    /scratch: /home/.claude/commands/scratch.md
        ok       claude    [binary] answers
        warning  gemini    found, but not set up
                           fix: run `scratch-vault init gemini`
        ok       opencode  plugin: /project/.opencode/plugins/scratch-vault.js
        ok       opencode  MCP server: /project/.opencode/opencode.json
        ok       opencode  [binary] answers
        ");
    });
}

#[test]
fn a_named_host_has_to_be_set_up() {
    let run = set_up("claude").run("doctor gemini");
    assert!(run.code == 1 && run.stdout.contains("scratch-vault init gemini"), "{run:?}");
}

#[test]
fn a_missing_binary() {
    for host in HOSTS {
        let mut machine = set_up(host);
        std::fs::remove_file(&machine.binary).unwrap();
        machine.move_binary("new");
        assert_fails(&machine, "is missing", &format!("scratch-vault init {host}"));
    }
}

#[test]
fn a_damaged_registration() {
    let (machine, file) = (set_up("claude"), "home/.claude/settings.json");
    let sound = machine.read(file);
    for (text, detail, fix) in [
        (sound.replace("\"Stop\"", "\"Notification\""), "incomplete", "init claude"),
        ("{}".into(), "hooks: missing", "init claude"),
        (format!("// Mine.\n{sound}"), "Claude Code cannot read", "remove comments"),
        (format!("{sound}}}"), "line", "fix the file"),
        (
            sound.replacen('{', r#"{ "disableAllHooks": true,"#, 1),
            "turns all hooks off",
            "disableAllHooks",
        ),
    ] {
        machine.write(file, text);
        assert_fails(&machine, detail, fix);
    }
}

#[test]
fn switches_that_turn_our_hooks_off() {
    for (host, file, text, fix) in [
        ("claude", ".claude/settings.json", r#"{ "disableAllHooks": true }"#, "disableAllHooks"),
        (
            "gemini",
            ".gemini/settings.json",
            r#"{ "hooksConfig": { "enabled": false } }"#,
            "enabled",
        ),
        (
            "gemini",
            ".gemini/settings.json",
            r#"{ "hooksConfig": { "disabled": ["scratch-vault"] } }"#,
            "disabled",
        ),
        (
            "copilot",
            ".github/copilot/settings.json",
            r#"{ "disableAllHooks": true }"#,
            "disableAllHooks",
        ),
    ] {
        let machine = set_up(host);
        machine.write(&format!("project/{file}"), text);
        assert_fails(&machine, "hooks off", fix);
    }
}

#[test]
fn a_repository_that_git_refuses() {
    let machine = Machine::new();
    machine.write("project/.git/config", "[broken");
    assert_fails(&machine, "Git gives no answer", "it");
}

#[test]
fn codex_hooks_that_are_not_trusted() {
    assert_fails(&set_up("codex"), "not trusted yet", "/hooks");
}

#[test]
fn settings_that_cannot_be_parsed() {
    let machine = Machine::new();
    machine.settings("{ \"retainDay\": 3 }");
    assert!(machine.run("doctor").ok().stdout.contains("retainDays"));
    machine.settings("{ oops");
    assert_fails(&machine, "scratch-vault.json", "fix");
}

#[test]
fn folders_that_cannot_be_written() {
    let machine = Machine::new();
    let file = machine.path("project/pyproject.toml");
    machine.settings(&serde_json::json!({ "vaultDir": file.join("vault") }).to_string());
    assert_fails(&machine, "pyproject.toml", "vaultDir");
    machine.write("file", "");
    machine
        .settings(&serde_json::json!({ "scratchRoot": machine.path("file/scratch") }).to_string());
    assert_fails(&machine, "file", "scratchRoot");
}

#[test]
fn a_dsh_profile_whose_package_has_gone() {
    let machine = Machine::new();
    let name = scratch_vault_plugin::adapters::DSH_PACKAGE_NAME;
    let manifest = serde_json::json!({
        "dependencies": { name: "link:gone" },
        "dsh": { "profile": { "bundles": [name, "dsh-scratch-vault"] } },
    });
    machine.write("dsh/profiles/web/package.json", manifest.to_string());
    assert_fails(&machine, "cannot start", "init dsh --profile web");
    assert_fails(&machine, "also loads dsh-scratch-vault", "remove dsh-scratch-vault");
}
