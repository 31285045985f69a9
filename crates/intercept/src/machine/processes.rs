//! What the system says of other processes. Only Linux says all of it.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "this is the seam")]

use std::collections::HashSet;
use std::fs;

use camino::{Utf8Path, Utf8PathBuf};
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

pub fn files_being_written(root: &Utf8Path) -> Option<HashSet<Utf8PathBuf>> {
    let processes = HAS_PROC.then(|| fs::read_dir("/proc"))?.ok()?.flatten();
    let descriptors = processes
        .filter(|process| process.file_name().to_str().is_some_and(|it| it.parse::<u32>().is_ok()))
        .filter_map(|process| fs::read_dir(process.path().join("fd")).ok())
        .flat_map(Iterator::flatten);
    let written = descriptors.filter_map(|descriptor| {
        let file = Utf8PathBuf::try_from(fs::read_link(descriptor.path()).ok()?).ok()?;
        // The link's own permissions say how the file was opened.
        (file.starts_with(root) && !descriptor.metadata().ok()?.permissions().readonly())
            .then_some(file)
    });
    Some(written.collect())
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

    #[test]
    fn a_file_that_is_only_read_is_not_being_written() {
        let temp = tempfile::tempdir().unwrap();
        let root = Utf8Path::from_path(temp.path()).unwrap().canonicalize_utf8().unwrap();
        fs::write(root.join("read"), "").unwrap();
        let _open = (fs::File::open(root.join("read")), fs::File::create(root.join("written")));
        assert_eq!(files_being_written(&root), Some([root.join("written")].into()));
    }
}
