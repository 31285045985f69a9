//! The keys of the settings file, and where each one's value goes.

use std::collections::BTreeMap;

use camino::Utf8PathBuf;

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
    Map(&'a mut BTreeMap<String, String>),
    ExtensionMap(&'a mut BTreeMap<String, String>),
    VaultDir(&'a mut Utf8PathBuf),
    ScratchRoot(&'a mut Option<Utf8PathBuf>),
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
    ("scriptExtensions", |s| Slot::ExtensionList(&mut s.script_extensions)),
    ("scriptNamePatterns", |s| Slot::Override(&mut s.script_name_patterns)),
    ("rootScratchPatterns", |s| Slot::Override(&mut s.root_scratch_patterns)),
    ("scratchDirNames", |s| Slot::Override(&mut s.scratch_dir_names)),
    ("protectDirs", |s| Slot::List(&mut s.protect_dirs)),
    ("excludeGlobs", |s| Slot::List(&mut s.exclude_globs)),
    ("treatBareRootScriptsAsScratch", |s| Slot::Switch(&mut s.treat_bare_root_scripts_as_scratch)),
    ("projectManifests", |s| Slot::Override(&mut s.project_manifests)),
    ("recordInlineRuns", |s| Slot::Switch(&mut s.record_inline_runs)),
    ("autoPurge", |s| Slot::Switch(&mut s.auto_purge)),
    ("retainDays", |s| Slot::Days(&mut s.retain_days, RETAIN_DAYS)),
    ("maxVaultEntries", |s| Slot::Count(&mut s.max_vault_entries, VAULT_ENTRIES)),
    ("maxEntryBytes", |s| Slot::Amount(&mut s.max_entry_bytes, ENTRY_BYTES)),
    ("maxPendingRewrites", |s| Slot::Count(&mut s.max_pending_rewrites, PENDING_REWRITES)),
];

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
