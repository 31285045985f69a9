//! Checks that a registration would work.

use std::collections::HashSet;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use camino::{Utf8Path, Utf8PathBuf};

use super::change::{body, read};
use super::check::Check;
use super::{Part, Scope, Setup, binary, stand_by};
use crate::typed_command::typed_command;

const ANSWER_TIMEOUT: Duration = Duration::from_secs(10);
const VERSION: &str = concat!(env!("CARGO_PKG_NAME"), " ", env!("CARGO_PKG_VERSION"));

/// Checks all the ways in which a host is set up for a project. It gives no checks if there is none.
pub fn host(host: &dyn Setup, workspace: &Utf8Path) -> anyhow::Result<Vec<Check>> {
    let project = Scope::Project(workspace.to_owned());
    let (mut checks, is_registered) = registration(host, &Scope::User)?;
    let mut applying = Vec::from_iter(is_registered.then_some(&Scope::User));
    // In the home folder the two scopes name the same files.
    if host.folder(&project)? != host.folder(&Scope::User)? {
        let (more, is_registered) = registration(host, &project)?;
        checks.extend(more);
        applying.extend(is_registered.then_some(&project));
    }
    for scope in applying {
        checks.extend(host.obstacles(scope, workspace)?);
    }
    checks.extend(package_checks(host, workspace)?);
    let mut seen = HashSet::new();
    checks.retain(|check| seen.insert(check.detail.clone()));
    Ok(checks)
}

fn package_checks(host: &dyn Setup, workspace: &Utf8Path) -> anyhow::Result<Vec<Check>> {
    let Some(installed) = host.installed_package(workspace)? else { return Ok(Vec::new()) };
    let folder = &installed.folder;
    if stand_by::stands_by(host, workspace) {
        let fix = format!(
            "keep one: {}, or run `{} uninstall {}`",
            installed.removal,
            typed_command(),
            host.name()
        );
        let detail = format!("package: {folder} stands by, as `init` has set this host up too");
        return Ok(vec![Check::warning(detail, fix)]);
    }
    // A project's settings can name any folder as a package, so what lies there is not run.
    let scope =
        if folder.starts_with(workspace) { Scope::Project(workspace.into()) } else { Scope::User };
    let fix = format!("{}, and install the newest package", installed.removal);
    let checks =
        [Check::ok(format!("package: {folder}")), answers(&installed.launcher(), &scope, &fix)];
    Ok(checks.into_iter().chain(installed.obstacles).collect())
}

/// Checks what `init` wrote, and says whether there is any of that in sound files.
fn registration(host: &dyn Setup, scope: &Scope) -> anyhow::Result<(Vec<Check>, bool)> {
    let init = format!("run `scratch-vault init {}{}`", host.name(), scope.flag());
    let (mut checks, mut binaries, mut broken) = (Vec::new(), Vec::new(), Vec::new());
    for part in host.parts(scope)? {
        let (label, file) = (part.label(), part.file());
        let (state, binary) = match State::of(part.as_ref()) {
            Ok(found) => found,
            Err(error) => {
                broken.push(Check::failed(
                    format!("{file}: {error:#}"),
                    format!("fix the file, then {init}"),
                ));
                continue;
            }
        };
        binaries.extend(binary);
        checks.push(match state {
            State::Current => Check::ok(format!("{label}: {file}")),
            State::Outdated => Check::warning(format!("{label}: out of date in {file}"), &init),
            State::Taken => Check::warning(taken(label, file), format!("rename it, then {init}")),
            State::Incomplete => Check::failed(format!("{label}: incomplete in {file}"), &init),
            State::Missing => Check::failed(format!("{label}: missing from {file}"), &init),
            State::Unreadable(excess) => Check::failed(
                unreadable(host, file, excess),
                format!("remove {excess} from the file"),
            ),
        });
    }
    if binaries.is_empty() {
        checks.clear();
    }
    binaries.dedup();
    checks.extend(binaries.iter().map(|binary| answers(binary, scope, &init)));
    let is_registered = broken.is_empty() && !binaries.is_empty();
    checks.extend(broken);
    Ok((checks, is_registered))
}

#[derive(Debug, PartialEq, Eq)]
enum State {
    Current,
    /// It works, but `init` would change it.
    Outdated,
    Taken,
    Incomplete,
    Missing,
    Unreadable(&'static str),
}

impl State {
    /// With the binary that the part names.
    fn of(part: &dyn Part) -> anyhow::Result<(Self, Option<Utf8PathBuf>)> {
        let whole = read(part.file())?.unwrap_or_default();
        let text = body(&whole);
        let binary = part.binary(&text)?;
        let state = if binary.is_none() && !part.is_optional() {
            Self::Missing
        } else if let Some(excess) = part.unreadable(&whole) {
            Self::Unreadable(excess)
        } else if part.is_taken(&text) {
            Self::Taken
        } else if !part.is_complete(&text)? {
            Self::Incomplete
        } else if part.add(&text, binary.as_deref().unwrap_or("".into()))? == text {
            Self::Current
        } else {
            Self::Outdated
        };
        Ok((state, binary))
    }
}

pub fn taken(label: &str, file: &Utf8Path) -> String {
    format!("{label}: {file} is a command of your own, so ours is not there")
}

pub fn unreadable(host: &dyn Setup, file: &Utf8Path, excess: &str) -> String {
    format!("{} cannot read {file}, as it has {excess}", host.title())
}

/// Checks that a registered binary exists, starts, and is this version.
pub fn answers(binary: &Utf8Path, scope: &Scope, init: &str) -> Check {
    let Ok(program) = which::which_global(binary).or_else(|_| which::which(binary)) else {
        let missing = format!("{binary} is missing or not executable");
        return match binary::resolve(binary) {
            Some(other) => {
                Check::warning(format!("{missing}; hooks use {}", other.display()), init)
            }
            None => Check::failed(missing, init),
        };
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
    match receiver.recv_timeout(ANSWER_TIMEOUT) {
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
