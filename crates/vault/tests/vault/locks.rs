//! The writers' lock.

use std::time::Duration;

use scratch_vault_store::{Error, FileLock, Purge};

use crate::support::*;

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
