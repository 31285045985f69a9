//! The seven tools and the person's commands: their typed forms on [`Engine`], and their results.
//!
//! The results are wire types. As JSON they have the original plugin's fields, and leave out what is absent.

mod arguments;
mod catalog;
mod changes;
mod diff;
mod files;
mod import;
mod names;
mod pin;
mod promote;
mod purge;
mod put_back;
mod reading;
mod remove;
mod rerun;
mod run_script;
mod search;
mod status;

pub use catalog::{RUN_SCRIPT, Tool};
pub use changes::{ChangeStatus, Changes, FileChange};
pub use diff::DiffResult;
pub use files::{ArchivedFile, FileList, Stats};
pub use import::{Import, ImportItem, ImportResult};
pub use promote::PromoteResult;
pub use purge::PurgeResult;
pub use reading::{ListResult, ShowResult};
pub use rerun::Rerun;
pub use run_script::{PreparedScript, ScriptOutcome, ScriptRequest, ScriptResult};
use scratch_vault_intercept::{Session, Shell};
use serde_json::{Value, json};
pub use status::{Reported, SessionShape, Status};

use self::arguments::{parse, unless_empty};
use crate::settings::Loaded;
use crate::{Engine, Error};

impl Engine {
    /// Checks the arguments and runs a tool for the model. It reaches only what sessions have made in
    /// this repository, and deletes no last copy.
    ///
    /// The engine never starts a program, as that would escape the host's sandbox. So here `run_script` saves the
    /// script and returns the `command` for the host's own shell tool. A host that can run it at once uses
    /// [`prepare_script`](Self::prepare_script).
    pub fn call_tool(
        &self,
        session: &Session,
        name: &str,
        arguments: &Value,
    ) -> Result<Value, Error> {
        self.for_session(session).check_offered(name)?;
        Ok(match name {
            "scratch_list" => json!(self.list_for_model(session, &parse(arguments)?)?),
            "scratch_show" => {
                let given: arguments::Show = parse(arguments)?;
                let entry = self.find_for_model(session, &given.id)?;
                json!(self.show(entry.id(), given.include_content.unwrap_or(true))?)
            }
            "scratch_promote" => {
                let given: arguments::Promote = parse(arguments)?;
                let entry = self.find_for_model(session, &given.id)?;
                let target = unless_empty(&given.target_path);
                target.map_or(Ok(()), |target| self.refuse_hidden(session, &entry, target))?;
                json!(self.promote(session, entry.id(), target, given.force == Some(true))?)
            }
            "scratch_purge" => {
                let arguments::Purge { older_than_days, dry_run } = parse(arguments)?;
                json!(self.purge_for_model(session, older_than_days, dry_run.unwrap_or(true))?)
            }
            "scratch_import" => {
                let given: arguments::Import = parse(arguments)?;
                let import = Import::new(given.paths.iter().map(String::as_str))
                    .keep_original(given.keep_original == Some(true))
                    .dry_run(given.dry_run == Some(true));
                json!(self.import(session, &import.by_agent())?)
            }
            "scratch_status" => {
                let arguments::Status {} = parse(arguments)?;
                json!(self.status(session)?)
            }
            _ => self
                .prepare_script(session, &self.script_request(arguments)?)?
                .handover(Shell::Bash),
        })
    }

    /// Checks the arguments of `run_script`.
    pub fn script_request(&self, arguments: &Value) -> Result<ScriptRequest, Error> {
        self.current().check_offered(RUN_SCRIPT)?;
        let given: arguments::RunScript = parse(arguments)?;
        let mut request = ScriptRequest::new(&*given.language, &*given.code);
        request.cwd = unless_empty(&given.cwd).map(Into::into);
        request.description = given.description;
        request.args = given.args.unwrap_or_default();
        request.timeout_ms = given.timeout_ms.map(|timeout| timeout as u64);
        Ok(request)
    }

    fn check_offered(&self, name: &str) -> Result<(), Error> {
        match self.offered_tools().iter().any(|tool| tool.name() == name) {
            true => Ok(()),
            false => Err(Error::UnknownTool(name.into())),
        }
    }

    /// Refuses to take files out of a workspace where that may not be wanted, or may lose them.
    pub(crate) fn may_remove(&self, session: &Session) -> Result<(), Error> {
        self.may_change_unless(session, |loaded| loaded.broken || loaded.keeping_in_doubt)?;
        match self.loaded.vault_is_short_lived {
            true => Err(Error::ShortLivedVault(self.vault().dir().to_owned())),
            false => Ok(()),
        }
    }

    /// Refuses to delete entries for a read-only session, or on settings that cannot be read.
    fn may_delete(&self, session: &Session) -> Result<(), Error> {
        self.may_change_unless(session, |loaded| loaded.broken)
    }

    fn may_change_unless(
        &self,
        session: &Session,
        is_wrong: fn(&Loaded) -> bool,
    ) -> Result<(), Error> {
        may_change(session)?;
        match &self.loaded.project_path {
            _ if !is_wrong(&self.loaded) => Ok(()),
            Some(path) if !is_wrong(&self.current().loaded) => {
                Err(Error::BrokenSettings(path.clone()))
            }
            _ => Err(Error::BrokenSettings(self.loaded.user_path())),
        }
    }
}

fn may_change(session: &Session) -> Result<(), Error> {
    if session.is_read_only() { Err(Error::ReadOnly) } else { Ok(()) }
}
