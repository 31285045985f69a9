//! Finding the settings file and applying it.

use camino::{Utf8Path, Utf8PathBuf};

use super::file::{self, Member};
use super::keys::{KEYS, nearest};
use super::{Environment, Settings, field};

const VARIABLE: &str = "DSH_SCRATCH_VAULT_CONFIG";
const FILE_NAME: &str = "scratch-vault.json";
/// More than this many, and the file is probably not ours.
const RETENTION_KEYS: [&str; 3] = ["autoPurge", "retainDays", "maxVaultEntries"];
const MAX_WARNINGS: usize = 30;

/// The settings in force, and how they came about.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Loaded {
    /// The defaults, with whatever the file validly sets.
    pub settings: Settings,
    /// The file that was used, or that is broken.
    pub path: Option<Utf8PathBuf>,
    /// One line for each thing that is wrong, naming the file.
    pub warnings: Vec<String>,
    /// Whether a file could not be read or parsed. What the user wants is then unknown, so nothing
    /// may be moved or purged.
    pub broken: bool,
    /// Whether a setting that decides how long entries live is mistaken. The default could then delete what the user
    /// meant to keep, so nothing is purged unasked, and the cap is no lower than its default.
    pub retention_in_doubt: bool,
}

impl Loaded {
    /// Reads the file that `$DSH_SCRATCH_VAULT_CONFIG` names, then `scratch-vault.json` in the
    /// vault, which replaces it.
    pub fn load(environment: &Environment) -> Self {
        let mut loaded = Self::from(Settings::defaults(environment));
        let named = environment.path(VARIABLE);
        if let Some(path) = &named {
            loaded.read(path, environment);
            if loaded.path.is_none() && !path.exists() {
                loaded.warnings.push(format!("{path}: {VARIABLE} names it, but it does not exist"));
            }
        }
        let in_vault = loaded.settings.vault_dir.join(FILE_NAME);
        if !loaded.broken && named.as_ref() != Some(&in_vault) {
            loaded.read(&in_vault, environment);
        }
        loaded
    }

    fn read(&mut self, path: &Utf8Path, environment: &Environment) {
        match file::read(path) {
            Ok(None) => return,
            Ok(Some(members)) => self.apply(path, &members, environment),
            Err(fault) => {
                self.broken = true;
                self.warnings.push(format!(
                    "{path} {fault}. Until it is mended, nothing is moved or purged"
                ));
            }
        }
        self.path = Some(path.to_owned());
    }

    /// Replaces all that an earlier file set, except for the vault that it led to.
    fn apply(&mut self, path: &Utf8Path, members: &[Member], environment: &Environment) {
        let vault_dir = std::mem::take(&mut self.settings.vault_dir);
        self.settings = Settings { vault_dir, ..Settings::defaults(environment) };
        let mut seen = Vec::new();
        let mut left_out = 0;
        let mut in_doubt = false;
        for Member { key, value, line } in members.iter().filter(|member| !is_remark(&member.key)) {
            let mut warn = |message: &dyn Fn() -> String| {
                if self.warnings.len() < MAX_WARNINGS {
                    self.warnings.push(format!("{path}:{line}: {}", message()));
                } else {
                    left_out += 1;
                }
            };
            let Some((name, slot)) = KEYS.iter().find(|(name, _)| name.eq_ignore_ascii_case(key))
            else {
                warn(&|| {
                    format!(
                        "`{}` is not a setting; did you mean `{}`?",
                        key.escape_debug(),
                        nearest(key, KEYS.iter().map(|(name, _)| *name))
                    )
                });
                let is_near = |name: &&str| {
                    key.len().abs_diff(name.len()) <= 2 && strsim::osa_distance(key, name) <= 2
                };
                in_doubt |= RETENTION_KEYS.iter().any(is_near);
                continue;
            };
            if name != key {
                warn(&|| format!("`{key}` is read as `{name}`"));
            }
            if seen.contains(name) {
                warn(&|| format!("`{name}` is set more than once; the last applies"));
            } else {
                seen.push(name);
            }
            for fault in field::store(slot(&mut self.settings), value, environment) {
                warn(&|| format!("`{name}` {fault}"));
                in_doubt |= RETENTION_KEYS.contains(name);
            }
        }
        self.retention_in_doubt = in_doubt;
        if left_out > 0 {
            self.warnings.push(format!("{path}: {left_out} more warnings are left out"));
        }
        self.warnings
            .extend(self.settings.rules().warnings().iter().map(|w| format!("{path}: {w}")));
    }
}

/// Settings that come from no file, for a program that has its own.
impl From<Settings> for Loaded {
    fn from(settings: Settings) -> Self {
        Self {
            settings,
            path: None,
            warnings: Vec::new(),
            broken: false,
            retention_in_doubt: false,
        }
    }
}

/// `$schema`, and the keys that people use for comments where JSON has none.
fn is_remark(key: &str) -> bool {
    key.starts_with("//") || matches!(key, "$schema" | "$comment" | "_comment")
}
