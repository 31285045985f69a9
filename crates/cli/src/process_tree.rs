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
            bystanders: scratch_vault_system::Processes::now()
                .children_of(std::process::id())
                .collect(),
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
    use scratch_vault_system::Processes;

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
            let (processes, before) = (Processes::now(), stopped.len());
            let mut parents = vec![std::process::id()];
            let mut seen = HashSet::new();
            while let Some(parent) = parents.pop() {
                for pid in processes.children_of(parent).filter(|pid| !bystanders.contains(pid)) {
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
}
