//! Vaults that earlier versions wrote. Add a fixture for a new format; never change one.

use std::fs;

use camino::Utf8Path;
use scratch_vault_store::{Entry, Error, Query};

use crate::support::*;

fn copy_tree(from: &Utf8Path, to: &Utf8Path) {
    for name in names_in(from) {
        match from.join(&name) {
            folder if folder.is_dir() => copy_tree(&folder, &to.join(name)),
            file => write(&to.join(name), fs::read(file).unwrap()),
        }
    }
}

/// Checks that a fixture is sound, that its contents (oldest first; `None` if not stored) promote
/// byte for byte, and that it takes a new record. Returns the old ones.
fn check_fixture(name: &str, contents: &[Option<&[u8]>]) -> Vec<(Entry, usize)> {
    let site = Site::new();
    let fixtures = Utf8Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    copy_tree(&fixtures.join(name), site.vault.dir());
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
