//! Recording several scripts at once, and what the layer above asks of the vault.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use scratch_vault_store::{FileLock, Purge};

use crate::support::*;

#[test]
fn a_batch_gives_what_single_records_would() {
    let site = Site::new();
    let old = site.record("_old.py", "1");
    let items = [("_old.py", "1"), ("_a.py", "1"), ("_a.py", "1"), ("_a.py", "2"), ("_b.py", "")];
    let items = items.map(|(name, text)| (site.draft(name), text.as_bytes()));
    let recorded: Vec<_> = site.vault.record_all(&items).into_iter().map(Result::unwrap).collect();

    let is_new: Vec<_> = recorded.iter().map(|it| it.is_new).collect();
    assert_eq!(is_new, [false, true, false, true, true]);
    assert_eq!((&recorded[0].entry, &recorded[1].entry), (&old, &recorded[2].entry));
    let latest = site.vault.latest_revision(recorded[1].entry.file_id()).unwrap();
    assert_eq!(latest.as_ref(), Some(&recorded[3].entry));
    assert_eq!(site.vault.verify(false).unwrap().problems, []);
}

#[test]
fn no_item_of_a_batch_pushes_out_another() {
    let mut site = Site::new();
    site.vault = site.vault.clone().max_entries(2);
    let items = ["_a.py", "_b.py", "_c.py", "_d.py"].map(|name| (site.draft(name), &b"1"[..]));
    assert!(site.vault.record_all(&items).iter().all(Result::is_ok));
    assert_eq!(site.all_ids().len(), 4);
}

#[test]
fn stored_bytes_are_read_without_the_ledger_and_checked() {
    let site = Site::new();
    let entry = site.record("_a.py", "1");
    std::fs::remove_file(site.in_vault("index.jsonl")).unwrap();
    let read = |id: &str| site.vault.read_stored(id, entry.sha256()).unwrap();
    assert_eq!(read(entry.id()).unwrap(), b"1");
    assert_eq!(read(&format!("../entries/{}", entry.id())), None);
    write(&site.folder(&entry).join("script"), "2");
    assert_eq!(read(entry.id()), None);
}

#[test]
fn what_is_in_use_outlasts_a_purge_and_the_cap() {
    let mut site = Site::new();
    let held = site.record("_held.py", "1");
    site.record("_idle.py", "1");
    site.backdate();
    let id = held.id().to_owned();
    site.vault = site.vault.clone().max_entries(1).spare(move || HashSet::from([id.clone()]));

    site.vault.purge(&Purge::older_than_days(1.0)).unwrap();
    assert_eq!(site.all_ids(), [held.id()]);
    let new = site.record("_new.py", "1");
    assert_eq!(site.all_ids(), [new.id(), held.id()]);
}

#[test]
fn one_timeout_covers_every_wait_of_an_operation() {
    let mut site = Site::new();
    site.record("_first.py", "1");
    site.vault = site.vault.clone().lock_timeout(Duration::from_millis(100));
    let lock = FileLock::acquire(site.in_vault("vault.lock"), Duration::ZERO).unwrap();
    let names: Vec<_> = (0..300).map(|n| format!("_{n}.py")).collect();
    let items: Vec<_> = names.iter().map(|name| (site.draft(name), &b"1"[..])).collect();

    let start = Instant::now();
    assert!(site.vault.record_all(&items).iter().all(Result::is_err));
    assert!(start.elapsed() < Duration::from_millis(100) * 300, "each file waited by itself");
    drop(lock);
}
