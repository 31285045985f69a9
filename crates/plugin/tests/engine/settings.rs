//! Finding and reading the settings file.

use std::fs;

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_plugin::Engine;
use scratch_vault_plugin::settings::{
    Environment, InterceptMode, Loaded, Settings, project_schema, schema,
};
use serde_json::{Map, Value, json};

const IN_VAULT: &str = ".dsh/scratch-vault/scratch-vault.json";

struct Home {
    root: Utf8PathBuf,
    environment: Environment,
    _guard: tempfile::TempDir,
}

impl Home {
    fn new() -> Self {
        let guard = tempfile::tempdir().expect("a temporary folder");
        let root = Utf8Path::from_path(guard.path()).expect("a UTF-8 path").to_owned();
        let environment = Environment::new(root.join("cwd"))
            .var("HOME", root.as_str())
            .var("TMPDIR", root.join("temp"))
            .var("PLACE", "a$b%c%");
        Self { root, environment, _guard: guard }
    }

    fn write(&self, path: &str, content: impl AsRef<[u8]>) -> Utf8PathBuf {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().expect("a parent")).expect("a new folder");
        fs::write(&path, content).expect("a new file");
        path
    }

    fn load(&self, content: impl AsRef<[u8]>) -> Loaded {
        self.write(IN_VAULT, content);
        Loaded::load(&self.environment)
    }

    fn load_named(&self) -> Loaded {
        Loaded::load(&self.environment.clone().var("DSH_SCRATCH_VAULT_CONFIG", "mine.json"))
    }

    fn defaults(&self) -> Settings {
        Settings::defaults(&self.environment)
    }
}

/// The warnings, with the file's path cut down to its name.
fn warnings(loaded: &Loaded) -> String {
    loaded.warnings.join("\n").replace(loaded.path.as_ref().expect("a file").as_str(), "FILE")
}

#[test]
fn with_no_file_the_defaults_apply() {
    let home = Home::new();
    let loaded = Loaded::load(&home.environment);
    assert_eq!(loaded, Loaded::from(home.defaults()));
    assert_eq!(loaded.settings.vault_dir, home.root.join(".dsh/scratch-vault"));
    assert_eq!(loaded.settings.rules(), scratch_vault_classify::Rules::default());
    for (value, folder) in [("../x", "x"), ("~/y", "y"), ("", ".dsh")] {
        assert_eq!(
            home.environment.clone().var("DSH_HOME", value).dsh_home(),
            home.root.join(folder)
        );
    }
}

