//! The parts that every event works with.

use std::sync::Arc;

use scratch_vault_classify::Classifier;
use scratch_vault_store::Vault;

use crate::execute::repository_label;
use crate::machine::{Archive, Machine, RealMachine};
use crate::persist::{StateDir, entries_in_use};
use crate::{Options, Session};

/// Handles the events of any number of sessions. On an error, let the call go ahead untouched.
#[derive(Debug)]
pub struct Interceptor {
    pub(crate) vault: Vault,
    pub(crate) classifier: Classifier,
    pub(crate) options: Options,
    pub(crate) machine: Arc<dyn Machine>,
    pub(crate) archive: Arc<dyn Archive>,
}

impl Interceptor {
    /// Touches nothing on disk.
    pub fn new(vault: Vault, classifier: Classifier, options: Options) -> Self {
        let dir = vault.dir().to_owned();
        let vault = vault.spare(move || entries_in_use(&RealMachine, &dir));
        let archive = Arc::new(vault.clone());
        Self { vault, classifier, options, machine: Arc::new(RealMachine), archive }
    }

    /// The vault that scripts go to. Its retention spares what live sessions hold.
    pub fn vault(&self) -> &Vault {
        &self.vault
    }

    /// What the vault is to have as the [repository](scratch_vault_store::Draft::repository) of an entry from the
    /// session's workspace. `None` if that goes by its path.
    pub fn repository(&self, session: &Session) -> Option<String> {
        let root = self.machine.real_path(&session.workspace);
        let state_dir = StateDir::of(&*self.machine, self.vault.dir(), &root);
        repository_label(&*self.machine, &state_dir, session, &self.options)
    }

    /// The classifier that picks them.
    pub fn classifier(&self) -> &Classifier {
        &self.classifier
    }
}
