//! Composing the layers as the settings say, and again when those change.

use std::collections::HashMap;
use std::sync::{Arc, PoisonError};

use camino::Utf8PathBuf;
use scratch_vault_classify::Classifier;
use scratch_vault_intercept::{Interceptor, Mode, Options, Session};
use scratch_vault_scratch::default_root_in;
use scratch_vault_store::{LastCopies, Vault};
use scratch_vault_system::is_wiped_before;

use super::Engine;
use super::session_copy::{Moment, SessionCopy};
use crate::settings::{
    Content, Environment, InterceptMode, Loaded, PROJECT_FILE, Settings, UserFiles,
};

/// Past this many, the projects' layers are forgotten and made anew as needed.
const MAX_PROJECTS: usize = 64;

/// One set of settings, and the layers made from it.
#[derive(Debug, Clone)]
pub(super) struct Layers {
    pub loaded: Arc<Loaded>,
    pub interceptor: Arc<Interceptor>,
}

/// The layers for the settings as they were last read, which all clones of an engine share.
#[derive(Debug)]
pub(super) struct Latest {
    files: UserFiles,
    pub user: Layers,
    /// By the path of the project's file.
    projects: HashMap<Utf8PathBuf, (Content, Layers)>,
}

impl Latest {
    /// A file that has broken since `earlier` does not take running sessions' folders from them.
    pub fn load(environment: &Environment, earlier: Option<&Settings>) -> Self {
        let (mut loaded, files) = Loaded::load_with_files(environment);
        if let Some(earlier) = earlier.filter(|_| loaded.broken) {
            loaded.settings.vault_dir.clone_from(&earlier.vault_dir);
            loaded.settings.scratch_root.clone_from(&earlier.scratch_root);
        }
        let vault = vault_for(&loaded, environment);
        Self { files, user: Layers::new(loaded, vault, environment), projects: HashMap::new() }
    }

    fn for_project(
        &mut self,
        path: Utf8PathBuf,
        content: Content,
        vault_is_short_lived: bool,
        environment: &Environment,
    ) -> Layers {
        if let Some((known, layers)) = self.projects.get(&path)
            && *known == content
            && layers.loaded.vault_is_short_lived == vault_is_short_lived
        {
            return layers.clone();
        }
        if self.projects.len() >= MAX_PROJECTS {
            self.projects.clear();
        }
        let mut loaded = self.user.loaded.with_project(&path, &content, environment);
        if vault_is_short_lived {
            loaded.only_point_out();
        }
        let layers = Layers::new(loaded, self.user.interceptor.vault().clone(), environment);
        self.projects.insert(path, (content, layers.clone()));
        layers
    }
}

impl Layers {
    fn new(loaded: Loaded, vault: Vault, environment: &Environment) -> Self {
        let classifier = Classifier::new(&loaded.rules());
        let interceptor = Interceptor::new(vault, classifier, options_for(&loaded, environment));
        Self { loaded: loaded.into(), interceptor: interceptor.into() }
    }
}

fn vault_for(loaded: &Loaded, environment: &Environment) -> Vault {
    let settings = &loaded.settings;
    // The cap purges too, and a broken file may have raised it.
    let cap = match (loaded.broken, loaded.retention_in_doubt) {
        (true, _) => u32::MAX as usize,
        (_, true) => {
            settings.max_vault_entries.max(Settings::defaults(environment).max_vault_entries)
        }
        _ => settings.max_vault_entries,
    };
    let last_copies =
        if settings.expiry_notice { LastCopies::GoAfterNotice } else { LastCopies::GoLast };
    Vault::new(&settings.vault_dir)
        .max_entries(cap)
        .max_entry_bytes(settings.max_entry_bytes)
        .last_copies(last_copies)
}

fn options_for(loaded: &Loaded, environment: &Environment) -> Options {
    let settings = &loaded.settings;
    let mut options = Options::default();
    options.mode = match settings.intercept_mode {
        _ if loaded.broken || !settings.enabled || !settings.intercept_writes => Mode::Off,
        _ if loaded.keeping_in_doubt => Mode::Report,
        InterceptMode::Redirect => Mode::Redirect,
        InterceptMode::Deny => Mode::Deny,
        InterceptMode::Report => Mode::Report,
    };
    options.rewrite_shell = settings.rewrite_shell;
    options.lend_scripts = settings.lend_scripts;
    let default_root = default_root_in(&environment.temp_dir());
    options.scratch_roots = settings.scratch_root.iter().cloned().chain([default_root]).collect();
    options.scratch_root_may_be_inside = settings.scratch_root.is_some();
    options.home = environment.home();
    // Agents write to `/tmp` whatever the variables say, and two hosts keep their scratchpads at home.
    let usual = ["/tmp", "/var/tmp"].into_iter().filter(|_| cfg!(unix)).map(Into::into);
    let at_home =
        |home| [".gemini/tmp", ".copilot/session-state"].map(|it| camino::Utf8Path::join(home, it));
    let scratchpads = options.home.as_deref().into_iter().flat_map(at_home);
    options.temporary_folders =
        [environment.temp_dir()].into_iter().chain(scratchpads).chain(usual).collect();
    options.record_inline_runs = settings.record_inline_runs;
    options.max_pending_calls = settings.max_pending_rewrites;
    options
}

impl Engine {
    /// This engine with the user's settings as they are on disk now, and no project's.
    ///
    /// Every method that takes a [`Session`] does this by itself. [`settings`](Self::settings) and
    /// its like answer for the moment at which their engine was made.
    #[must_use]
    pub fn current(&self) -> Self {
        let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        if latest.files.have_changed() {
            *latest = Latest::load(&self.environment, Some(&latest.user.loaded.settings));
        }
        self.with(latest.user.clone())
    }

    /// [`current`](Self::current), with the `.scratch-vault.json` of the session's workspace laid
    /// over. What the session's own agent has changed in that file does not count.
    #[must_use]
    pub fn for_session(&self, session: &Session) -> Self {
        self.at(Moment::Other, session)
    }

    pub(super) fn at(&self, moment: Moment, session: &Session) -> Self {
        let user = self.current();
        // While it is off, no file can take anything, and nothing is written for it.
        let moment = if user.is_active() { moment } else { Moment::Other };
        let is_short_lived = !user.loaded.sources.contains_key("vaultDir")
            && is_wiped_before(user.vault().dir(), session.workspace());
        match SessionCopy::of(user.vault(), session).in_force(moment) {
            Content::Absent if !is_short_lived => user,
            content => {
                let path = session.workspace().join(PROJECT_FILE);
                let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
                self.with(latest.for_project(path, content, is_short_lived, &self.environment))
            }
        }
    }

    /// Whether the project's file differs from what counts for this session.
    pub(crate) fn project_file_has_changed(&self, session: &Session) -> bool {
        SessionCopy::of(self.vault(), session).in_force(Moment::Other)
            != Content::of_project(&session.workspace().join(PROJECT_FILE))
    }

    fn with(&self, Layers { loaded, interceptor }: Layers) -> Self {
        Self { loaded, interceptor, ..self.clone() }
    }
}
