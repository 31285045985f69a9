//! Checks that a registration would work.

use std::collections::HashSet;
use std::process::Command;

use camino::{Utf8Path, Utf8PathBuf};

use super::change::{body, read};
use super::check::{Check, Status};
use super::trial::{self, Trial};
use super::{HookStart, Hooks, Part, Registered, Scope, Setup, binary, stand_by};
use crate::typed_command::typed_command;

const VERSION: &str = concat!(env!("CARGO_PKG_NAME"), " ", env!("CARGO_PKG_VERSION"));

/// Checks all the ways in which a host is set up for a project. It gives no checks if there is none.
pub fn host(host: &dyn Setup, workspace: &Utf8Path) -> anyhow::Result<Vec<Check>> {
    let project = Scope::Project(workspace.to_owned());
    let (mut checks, is_registered) = registration(host, &Scope::User, workspace)?;
    let mut applying = Vec::from_iter(is_registered.then_some(&Scope::User));
    // In the home folder the two scopes name the same files.
    if host.folder(&project)? != host.folder(&Scope::User)? {
        let (more, is_registered) = registration(host, &project, workspace)?;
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
    let program = answers(&installed.launcher(), &scope, &fix);
    let status = program.status;
    let mut checks = vec![Check::ok(format!("package: {folder}")), program];
    if let (Some(hooks), Some((file, variable))) = (host.hooks(), installed.hooks)
        && may_run(status, &scope)
    {
        let start = |hook: Registered| {
            let line = hook.handler["commandWindows"].as_str().filter(|_| cfg!(windows));
            Some((hook.event, line.map(HookStart::line).or(HookStart::of(&hook.handler))?))
        };
        let all = Registered::all(&super::read_body(&folder.join(file))?)?;
        let starts = Vec::from_iter(all.into_iter().filter_map(start));
        let (package, is_this_version) = (Some((variable, &**folder)), status == Status::Ok);
        let trial = Trial { shell: hooks.shell, workspace, package, is_this_version };
        checks.push(hooks_run(&starts, trial, &fix));
    }
    Ok(checks.into_iter().chain(installed.obstacles).collect())
}

/// Whether to try the hooks of a program of which [`answers`] has said this.
fn may_run(status: Status, scope: &Scope) -> bool {
    status == Status::Ok || (status == Status::Warning && matches!(scope, Scope::User))
}

/// Runs each hook, but none that has the command of an earlier one.
fn hooks_run(starts: &[(String, HookStart)], trial: Trial<'_>, fix: &str) -> Check {
    for (index, (event, start)) in starts.iter().enumerate() {
        if starts[..index].iter().all(|(_, earlier)| earlier != start)
            && let Err(error) = trial.run(start)
        {
            return Check::failed(format!("the {event} hook {error:#}").trim_end(), fix);
        }
    }
    if starts.is_empty() {
        Check::failed("there are no hooks", fix)
    } else {
        Check::ok("the hooks run")
    }
}

/// Checks what `init` wrote, and says whether there is any of that in sound files.
fn registration(
    host: &dyn Setup,
    scope: &Scope,
    workspace: &Utf8Path,
) -> anyhow::Result<(Vec<Check>, bool)> {
    let init = format!("run `scratch-vault init {}{}`", host.name(), scope.flag());
    let (mut checks, mut binaries, mut broken) = (Vec::new(), Vec::new(), Vec::new());
    let mut starts = Vec::new();
    for (index, part) in host.parts(scope)?.iter().enumerate() {
        let (label, file) = (part.label(), part.file());
        let hooks = host.hooks().filter(|_| index == 0);
        let Found { state, binary, starts: more } = match Found::in_file(part.as_ref(), hooks) {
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
        starts.extend(more);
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
    for binary in &binaries {
        let program = answers(binary, scope, &init);
        let status = program.status;
        checks.push(program);
        let Some(hooks) = host.hooks().filter(|_| may_run(status, scope)) else { continue };
        // A clone's line can name this program and still do more, so only `init`'s own are run.
        let is_safe = |start: &HookStart| match scope {
            Scope::User => hooks.binary_in(start).as_ref() == Some(binary),
            Scope::Project(_) => hooks.events.iter().any(|it| hooks.start(it, binary) == *start),
        };
        let own = Vec::from_iter(starts.iter().filter(|(_, start)| is_safe(start)).cloned());
        let is_this_version = status == Status::Ok;
        let trial = Trial { shell: hooks.shell, workspace, package: None, is_this_version };
        checks.extend((!own.is_empty()).then(|| hooks_run(&own, trial, &init)));
    }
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

/// What a file has of one part.
struct Found {
    state: State,
    binary: Option<Utf8PathBuf>,
    starts: Vec<(String, HookStart)>,
}

impl Found {
    /// `hooks` are those that the part should have.
    fn in_file(part: &dyn Part, hooks: Option<&Hooks>) -> anyhow::Result<Self> {
        let whole = read(part.file())?.unwrap_or_default();
        let text = body(&whole);
        let (binary, starts) = (part.binary(&text)?, part.hooks(&text)?);
        let mut wanted = hooks.into_iter().flat_map(|hooks| hooks.events);
        let state = if binary.is_none() && !part.is_optional() {
            State::Missing
        } else if let Some(excess) = part.unreadable(&whole) {
            State::Unreadable(excess)
        } else if part.is_taken(&text) {
            State::Taken
        } else if wanted.any(|hook| starts.iter().all(|(event, _)| event != hook.event)) {
            State::Incomplete
        } else if part.add(&text, binary.as_deref().unwrap_or("".into()))? == text {
            State::Current
        } else {
            State::Outdated
        };
        Ok(Self { state, binary, starts })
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
    match trial::output(Command::new(program).arg("--version"), "").as_deref() {
        Ok(VERSION) => Check::ok(format!("{binary} answers")),
        Ok(other) => Check::warning(format!("{binary} is `{other}`, not `{VERSION}`"), init),
        Err(error) => Check::failed(format!("{binary} {error:#}").trim_end(), init),
    }
}
