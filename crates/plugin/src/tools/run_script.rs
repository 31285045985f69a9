//! `run_script`. The engine saves and archives the code; the host runs it, under its own sandbox.

use std::ops::RangeInclusive;
use std::time::Duration;

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_intercept::{Call, Session, Shell, ShellCall};
use scratch_vault_scratch::{Language, Launch};
use scratch_vault_shellrewrite::quote;
use scratch_vault_store::Draft;
use serde::Serialize;
use serde_json::{Value, json};

use crate::{Engine, Error, Notes};

const TIMEOUT_MS: RangeInclusive<u64> = 1000..=3_600_000;

/// The arguments of `run_script`.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct ScriptRequest {
    /// A key of the `interpreters` setting.
    pub language: String,
    /// The program.
    pub code: Vec<u8>,
    /// What it is for.
    pub description: String,
    /// Its arguments.
    pub args: Vec<String>,
    /// The folder to run in, absolute or relative to the session's current folder.
    pub cwd: Option<Utf8PathBuf>,
    /// How long it may run, in place of `runScriptTimeoutMs`.
    pub timeout_ms: Option<u64>,
}

impl ScriptRequest {
    /// A program to run in the session's current folder.
    pub fn new(language: impl Into<String>, code: impl Into<Vec<u8>>) -> Self {
        Self {
            language: language.into(),
            code: code.into(),
            description: String::new(),
            args: Vec::new(),
            cwd: None,
            timeout_ms: None,
        }
    }
}

/// A script that is saved and archived, and ready for the host to run.
#[derive(Debug, Clone)]
pub struct PreparedScript {
    request: ScriptRequest,
    launch: Launch,
    cwd: Utf8PathBuf,
    timeout: Duration,
    vault_id: Option<String>,
    warning: Option<String>,
}

/// How a script's run went.
#[derive(Debug, Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ScriptOutcome {
    /// `None` if a signal ended it.
    pub exit_code: Option<i32>,
    /// Whether it ran out of time.
    pub timed_out: bool,
    /// Whether it was cancelled.
    pub aborted: bool,
    /// Its standard output.
    pub stdout: String,
    /// Its standard error.
    pub stderr: String,
    /// Whether `stdout` is only a part.
    pub stdout_truncated: bool,
    /// Whether `stderr` is only a part.
    pub stderr_truncated: bool,
    /// What the host says about its sandbox.
    pub sandbox: Option<Value>,
}

/// The result of `run_script`.
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ScriptResult {
    /// The language.
    pub language: String,
    /// Where the script was saved.
    pub script_path: Utf8PathBuf,
    /// Its vault entry, if it was archived.
    pub vault_id: Option<String>,
    /// How it went.
    #[serde(flatten)]
    pub outcome: ScriptOutcome,
    /// Why it was not archived.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub warning: Option<String>,
}

impl Engine {
    /// Saves a script and archives it, before it can crash anything.
    pub fn prepare_script(
        &self,
        session: &Session,
        request: &ScriptRequest,
    ) -> Result<PreparedScript, Error> {
        let engine = self.current();
        let settings = engine.settings();
        let language = engine.language(&request.language)?;
        // The temporary folder is hidden from some shells, and is no place for a read-only session to write.
        let scratch = match session.is_scratch_visible() && !session.is_read_only() {
            true => engine.interceptor.scratch_dir(session),
            false => engine.interceptor.fallback_scratch_dir(session),
        };
        let launch = Launch::save(&scratch, session.workspace(), &language, &request.code)?
            .args(&request.args);
        let archived = settings
            .record_inline_runs
            .then(|| engine.archive_inline(session, request, launch.script()));
        let timeout_ms = request.timeout_ms.unwrap_or(settings.run_script_timeout_ms);
        Ok(PreparedScript {
            request: request.clone(),
            launch,
            cwd: request.cwd.as_ref().map_or_else(
                || session.current_folder().to_owned(),
                |cwd| session.current_folder().join(cwd),
            ),
            timeout: Duration::from_millis(
                timeout_ms.clamp(*TIMEOUT_MS.start(), *TIMEOUT_MS.end()),
            ),
            vault_id: archived.clone().and_then(Result::ok),
            warning: archived.and_then(Result::err),
        })
    }

