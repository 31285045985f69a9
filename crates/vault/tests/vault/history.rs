//! Recording, finding and listing.

use std::fs;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use scratch_vault_store::{Draft, Error, Purge, Query, Stats, sha256_hex};

use crate::support::*;

#[test]
fn reading_an_absent_vault_creates_nothing() {
    let Site { vault, root, .. } = &Site::new();
    assert!(vault.list(&Query::new()).unwrap().items.is_empty());
    assert_eq!(vault.stats().unwrap(), Stats::default());
    assert_eq!(vault.disk_usage().unwrap(), 0);
    assert!(matches!(vault.find("2026"), Err(Error::NotFound { .. })));
    assert!(matches!(vault.mark_used("2026"), Err(Error::NotFound { .. })));
    assert_eq!(vault.purge(&Purge::older_than_days(1.0)).unwrap().kept_count, 0);
    assert_eq!(vault.verify(true).unwrap().problems, []);
    assert_eq!(names_in(root), ["outside", "project"]);
}

#[test]
fn a_record_has_the_originals_layout() {
    let site = Site::new();
    let time = UNIX_EPOCH + Duration::new(1_700_000_000, 123_456_700);
    let draft = site.draft("_a.sh").reason("two\nlines").mode(0o100_755).modified(time);
    let entry = site.vault.record(&draft, b"\xff\x00").unwrap().entry;

    let record = entry.to_json();
    let keys: Vec<_> = record.as_object().unwrap().keys().map(String::as_str).collect();
    let expected = "id ts sessionId workspaceRoot originalPath scratchPath reason rule source \
                    callId bytes sha256 stored mode mtime fileId";
    assert_eq!(keys.join(" "), expected);
    let shape = |text: &str| text.replace(|c: char| c.is_ascii_digit(), "0");
    assert_eq!(shape(entry.timestamp_text()), "0000-00-00T00:00:00.000Z");
    assert_eq!((shape(&entry.id()[..15]).as_str(), entry.id().len()), ("00000000000000-", 21));
    assert_eq!((entry.mode(), entry.modified()), (Some(0o755), Some(time)));
    assert_eq!(entry.sha256(), sha256_hex(b"\xff\x00"));

    let folder = site.folder(&entry);
    assert_eq!(site.ledger(), format!("{record}\n"));
    assert_eq!(fs::read_to_string(folder.join("meta.json")).unwrap(), format!("{record:#}\n"));
    assert_eq!(fs::read(folder.join("script")).unwrap(), b"\xff\x00");
}

#[cfg(unix)]
#[test]
fn writing_closes_the_vault_to_other_users() {
    let site = Site::new();
    site.vault.create_dir().unwrap();
    assert_eq!(mode(site.vault.dir()), 0o700);
    set_mode(site.vault.dir(), 0o755);
    site.record("_a.py", "1");
    assert_eq!(mode(site.vault.dir()), 0o700);

    set_mode(site.vault.dir(), 0o1777);
    assert!(site.vault.create_dir().unwrap_err().to_string().contains("all users share it"));
    assert_eq!(mode(site.vault.dir()), 0o777);
}

#[test]
fn only_a_change_adds_a_revision() {
    let site = Site::new();
    let is_new = |draft: &Draft, content: &[u8]| site.vault.record(draft, content).unwrap().is_new;
    let draft = site.draft("_a.sh");
    assert!(is_new(&draft, b"1"));
    assert!(!is_new(&draft.clone().mode(0o600), b"1"));
    assert!(is_new(&draft, b"2"));
    assert!(is_new(&draft, b"1"), "going back is a change");
    assert!(is_new(&draft.clone().mode(0o755), b"1"), "so is the executable bit");
    let other = Draft::new("s2", site.project.join("_a.sh"), "write").workspace(&site.project);
    assert!(is_new(&other.mode(0o755), b"1"), "each session gets its own");

    let latest = site.vault.latest_revision(site.record("_a.sh", "1").file_id());
    let latest = latest.unwrap().unwrap();
    let revisions = site.vault.revisions(&latest).unwrap();
    assert_eq!((revisions.len(), revisions[1].session_id()), (6, "s2"));
    assert_eq!(site.vault.newer_revision(&revisions[4]).unwrap(), Some(latest.clone()));
    assert_eq!(site.vault.newer_revision(&latest).unwrap(), None);
}

#[test]
fn a_damaged_copy_is_not_reused() {
    let site = Site::new();
    let first = site.record("_a.py", "1");
    fs::write(site.folder(&first).join("script"), "2").unwrap();
    assert!(matches!(site.vault.content(&first), Err(Error::WrongHash { .. })));
    let second = site.record("_a.py", "1");
    fs::remove_dir_all(site.folder(&second)).unwrap();
    assert!(matches!(site.vault.content(&second), Err(Error::MissingContent { .. })));
    assert_eq!(site.vault.content(&site.record("_a.py", "1")).unwrap(), b"1");
}

