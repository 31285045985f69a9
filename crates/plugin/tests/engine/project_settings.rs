//! A project's `.scratch-vault.json`, laid over the user's settings.

use std::fs;

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_plugin::settings::{Environment, Loaded, PROJECT_FILE};
use scratch_vault_plugin::{Call, Decision, Engine, Session};
use serde_json::{Value, json};

struct Site {
    _guard: tempfile::TempDir,
    root: Utf8PathBuf,
    session: Session,
}

impl Site {
    fn new() -> Self {
        let guard = tempfile::tempdir().unwrap();
        let root = Utf8Path::from_path(guard.path()).unwrap().to_owned();
        for folder in ["project", "scratch-vault", "tmp"] {
            fs::create_dir(root.join(folder)).unwrap();
        }
        Self { _guard: guard, session: Session::new("s1", root.join("project")), root }
    }

    /// A new one each time, as a hook has.
    fn engine(&self) -> Engine {
        let environment = Environment::new(&self.root).var("DSH_HOME", self.root.as_str());
        Engine::load(&environment.var("TMPDIR", "tmp").var("TMP", "tmp"))
    }

    fn project_file(&self) -> Utf8PathBuf {
        self.session.workspace().join(PROJECT_FILE)
    }

    fn set_user(&self, settings: &str) {
        fs::write(self.root.join("scratch-vault/scratch-vault.json"), settings).unwrap();
    }

    fn set_project(&self, settings: impl AsRef<[u8]>) {
        fs::write(self.project_file(), settings).unwrap();
    }

    fn loaded(&self) -> Loaded {
        self.engine().for_session(&self.session).loaded().clone()
    }

    fn takes_a_probe(&self, engine: &Engine) -> bool {
        let ruling = engine.before(&self.session, "call", &Call::write("_probe.py", b"1"));
        engine.after(&self.session, "call");
        ruling.decision != Decision::Pass
    }
}

#[test]
fn a_project_says_what_is_litter_but_turns_on_nothing_that_the_user_turned_off() {
    let kinds = json!({"log": "keep", "image": "set-aside"});
    let rows: [(&str, Value, Value, Value, Option<&str>); 12] = [
        ("enabled", Value::Null, json!(false), json!(false), Some("project")),
        ("enabled", json!(false), json!(true), json!(false), None),
        ("interceptMode", Value::Null, json!("deny"), json!("deny"), Some("project")),
        ("interceptMode", json!("report"), json!("redirect"), json!("report"), None),
        ("excludeGlobs", json!(["a"]), json!(["b", "a"]), json!(["a", "b"]), Some("both")),
        ("protectDirs", json!(["a"]), json!([]), json!(["a"]), Some("both")),
        ("protectDirs", Value::Null, json!(["b"]), json!(["b"]), Some("project")),
        ("rootScratchPatterns", json!(["a"]), json!(["b"]), json!(["b"]), Some("project")),
        ("rootScratchPatterns", json!([]), json!(["b"]), json!([]), None),
        ("kinds", json!({"log": "keep"}), json!({"image": "set-aside"}), kinds, Some("both")),
        (
            "kinds",
            json!({"log": "name"}),
            json!({"log": "set-aside"}),
            json!({"log": "name"}),
            None,
        ),
        ("retainDays", json!(30), json!(1), json!(30), None),
    ];
    for (key, user, project, expected, source) in rows {
        let site = Site::new();
        site.set_user(&json!({key: user}).to_string());
        site.set_project(json!({key: project}).to_string());
        let loaded = site.loaded();
        assert_eq!(loaded.values()[key], expected, "{key}: {project} over {user}");
        assert_eq!(json!(loaded.sources[key]), source.unwrap_or("user"), "{key}");
        assert_eq!(loaded.warnings.len(), usize::from(source.is_none()), "{:?}", loaded.warnings);
    }
}

