//! Finds the host's process.

/// The process that started this one. `init` writes commands that leave no shell in between.
#[cfg(unix)]
pub fn host_pid() -> u32 {
    std::os::unix::process::parent_id()
}

/// The nearest ancestor that is not a shell, as on Windows a shell cannot step aside.
#[cfg(windows)]
pub fn host_pid() -> u32 {
    use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

    const SHELLS: [&str; 5] = ["bash.exe", "cmd.exe", "powershell.exe", "pwsh.exe", "sh.exe"];
    // Ids are reused, so the chain of parents can loop.
    const MOST_ANCESTORS: usize = 8;

    let Ok(mut system) = System::new() else { return std::process::id() };
    system.refresh_processes_specifics(
        ProcessesToUpdate::All,
        false,
        ProcessRefreshKind::nothing(),
    );
    let this = system.process(Pid::from_u32(std::process::id()));
    let is_shell = |it: &Process| SHELLS.iter().any(|shell| it.name().eq_ignore_ascii_case(shell));
    std::iter::successors(this, |process| system.process(process.parent()?))
        .skip(1)
        .take(MOST_ANCESTORS)
        .find(|process| !is_shell(process))
        .map_or_else(std::process::id, |host| host.pid().as_u32())
}
