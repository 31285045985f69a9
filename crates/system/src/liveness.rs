//! Whether a process still runs, and whether it is still the one that had this id.

/// Whether a process with this id is running.
///
/// Another user's process counts, and so does any where the system does not tell. An id that no process can have,
/// such as 0, does not; nor, on Linux and Windows, does a process that has exited and only waits for its parent.
pub fn process_is_alive(pid: u32) -> bool {
    pid != 0 && is_running(pid)
}

/// A number that tells this process from a later one with the same id, if the system gives one.
pub fn process_start(pid: u32) -> Option<u64> {
    if cfg!(target_os = "linux") {
        // In ticks since boot. `sysinfo` adds the time of the boot, which shifts whenever the clock is set.
        proc_stat_field(pid, 19)?.parse().ok()
    } else {
        Some(listed(&[pid])?.process(sysinfo::Pid::from_u32(pid))?.start_time())
            .filter(|it| *it > 0)
    }
}

#[cfg(unix)]
fn is_running(pid: u32) -> bool {
    use rustix::process::{Pid, test_kill_process};

    // A signal also finds a process that a sandbox hides from the list.
    let Some(process) = i32::try_from(pid).ok().and_then(Pid::from_raw) else { return false };
    test_kill_process(process) != Err(rustix::io::Errno::SRCH)
        && !matches!(proc_stat_field(pid, 0).as_deref(), Some("Z" | "X"))
}

#[cfg(windows)]
fn is_running(pid: u32) -> bool {
    // A list that lacks this very process tells nothing.
    let own = std::process::id();
    listed(&[pid, own]).is_none_or(|system| {
        let has = |pid| system.process(sysinfo::Pid::from_u32(pid)).is_some();
        has(pid) || !has(own)
    })
}

fn listed(pids: &[u32]) -> Option<sysinfo::System> {
    let pids: Vec<_> = pids.iter().copied().map(sysinfo::Pid::from_u32).collect();
    let mut system = sysinfo::System::new().ok()?;
    let details = sysinfo::ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(sysinfo::ProcessesToUpdate::Some(&pids), false, details);
    Some(system)
}

/// Counted from the one after the program's name, which is in brackets and may hold anything.
fn proc_stat_field(pid: u32, index: usize) -> Option<String> {
    let stat = std::fs::read(format!("/proc/{pid}/stat")).ok()?;
    Some(String::from_utf8_lossy(&stat).rsplit_once(") ")?.1.split(' ').nth(index)?.to_owned())
}
