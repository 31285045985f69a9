//! Stopping a program together with all that it started.
//!
//! It gets no process group of its own, which would cut it off from the terminal: from its input,
//! from password prompts and from Ctrl-C.

use std::io;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

/// A running program.
pub struct ProcessTree {
    child: Child,
    /// The children that we had before, such as those of a shell that replaced itself with us.
    #[cfg(unix)]
    bystanders: Vec<u32>,
}

impl ProcessTree {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        // Orphans then become our children, and can still be found.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        Ok(Self {
            #[cfg(unix)]
            bystanders: unix::children_of(std::process::id(), &unix::processes()).collect(),
            child: command.spawn()?,
        })
    }

    /// `None` if `must_stop` said so first, and everything was killed.
    pub fn wait(mut self, mut must_stop: impl FnMut() -> bool) -> io::Result<Option<ExitStatus>> {
        let started = Instant::now();
        while !must_stop() {
            if let Some(status) = self.child.try_wait()? {
                return Ok(Some(status));
            }
            std::thread::sleep((started.elapsed() / 20).min(Duration::from_millis(50)));
        }
        #[cfg(unix)]
        unix::kill_descendants(&self.bystanders);
        #[cfg(windows)]
        let _ = Command::new("taskkill")
            .args(["/F", "/T", "/PID", &self.child.id().to_string()])
            .output();
        self.child.kill()?;
        self.child.wait().map(|_| None)
    }
}

#[cfg(unix)]
mod unix {
    use std::collections::HashSet;

    use rustix::process::{Pid, Signal, kill_process};

    /// A process that cannot be stopped, such as another user's, may go on starting others.
    const MAX_ROUNDS: usize = 20;

    /// All are stopped before any is killed, so that none starts another or loses its parent meanwhile.
    pub fn kill_descendants(bystanders: &[u32]) {
        let send = |pid: u32, signal| {
            // It may have gone by itself.
            let _ = Pid::from_raw(pid.cast_signed()).map(|pid| kill_process(pid, signal));
        };
        let mut stopped = HashSet::new();
        for _ in 0..MAX_ROUNDS {
            let (processes, before) = (processes(), stopped.len());
            let mut parents = vec![std::process::id()];
            let mut seen = HashSet::new();
            while let Some(parent) = parents.pop() {
                for pid in children_of(parent, &processes).filter(|pid| !bystanders.contains(pid)) {
                    parents.extend(seen.insert(pid).then_some(pid));
                    if stopped.insert(pid) {
                        send(pid, Signal::STOP);
                    }
                }
            }
            if stopped.len() == before {
                break;
            }
        }
        stopped.into_iter().for_each(|pid| send(pid, Signal::KILL));
    }

    pub fn children_of(parent: u32, processes: &[(u32, u32)]) -> impl Iterator<Item = u32> {
        processes.iter().filter(move |process| process.1 == parent).map(|process| process.0)
    }

    /// Each process's id, with its parent's.
    #[cfg(target_os = "linux")]
    pub fn processes() -> Vec<(u32, u32)> {
        let describe = |folder: std::fs::DirEntry| {
            let pid = folder.file_name().to_str()?.parse().ok()?;
            let stat = std::fs::read(folder.path().join("stat")).ok()?;
            // The state and the parent follow the name, which is in brackets and may hold anything.
            let after_name = str::from_utf8(stat.rsplit(|&byte| byte == b')').next()?).ok()?;
            Some((pid, after_name.split_whitespace().nth(1)?.parse().ok()?))
        };
        std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(describe).collect()
    }

    /// Each process's id, with its parent's.
    #[cfg(not(target_os = "linux"))]
    pub fn processes() -> Vec<(u32, u32)> {
        let mut command = std::process::Command::new("/bin/ps");
        command.args(["-A", "-o", "pid=", "-o", "ppid="]).stdout(std::process::Stdio::piped());
        let Ok(ps) = command.spawn() else { return Vec::new() };
        let own = ps.id();
        let listing = ps.wait_with_output().map(|output| output.stdout).unwrap_or_default();
        let describe = |line: &str| {
            let (pid, parent) = line.trim().split_once(' ')?;
            Some((pid.parse().ok()?, parent.trim().parse().ok()?)).filter(|it| it.0 != own)
        };
        String::from_utf8_lossy(&listing).lines().filter_map(describe).collect()
    }
}
