//! Checks that a registration would work.

use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use camino::{Utf8Path, Utf8PathBuf};
use serde::Serialize;

use super::change::{body, read};
use super::{Part, Scope};
use crate::hosts::Host;

const PATIENCE: Duration = Duration::from_secs(10);
const VERSION: &str = concat!(env!("CARGO_BIN_NAME"), " ", env!("CARGO_PKG_VERSION"));

/// One link of the chain.
#[derive(Debug, Serialize)]
pub struct Check {
    pub status: Status,
    pub detail: String,
    /// How to mend it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mend: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Ok,
    Warning,
    Failed,
}

impl Check {
    pub fn ok(detail: impl Into<String>) -> Self {
        Self { status: Status::Ok, detail: detail.into(), mend: None }
    }

    pub fn warning(detail: impl Into<String>, mend: impl Into<String>) -> Self {
        Self { status: Status::Warning, detail: detail.into(), mend: Some(mend.into()) }
    }

    pub fn failed(detail: impl Into<String>, mend: impl Into<String>) -> Self {
        Self { status: Status::Failed, detail: detail.into(), mend: Some(mend.into()) }
    }
}

/// Checks a host's registration. It gives no checks if the host's files are sound and hold none.
pub fn registration(host: &dyn Host, scope: &Scope) -> anyhow::Result<Vec<Check>> {
    let init = format!("run `scratch-vault init {}{}`", host.name(), scope.flag());
    let (mut checks, mut binaries, mut broken) = (Vec::new(), Vec::new(), Vec::new());
    for part in host.parts(scope)? {
        match check_part(part.as_ref(), host, &init) {
            Ok((check, binary)) => {
                checks.push(check);
                binaries.extend(binary);
            }
            Err(error) => broken.push(format!("{}: {error:#}", part.file())),
        }
    }
    if binaries.is_empty() {
        checks.clear();
    }
    broken.dedup();
    binaries.dedup();
    checks.extend(binaries.iter().map(|binary| answers(binary, scope, &init)));
    if broken.is_empty() && !binaries.is_empty() {
        checks.extend(host.obstacles(scope)?);
    }
    checks.extend(
        broken.into_iter().map(|it| Check::failed(it, format!("mend the file, then {init}"))),
    );
    Ok(checks)
}

fn check_part(
    part: &dyn Part,
    host: &dyn Host,
    init: &str,
) -> anyhow::Result<(Check, Option<Utf8PathBuf>)> {
    let (label, file) = (part.label(), part.file());
    let whole = read(file)?.unwrap_or_default();
    let text = body(&whole);
    let Some(binary) = part.binary(&text)? else {
        return Ok((Check::failed(format!("{label}: missing from {file}"), init), None));
    };
    let check = if let Some(excess) = part.unreadable(&whole) {
        Check::failed(unreadable(host, file, excess), format!("remove {excess} from the file"))
    } else if part.add(&text, &binary)? == text {
        Check::ok(format!("{label}: {file}"))
    } else {
        Check::failed(format!("{label}: incomplete or out of date in {file}"), init)
    };
    Ok((check, Some(binary)))
}

pub fn unreadable(host: &dyn Host, file: &Utf8Path, excess: &str) -> String {
    format!("{} cannot read {file}, as it has {excess}", host.title())
}

/// Checks that a registered binary exists, starts, and is this version.
pub fn answers(binary: &Utf8Path, scope: &Scope, init: &str) -> Check {
    let Ok(program) = which::which_global(binary).or_else(|_| which::which(binary)) else {
        return Check::failed(format!("{binary} is missing or not executable"), init);
    };
    // A project's settings may have come with a clone, so what they name is not run unasked.
    let this = std::env::current_exe().and_then(dunce::canonicalize).ok();
    if matches!(scope, Scope::Project(_)) && dunce::canonicalize(&program).ok() != this {
        return Check::warning(format!("{binary} is another copy, and was not tried"), init);
    }
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        sender.send(Command::new(program).arg("--version").stdin(Stdio::null()).output())
    });
    match receiver.recv_timeout(PATIENCE) {
        Ok(Ok(output)) if output.status.success() => {
            match String::from_utf8_lossy(&output.stdout).trim() {
                VERSION => Check::ok(format!("{binary} answers")),
                other => Check::warning(format!("{binary} is `{other}`, not `{VERSION}`"), init),
            }
        }
        Ok(Ok(output)) => Check::failed(format!("{binary} fails with {}", output.status), init),
        Ok(Err(error)) => Check::failed(format!("{binary} does not start: {error}"), init),
        Err(_) => Check::failed(format!("{binary} does not answer"), init),
    }
}
