//! The writers' lock, and who counts as alive.

use std::process::{Child, Command, Stdio};
use std::time::Duration;

use scratch_vault_store::{Error, FileLock, Purge, process_is_alive};

use crate::support::*;

fn short_lived_child() -> Child {
    let this = std::env::current_exe().unwrap();
    Command::new(this).arg("--list").stdout(Stdio::null()).spawn().unwrap()
}

fn dead_pid() -> u32 {
    let mut child = short_lived_child();
    child.wait().unwrap();
    child.id()
}

#[test]
fn only_running_processes_are_alive() {
    assert!(process_is_alive(std::process::id()));
    for pid in [dead_pid(), 0, u32::MAX, 1 << 31] {
        assert!(!process_is_alive(pid), "{pid}");
    }
}

#[cfg(any(target_os = "linux", windows))]
#[test]
fn a_process_that_nobody_has_waited_for_is_dead() {
    let mut child = short_lived_child();
    let died = (0..3000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        !process_is_alive(child.id())
    });
    child.wait().unwrap();
    assert!(died);
}

#[test]
fn no_writer_waits_for_ever() {
    let site = Site::new();
    site.record("_a.py", "1");
    let path = site.in_vault("vault.lock");
    let held = FileLock::acquire(&path, Duration::ZERO).unwrap().unwrap();
    assert!(FileLock::acquire(&path, Duration::from_millis(5)).unwrap().is_none());

    let vault = site.vault.clone().lock_timeout(Duration::from_millis(20));
    assert!(matches!(vault.record(&site.draft("_b.py"), b"2"), Err(Error::Busy { .. })));
    assert!(vault.purge(&Purge::older_than_days(1.0)).unwrap().busy);
    assert_eq!(site.all_ids().len(), 1, "readers take no lock");
    drop(held);
    vault.record(&site.draft("_b.py"), b"2").unwrap();
}

#[test]
fn threads_that_record_the_same_script_share_one_entry() {
    let site = Site::new();
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| site.record("_a.py", "1"));
        }
    });
    assert_eq!(site.all_ids().len(), 1);
}
