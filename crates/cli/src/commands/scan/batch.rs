//! The litter of one scan, imported under a session id of its own so that one command puts it back.

use std::time::{Duration, SystemTime};

use scratch_vault_plugin::scan::Litter;
use scratch_vault_plugin::tools::{Import, ImportResult};
use scratch_vault_shellrewrite::{Shell, quote};
use serde_json::{Value, json};
use time::OffsetDateTime;
use time::macros::format_description;

use crate::args::Global;
use crate::context::CommandContext;
use crate::human;
use crate::meter::Meter;

pub struct Batch {
    session_id: String,
    result: ImportResult,
    /// `None` if nothing purges by age.
    expires: Option<String>,
    restore_command: String,
}

impl Batch {
    pub fn import(
        context: &CommandContext<'_>,
        litter: &[Litter],
        promote_command: &str,
    ) -> anyhow::Result<Self> {
        let stamp = format_description!("[year][month][day][hour][minute][second]");
        let session_id =
            format!("scan-{}-{}", OffsetDateTime::now_utc().format(stamp)?, std::process::id());
        // A session may have taken a file over while the question waited for its answer.
        let view = context.engine.interceptor().view(context.session.workspace())?;
        let paths = litter.iter().map(|file| file.path.as_str());
        let import = Import::new(paths.filter(|path| !view.is_on_loan(path))).accept_binary(true);

        let mut meter = Meter::new(context);
        meter.show(&format!("Moving {}", human::count(litter.len(), "file")));
        let result = context.engine.import(&context.session.with_id(&session_id), &import)?;

        let settings = context.engine.settings();
        let expires = (settings.auto_purge && settings.retain_days > 0.0)
            .then(|| SystemTime::now() + Duration::from_secs_f64(settings.retain_days * 86_400.0))
            .and_then(human::timestamp);
        let restore_command = format!("{promote_command} --session {session_id}");
        Ok(Self { session_id, result, expires, restore_command })
    }

    pub fn is_complete(&self) -> bool {
        self.moved() == self.result.results.len()
    }

    pub fn add_to(&self, json: &mut Value) {
        json["import"] = json!(self.result);
        if self.moved() > 0 {
            json["sessionId"] = json!(self.session_id);
            json["expires"] = json!(self.expires);
            json["restoreCommand"] = json!(self.restore_command);
        }
    }

    pub fn describe(&self, context: &mut CommandContext<'_>) -> anyhow::Result<()> {
        for item in self.result.results.iter().filter(|item| !item.succeeded()) {
            context.say(format!(
                "Left {}: {}",
                item.path,
                item.detail.as_deref().unwrap_or(item.status)
            ))?;
        }
        if self.moved() == 0 {
            return context.say("Nothing was moved.");
        }
        let settings = context.engine.settings();
        let full =
            format!("the vault outgrows {}", human::count(settings.max_vault_entries, "entry"));
        context.say(format!("Moved {} to the vault.", human::count(self.moved(), "file")))?;
        context.say(match self.expires.as_ref().and_then(|time| time.split_once('T')) {
            Some((day, _)) => format!("The copies expire on {day} (UTC), or sooner if {full}."),
            None => format!("The copies do not expire, unless you purge them or {full}."),
        })?;
        context.say(format!("To put it all back: {}", self.restore_command))
    }

    fn moved(&self) -> usize {
        self.result.results.iter().filter(|item| item.succeeded()).count()
    }
}

/// What a suggested command needs in order to find the same workspace.
pub fn workspace_option(global: &Global, context: &CommandContext<'_>) -> String {
    if !global.names_workspace() {
        return String::new();
    }
    let shell = if cfg!(windows) { Shell::PowerShell } else { Shell::Bash };
    format!(" --workspace {}", quote(shell, context.session.workspace().as_str()))
}
