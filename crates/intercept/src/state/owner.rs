//! The host that a loan was made for.

use scratch_vault_store::process_is_alive;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Owner {
    pid: u32,
    /// Tells it from a later process with its id, which in a container is the rule.
    started: Option<u64>,
}

impl Owner {
    pub fn of(pid: u32) -> Self {
        Self { pid, started: start_time(pid) }
    }

    pub fn is_alive(self) -> bool {
        process_is_alive(self.pid)
            && self.started.zip(start_time(self.pid)).is_none_or(|(then, now)| then == now)
    }
}

/// In clock ticks since boot. Only Linux says.
fn start_time(pid: u32) -> Option<u64> {
    let stat = std::fs::read_to_string(format!("/proc/{pid}/stat"))
        .ok()
        .filter(|_| cfg!(target_os = "linux"))?;
    // The fields follow the program's name, which may itself hold spaces and brackets.
    stat.rsplit_once(") ")?.1.split(' ').nth(19)?.parse().ok()
}

#[cfg(target_os = "linux")]
#[test]
fn a_later_process_with_the_same_id_is_not_the_owner() {
    let owner = Owner::of(std::process::id());
    assert!(owner.is_alive());
    assert!(!Owner { started: owner.started.map(|ticks| ticks - 1), ..owner }.is_alive());
}
