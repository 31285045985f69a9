//! The settings and their defaults. The doc comments here are the schema's descriptions too.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use camino::Utf8PathBuf;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use scratch_vault_classify::Rules;
use scratch_vault_classify::review::{Kind, Outcome};
use serde_json::{Map, json};

use super::Environment;

/// A number's default, and the range that it is clamped to.
pub(super) struct Bounds {
    pub default: u32,
    pub range: RangeInclusive<u32>,
}

pub(super) const TIMEOUT_MS: Bounds = Bounds { default: 120_000, range: 1000..=3_600_000 };
pub(super) const RETAIN_DAYS: Bounds = Bounds { default: 14, range: 0..=3650 };
pub(super) const VAULT_ENTRIES: Bounds = Bounds { default: 2000, range: 1..=1_000_000 };
pub(super) const ENTRY_BYTES: Bounds = Bounds { default: 4 << 20, range: 1024..=512 << 20 };
pub(super) const PENDING_REWRITES: Bounds = Bounds { default: 512, range: 16..=100_000 };

pub(super) const OUTCOMES: [Outcome; 3] = [Outcome::Keep, Outcome::Name, Outcome::SetAside];

/// What becomes of a write that the classifier takes for scratch.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, JsonSchema)]
#[schemars(rename_all = "lowercase", inline)]
pub enum InterceptMode {
    /// The script is kept outside the workspace and archived.
    #[default]
    Redirect,
    /// A file tool's write is refused. What the shell writes is only reported.
    Deny,
    /// No call is changed, and `status` shows what would have been.
    Report,
}

impl InterceptMode {
    /// The word for it in the settings file.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Redirect => "redirect",
            Self::Deny => "deny",
            Self::Report => "report",
        }
    }
}

/// Scratch Vault's settings. Every key is optional.
#[derive(Debug, Clone, PartialEq, JsonSchema)]
#[schemars(rename_all = "camelCase", deny_unknown_fields, title = "Scratch Vault settings")]
#[non_exhaustive]
pub struct Settings {
    /// The master switch. When off, the vault can still be listed, read, promoted from and purged.
    pub enabled: bool,
    /// Where sessions' scratch folders are made; by default in the system's temporary folder. It may be inside a workspace if Git ignores it.
    #[schemars(with = "String")]
    pub scratch_root: Option<Utf8PathBuf>,
    /// Where scripts are archived; by default `scratch-vault` in the DSH home.
    #[schemars(with = "String")]
    pub vault_dir: Utf8PathBuf,
    /// Whether the model is told where throwaway code belongs.
    pub inject_prompt: bool,
    /// Whether shell calls get `DSH_SCRATCH` and `DSH_VAULT`.
    pub expose_env: bool,
    /// Whether the `run_script` tool is offered.
    pub register_run_script: bool,
    /// The program for each language of `run_script`.
    pub interpreters: BTreeMap<String, String>,
    /// The file extension for each language of `run_script`.
    pub extensions: BTreeMap<String, String>,
    /// How long `run_script` lets a script run, in milliseconds.
    pub run_script_timeout_ms: u64,
    /// Whether tool calls are inspected at all.
    pub intercept_writes: bool,
    /// What becomes of a write that the classifier takes for scratch.
    pub intercept_mode: InterceptMode,
    /// Whether a command is rewritten to run a script where it lies. When off, the script is lent.
    pub rewrite_shell: bool,
    /// Whether a script is put back for the length of a command that needs it in place.
    pub lend_scripts: bool,
    /// Whether each turn's new files are reviewed at its end. When off, a script's name alone decides.
    pub review: bool,
    /// The most that happens to litter of each kind: keep, name or set-aside.
    #[schemars(schema_with = "kinds_schema")]
    pub kinds: BTreeMap<Kind, Outcome>,
    /// The extensions that make a file a script.
    pub script_extensions: Vec<String>,
    /// Regexes for the names of scratch scripts at any depth, in place of the built-in patterns.
    pub script_name_patterns: Option<Vec<String>>,
    /// Regexes for the names of scratch scripts at a project's root, in place of the built-in
    /// patterns. An empty list turns the rule off.
    pub root_scratch_patterns: Option<Vec<String>>,
    /// The names of folders below which any file is scratch, in place of the built-in names.
    pub scratch_dir_names: Option<Vec<String>>,
    /// The names of folders below which everything is kept.
    pub protect_dirs: Vec<String>,
    /// Globs for workspace-relative paths that are always kept.
    pub exclude_globs: Vec<String>,
    /// Whether a script at the root of a workspace that has no manifest is scratch.
    pub treat_bare_root_scripts_as_scratch: bool,
    /// The names that make a workspace a project, in place of the built-in ones.
    pub project_manifests: Option<Vec<String>>,
    /// Whether `run_script` archives its code.
    pub record_inline_runs: bool,
    /// Whether expired entries are purged, once a day when a session starts.
    pub auto_purge: bool,
    /// How many days an entry is kept. 0 means for ever.
    pub retain_days: f64,
    /// Whether the last copy of a workspace's file goes only a week after you were told.
    pub expiry_notice: bool,
    /// How many entries the vault holds before the oldest go.
    pub max_vault_entries: usize,
    /// The size of the largest file that is stored. A larger one stays in the workspace.
    pub max_entry_bytes: u64,
    /// How many calls a session keeps awaiting their note.
    pub max_pending_rewrites: usize,
}