    /// [`before`](Self::before) for a prepared script: lends the held scripts that it needs. Call `after` once it has run.
    pub fn before_script(
        &self,
        session: &Session,
        call_id: &str,
        script: &PreparedScript,
    ) -> Notes {
        let code = String::from_utf8_lossy(&script.request.code);
        let name = script.launch.script().file_name().unwrap_or_default();
        let arguments = script.request.args.iter().fold("program".to_owned(), |line, word| {
            format!("{line} {}", quote(Shell::Bash, word))
        });
        let call = match script.launch.script().extension() {
            Some("sh") if script.request.args.is_empty() => ShellCall::new(Shell::Bash, &code),
            Some("ps1") if script.request.args.is_empty() => {
                ShellCall::new(Shell::PowerShell, &code)
            }
            _ => ShellCall::new(Shell::Bash, &arguments),
        };
        self.before(
            session,
            call_id,
            &Call::shell(call.cwd(Some(script.cwd.as_str())).program(name, &code)),
        )
        .notes
    }

    pub(super) fn language(&self, name: &str) -> Result<Language, Error> {
        let settings = self.settings();
        let Some((name, interpreter)) =
            settings.interpreters.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))
        else {
            let known: Vec<_> = settings.interpreters.keys().map(String::as_str).collect();
            return Err(Error::Arguments(format!(
                "there is no language {name:?}; the languages are: {}",
                known.join(", ")
            )));
        };
        let is_on_path = |program| {
            which::which_in(program, self.environment.get("PATH"), self.environment.cwd()).is_ok()
        };
        let interpreter = match interpreter.as_str() {
            // Debian and macOS have no `python`.
            "python" if !is_on_path("python") && is_on_path("python3") => "python3",
            // Windows comes with PowerShell 5.1 alone, which by default runs no script file.
            "pwsh" if !is_on_path("pwsh") && is_on_path("powershell") => {
                "powershell -ExecutionPolicy Bypass"
            }
            interpreter => interpreter,
        };
        let defaults = crate::settings::Settings::defaults(&self.environment).extensions;
        let extension = settings
            .extensions
            .get(name)
            .or(defaults.get(name))
            .cloned()
            .unwrap_or_else(|| format!(".{name}"));
        Ok(Language::new(name, interpreter, extension))
    }

    /// The entry's id, or why there is none. Neither stops the script from running.
    fn archive_inline(
        &self,
        session: &Session,
        request: &ScriptRequest,
        script: &Utf8Path,
    ) -> Result<String, String> {
        let mut draft = Draft::new(
            session.id(),
            format!("(inline {})", request.language.to_lowercase()),
            super::RUN_SCRIPT,
        )
        .workspace(session.workspace())
        .scratch_path(script)
        .rule("run-script");
        if !request.description.is_empty() {
            draft = draft.reason(&request.description);
        }
        if let Some(repository) = self.interceptor.repository(session) {
            draft = draft.repository(repository);
        }
        match self.vault().record(&draft, &request.code) {
            Ok(recorded) if recorded.entry.stored() => Ok(recorded.entry.id().to_owned()),
            Ok(_) => Err("the script is larger than maxEntryBytes, so it was not archived".into()),
            Err(error) => Err(format!("the script was not archived: {error}")),
        }
    }
}

impl PreparedScript {
    /// The script, and the way to start it.
    pub fn launch(&self) -> &Launch {
        &self.launch
    }

    /// The folder to run it in.
    pub fn cwd(&self) -> &Utf8Path {
        &self.cwd
    }

    /// How long it may run.
    pub fn timeout(&self) -> Duration {
        self.timeout
    }

    /// The tool's result, once the host has run it.
    pub fn result(&self, outcome: ScriptOutcome) -> ScriptResult {
        ScriptResult {
            language: self.request.language.clone(),
            script_path: self.launch.script().to_owned(),
            vault_id: self.vault_id.clone(),
            outcome,
            warning: self.warning.clone(),
        }
    }

    /// The tool's result where the model is to run the script itself, with its shell tool.
    pub fn handover(&self, shell: Shell) -> Value {
        let mut result = json!({
            "language": self.request.language,
            "scriptPath": self.launch.script(),
            "vaultId": self.vault_id,
            "command": self.launch.command_line(shell),
            "cwd": self.cwd,
            "next": "The script is saved but has not run. Run `command` in `cwd` with your shell tool.",
        });
        if let Some(warning) = &self.warning {
            result["warning"] = warning.as_str().into();
        }
        result
    }
}