#[test]
fn the_vaults_file_replaces_the_named_one() {
    let home = Home::new();
    let named = home.write("cwd/mine.json", r#"{"vaultDir": "~/v", "retainDays": 1}"#);
    home.write(IN_VAULT, r#"{"retainDays": 2}"#);
    let loaded = home.load_named();
    assert_eq!((loaded.path, loaded.settings.retain_days), (Some(named), 1.0));

    let in_vault = home.write("v/scratch-vault.json", r#"{"autoPurge": false}"#);
    let Loaded { settings, path, .. } = home.load_named();
    assert_eq!((path, settings.retain_days, settings.auto_purge), (Some(in_vault), 14.0, false));
    assert_eq!(settings.vault_dir, home.root.join("v"));

    home.write("v/scratch-vault.json", r#"{"vaultDir": "~/w"}"#);
    home.write("w/scratch-vault.json", r#"{"enabled": false}"#);
    let settings = home.load_named().settings;
    assert_eq!((settings.vault_dir, settings.enabled), (home.root.join("w"), true));
}

#[test]
fn a_named_file_that_is_missing_gets_a_warning() {
    let loaded = Home::new().load_named();
    assert!(!loaded.broken && loaded.warnings[0].contains("does not exist"), "{loaded:?}");
}

#[test]
fn files_read_as_people_save_them() {
    let home = Home::new();
    for text in [
        "\u{feff}{\"interceptMode\": \"report\"}",
        "// mine\r\n{\r\n  /* for now */ \"interceptMode\": \" Report \",\r\n}\r\n",
        "{interceptMode: 'REPORT'}",
        r#"{"$schema": "settings.schema.json", "//": "a remark", "interceptMode": "report"}"#,
    ] {
        let loaded = home.load(text);
        assert_eq!(loaded.settings.intercept_mode, InterceptMode::Report, "{text}");
        assert_eq!(warnings(&loaded), "", "{text}");
    }
    assert_eq!(home.load("// nothing yet\n"), Loaded::from(home.defaults()));
}

#[test]
fn values_are_coerced_and_clamped() {
    let settings = Home::new()
        .load(
            r#"{"maxEntryBytes": " 2048 ", "maxVaultEntries": null, "retainDays": 0.5,
            "runScriptTimeoutMs": 5, "maxPendingRewrites": 1e9, "scriptExtensions": ["GO", ".Py"],
            "protectDirs": [], "scratchDirNames": [1], "excludeGlobs": ["a", "", 2],
            "interpreters": {"ruby": "ruby"}, "extensions": {"ruby": "rb"}}"#,
        )
        .settings;
    assert_eq!((settings.max_entry_bytes, settings.max_vault_entries), (2048, 2000));
    assert_eq!((settings.run_script_timeout_ms, settings.max_pending_rewrites), (1000, 100_000));
    assert_eq!(settings.retain_days, 0.5);
    assert_eq!(settings.script_extensions, [".go", ".py"]);
    assert_eq!((settings.protect_dirs, settings.scratch_dir_names), (vec![], None));
    assert_eq!(settings.exclude_globs, ["a"]);
    assert_eq!(json!(settings.interpreters), json!({"ruby": "ruby"}));
    assert_eq!(json!(settings.extensions), json!({"ruby": ".rb"}));
}

#[test]
fn a_slip_is_named_and_the_rest_applies() {
    let loaded = Home::new().load(
        r#"{
        "interceptMode": "reprot",
        "retain_days": 3,
        "exclude": ["a"],
        "mode": "deny",
        "enabled": "false",
        "excludeGlobs": "tools/**",
        "maxVaultEntries": 0,
        "maxEntryBytes": "4 MB",
        "AutoPurge": true,
        "autoPurge": false,
        "vaultDir": "%UNSET%/v",
        "scratchRoot": "C:\temp",
        "scriptNamePatterns": ["^(?!real)", 7, "wip\b", "^try_"]
        }"#,
    );
    assert!(!loaded.broken && !loaded.settings.auto_purge && loaded.settings.enabled);
    insta::assert_snapshot!(warnings(&loaded), @r#"
    FILE:4: `exclude` is not a setting; did you mean `excludeGlobs`? Until it is fixed, nothing is set aside
    FILE:2: `interceptMode` must be "redirect", "deny" or "report", not "reprot", so "report" applies; did you mean "report"?
    FILE:3: `retain_days` is not a setting; did you mean `retainDays`?
    FILE:5: `mode` is not a setting; did you mean `interceptMode`?
    FILE:6: `enabled` must be true or false, not "false", so the default applies; did you mean false?
    FILE:7: `excludeGlobs` must be a list of strings, not "tools/**", so the default applies; did you mean ["tools/**"]?
    FILE:8: `maxVaultEntries` must be from 1 to 1000000, not 0, so 1 applies
    FILE:9: `maxEntryBytes` must be a number from 1024 to 536870912, not "4 MB", so the default applies
    FILE:10: `AutoPurge` is read as `autoPurge`
    FILE:11: `autoPurge` is set more than once; the last applies
    FILE:12: `vaultDir` uses the variable UNSET, which is not set, so the default applies
    FILE:13: `scratchRoot` must be a path with each backslash doubled, not "C:\temp", so the default applies
    FILE:14: `scriptNamePatterns` holds 7 in place of some text; it is ignored
    FILE:14: `scriptNamePatterns` holds "wip\b" with a backslash that is not doubled; it is ignored
    FILE: scriptNamePatterns: `^(?!real)` is ignored, as Rust's regex cannot compile it: look-around, including look-ahead and look-behind, is not supported
    "#);
}

#[test]
fn no_slip_in_the_mode_or_a_kind_moves_files() {
    let home = Home::new();
    for text in
        [r#"{"interceptMode": "denny"}"#, r#"{"interceptMode": 0}"#, r#"{"interceptMod": "x"}"#]
    {
        assert_eq!(home.load(text).settings.intercept_mode, InterceptMode::Report, "{text}");
    }
    let loaded = home.load(r#"{"kinds": {"Script": "kep", "log": "Set aside", "images": "keep"}}"#);
    assert_eq!(loaded.values()["kinds"], json!({"script": "name", "log": "set-aside"}));
    insta::assert_snapshot!(warnings(&loaded), @r#"
    FILE:1: `kinds` must give "Script" "keep", "name" or "set-aside", not "kep", so "name" applies. Until it is fixed, nothing is set aside
    FILE:1: `kinds` has no kind "images"; did you mean "image"?
    "#);
}

#[test]
fn patterns_that_cost_too_much_are_left_out() {
    let usual = [r"^\w{1,64}_probe\.py$", r"^\p{Han}+\d{4}"];
    let costly =
        [r"(\w{100}){100}", "(((a{99}){99}){99}){99}"].into_iter().chain([r"\w{150}"; 200]);
    let patterns: Vec<_> = usual.into_iter().chain(costly).collect();
    let loaded = Home::new().load(json!({"scriptNamePatterns": patterns}).to_string());
    let kept = loaded.settings.script_name_patterns.as_ref().unwrap();
    assert_eq!(*kept, [usual[0], usual[1], r"\w{150}", r"\w{150}"]);
    assert!(warnings(&loaded).contains("too costly to compile"));
}

#[test]
fn saving_changes_only_the_given_keys() {
    let home = Home::new();
    let before =
        "// mine\r\n{\r\n  \"RetainDays\": 3, // short\r\n  \"autoPurge\": false,\r\n}\r\n";
    let path = home.write(IN_VAULT, before);
    let engine = Engine::load(&home.environment);
    let save = |values: Value| engine.save_settings(values.as_object().unwrap());

    for wrong in
        [json!({"retainDay": 1}), json!({"enabled": "no"}), json!({"scriptNamePatterns": ["("]})]
    {
        assert!(save(wrong).is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), before);
    }
    save(json!({"retainDays": 30, "autoPurge": null, "review": false})).unwrap();
    let after = "// mine\r\n{\r\n  \"RetainDays\": 30, // short\r\n  \"review\": false,\r\n}\r\n";
    assert_eq!(fs::read_to_string(&path).unwrap(), after);
    assert_eq!(
        (engine.settings().retain_days, engine.current().settings().retain_days),
        (3.0, 30.0)
    );

    home.write(IN_VAULT, "{ broken");
    assert!(save(json!({"review": true})).unwrap_err().to_string().contains("line 1"));
    fs::remove_file(&path).unwrap();
    save(json!({"review": false})).unwrap();
    assert!(!engine.current().settings().review);

    save(json!({"kinds.log": "keep", "kinds.image": "keep"})).unwrap();
    save(json!({"kinds.data": "keep", "kinds.image": null})).unwrap();
    assert_eq!(engine.current().loaded().values()["kinds"], json!({"log": "keep", "data": "keep"}));
    assert!(
        save(json!({"kinds.logs": "keep"})).is_err()
            && save(json!({"interpreters.r": "R"})).is_err()
    );
}

#[test]
fn only_a_slip_that_may_have_been_meant_to_keep_stops_setting_aside() {
    for (text, stops) in [
        (r#"{"enabled": "no"}"#, true),
        (r#"{"excludeGlob": ["tmp/**"]}"#, true),
        (r#"{"protectDirs": ["tools", 7]}"#, true),
        (r#"{"leaveAlone": ["tmp"]}"#, true),
        (r#"{"scriptNamePatterns": "^_"}"#, true),
        (r#"{"scriptNamePatterns": ["^_", 7]}"#, false),
        (r#"{"retainDay": 30, "injectPrompt": 0, "// note": ""}"#, false),
    ] {
        let loaded = Home::new().load(text);
        assert_eq!(loaded.keeping_in_doubt, stops, "{text}");
        assert_eq!(loaded.warnings[0].ends_with("nothing is set aside"), stops, "{text}");
    }
}

#[test]
fn paths_expand_once_and_start_from_their_own_base() {
    let home = Home::new();
    let place = "a$b%c%";
    for (written, vault, scratch) in [
        ("v", ".dsh/v".to_owned(), "temp/v".to_owned()),
        (" ~/v/../w ", "w".to_owned(), "w".to_owned()),
        ("$HOME/%PLACE%", place.to_owned(), place.to_owned()),
        ("%HOME%/${PLACE}x", format!("{place}x"), format!("{place}x")),
        ("~/100% of 5%", "100% of 5%".to_owned(), "100% of 5%".to_owned()),
    ] {
        let loaded = home.load(json!({"vaultDir": written, "scratchRoot": written}).to_string());
        assert_eq!(loaded.settings.vault_dir, home.root.join(vault));
        assert_eq!(loaded.settings.scratch_root, Some(home.root.join(scratch)));
    }
    let unset = home.load(r#"{"vaultDir": "$UNSET", "scratchRoot": "${UNSET}/a"}"#);
    assert_eq!((unset.settings, unset.warnings.len()), (home.defaults(), 2));
}

#[test]
fn a_file_that_cannot_be_parsed_says_where() {
    let home = Home::new();
    let deep = format!("{{\"a\": {}", "[".repeat(100_000));
    let cases: [(&[u8], &str); 7] = [
        (b"{\r\n  \"enabled\": false\r\n  \"autoPurge\": false\r\n}", "at line 2, column 19"),
        (b"{\n  \"enabled\": False\n}", "at line 2, column 14"),
        (br#"{"vaultDir": "D:\vault"}"#, "at line 1, column 17"),
        (b"\n [1]", "at line 2, column 2: expected an object"),
        (b"{\n\"caf\xe9\": 1}", "line 2, column 5: this is not UTF-8"),
        (deep.as_bytes(), "at line 1"),
        (&[b' '; 2 << 20], "larger than 1 MiB"),
    ];
    for (content, expected) in cases {
        let loaded = home.load(content);
        assert!(loaded.broken && warnings(&loaded).contains(expected), "{:?}", loaded.warnings);
    }
}

#[test]
fn a_broken_named_file_is_not_papered_over() {
    let home = Home::new();
    home.write(IN_VAULT, "{}");
    let named = home.write("cwd/mine.json/a folder", "");
    let loaded = home.load_named();
    assert!(loaded.broken && warnings(&loaded).contains("cannot be read"), "{loaded:?}");
    assert_eq!(loaded.path.as_deref(), named.parent());
}

#[test]
fn the_schemas_defaults_are_the_defaults() {
    let home = Home::new();
    let properties = schema()["properties"].as_object().unwrap().clone();
    let defaults: Map<_, _> = properties
        .iter()
        .map(|(key, property)| (key.clone(), property["default"].clone()))
        .collect();
    assert_eq!(defaults.len(), 31);
    let loaded = home.load(Value::from(defaults).to_string());
    assert_eq!((warnings(&loaded), loaded.settings), (String::new(), home.defaults()));
}

#[test]
fn each_key_sets_the_field_of_its_name() {
    let home = Home::new();
    let defaults = format!("{:#?}", home.defaults());
    for (key, property) in schema()["properties"].as_object().unwrap() {
        let value = match &property["default"] {
            _ if key == "$schema" => continue,
            _ if key == "kinds" => json!({"log": "keep"}),
            Value::Bool(default) => json!(!default),
            Value::Number(_) => property["maximum"].clone(),
            Value::String(_) => json!("deny"),
            Value::Object(_) => json!({"ruby": "rb"}),
            Value::Null | Value::Array(_) => json!(["x"]),
        };
        let changed = format!("{:#?}", home.load(json!({key: value}).to_string()).settings);
        let same = defaults.lines().zip(changed.lines()).take_while(|(a, b)| a == b).count();
        let fields = changed.lines().take(same + 1).filter(|line| !line.starts_with("     "));
        let field = fields.last().unwrap().trim().replace('_', "");
        assert!(field.starts_with(&format!("{}:", key.to_lowercase())), "{key} set {field}");
    }
}

#[test]
fn the_published_schema_is_current() {
    let docs = Utf8Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs");
    if !docs.is_dir() {
        return eprintln!("skipped: the docs are not part of the packaged crate");
    }
    for (name, schema) in [("settings", schema()), ("project-settings", project_schema())] {
        let (path, current) = (docs.join(format!("{name}.schema.json")), format!("{schema:#}\n"));
        if std::env::var_os("UPDATE_SCHEMA").is_some() {
            fs::write(&path, &current).unwrap();
        }
        let published = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
        assert!(published == current, "run this test with UPDATE_SCHEMA=1");
    }
}

#[test]
fn a_file_saved_by_windows_powershell_reads_like_a_clean_one() {
    let text = "\u{feff}{\r\n\"excludeGlobs\": [\"工具/*\"]\r\n}\r\n";
    let loaded =
        Home::new().load(text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(
        (warnings(&loaded), loaded.settings.exclude_globs),
        (String::new(), vec!["工具/*".to_owned()])
    );
}
