//! Pins, the daily clean-up, and the notice before a last copy goes.

use std::fs;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, SystemTime};

use scratch_vault_store::{Draft, Entry, FileLock, LastCopies, Purge, Query};

use crate::support::*;

const DAY: Duration = Duration::from_secs(86_400);

fn careful_site() -> Site {
    let mut site = Site::new();
    site.vault = site.vault.clone().last_copies(LastCopies::GoAfterNotice);
    site
}

impl Site {
    fn clean_up(&self) -> bool {
        self.vault.clean_up(&Purge::older_than_days(14.0), Duration::MAX).unwrap()
    }

    fn notice(&self) -> Vec<Entry> {
        self.vault.give_notice(&Purge::older_than_days(14.0)).unwrap().newest
    }

    /// For the stamps, the notice and the use marks.
    fn let_days_pass(&self, days: u32) {
        let folders = [self.vault.dir().to_owned(), self.in_vault("used")];
        for file in folders.iter().flat_map(fs::read_dir).flatten().flatten() {
            if let Ok(file) = fs::File::options().write(true).open(file.path()) {
                let time = file.metadata().unwrap().modified().unwrap();
                file.set_modified(time - DAY * days).unwrap();
            }
        }
    }
}

#[test]
fn a_last_copy_goes_a_week_after_its_notice() {
    let site = careful_site();
    site.record("_a.py", "1");
    let last = site.record("_a.py", "2");
    site.vault.record(&Draft::new("s1", "(inline python)", "run_script"), b"1").unwrap();
    site.backdate();

    assert!(site.clean_up());
    site.let_days_pass(300);
    assert!(site.clean_up());
    assert_eq!(site.all_ids(), [last.id()], "nobody has been told yet");

    assert_eq!(site.notice().len(), 1);
    site.let_days_pass(6);
    assert!(site.clean_up() && site.notice().is_empty());
    let expiring = site.vault.expiring(&Purge::older_than_days(14.0)).unwrap();
    let left = expiring[0].earliest.duration_since(SystemTime::now()).unwrap();
    assert!(expiring[0].id == last.id() && DAY / 2 < left && left <= DAY, "{left:?}");

    site.let_days_pass(1);
    assert!(site.clean_up());
    assert!(site.all_ids().is_empty());
}

#[test]
fn a_script_that_is_used_after_its_notice_needs_another() {
    let site = careful_site();
    let entry = site.record("_a.py", "1");
    site.backdate();
    site.notice();
    site.let_days_pass(1);
    site.vault.mark_used(entry.id()).unwrap();
    site.let_days_pass(30);
    site.clean_up();
    assert_eq!(site.notice().len(), 1);
}

#[test]
fn a_file_that_is_back_in_its_workspace_needs_no_notice() {
    let site = careful_site();
    site.record("_same.py", "1");
    let edited = site.record("_edited.py", "1");
    site.write("_same.py", "1");
    site.write("_edited.py", "2");
    site.backdate();
    site.clean_up();
    assert_eq!(site.all_ids(), [edited.id()]);
}

#[test]
fn an_overwritten_file_is_a_last_copy_whatever_follows_it() {
    let site = careful_site();
    site.record("_a.py", "1");
    let draft = Draft::new("s", site.project.join("_a.py"), "replaced").workspace(&site.project);
    let replaced = site.vault.record(&draft, b"a day of work").unwrap().entry;
    site.record("_a.py", "2");
    site.backdate();
    site.clean_up();
    assert_eq!(
        site.vault.content(&site.vault.find(replaced.id()).unwrap()).unwrap(),
        b"a day of work"
    );
}

#[test]
fn the_clean_up_runs_once_a_day_and_skips_a_locked_vault() {
    let site = careful_site();
    site.record("_a.py", "1");
    let lock = FileLock::acquire(site.in_vault("vault.lock"), Duration::ZERO).unwrap();
    assert!(!site.clean_up());
    drop(lock);
    assert!(site.clean_up() && !site.clean_up());
    site.let_days_pass(1);
    assert!(site.clean_up());
}