impl Settings {
    /// What applies with no settings file.
    pub fn defaults(environment: &Environment) -> Self {
        let list = |items: &[&str]| items.iter().map(|&item| item.to_owned()).collect();
        let by_language = |values: [&str; 4]| {
            let languages = ["python", "node", "powershell", "bash"].map(str::to_owned);
            languages.into_iter().zip(values.map(str::to_owned)).collect()
        };
        Self {
            enabled: true,
            scratch_root: None,
            vault_dir: environment.dsh_home().join("scratch-vault"),
            inject_prompt: true,
            expose_env: true,
            register_run_script: true,
            interpreters: by_language(["python", "node", "pwsh", "bash"]),
            extensions: by_language([".py", ".mjs", ".ps1", ".sh"]),
            run_script_timeout_ms: TIMEOUT_MS.default.into(),
            intercept_writes: true,
            intercept_mode: InterceptMode::default(),
            rewrite_shell: true,
            lend_scripts: true,
            review: true,
            kinds: BTreeMap::new(),
            script_extensions: list(Rules::SCRIPT_EXTENSIONS),
            script_name_patterns: None,
            root_scratch_patterns: None,
            scratch_dir_names: None,
            protect_dirs: list(Rules::PROTECT_DIRS),
            exclude_globs: Vec::new(),
            treat_bare_root_scripts_as_scratch: true,
            project_manifests: None,
            record_inline_runs: true,
            auto_purge: true,
            retain_days: RETAIN_DAYS.default.into(),
            expiry_notice: true,
            max_vault_entries: VAULT_ENTRIES.default as usize,
            max_entry_bytes: ENTRY_BYTES.default.into(),
            max_pending_rewrites: PENDING_REWRITES.default as usize,
        }
    }

    /// The classifier's share of the settings.
    pub fn rules(&self) -> Rules {
        let mut rules = Rules::default()
            .enabled(self.enabled && self.intercept_writes)
            .treat_bare_root_scripts_as_scratch(self.treat_bare_root_scripts_as_scratch)
            .review(self.review)
            .exclude_globs(&self.exclude_globs);
        for (&kind, &outcome) in &self.kinds {
            rules = rules.kind(kind, outcome);
        }
        if self.script_extensions != Rules::SCRIPT_EXTENSIONS {
            rules = rules.script_extensions(&self.script_extensions);
        }
        if self.protect_dirs != Rules::PROTECT_DIRS {
            rules = rules.protect_dirs(&self.protect_dirs);
        }
        if let Some(patterns) = &self.script_name_patterns {
            rules = rules.script_name_patterns(patterns);
        }
        if let Some(patterns) = &self.root_scratch_patterns {
            rules = rules.root_scratch_patterns(patterns);
        }
        if let Some(names) = &self.scratch_dir_names {
            rules = rules.scratch_dir_names(names);
        }
        if let Some(names) = &self.project_manifests {
            rules = rules.project_manifests(names);
        }
        rules
    }
}

fn kinds_schema(_: &mut SchemaGenerator) -> Schema {
    let property = |kind: &Kind| {
        let (choices, default) = (OUTCOMES.map(Outcome::id), kind.default_outcome().id());
        (kind.id().to_owned(), json!({ "type": "string", "enum": choices, "default": default }))
    };
    let properties: Map<_, _> = Kind::ALL.iter().map(property).collect();
    json_schema!({ "type": "object", "properties": properties, "additionalProperties": false })
}
