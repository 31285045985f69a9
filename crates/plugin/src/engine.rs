//! The layers, composed as the settings say.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use camino::Utf8PathBuf;
use scratch_vault_classify::Classifier;
use scratch_vault_intercept::{
    Call, Decision, Interceptor, Mode, Notes, Options, Session, TurnEnd,
};
use scratch_vault_scratch::default_root_in;
use scratch_vault_store::{Purge, Vault};

use crate::failures::Failures;
use crate::settings::{Environment, InterceptMode, Loaded, Settings};

/// How often a host that never stops applies retention again.
const RETENTION_PERIOD: Duration = Duration::from_secs(24 * 60 * 60);

/// Serves any number of sessions, from any thread. All that it must remember is on disk.
#[derive(Debug)]
pub struct Engine {
    pub(crate) loaded: Loaded,
    pub(crate) environment: Environment,
    pub(crate) interceptor: Interceptor,
    failures: Failures,
    last_retention: Mutex<Option<Instant>>,
}

/// The answer of [`Engine::before`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ruling {
    /// What to do with the call. In place it is only ever passed or denied.
    pub decision: Decision,
    /// Empty unless the engine failed.
    pub notes: Notes,
}

impl Engine {
    /// Reads the settings. Nothing else is read or created yet.
    pub fn load(environment: &Environment) -> Self {
        let loaded = Loaded::load(environment);
        let settings = &loaded.settings;
        // The cap purges too, and a broken file may have raised it.
        let cap = match (loaded.broken, loaded.retention_in_doubt) {
            (true, _) => u32::MAX as usize,
            (_, true) => {
                settings.max_vault_entries.max(Settings::defaults(environment).max_vault_entries)
            }
            _ => settings.max_vault_entries,
        };
        let vault = Vault::new(&settings.vault_dir)
            .max_entries(cap)
            .max_entry_bytes(settings.max_entry_bytes);
        let mut options = Options::default();
        options.mode = match settings.intercept_mode {
            _ if loaded.broken || !settings.enabled || !settings.intercept_writes => Mode::Off,
            InterceptMode::Redirect => Mode::Redirect,
            InterceptMode::Deny => Mode::Deny,
            InterceptMode::Report => Mode::Report,
        };
        options.rewrite_shell = settings.rewrite_shell;
        options.lend_scripts = settings.lend_scripts;
        options.scratch_roots = settings
            .scratch_root
            .iter()
            .cloned()
            .chain([default_root_in(&environment.temp_dir())])
            .collect();
        options.home = environment.home();
        options.max_pending_calls = settings.max_pending_rewrites;
        Self {
            interceptor: Interceptor::new(vault, Classifier::new(&settings.rules()), options),
            loaded,
            environment: environment.clone(),
            failures: Failures::default(),
            last_retention: Mutex::default(),
        }
    }

    /// The settings in force.
    pub fn settings(&self) -> &Settings {
        &self.loaded.settings
    }

    /// The settings, with where they came from and what was wrong with them.
    pub fn loaded(&self) -> &Loaded {
        &self.loaded
    }

    /// The vault.
    pub fn vault(&self) -> &Vault {
        self.interceptor.vault()
    }

    /// The interception layer, for its classifier, its scratch folders and its view of a workspace.
    pub fn interceptor(&self) -> &Interceptor {
        &self.interceptor
    }

    /// The session's scratch folder. It may not exist yet.
    pub fn scratch_dir(&self, session: &Session) -> Utf8PathBuf {
        self.interceptor.scratch_dir(session).path().to_owned()
    }

    /// Purges expired entries and idle scratch folders, if `autoPurge` is on and this engine has not done so today.
    /// [`start`](Self::start) calls it.
    pub fn apply_retention(&self) -> Result<(), crate::Error> {
        let settings = self.settings();
        let purge = Purge::older_than_days(settings.retain_days).dry_run(false);
        let is_wanted = settings.auto_purge
            && settings.enabled
            && !self.loaded.broken
            && !self.loaded.retention_in_doubt;
        let Some(cutoff) = purge.cutoff().filter(|_| is_wanted) else {
            return Ok(());
        };
        {
            let mut last = self.last_retention.lock().unwrap_or_else(PoisonError::into_inner);
            if last.is_some_and(|last| last.elapsed() < RETENTION_PERIOD) {
                return Ok(());
            }
            *last = Some(Instant::now());
        }
        self.vault().purge(&purge)?;
        self.interceptor.clear_idle(cutoff)?;
        Ok(())
    }

    /// A session starts or is resumed; not for a compaction, which comes in the middle of a turn.
    /// Finishes what crashed hosts left, applies retention, and tells the person of faults in the settings.
    pub fn start(&self, session: &Session) -> Notes {
        let started = self.interceptor.start(session).map_err(Into::into);
        let mut notes =
            self.notes(session, started.and_then(|notes| self.apply_retention().map(|()| notes)));
        if let [first, rest @ ..] = &*self.loaded.warnings {
            let more = if rest.is_empty() {
                String::new()
            } else {
                format!(" (`scratch-vault status` shows {} more)", rest.len())
            };
            notes.person.get_or_insert(format!("Scratch Vault: {first}{more}"));
        }
        notes
    }

    /// The user sent a message. Pass only what a person typed, never a subagent's brief.
    pub fn prompt(&self, session: &Session, message: &str) -> Notes {
        self.notes(session, self.interceptor.prompt(session, message).map_err(Into::into))
    }

    /// A call is about to run. Repeating this for one call id does no harm, nor does a call that never runs.
    pub fn before(&self, session: &Session, call_id: &str, call: &Call<'_>) -> Ruling {
        match self.interceptor.before(session, call_id, call) {
            Ok(decision) => Ruling { decision, notes: Notes::default() },
            Err(error) => {
                Ruling { decision: Decision::Pass, notes: self.notes(session, Err(error.into())) }
            }
        }
    }

    /// A call has ended, however it went.
    pub fn after(&self, session: &Session, call_id: &str) -> Notes {
        self.notes(session, self.interceptor.after(session, call_id).map_err(Into::into))
    }

    /// The top agent has finished its turn. What the model needs to know waits for the next event that reaches it.
    pub fn turn_end(&self, session: &Session) -> Notes {
        self.notes(session, self.interceptor.turn_end(session).map_err(Into::into))
    }

    /// [`turn_end`](Self::turn_end), with the agent's final message and what else the host knows.
    pub fn turn_end_with(&self, session: &Session, turn: &TurnEnd<'_>) -> Notes {
        self.notes(session, self.interceptor.turn_end_with(session, turn).map_err(Into::into))
    }

    /// The agent is handing these files to the person, so they stay. Held ones go back for good.
    pub fn keep(&self, session: &Session, paths: &[&str]) -> Notes {
        self.notes(session, self.interceptor.keep(session, paths).map_err(Into::into))
    }

    /// The host is stopping.
    pub fn end(&self, session: &Session) -> Notes {
        self.notes(session, self.interceptor.end(session).map_err(Into::into))
    }

    fn notes(&self, session: &Session, outcome: Result<Notes, crate::Error>) -> Notes {
        outcome
            .unwrap_or_else(|error| self.failures.report_once(&self.interceptor, session, &error))
    }
}
