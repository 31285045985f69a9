//! `doctor` finds each broken link and says how to fix it.

use crate::machine::{HOSTS, Machine};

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
        ok       claude    the hooks run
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

#[test]
#[cfg(unix)]
fn a_hook_that_fails_or_runs_nothing() {
    let (machine, file) = (set_up("gemini"), "home/.gemini/settings.json");
    assert!(machine.run("doctor gemini").ok().stdout.contains("the hooks run"));
    let sound = machine.read(file);
    // The binary answers, but the line never gets to it.
    machine.write(file, sound.replace("test -x '", "test -x '/gone"));
    assert_fails(&machine, "the SessionStart hook fails with exit status: 1", "init gemini");
    let mut settings: serde_json::Value = serde_json::from_str(&sound).unwrap();
    let line = &mut settings["hooks"]["AfterAgent"][0]["hooks"][0]["command"];
    *line = line.as_str().unwrap().replace("test -x '", "test -x '/gone").into();
    machine.write(file, settings.to_string());
    assert_fails(&machine, "the AfterAgent hook ends without having answered", "init gemini");
}

#[test]
#[cfg(unix)]
fn a_line_that_came_with_a_project_is_not_run() {
    let (machine, file) = (Machine::new(), "project/.claude/settings.local.json");
    machine.run("init claude --project").ok();
    assert!(machine.run("doctor claude").ok().stdout.contains("the hooks run"));
    let tested = format!("test -x {}", machine.binary);
    machine.write(file, machine.read(file).replace(&tested, "test -x $(:>ran)"));
    assert!(machine.run("doctor claude").stdout.contains("out of date"));
    assert!(!machine.has("project/ran"));
}

#[test]
#[cfg(unix)]
fn a_package_whose_hook_is_broken() {
    let machine = Machine::new();
    machine.run("dist ../tmp/dist").ok();
    let installed = "home/.gemini/extensions/scratch-vault";
    std::fs::create_dir_all(machine.path("home/.gemini/extensions")).unwrap();
    std::fs::rename(machine.path("tmp/dist/packages"), machine.path(installed)).unwrap();
    // As zsh sets it. The launcher needs `uname` only where there is no /proc.
    let mut doctor = machine.command("doctor gemini");
    doctor.env("MACHTYPE", std::env::consts::ARCH).env("PATH", "/usr/bin:/bin");
    assert!(crate::machine::Run::of(&mut doctor, b"").ok().stdout.contains("the hooks run"));
    machine.write(&format!("{installed}/bin/gemini-hook.cmd"), "");
    assert_fails(&machine, "hook ends without having answered", "install the newest package");
}
