//! Finding the user's settings file and applying it.

use std::collections::BTreeMap;

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_classify::Rules;
use scratch_vault_classify::review::{Kind, Outcome};
use serde_json::{Map, Value};

use super::file::{Content, Member};
use super::keys::{KEEPING_KEYS, KEYS, RETENTION_KEYS};
use super::members::Reading;
use super::{Environment, Settings, Source};

const VARIABLE: &str = "DSH_SCRATCH_VAULT_CONFIG";
const FILE_NAME: &str = "scratch-vault.json";

/// The settings in force, and how they came about.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Loaded {
    /// The defaults, with whatever the files validly set.
    pub settings: Settings,
    /// The user's file that was used, or that is broken.
    pub path: Option<Utf8PathBuf>,
    /// The project's file that was laid over it, or that is broken.
    pub project_path: Option<Utf8PathBuf>,
    /// Which file set each key. A key that is not here has its default.
    pub sources: BTreeMap<&'static str, Source>,
    /// One line for each thing that is wrong, naming the file.
    pub warnings: Vec<String>,
    /// Whether a file could not be read or parsed. What the user wants is then unknown, so nothing
    /// may be moved or purged.
    pub broken: bool,
    /// Whether a setting that decides how long entries live is mistaken. The default could then delete what the user
    /// meant to keep, so nothing is purged unasked, and the cap is no lower than its default.
    pub retention_in_doubt: bool,
    /// Whether a setting that may have been meant to keep files is mistaken. Nothing is then set aside.
    pub keeping_in_doubt: bool,
    /// Whether the vault would be wiped while the workspace stays, as in a dev container, and no
    /// `vaultDir` says that it belongs there. Litter is then only pointed out.
    pub vault_is_short_lived: bool,
    /// The user's own rules, if a project's file is laid over them.
    pub(super) users_rules: Option<Rules>,
}

/// The files that the user's settings were read from, present or not, with what they held.
#[derive(Debug, Default)]
pub(crate) struct UserFiles(Vec<(Utf8PathBuf, Content)>);

impl UserFiles {
    fn read(&mut self, path: &Utf8Path) -> Content {
        let content = Content::of_user(path);
        self.0.push((path.to_owned(), content.clone()));
        content
    }

    /// Reading so small a file costs no more than looking at its time, and misses no quick edit.
    pub(crate) fn have_changed(&self) -> bool {
        // A pipe gives its text only once.
        let is_pipe = |path: &Utf8Path| path.exists() && !path.is_file();
        self.0.iter().any(|(path, content)| {
            !(matches!(content, Content::Text(_)) && is_pipe(path))
                && Content::of_user(path) != *content
        })
    }
}

impl Loaded {
    /// Reads the file that `$DSH_SCRATCH_VAULT_CONFIG` names, then `scratch-vault.json` in the
    /// vault, which replaces it.
    pub fn load(environment: &Environment) -> Self {
        Self::load_with_files(environment).0
    }

    pub(crate) fn load_with_files(environment: &Environment) -> (Self, UserFiles) {
        let mut loaded = Self::from(Settings::defaults(environment));
        let mut files = UserFiles::default();
        let named = environment.path(VARIABLE);
        if let Some(path) = &named {
            let content = files.read(path);
            if content == Content::Absent {
                loaded.warnings.push(format!("{path}: {VARIABLE} names it, but it does not exist"));
            }
            loaded.use_file(path, &content, environment);
        }
        let in_vault = loaded.settings.vault_dir.join(FILE_NAME);
        if !loaded.broken && named.as_ref() != Some(&in_vault) {
            loaded.use_file(&in_vault, &files.read(&in_vault), environment);
        }
        (loaded, files)
    }

    /// The user's file in use, or the one that would be.
    pub fn user_path(&self) -> Utf8PathBuf {
        self.path.clone().unwrap_or_else(|| self.settings.vault_dir.join(FILE_NAME))
    }

    /// Every key with its value in force, as the file would spell it.
    pub fn values(&self) -> Map<String, Value> {
        let mut settings = self.settings.clone();
        KEYS.iter().map(|(name, slot)| ((*name).into(), slot(&mut settings).to_json())).collect()
    }

    /// The classifier's rules, in which a project's own count for less than the user's.
    pub(crate) fn rules(&self) -> Rules {
        self.users_rules.iter().cloned().fold(self.settings.rules(), Rules::laid_over)
    }

    /// For a vault that is [short-lived](Self::vault_is_short_lived).
    pub(crate) fn only_point_out(&mut self) {
        self.vault_is_short_lived = true;
        // Without the review, a script's name alone would move it.
        self.settings.review = true;
        for &kind in Kind::ALL.iter() {
            let most = self.settings.kinds.entry(kind).or_insert(kind.default_outcome());
            *most = Outcome::Name.min(*most);
        }
    }

    fn use_file(&mut self, path: &Utf8Path, content: &Content, environment: &Environment) {
        match content.members() {
            Ok(None) => return,
            Ok(Some(members)) => self.apply(path, &members, environment),
            Err(why) => {
                self.broken = true;
                self.warnings
                    .push(format!("{path} {why}. Until it is fixed, nothing is moved or purged"));
            }
        }
        self.path = Some(path.to_owned());
    }

    /// Replaces all that an earlier file set, except for the vault that it led to.
    fn apply(&mut self, path: &Utf8Path, members: &[Member], environment: &Environment) {
        let vault_dir = self.settings.vault_dir.clone();
        let defaults = Settings { vault_dir, ..Settings::defaults(environment) };
        let mut reading = Reading::of(path, members, Source::User, defaults, environment);
        self.warnings.extend(reading.take_warnings());
        let regex_faults = reading.settings.rules().warnings();
        self.warnings.extend(regex_faults.iter().map(|fault| format!("{path}: {fault}")));
        self.retention_in_doubt = reading.has_mistaken(RETENTION_KEYS);
        self.keeping_in_doubt = reading.has_mistaken(KEEPING_KEYS);
        self.sources.retain(|key, _| *key == "vaultDir");
        self.sources.extend(reading.set.iter().map(|&(key, _)| (key, Source::User)));
        self.settings = reading.settings;
    }
}

/// Settings that come from no file, for a program that has its own.
impl From<Settings> for Loaded {
    fn from(settings: Settings) -> Self {
        Self {
            settings,
            path: None,
            project_path: None,
            sources: BTreeMap::new(),
            warnings: Vec::new(),
            broken: false,
            retention_in_doubt: false,
            keeping_in_doubt: false,
            vault_is_short_lived: false,
            users_rules: None,
        }
    }
}
