//! Saving the user's settings, one process at a time.

use std::time::Duration;

use scratch_vault_store::FileLock;
use scratch_vault_system::real_path;
use serde_json::{Map, Value};

use super::Engine;
use crate::Error;
use crate::settings::save;

const LOCK_TIMEOUT: Duration = Duration::from_secs(2);

impl Engine {
    /// Sets these keys in the user's file, keeping its comments and layout; `null` removes a key.
    /// A key such as `kinds.log` changes that one kind.
    /// If any key or value is wrong, or the file is broken, nothing is written.
    pub fn save_settings(&self, values: &Map<String, Value>) -> Result<(), Error> {
        let checked = values.iter().map(|(key, value)| save::check(key, value, &self.environment));
        let values: Vec<_> = checked.collect::<Result<_, _>>().map_err(Error::Arguments)?;
        let engine = self.current();
        engine.vault().create_dir()?;
        // Through a link, as a repository of dotfiles would have it.
        let path = real_path(&engine.loaded.user_path());
        let unsaved = |cause| Error::SettingsNotSaved { path: path.clone(), cause };
        let lock = FileLock::acquire(engine.vault().dir().join("settings.lock"), LOCK_TIMEOUT)?;
        let _lock = lock.ok_or_else(|| unsaved("another process is saving it".into()))?;
        save::write(&path, &values).map_err(unsaved)
    }
}
