//! The keys of the settings file, and where each one's value goes.

use std::collections::BTreeMap;

use camino::Utf8PathBuf;
use scratch_vault_classify::review::{Kind, Outcome};
use serde_json::{Value, json};

use super::values::{
    Bounds, ENTRY_BYTES, PENDING_REWRITES, RETAIN_DAYS, TIMEOUT_MS, VAULT_ENTRIES,
};
use super::{InterceptMode, Settings};

/// A field of [`Settings`], by the kind of value that it takes.
pub(super) enum Slot<'a> {
    Switch(&'a mut bool),
    Mode(&'a mut InterceptMode),
    Amount(&'a mut u64, Bounds),
    Count(&'a mut usize, Bounds),
    Days(&'a mut f64, Bounds),
    List(&'a mut Vec<String>),
    ExtensionList(&'a mut Vec<String>),
    /// A list whose built-in form cannot be written as one.
    Override(&'a mut Option<Vec<String>>),
    /// An override that holds regexes.
    Patterns(&'a mut Option<Vec<String>>),
    Map(&'a mut BTreeMap<String, String>),
    ExtensionMap(&'a mut BTreeMap<String, String>),
    Kinds(&'a mut BTreeMap<Kind, Outcome>),
    VaultDir(&'a mut Utf8PathBuf),
    ScratchRoot(&'a mut Option<Utf8PathBuf>),
}

impl Slot<'_> {
    /// Its value as the file would spell it.
    pub(super) fn to_json(&self) -> Value {
        match self {
            Self::Switch(value) => json!(value),
            Self::Mode(value) => json!(value.as_str()),
            Self::Amount(value, _) => json!(value),
            Self::Count(value, _) => json!(value),
            Self::Days(value, _) if value.fract() == 0.0 => json!(**value as u64),
            Self::Days(value, _) => json!(value),
            Self::List(value) | Self::ExtensionList(value) => json!(value),
            Self::Override(value) | Self::Patterns(value) => json!(value),
            Self::Map(value) | Self::ExtensionMap(value) => json!(value),
            Self::Kinds(value) => value.iter().map(|(kind, it)| (kind.id(), it.id())).collect(),
            Self::VaultDir(value) => json!(value),
            Self::ScratchRoot(value) => json!(value.as_ref().map_or("", |path| path.as_str())),
        }
    }
}

pub(super) type Key = (&'static str, fn(&mut Settings) -> Slot<'_>);

pub(super) const KEYS: &[Key] = &[
    ("enabled", |s| Slot::Switch(&mut s.enabled)),
    ("scratchRoot", |s| Slot::ScratchRoot(&mut s.scratch_root)),
    ("vaultDir", |s| Slot::VaultDir(&mut s.vault_dir)),
    ("injectPrompt", |s| Slot::Switch(&mut s.inject_prompt)),
    ("exposeEnv", |s| Slot::Switch(&mut s.expose_env)),
    ("registerRunScript", |s| Slot::Switch(&mut s.register_run_script)),
    ("interpreters", |s| Slot::Map(&mut s.interpreters)),
    ("extensions", |s| Slot::ExtensionMap(&mut s.extensions)),
    ("runScriptTimeoutMs", |s| Slot::Amount(&mut s.run_script_timeout_ms, TIMEOUT_MS)),
    ("interceptWrites", |s| Slot::Switch(&mut s.intercept_writes)),
    ("interceptMode", |s| Slot::Mode(&mut s.intercept_mode)),
    ("rewriteShell", |s| Slot::Switch(&mut s.rewrite_shell)),
    ("lendScripts", |s| Slot::Switch(&mut s.lend_scripts)),
    ("review", |s| Slot::Switch(&mut s.review)),
    ("kinds", |s| Slot::Kinds(&mut s.kinds)),
    ("scriptExtensions", |s| Slot::ExtensionList(&mut s.script_extensions)),
    ("scriptNamePatterns", |s| Slot::Patterns(&mut s.script_name_patterns)),
    ("rootScratchPatterns", |s| Slot::Patterns(&mut s.root_scratch_patterns)),
    ("scratchDirNames", |s| Slot::Override(&mut s.scratch_dir_names)),
    ("protectDirs", |s| Slot::List(&mut s.protect_dirs)),
    ("excludeGlobs", |s| Slot::List(&mut s.exclude_globs)),
    ("treatBareRootScriptsAsScratch", |s| Slot::Switch(&mut s.treat_bare_root_scripts_as_scratch)),
    ("projectManifests", |s| Slot::Override(&mut s.project_manifests)),
    ("recordInlineRuns", |s| Slot::Switch(&mut s.record_inline_runs)),
    ("autoPurge", |s| Slot::Switch(&mut s.auto_purge)),
    ("retainDays", |s| Slot::Days(&mut s.retain_days, RETAIN_DAYS)),
    ("expiryNotice", |s| Slot::Switch(&mut s.expiry_notice)),
    ("maxVaultEntries", |s| Slot::Count(&mut s.max_vault_entries, VAULT_ENTRIES)),
    ("maxEntryBytes", |s| Slot::Amount(&mut s.max_entry_bytes, ENTRY_BYTES)),
    ("maxPendingRewrites", |s| Slot::Count(&mut s.max_pending_rewrites, PENDING_REWRITES)),
];

/// What a project may set: whether and how it is handled, and what counts as litter. No program,
/// folder or retention is among them, nor `review`: without it, files that were asked for are taken.
pub(super) const PROJECT_KEYS: &[&str] = &[
    "enabled",
    "interceptWrites",
    "interceptMode",
    "kinds",
    "scriptExtensions",
    "scriptNamePatterns",
    "rootScratchPatterns",
    "scratchDirNames",
    "protectDirs",
    "excludeGlobs",
    "treatBareRootScriptsAsScratch",
    "projectManifests",
];

/// The keys that can keep a file in the workspace. A mistake in one must not leave its default to
/// take that file.
pub(super) const KEEPING_KEYS: &[&str] = &[
    "enabled",
    "interceptWrites",
    "review",
    "kinds",
    "scriptExtensions",
    "scriptNamePatterns",
    "rootScratchPatterns",
    "scratchDirNames",
    "protectDirs",
    "excludeGlobs",
    "treatBareRootScriptsAsScratch",
    "projectManifests",
];

/// The keys that can keep an entry in the vault.
pub(super) const RETENTION_KEYS: &[&str] = &["autoPurge", "retainDays", "maxVaultEntries"];

/// In any letter case.
pub(super) fn find(written: &str) -> Option<&'static Key> {
    KEYS.iter().find(|(name, _)| name.eq_ignore_ascii_case(written))
}

/// The one of `choices` that `written` is most like.
pub(super) fn nearest<'a>(written: &str, choices: impl IntoIterator<Item = &'a str>) -> &'a str {
    // No right word is longer, and comparing costs the product of the lengths.
    let written: String = written.chars().take(40).flat_map(char::to_lowercase).collect();
    let likeness = |choice: &str| {
        let choice = choice.to_lowercase();
        strsim::normalized_damerau_levenshtein(&written, &choice)
            + strsim::sorensen_dice(&written, &choice)
    };
    choices.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or_default()
}