#[test]
fn a_clean_up_that_runs_out_of_time_goes_on_later() {
    let site = careful_site();
    let line = |n| format!("{{\"id\":\"old-{n}\",\"ts\":\"{LONG_AGO}\",\"stored\":false}}\n");
    site.append(&(0..1500).map(line).collect::<String>());
    assert!(!site.vault.clean_up(&Purge::older_than_days(1.0), Duration::ZERO).unwrap());
    assert_eq!(site.vault.stats().unwrap().count, 500);
    assert!(site.clean_up() && site.all_ids().is_empty());
}

#[test]
fn the_cap_takes_last_copies_last_and_only_after_notice() {
    let mut site = careful_site();
    site.vault = site.vault.clone().max_entries(2);
    let oldest = site.record("_a.py", "1");
    let superseded = site.record("_b.py", "1");
    for name in ["_b.py", "_c.py"] {
        site.record(name, "2");
    }
    assert!(site.all_ids().len() == 3 && site.vault.find(superseded.id()).is_err());

    assert_eq!(site.notice(), std::slice::from_ref(&oldest));
    site.let_days_pass(7);
    site.record("_d.py", "1");
    assert!(site.all_ids().len() == 3 && site.vault.find(oldest.id()).is_err());
}

#[test]
fn a_vault_that_cannot_meet_its_cap_does_not_try_at_every_record() {
    let mut site = careful_site();
    let line = |n| format!("{{\"id\":\"f{n}\",\"ts\":\"{LONG_AGO}\",\"originalPath\":\"/{n}\"}}\n");
    site.append(&(0..200).map(line).collect::<String>());
    let trims = Arc::new(AtomicUsize::new(0));
    let counter = Arc::clone(&trims);
    site.vault = site.vault.clone().max_entries(10).spare(move || {
        counter.fetch_add(1, Ordering::Relaxed);
        Default::default()
    });
    for number in 0..30 {
        site.record(&format!("_{number}.py"), "1");
    }
    assert_eq!((trims.load(Ordering::Relaxed), site.all_ids().len()), (2, 230));
}

#[test]
fn a_pin_covers_every_revision_until_it_is_lifted() {
    let site = Site::new();
    let first = site.record("_a.py", "1");
    assert!(site.vault.pin(&first).unwrap() && !site.vault.pin(&first).unwrap());
    let second = site.record("_a.py", "2");
    site.record("_other.py", "1");
    assert_eq!(site.ids(&Query::new().pinned(true)), [second.id(), first.id()]);

    let everything = Purge::before(SystemTime::now() + DAY);
    assert_eq!(site.vault.purge(&everything).unwrap().pinned_ids.len(), 2);
    assert!(site.vault.remove_files([first.file_id()]).unwrap().removed_ids.is_empty());
    assert!(site.vault.unpin(&second).unwrap() && !site.vault.unpin(&second).unwrap());
    assert_eq!(site.vault.purge(&everything).unwrap().removed_ids.len(), 2);
}

#[test]
fn a_mark_that_an_old_pin_dated_ahead_spares_nothing_and_is_dropped() {
    let site = Site::new();
    let entry = site.record("_a.py", "1");
    site.vault.mark_used(entry.id()).unwrap();
    let mark = site.in_vault("used").join(entry.id());
    let file = fs::File::options().write(true).open(&mark).unwrap();
    file.set_modified(SystemTime::now() + DAY * 3650).unwrap();
    let tomorrow = Purge::before(SystemTime::now() + DAY).dry_run(true);
    assert_eq!(site.vault.purge(&tomorrow).unwrap().removed_ids, [entry.id()]);
    assert!(site.clean_up() && !mark.exists());
}

#[test]
fn removing_a_script_leaves_no_copy_of_it() {
    let site = Site::new();
    site.record("_secret.py", "an orphan");
    fs::write(site.in_vault("index.jsonl"), "").unwrap();
    site.record("_secret.py", "1");
    let (secret, other) = (site.record("_secret.py", "2"), site.record("_other.py", "1"));
    assert_eq!(site.vault.remove_files([secret.file_id()]).unwrap().removed_ids.len(), 2);
    assert_eq!(names_in(&site.in_vault("entries")), [other.id()]);
}
