//! What the system says of other processes. Only Linux says when they started.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "this is the seam")]

use std::fs;

use scratch_vault_store::process_is_alive;

use crate::model::Owner;

const HAS_PROC: bool = cfg!(target_os = "linux");

pub fn owner(pid: u32) -> Owner {
    Owner { pid, started: start_time(pid) }
}

pub fn is_alive(owner: Owner) -> bool {
    process_is_alive(owner.pid)
        && owner.started.zip(start_time(owner.pid)).is_none_or(|(then, now)| then == now)
}

/// In clock ticks since boot.
fn start_time(pid: u32) -> Option<u64> {
    let stat = HAS_PROC.then(|| fs::read_to_string(format!("/proc/{pid}/stat")))?.ok()?;
    // The fields follow the program's name, which may itself hold spaces and brackets.
    stat.rsplit_once(") ")?.1.split(' ').nth(19)?.parse().ok()
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_later_process_with_the_same_id_is_not_the_owner() {
        let owner = owner(std::process::id());
        assert!(is_alive(owner));
        assert!(!is_alive(Owner { started: owner.started.map(|ticks| ticks - 1), ..owner }));
    }
}
