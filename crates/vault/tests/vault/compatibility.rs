//! Vaults that earlier versions wrote. Add a fixture for a new format; never change one.

use std::fs;
use std::time::{Duration, SystemTime};

use camino::Utf8Path;
use scratch_vault_store::{Draft, Entry, Error, LastCopies, Purge, Query};

use crate::support::*;

fn copy_tree(from: &Utf8Path, to: &Utf8Path) {
    for name in names_in(from) {
        match from.join(&name) {
            folder if folder.is_dir() => copy_tree(&folder, &to.join(name)),
            file => write(&to.join(name), fs::read(file).unwrap()),
        }
    }
}

fn site_with(fixture: &str) -> Site {
    let site = Site::new();
    let fixtures = Utf8Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    copy_tree(&fixtures.join(fixture), site.vault.dir());
    site
}

/// Checks that a fixture is sound, that its contents (oldest first; `None` if not stored) read
/// byte for byte, and that it takes a new record. Returns the old ones.
fn check_fixture(name: &str, contents: &[Option<&[u8]>]) -> Vec<(Entry, usize)> {
    let site = site_with(name);
    assert_eq!(site.vault.verify(false).unwrap().problems, []);

    let mut items = site.vault.list(&Query::new()).unwrap().items;
    items.reverse();
    assert_eq!(items.len(), contents.len());
    for (item, content) in items.iter().zip(contents) {
        let entry = site.vault.find(item.entry.id()).unwrap();
        match (site.vault.content(&entry), content) {
            (Ok(found), Some(content)) => assert_eq!(found, *content),
            (Err(Error::NotStored { .. }), None) => {}
            (outcome, _) => panic!("{entry:?} gave {outcome:?}"),
        }
    }

    let ledger = site.ledger();
    let new = site.record("_new.py", "1");
    assert_eq!(site.ledger(), format!("{ledger}{}\n", new.to_json()));
    items.into_iter().map(|item| (item.entry, item.revisions)).collect()
}

#[test]
fn a_vault_in_the_original_plugins_format_opens() {
    let contents: [Option<&[u8]>; 6] = [
        Some(b"print('rows')\n"),
        Some(b"print('columns')\n"),
        Some("\u{feff}Write-Output '清單'\r\n".as_bytes()),
        Some(b"console.log(process.arch)\n"),
        None,
        Some(b""),
    ];
    let records = check_fixture("original-0.3", &contents);
    assert_eq!(records.iter().map(|record| record.1).collect::<Vec<_>>(), [1; 6]);
    assert_eq!(records[2].0.original_path(), r"D:\工作\shop\_清單.ps1");
    assert!(records[3].0.is_inline());
}

#[test]
fn a_vault_of_version_0_4_opens() {
    let contents: [Option<&[u8]>; 5] = [
        Some(b"echo one\n"),
        Some(b"echo two\n"),
        Some(b"print(6 * 7)\n"),
        Some(b"\xff\xfe\x00\r\n"),
        None,
    ];
    let records = check_fixture("version-0.4", &contents);
    assert_eq!(records.iter().map(|record| record.1).collect::<Vec<_>>(), [1; 5]);
    assert_eq!((records[0].0.mode(), records[1].0.mode()), (Some(0o644), Some(0o755)));
    let modified = std::time::UNIX_EPOCH + std::time::Duration::from_millis(1_700_000_000_250);
    assert_eq!(records[1].0.modified(), Some(modified));
}

#[test]
fn a_vault_of_version_0_5_opens() {
    let contents: [&[u8]; 5] = [
        b"print('rows')\n",
        b"print('columns')\n",
        b"print('cart')\n",
        b"print('tax')\n",
        b"interview\n",
    ];
    let records = check_fixture("version-0.5", &contents.map(Some));
    assert!(
        records.iter().all(|(entry, revisions)| (entry.file_id(), *revisions) == (entry.id(), 1))
    );
    let from_sessions: Vec<_> = records.iter().map(|it| it.0.is_from_session()).collect();
    assert_eq!(from_sessions, [true, true, true, true, false]);
}

/// In the fixture, three records have the path `_probe.py`, which is pinned.
#[test]
fn an_old_pin_covers_what_it_did_until_each_file_is_unpinned() {
    let pinned = Query::new().pinned(true);
    for first in 0..3 {
        let site = site_with("version-0.5");
        let mut ids = site.ids(&pinned);
        assert_eq!(ids.len(), 3);
        let draft =
            Draft::new("s", "/home/dev/shop/_probe.py", "write").workspace("/home/dev/shop");
        site.vault.record(&draft.clone().file("another"), b"1").unwrap();
        assert_eq!(site.ids(&pinned), ids, "a new file of that name is not covered");

        let old = site.vault.find(&ids.remove(first)).unwrap();
        let edited = site.vault.record(&draft.file(old.file_id()), b"2").unwrap().entry;
        assert_eq!(site.vault.revisions(&old).unwrap(), [edited.clone(), old]);
        assert!(!site.vault.pin(&edited).unwrap() && site.vault.unpin(&edited).unwrap());
        assert_eq!(site.ids(&pinned), ids);
        assert!(site.vault.unpin(&site.vault.find(&ids.remove(0)).unwrap()).unwrap());
        assert_eq!(site.ids(&pinned), ids);
    }
}

/// Its notice names the two files that are not pinned.
#[test]
fn an_old_notice_runs_its_course() {
    let site = site_with("version-0.5");
    let vault = site.vault.clone().last_copies(LastCopies::GoAfterNotice);
    for (days, left) in [(6, 5), (8, 3)] {
        let notice = fs::File::options().write(true).open(site.in_vault("notice.txt")).unwrap();
        notice.set_modified(SystemTime::now() - Duration::from_secs(days * 86_400)).unwrap();
        fs::remove_file(site.in_vault("clean-up.stamp")).unwrap();
        site.backdate();
        assert!(vault.clean_up(&Purge::older_than_days(14.0), Duration::MAX).unwrap());
        assert_eq!(site.all_ids().len(), left);
    }
}
