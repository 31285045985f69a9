//! Finds the host's process.

/// The process that started this one. `init` writes commands that leave no shell in between.
#[cfg(unix)]
pub fn host_pid() -> u32 {
    std::os::unix::process::parent_id()
}

/// The nearest ancestor that is not a shell, as on Windows a shell cannot step aside.
#[cfg(windows)]
pub fn host_pid() -> u32 {
    const SHELLS: [&str; 5] = ["bash.exe", "cmd.exe", "powershell.exe", "pwsh.exe", "sh.exe"];

    let processes = scratch_vault_system::Processes::now();
    let mut ancestors = processes.line_of(std::process::id()).skip(1);
    let host = ancestors.find(|(_, name)| !SHELLS.iter().any(|it| name.eq_ignore_ascii_case(it)));
    host.map_or_else(std::process::id, |(pid, _)| pid)
}
