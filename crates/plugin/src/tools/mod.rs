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

use crate::settings::Loaded;
use crate::{Engine, Error};

const DEFAULT_LIMIT: usize = 50;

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
        let given = self.for_session(session).checked_arguments(name, arguments)?;
        Ok(match name {
            "scratch_list" => {
                let limit = given.number("limit").map_or(DEFAULT_LIMIT, |limit| limit as usize);
                let mut query = self.query_for_model(session)?;
                if let Some(id) = given.text("sessionId") {
                    query = query.session(id);
                }
                json!(match given.text("query") {
                    Some(words) => self.brief(session, self.search(session, &query, words, limit)?),
                    None if given.flag("brief") == Some(true) => {
                        let query = query.one_per_script(true).limit(limit);
                        self.brief(session, self.files(session, &query)?)
                    }
                    None => self.list(session, &query.limit(limit))?,
                })
            }
            "scratch_show" => {
                let entry = self.find_for_model(session, given.required("id"))?;
                json!(self.show(entry.id(), given.flag("includeContent").unwrap_or(true))?)
            }
            "scratch_promote" => {
                json!(self.promote(
                    session,
                    self.find_for_model(session, given.required("id"))?.id(),
                    given.text("targetPath"),
                    given.flag("force") == Some(true)
                )?)
            }
            "scratch_purge" => json!(self.purge_for_model(
                session,
                given.number("olderThanDays"),
                given.flag("dryRun").unwrap_or(true)
            )?),
            "scratch_import" => {
                let import = Import::new(given.texts("paths"))
                    .keep_original(given.flag("keepOriginal") == Some(true))
                    .dry_run(given.flag("dryRun") == Some(true));
                json!(self.import(session, &import.by_agent())?)
            }
            "scratch_status" => json!(self.status(session)?),
            _ => self
                .prepare_script(session, &self.script_request(arguments)?)?
                .handover(Shell::Bash),
        })
    }

    /// Checks the arguments of `run_script`.
    pub fn script_request(&self, arguments: &Value) -> Result<ScriptRequest, Error> {
        let given = self.current().checked_arguments(RUN_SCRIPT, arguments)?;
        let mut request = ScriptRequest::new(given.required("language"), given.required("code"));
        request.description = given.required("description").to_owned();
        request.args = given.texts("args").map(str::to_owned).collect();
        request.cwd = given.text("cwd").map(Into::into);
        request.timeout_ms = given.number("timeoutMs").map(|timeout| timeout as u64);
        Ok(request)
    }

    fn checked_arguments<'a>(
        &self,
        name: &str,
        arguments: &'a Value,
    ) -> Result<arguments::Arguments<'a>, Error> {
        let tool = self
            .offered_tools()
            .into_iter()
            .find(|tool| tool.name() == name)
            .ok_or_else(|| Error::UnknownTool(name.into()))?;
        arguments::check(tool.parameters(), arguments).map_err(Error::Arguments)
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
