//! A failure of ours is reported once in a session, not on every call.

use std::collections::HashSet;
use std::mem::discriminant;
use std::sync::{Mutex, PoisonError};

use scratch_vault_intercept::{Interceptor, NOTE_PREFIX, Notes, Session};
use scratch_vault_store::sha256_hex;

use crate::Error;
use crate::text::is_unsafe_to_show;

#[derive(Debug, Default)]
pub struct Failures {
    reported: Mutex<HashSet<String>>,
}

impl Failures {
    pub fn report_once(
        &self,
        interceptor: &Interceptor,
        session: &Session,
        error: &Error,
    ) -> Notes {
        let kind = match error {
            Error::Intercept(error) => format!("{:?}", discriminant(error)),
            error => format!("tool {:?}", discriminant(error)),
        };
        let marker = format!(
            ".reported-{}",
            &sha256_hex(format!("{} {kind}", session.id()).as_bytes())[..12]
        );
        let mut notes = Notes::default();
        if self.reported.lock().unwrap_or_else(PoisonError::into_inner).insert(marker.clone())
            && is_first(interceptor, session, &marker)
        {
            let cause = error.to_string().replace(is_unsafe_to_show, " ");
            notes.model.push(format!(
                "{NOTE_PREFIX} Warning: {cause}. Calls go ahead untouched while this lasts."
            ));
            notes.person = Some(format!("Scratch Vault: {cause}. Run `{}`.", doctor(session)));
        }
        notes
    }
}

/// A host's own command, such as `/scratch`, has no `doctor`.
fn doctor(session: &Session) -> String {
    let typed = Some(session.typed_command()).filter(|typed| typed.contains("scratch-vault"));
    format!("{} doctor", typed.unwrap_or("scratch-vault"))
}

/// A hook is a new process each time, so it leaves a mark in whichever of our folders still works.
fn is_first(interceptor: &Interceptor, session: &Session, marker: &str) -> bool {
    let folders = [interceptor.scratch_dir(session), interceptor.fallback_scratch_dir(session)];
    let Some(marker) = folders
        .iter()
        .find(|folder| folder.create().is_ok())
        .map(|folder| folder.path().join(marker))
    else {
        return true;
    };
    std::fs::File::create_new(&marker).is_ok() || !marker.exists()
}
