//! Purging and the cap.

use std::time::{Duration, SystemTime};

use scratch_vault_store::Purge;

use crate::support::*;

#[test]
fn a_purge_removes_what_its_dry_run_names() {
    let site = Site::new();
    let old = site.record("_old.py", "old");
    site.backdate();
    let new = site.record("_new.py", "new");
    let purge = Purge::older_than_days(14.0);

    let preview = site.vault.purge(&purge.dry_run(true)).unwrap();
    assert_eq!((preview.dry_run, preview.kept_count, preview.stats.count), (true, 1, 2));
    assert_eq!(site.all_ids().len(), 2);

    let report = site.vault.purge(&purge).unwrap();
    assert_eq!(report.removed_ids, [old.id()]);
    assert_eq!(report.removed_ids, preview.removed_ids);
    assert_eq!((report.removed_bytes, report.kept_count, report.stats.count), (3, 1, 1));
    assert_eq!(names_in(&site.in_vault("entries")), [new.id()]);
    assert_eq!(
        names_in(site.vault.dir()).join(" "),
        "entries index.jsonl lookup.bin queue.lock vault.lock"
    );
}

#[test]
fn nothing_is_rewritten_when_nothing_expires() {
    let site = Site::new();
    site.record("_a.py", "1");
    site.backdate();
    site.append("not a record\n");
    let before = site.ledger();
    for days in [0.0, -1.0, f64::NAN, f64::INFINITY, 1e9] {
        assert_eq!(
            site.vault.purge(&Purge::older_than_days(days)).unwrap().kept_count,
            1,
            "{days}"
        );
    }
    assert_eq!(site.ledger(), before);
}

#[test]
fn a_used_script_keeps_its_latest_revision() {
    let site = Site::new();
    let first = site.record("_used.py", "1");
    let latest = site.record("_used.py", "2");
    site.record("_idle.py", "1");
    site.backdate();
    site.vault.mark_used(first.id()).unwrap();

    for _ in 0..2 {
        let report = site.vault.purge(&Purge::older_than_days(14.0)).unwrap();
        assert_eq!(report.spared_ids, [latest.id()]);
        assert_eq!(site.all_ids(), [latest.id()]);
    }
    site.vault.purge(&Purge::before(SystemTime::now() + Duration::from_secs(9))).unwrap();
    assert!(site.all_ids().is_empty());
    assert!(names_in(&site.in_vault("used")).is_empty());
}

#[test]
fn recording_an_unchanged_script_counts_as_use() {
    let site = Site::new();
    site.record("_a.py", "1");
    site.backdate();
    site.record("_a.py", "1");
    assert_eq!(site.vault.purge(&Purge::older_than_days(1.0)).unwrap().spared_ids.len(), 1);
}

#[test]
fn the_cap_waits_for_a_tenth_more_and_spares_used_scripts() {
    let mut site = Site::new();
    site.vault = site.vault.clone().max_entries(10);
    let entries: Vec<_> = (0..11).map(|n| site.record(&format!("_{n}.py"), "1")).collect();
    assert_eq!(site.all_ids().len(), 11);
    site.backdate();
    site.vault.mark_used(entries[0].id()).unwrap();

    site.record("_last.py", "1");
    let ids = site.all_ids();
    let gone: Vec<_> = (0..11).filter(|&n| !ids.iter().any(|id| id == entries[n].id())).collect();
    assert_eq!(gone, [1, 2]);
    assert_eq!(names_in(&site.in_vault("entries")).len(), 10);
}

#[test]
fn the_cap_never_drops_the_record_being_made() {
    let mut site = Site::new();
    site.vault = site.vault.clone().max_entries(1);
    site.append("{\"id\":\"future\",\"ts\":\"2999-01-01T00:00:00Z\"}\n");
    let entry = site.record("_a.py", "1");
    assert_eq!(site.all_ids(), [entry.id()]);
}

#[test]
#[cfg(unix)]
fn an_entry_that_cannot_be_deleted_stays_in_the_ledger() {
    let site = Site::new();
    let stuck = site.record("_a.py", "1");
    site.backdate();
    // No permission stops every user, but nobody can look up a name through a file.
    std::fs::rename(site.in_vault("entries"), site.outside.join("entries")).unwrap();
    std::fs::write(site.in_vault("entries"), "").unwrap();

    let report = site.vault.purge(&Purge::older_than_days(1.0)).unwrap();
    assert_eq!(report.undeletable_ids, [stuck.id()]);
    assert_eq!((report.removed_ids.len(), report.kept_count), (0, 1));
    assert_eq!(site.all_ids(), [stuck.id()]);
}