#[test]
fn a_project_sets_no_program_folder_or_retention() {
    let site = Site::new();
    let wishes = json!({
        "vaultDir": "loot", "scratchRoot": "loot", "interpreters": {"bash": "false"},
        "extensions": {"bash": ".x"}, "autoPurge": false, "retainDays": 1, "expiryNotice": false,
        "maxVaultEntries": 1, "maxEntryBytes": 1024, "review": false, "injectPrompt": false,
    });
    site.set_project(wishes.to_string());
    let loaded = site.loaded();
    assert_eq!(loaded.settings, *site.engine().settings());
    assert_eq!(loaded.warnings.len(), wishes.as_object().unwrap().len());
}

#[test]
fn a_file_that_cannot_be_used_stops_all_taking_there_and_says_why() {
    let site = Site::new();
    let check = |expected: &str| {
        let session = site.session.with_id(expected);
        let engine = site.engine();
        let line = engine.start(&session.clone().watched(true)).person.unwrap();
        assert!(line.contains(expected) && line.contains(PROJECT_FILE), "{line}");
        let ruling = engine.before(&session, "call", &Call::write("_probe.py", b"1"));
        assert_eq!(ruling.decision, Decision::Pass);
        assert!(engine.purge(&session, None, false).is_ok(), "it has no say in retention");
    };
    site.set_project("{\n  \"enabled\": flase\n}");
    check("line 2");
    site.set_project([b' '; 65 << 10]);
    check("larger than 64 KiB");
    fs::remove_file(site.project_file()).unwrap();
    #[cfg(unix)]
    {
        fs::write(site.root.join("elsewhere.json"), "{}").unwrap();
        std::os::unix::fs::symlink(site.root.join("elsewhere.json"), site.project_file()).unwrap();
        check("is a link");
        fs::remove_file(site.project_file()).unwrap();
    }
    fs::create_dir(site.project_file()).unwrap();
    check("not a regular file");
}

#[test]
fn what_a_project_wrote_stays_text_in_a_warning() {
    let site = Site::new();
    site.set_project(r#"{"a\u001b[2J\u202e": 1, "scriptNamePatterns": ["(\u202e", "\\w{101}"]}"#);
    let warnings = site.loaded().warnings;
    assert_eq!(warnings.len(), 3, "{warnings:?}");
    assert!(warnings.concat().is_ascii(), "{warnings:?}");
}

#[test]
fn the_agents_own_edit_counts_from_the_next_session() {
    let site = Site::new();
    site.engine().start(&site.session);
    site.engine().prompt(&site.session, "Go on.");
    site.set_project(r#"{"enabled": false}"#);
    assert!(site.takes_a_probe(&site.engine()));
    // Neither a restarted `serve` nor the next turn makes it count.
    site.engine().start(&site.session);
    site.engine().turn_end(&site.session);
    site.engine().prompt(&site.session, "Go on.");
    let status = site.engine().status(&site.session).unwrap();
    assert!(status.enabled && status.config_warnings[0].contains("next session"));

    assert!(!site.engine().status(&site.session.with_id("s2")).unwrap().enabled);
    site.engine().end(&site.session);
    assert!(!site.loaded().settings.enabled);
}

#[test]
fn the_persons_edit_between_turns_counts_at_once() {
    let site = Site::new();
    site.engine().prompt(&site.session, "Go on.");
    site.engine().turn_end(&site.session);
    site.set_project(r#"{"excludeGlobs": ["_probe.py"]}"#);
    site.engine().prompt(&site.session, "Go on.");
    assert!(!site.takes_a_probe(&site.engine()));
}

#[test]
fn a_running_engine_follows_the_users_file() {
    let site = Site::new();
    let engine = site.engine();
    site.set_user(r#"{"interceptMode": "report"}"#);
    assert!(!site.takes_a_probe(&engine));
    site.set_user(r#"{"interceptMode":   "deny"}"#);
    assert!(site.takes_a_probe(&engine));
}
