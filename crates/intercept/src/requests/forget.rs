//! `rm` and `purge`, as far as a workspace is concerned.

use std::collections::HashSet;

use crate::decide::person::forget;
use crate::error::Result;
use crate::{Interceptor, Session};

impl Interceptor {
    /// Deletes the lent and scratch copies of the files with these [identities](scratch_vault_store::Entry::file_id),
    /// and all that is remembered of them. The caller then removes their entries from the vault.
    pub fn forget_files(&self, session: &Session, files: &[&str]) -> Result<()> {
        let files: HashSet<_> = files.iter().copied().collect();
        self.request(session, "edit", |run| {
            let paths = run.decide(|step, _| forget::take_back(step, |file| files.contains(file)));
            run.decide(|step, _| paths.iter().for_each(|path| forget::erase(step, path)));
            for mut operation in run.log()?.0 {
                let count = operation.files.len();
                operation
                    .files
                    .retain(|file| file.revision.is_none() || !files.contains(file.identity()));
                if operation.files.len() < count {
                    run.save_operation(&mut operation);
                }
            }
            Ok(())
        })
    }
}
