//! Which entries are one file, and where a person's files are stored.

use std::fs;
use std::time::{Duration, SystemTime};

use scratch_vault_store::{Draft, Entry, LastCopies, Purge, Query};

use crate::support::*;

impl Site {
    fn add(&self, draft: &Draft, content: &str) -> Entry {
        self.vault.record(draft, content.as_bytes()).unwrap().entry
    }

    fn purge_all(&self, purge: impl Fn(Purge) -> Purge) -> Vec<String> {
        let tomorrow = Purge::before(SystemTime::now() + Duration::from_secs(86_400));
        self.vault.purge(&purge(tomorrow)).unwrap().removed_ids
    }
}

#[test]
fn drafts_with_one_id_are_one_file_wherever_they_lie() {
    let site = Site::new();
    let first = site.add(&site.draft("_a.py").file("f").purpose(" count rows\n"), "1");
    let moved = Draft::new("s2", "/side/_b.py", "edit").workspace("/side").repository("r");
    let second = site.add(&moved.file(first.file_id()), "2");
    assert_eq!(site.vault.revisions(&first).unwrap(), [second.clone(), first]);
    assert_eq!((second.purpose(), second.repository()), (Some("count rows"), Some("r")));

    let owned = site.vault.query_owned(|entry| entry.repository() == Some("r")).unwrap();
    assert_eq!(site.ids(&owned), [second.id()]);
}

#[test]
fn a_later_file_of_the_same_name_stands_for_no_other() {
    let mut site = Site::new();
    site.vault = site.vault.clone().last_copies(LastCopies::GoAfterNotice);
    let superseded = site.add(&site.draft("_a.py").file("monday"), "0");
    let monday = site.add(&site.draft("_a.py").file("monday"), "1");
    let tuesday = site.add(&site.draft("_a.py").file("tuesday"), "1");
    assert_eq!(site.purge_all(|it| it.spare_last_copies(true)), [superseded.id()]);

    site.backdate();
    let purge = Purge::older_than_days(14.0);
    assert!(site.vault.clean_up(&purge, Duration::MAX).unwrap());
    assert_eq!(site.vault.give_notice(&purge).unwrap().count, 2);

    site.vault.pin(&monday).unwrap();
    assert_eq!(site.purge_all(|it| it), [tuesday.id()]);
}

#[test]
fn a_files_last_command_goes_with_its_last_revision() {
    let site = Site::new();
    let first = site.record("_a.py", "1");
    site.record("_a.py", "2");
    for command in ["python _a.py", "python _a.py --key hunter2"] {
        site.vault.note_run(first.file_id(), command, Some(command)).unwrap();
    }
    assert_eq!(site.purge_all(|it| it.spare_last_copies(true)), [first.id()]);
    assert_eq!(site.vault.last_command(first.file_id()).unwrap(), "python _a.py --key hunter2");
    site.purge_all(|it| it);
    assert_eq!(names_in(&site.in_vault("commands")), [""; 0]);
}

#[test]
fn private_content_lies_outside_the_vaults_folder() {
    let site = Site::new();
    let own = site.record("_a.py", "1");
    let entry = site.add(&site.draft("pay.md").private(true).purpose("38 hours"), "38 hours");
    assert_eq!(names_in(&site.in_vault("entries")), [own.id()]);
    assert!(!site.ledger().contains("38 hours"));
    assert!(!site.vault.private_dir().starts_with(site.vault.dir()));
    #[cfg(unix)]
    assert_eq!(mode(&site.vault.private_dir()), 0o700);
    assert_eq!(site.ids(&Query::new().made_by_sessions(true)), [own.id()]);

    fs::remove_file(site.in_vault("index.jsonl")).unwrap();
    assert!(site.vault.verify(true).unwrap().is_sound());
    assert_eq!(site.vault.find(entry.id()).unwrap(), entry);
    assert_eq!(site.vault.read_stored(entry.id(), entry.sha256()).unwrap().unwrap(), b"38 hours");

    site.vault.remove_files([entry.file_id()]).unwrap();
    assert_eq!(names_in(&site.vault.private_dir().join("entries")), [""; 0]);
}
