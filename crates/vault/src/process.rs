//! Whether the owner of a lock or a loan still runs.

/// Whether a process with this id is running.
///
/// Another user's process counts. An id that no process can have, such as 0, does not; nor, on
/// Linux and Windows, does a process that has exited and only waits for its parent.
pub fn process_is_alive(pid: u32) -> bool {
    pid != 0 && is_running(pid)
}

#[cfg(unix)]
fn is_running(pid: u32) -> bool {
    use rustix::process::{Pid, test_kill_process};

    let Some(process) = i32::try_from(pid).ok().and_then(Pid::from_raw) else { return false };
    test_kill_process(process) != Err(rustix::io::Errno::SRCH) && !is_zombie(pid)
}

#[cfg(unix)]
fn is_zombie(pid: u32) -> bool {
    // The state follows the command's name, which is in brackets and may hold anything.
    std::fs::read(format!("/proc/{pid}/stat")).is_ok_and(|stat| {
        let after_name = stat.rsplit(|&byte| byte == b')').next().unwrap_or_default();
        after_name.starts_with(b" Z") || after_name.starts_with(b" X")
    })
}

#[cfg(windows)]
#[allow(unsafe_code, reason = "std cannot ask about a process that it did not start")]
fn is_running(pid: u32) -> bool {
    use windows_sys::Win32::Foundation::{CloseHandle, WAIT_TIMEOUT};
    use windows_sys::Win32::System::Threading::{
        OpenProcess, PROCESS_SYNCHRONIZE, WaitForSingleObject,
    };

    // SAFETY: the calls take no pointers, and the handle is used only while it is open.
    unsafe {
        let process = OpenProcess(PROCESS_SYNCHRONIZE, 0, pid);
        if process.is_null() {
            return std::io::Error::last_os_error().kind() == std::io::ErrorKind::PermissionDenied;
        }
        let running = WaitForSingleObject(process, 0) == WAIT_TIMEOUT;
        CloseHandle(process);
        running
    }
}