#[test]
fn a_revision_is_the_latest_even_if_the_clock_went_back() {
    let site = Site::new();
    site.record("_a.py", "1");
    site.backdate();
    fs::write(site.in_vault("index.jsonl"), site.ledger().replace("2020-01", "2999-01")).unwrap();
    let second = site.record("_a.py", "2");
    assert_eq!(site.vault.revisions(&second).unwrap()[0], second);
}

#[test]
fn every_inline_run_stands_alone() {
    let site = Site::new();
    let draft = Draft::new("s1", "(inline python)", "run_script");
    let runs = [(); 2].map(|()| site.vault.record(&draft, b"1").unwrap().entry);
    assert_eq!(site.vault.newer_revision(&runs[0]).unwrap(), None);
    let items = site.vault.list(&Query::new().one_per_script(true)).unwrap().items;
    assert_eq!(items.iter().map(|item| item.revisions).collect::<Vec<_>>(), [1, 1]);
}

#[test]
fn oversized_content_is_recorded_but_not_stored() {
    let site = Site::new();
    let small = site.vault.clone().max_entry_bytes(4);
    assert!(small.record(&site.draft("_a.py"), b"1234").unwrap().entry.stored());
    let entry = small.record(&site.draft("_a.py"), b"12345").unwrap().entry;
    assert!(!entry.stored() && !site.folder(&entry).exists());
    assert!(matches!(small.content(&entry), Err(Error::NotStored { bytes: 5, .. })));
    assert_eq!((small.stats().unwrap().bytes, small.disk_usage().unwrap()), (9, 4));
    assert!(site.record("_a.py", "12345").stored(), "a higher limit takes it");
}

#[test]
fn a_unique_prefix_finds_an_entry() {
    let site = Site::new();
    site.append("{\"id\":\"ab\"}\n{\"id\":\"abc\"}\n{\"id\":\"axe\"}\n");
    assert_eq!(site.vault.find("ab").unwrap().id(), "ab");
    assert_eq!(site.vault.find("ax").unwrap().id(), "axe");
    let ambiguous = site.vault.find("a").unwrap_err().to_string();
    assert_eq!(ambiguous, "\"a\" matches 3 entries (ab, abc, axe); give more of the id");
    for id in ["", "b", "../ab"] {
        assert!(matches!(site.vault.find(id), Err(Error::NotFound { .. })), "{id}");
    }
}

#[test]
fn a_long_ledger_is_read_to_its_end() {
    let mut site = Site::new();
    site.vault = site.vault.clone().max_entries(10_000);
    let long = "x".repeat(200_000);
    site.append(&format!("{{\"id\":\"long\",\"reason\":\"{long}\"}}\n"));
    site.append(&(0..5000).map(|n| format!("{{\"id\":\"n{n}\"}}\n")).collect::<String>());
    let entry = site.record("_a.py", "1");
    assert_eq!(site.record("_a.py", "1"), entry);
    assert_eq!(site.vault.stats().unwrap().count, 5002);
    assert_eq!(site.vault.find("long").unwrap().reason(), Some(long.as_str()));
    assert_eq!(site.vault.find("n4999").unwrap().id(), "n4999");
}

#[test]
fn listing_filters_groups_and_counts() {
    let site = Site::new();
    let old = site.record("_a.py", "import Needle");
    site.backdate();
    let elsewhere = Draft::new("s2", "/other/_b.py", "write").workspace("/other").reason("Why");
    let other = site.vault.record(&elsewhere, b"b").unwrap().entry;
    let new = site.record("_a.py", "pass");
    let [old, other, new] = [old.id(), other.id(), new.id()];

    let yesterday = SystemTime::now() - Duration::from_secs(86_400);
    let cases = [
        (Query::new(), vec![new, other, old]),
        (Query::new().limit(1), vec![new]),
        (Query::new().one_per_script(true), vec![new, other]),
        (site.vault.query_owned(|it| it.workspace() == Some("/other")).unwrap(), vec![other]),
        (Query::new().session("s1"), vec![new, old]),
        (Query::new().since(yesterday), vec![new, other]),
        (Query::new().before(yesterday), vec![old]),
        (Query::new().text("_B.py"), vec![other]),
        (Query::new().text("why"), vec![other]),
        (Query::new().text("needle").one_per_script(true), vec![old]),
        (Query::new().text("needle").session("s2"), vec![]),
    ];
    for (query, expected) in cases {
        assert_eq!(site.ids(&query), expected, "{query:?}");
    }
    let listing = site.vault.list(&Query::new().one_per_script(true).limit(1)).unwrap();
    assert_eq!((listing.items[0].revisions, listing.matched), (2, 2));
    assert_eq!((listing.stats.count, listing.stats.bytes, listing.stats.sessions), (3, 18, 2));
}
