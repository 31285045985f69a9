//! Finding damage and mending it.

use std::fs;

use scratch_vault_store::ProblemKind::{self, *};
use scratch_vault_store::Query;

use crate::support::*;

fn problems(site: &Site, repair: bool) -> Vec<(ProblemKind, bool)> {
    let report = site.vault.verify(repair).unwrap();
    report.problems.iter().map(|problem| (problem.kind, problem.repaired)).collect()
}

#[test]
fn files_of_other_layers_are_no_problem() {
    let site = Site::new();
    site.record("_a.py", "1");
    for name in ["state/s1.json", "hosts/dsh/index.js", "scratch-vault.json", "entries/.DS_Store"] {
        write(&site.in_vault(name), "x");
    }
    assert_eq!(problems(&site, false), []);
}

#[test]
fn each_kind_of_damage_is_found_and_all_but_a_wrong_hash_mended() {
    let site = Site::new();
    let [tampered, emptied, nameless] = ["_a", "_b", "_c"].map(|name| site.record(name, "1"));
    fs::write(site.folder(&tampered).join("script"), "2").unwrap();
    fs::remove_file(site.folder(&emptied).join("script")).unwrap();
    fs::write(site.folder(&nameless).join("meta.json"), "{").unwrap();
    write(&site.in_vault("entries/stray/script"), "only copy");
    site.append("{\"id\":\"torn");

    let before = site.ledger();
    let kinds = [BadLine, WrongHash, MissingContent, BadMeta, OrphanFolder];
    assert_eq!(problems(&site, false), kinds.map(|kind| (kind, false)));
    assert_eq!(site.vault.verify(false).unwrap().problems[0].line, Some(4));
    assert_eq!(site.ledger(), before);

    let mended = [BadLine, MissingContent, BadMeta, OrphanFolder].map(|kind| (kind, true));
    assert_eq!(problems(&site, true), [&mended[..], &[(WrongHash, false)]].concat());
    assert_eq!(problems(&site, false), [(WrongHash, false)]);
    assert!(!site.vault.find(emptied.id()).unwrap().stored());
    assert_eq!(site.vault.content(&site.vault.find("stray").unwrap()).unwrap(), b"only copy");
}

#[test]
fn a_lost_ledger_is_rebuilt_from_the_entries() {
    let site = Site::new();
    for revision in 0..5 {
        site.record("_a.py", &revision.to_string());
    }
    let ledger = site.ledger();
    fs::remove_file(site.in_vault("index.jsonl")).unwrap();
    assert_eq!(problems(&site, false)[..2], [(MissingLedger, false), (OrphanFolder, false)]);
    assert!(site.vault.verify(true).unwrap().is_sound());
    assert_eq!(site.ledger(), ledger);
}

#[test]
fn recording_after_the_ledger_was_lost_harms_no_old_entry() {
    let site = Site::new();
    let old = site.record("_a.py", "1");
    fs::remove_file(site.in_vault("index.jsonl")).unwrap();
    let new = site.vault.clone().max_entries(1).record(&site.draft("_b.py"), b"2").unwrap().entry;
    assert_eq!(problems(&site, true), [(OrphanFolder, true)]);
    assert_eq!(site.vault.find(old.id()).unwrap(), old);
    assert_eq!(site.vault.find(new.id()).unwrap(), new);
}

#[test]
fn an_orphan_that_contradicts_its_record_is_set_aside() {
    let site = Site::new();
    let entry = site.record("_a.py", "1");
    fs::write(site.folder(&entry).join("script"), "tampered").unwrap();
    fs::write(site.in_vault("index.jsonl"), "").unwrap();
    assert_eq!(problems(&site, true), [(OrphanFolder, true)]);

    assert!(site.vault.list(&Query::new()).unwrap().items.is_empty());
    let set_aside = site.in_vault("set-aside");
    let script = set_aside.join(&names_in(&set_aside)[0]).join("script");
    assert_eq!(fs::read(script).unwrap(), b"tampered");
}

#[test]
fn content_that_comes_back_is_stored_again() {
    let site = Site::new();
    let entry = site.record("_a.py", "1");
    fs::rename(site.folder(&entry), site.outside.join("away")).unwrap();
    assert_eq!(problems(&site, true), [(MissingContent, true)]);
    fs::rename(site.outside.join("away"), site.folder(&entry)).unwrap();
    assert_eq!(problems(&site, true), [(OrphanFolder, true)]);
    assert_eq!(site.ledger(), format!("{}\n", entry.to_json()));
}
