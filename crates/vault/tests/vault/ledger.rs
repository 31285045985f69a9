//! Ledgers that other programs have written or damaged.

use std::fs;

use scratch_vault_store::{Error, Purge, Query};

use crate::support::*;

fn purge(site: &Site) -> Vec<String> {
    site.vault.purge(&Purge::older_than_days(1.0)).unwrap().removed_ids
}

#[test]
fn a_torn_last_line_is_ended_before_the_next_append() {
    let site = Site::new();
    site.append("{\"id\":\"torn\",\"t");
    let entry = site.record("_a.py", "1");
    assert_eq!(site.ledger(), format!("{{\"id\":\"torn\",\"t\n{}\n", entry.to_json()));
    assert_eq!(site.vault.list(&Query::new()).unwrap().unparsable_lines, 1);
}

#[test]
fn marks_crlf_and_fused_lines_read_like_a_clean_ledger() {
    let site = Site::new();
    site.append("\u{feff}{\"id\":\"a\"}\r\n\r\n{\"id\":\"to{\"id\":\"b\"}{\"id\":\"c\"}\r\n { \"id\": \"d\" }");
    assert_eq!(site.all_ids(), ["d", "c", "b", "a"]);
}

#[test]
fn an_unreadable_ledger_is_an_error_and_stays() {
    let site = Site::new();
    let entry = site.record("_a.py", "1");
    assert_eq!(site.all_ids().len(), 1);
    let ledger = site.in_vault("index.jsonl");
    fs::remove_file(&ledger).unwrap();
    fs::create_dir(&ledger).unwrap();

    let errors = [
        site.vault.list(&Query::new()).unwrap_err(),
        site.vault.find(entry.id()).unwrap_err(),
        site.vault.record(&site.draft("_b.py"), b"2").unwrap_err(),
        site.vault.purge(&Purge::older_than_days(1.0)).unwrap_err(),
        site.vault.verify(true).unwrap_err(),
    ];
    for error in errors {
        assert!(matches!(&error, Error::Io { path, .. } if *path == ledger), "{error}");
    }
    assert!(ledger.is_dir());
    assert_eq!(names_in(&site.in_vault("entries")), [entry.id()]);
}

#[test]
fn a_rewrite_keeps_unknown_fields_and_sets_bad_lines_aside() {
    let site = Site::new();
    let odd = "{\"ts\":\"soon\", \"id\":\"odd\",\"bytes\":\"x\",\"big\":123456789012345678901234567890}\n";
    let bad = "null\nnot json\n{\"id\":5}\n";
    site.append(&format!("{odd}{bad}{{\"id\":\"old\",\"ts\":\"{LONG_AGO}\"}}\n"));
    assert_eq!(purge(&site), ["old"]);
    assert_eq!(site.ledger(), odd);
    assert_eq!(fs::read_to_string(site.in_vault("set-aside/ledger-lines.txt")).unwrap(), bad);
    assert!(site.vault.find("odd").unwrap().to_json()["big"].is_number());
}

#[test]
fn no_id_reaches_outside_its_own_entry() {
    let site = Site::new();
    let kept = site.record("_a.py", "1");
    write(&site.outside.join("script"), "mine");
    let upper_case = kept.id().to_uppercase();
    for id in ["../../outside", site.outside.as_str(), "", ".", "..", kept.id(), &upper_case] {
        site.append(&format!("{}\n", serde_json::json!({ "id": id, "ts": LONG_AGO })));
    }
    assert_eq!(purge(&site), [kept.id(), &upper_case]);
    assert_eq!(site.vault.content(&kept).unwrap(), b"1");
    assert!(site.outside.join("script").exists());
}

#[cfg(unix)]
#[test]
fn a_link_in_an_entry_is_not_followed() {
    use std::os::unix::fs::symlink;

    let site = Site::new();
    let (folder, script) = (site.record("_a.py", "1"), site.record("_b.py", "1"));
    write(&site.outside.join("script"), "1");
    fs::remove_dir_all(site.folder(&folder)).unwrap();
    symlink(&site.outside, site.folder(&folder)).unwrap();
    fs::remove_file(site.folder(&script).join("script")).unwrap();
    symlink(site.outside.join("script"), site.folder(&script).join("script")).unwrap();

    for entry in [&folder, &script] {
        assert!(matches!(site.vault.content(entry), Err(Error::MissingContent { .. })));
    }
    site.backdate();
    assert_eq!(purge(&site).len(), 2);
    assert_eq!(names_in(&site.outside), ["script"]);
}

#[test]
fn the_ledger_outranks_every_cache() {
    let site = Site::new();
    let first = site.record("_a.py", "1");
    assert_eq!(site.all_ids(), [first.id()]);

    let mut foreign = first.to_json();
    foreign["id"] = "foreign".into();
    foreign["sha256"] = "other".into();
    site.append(&format!("{foreign}\n"));
    assert_eq!(site.vault.newer_revision(&first).unwrap().unwrap().id(), "foreign");
    let second = site.record("_a.py", "1");
    assert_ne!(second, first);

    let lookup = site.in_vault("lookup.bin");
    let intact = fs::read(&lookup).unwrap();
    for at in 0..intact.len() {
        let mut damaged = intact.clone();
        damaged[at] ^= 1;
        fs::write(&lookup, damaged).unwrap();
        assert_eq!(site.vault.newer_revision(&first).unwrap().as_ref(), Some(&second), "{at}");
    }

    fs::write(&lookup, intact).unwrap();
    fs::remove_file(site.in_vault("index.jsonl")).unwrap();
    assert!(site.all_ids().is_empty());
    assert!(matches!(site.vault.find(second.id()), Err(Error::NotFound { .. })));
}
