//! The processes that are running, and which started which.

use std::ffi::OsStr;
use std::path::Path;

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System, UpdateKind};

/// Ids are reused, so a chain of parents can loop.
const MOST_ANCESTORS: usize = 64;

/// The processes at one moment. Where the system does not tell, there are none.
#[derive(Debug)]
pub struct Processes(Option<System>);

impl Processes {
    /// Their names and parents.
    pub fn now() -> Self {
        Self::read(ProcessRefreshKind::nothing())
    }

    fn read(details: ProcessRefreshKind) -> Self {
        Self(System::new().ok().map(|mut system| {
            system.refresh_processes_specifics(
                ProcessesToUpdate::All,
                false,
                details.without_tasks(),
            );
            system
        }))
    }

    /// The command lines of the processes that work below `root`, or who knows where, and that do not descend from
    /// `parent`.
    pub fn commands_apart_from(parent: u32, root: &Path) -> Vec<String> {
        let details = ProcessRefreshKind::nothing();
        let all = Self::read(details.with_cmd(UpdateKind::Always).with_cwd(UpdateKind::Always));
        let is_apart = |it: &&Process| all.line_of(it.pid().as_u32()).all(|(pid, _)| pid != parent);
        all.iter()
            .filter(|it| it.cwd().is_none_or(|cwd| dunce::simplified(cwd).starts_with(root)))
            .filter(is_apart)
            .map(|it| it.cmd().join(OsStr::new(" ")).to_string_lossy().into_owned())
            .collect()
    }

    /// The ids of the processes that `parent` started.
    pub fn children_of(&self, parent: u32) -> impl Iterator<Item = u32> {
        let children = self.iter().filter(move |it| it.parent() == Some(Pid::from_u32(parent)));
        children.map(|it| it.pid().as_u32())
    }

    /// The id and program name of this process, then of its parent, and so on.
    pub fn line_of(&self, pid: u32) -> impl Iterator<Item = (u32, &OsStr)> {
        let find = |pid| self.0.as_ref()?.process(pid);
        std::iter::successors(find(Pid::from_u32(pid)), move |it| find(it.parent()?))
            .take(MOST_ANCESTORS)
            .map(|it| (it.pid().as_u32(), it.name()))
    }

    fn iter(&self) -> impl Iterator<Item = &Process> {
        self.0.iter().flat_map(|system| system.processes().values())
    }
}
