//! Starts what a host would start, in the host's own way, to see that it works.

use std::io::{self, Read, Seek, Write};
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use camino::Utf8Path;

use super::{HookShell, HookStart};
use crate::process_tree::ProcessTree;

/// `hook` answers an event that has this key with its value, and does nothing else.
pub const ECHO_KEY: &str = "scratch_vault_doctor";
/// Not ASCII alone, as a shell in between may recode it.
const ECHO: &str = "heard 工具";
/// As long as the hosts wait for most hooks.
const TIMEOUT: Duration = Duration::from_secs(30);

/// Where and how a host starts its hooks.
#[derive(Debug, Clone, Copy)]
pub struct Trial<'a> {
    pub shell: HookShell,
    pub workspace: &'a Utf8Path,
    /// The name by which a package's hooks know its folder, and that folder.
    pub package: Option<(&'a str, &'a Utf8Path)>,
    /// Otherwise only the exit status counts, as another version may not answer.
    pub is_this_version: bool,
}

impl Trial<'_> {
    /// The error is a clause about the hook.
    pub fn run(&self, start: &HookStart) -> anyhow::Result<()> {
        let text = match self.package {
            Some((name, folder)) => start.command.replace(&format!("${{{name}}}"), folder.as_str()),
            None => start.command.clone(),
        };
        let mut command = match &start.args {
            Some(args) => with_arguments(text.into(), args),
            None => in_shell(self.shell, &text)?,
        };
        command.current_dir(self.workspace).envs(self.package);
        let said = output(&mut command, &serde_json::json!({ ECHO_KEY: ECHO }).to_string())?;
        ensure!(said == ECHO || !self.is_this_version, "ends without having answered");
        Ok(())
    }
}

fn with_arguments(program: PathBuf, arguments: &[impl AsRef<std::ffi::OsStr>]) -> Command {
    let mut command = Command::new(program);
    command.args(arguments);
    command
}

fn in_shell(shell: HookShell, line: &str) -> anyhow::Result<Command> {
    let find = |name| which::which_global(name).ok().filter(|found| found.is_absolute());
    let posix = |program| with_arguments(program, &["-c", line]);
    let powershell = || {
        let program = find("pwsh").or_else(|| find("powershell"));
        let program = program.context("needs PowerShell, which is not on PATH")?;
        Ok(with_arguments(program, &["-NoProfile", "-NonInteractive", "-Command", line]))
    };
    match shell {
        HookShell::Posix => Ok(posix("/bin/sh".into())),
        HookShell::GuardedBash => Ok(posix(find("bash").unwrap_or("/bin/bash".into()))),
        HookShell::PowerShell => powershell(),
        HookShell::GitBashOrPowerShell => {
            // The `bash` on PATH may be WSL's.
            let beside_git = find("git").map(|git| git.join(r"..\..\bin\bash.exe"));
            let bash = std::env::var_os("CLAUDE_CODE_GIT_BASH_PATH").map(PathBuf::from);
            bash.or(beside_git)
                .filter(|it| it.is_file())
                .map_or_else(powershell, |it| Ok(posix(it)))
        }
    }
}

/// What a program prints for a short input, if it succeeds in time. The error is a clause about it.
pub fn output(command: &mut Command, input: &str) -> anyhow::Result<String> {
    let (stdin, mut feed) = io::pipe()?;
    feed.write_all(input.as_bytes())?;
    drop(feed);
    let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    // CREATE_NO_WINDOW, as the hosts have it.
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(command, 0x0800_0000);
    let began = Instant::now();
    let status = ProcessTree::spawn(command)
        .context("does not start")?
        .wait(|| began.elapsed() > TIMEOUT)?;
    let text = |mut file: std::fs::File| {
        let mut bytes = Vec::new();
        file.rewind().and_then(|()| file.take(2000).read_to_end(&mut bytes))?;
        io::Result::Ok(scratch_vault_system::text(&bytes).trim().to_owned())
    };
    match status.context("does not answer")? {
        status if status.success() => Ok(text(stdout)?),
        status => bail!("fails with {status}\n{}", text(stderr)?),
    }
}
