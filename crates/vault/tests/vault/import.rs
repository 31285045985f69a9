//! Collecting files from the workspace.

use scratch_vault_store::ImportStatus::{self, *};
use scratch_vault_store::{Import, ImportReport, Promote};

use crate::support::*;

fn batch(paths: &[&str]) -> Import {
    Import::new("s1", paths)
}

fn import(site: &Site, batch: &Import) -> ImportReport {
    site.vault.import(&site.project, batch, &guard).unwrap()
}

fn statuses(site: &Site, batch: &Import) -> Vec<ImportStatus> {
    import(site, batch).results.iter().map(|result| result.status).collect()
}

#[test]
fn an_imported_file_comes_back_as_it_was() {
    let site = Site::new();
    let (content, path) = ("\u{feff}echo 檢查\r\n", site.project.join("_a.sh"));
    site.write("_a.sh", content);
    #[cfg(unix)]
    set_mode(&path, 0o700);
    let modified = path.metadata().unwrap().modified().unwrap();

    let result = import(&site, &batch(&[path.as_str()])).results.remove(0);
    assert_eq!((result.status, result.original_removed), (Imported, true));
    assert_eq!(result.relative_path.as_deref(), Some("_a.sh"));
    assert_eq!(result.judgement.unwrap().rule, "scratch-name");
    assert!(names_in(&site.project).is_empty());

    let entry = result.entry.unwrap();
    assert_eq!((entry.source(), entry.rule()), ("scratch_import", Some("legacy-import")));
    assert_eq!(entry.modified(), Some(modified));
    site.vault.promote(&site.project, &entry, &Promote::new(), &guard).unwrap();
    assert_eq!(site.read("_a.sh"), content);
    #[cfg(unix)]
    assert_eq!(mode(&path), 0o700);
}

#[test]
fn each_bad_path_gets_its_status_and_stays() {
    let mut site = Site::new();
    site.vault = site.vault.clone().max_entry_bytes(4);
    let cases: [(&str, &[u8], _); 8] = [
        ("src/_a.py", b"1", Refused),
        ("keep.py", b"1", Refused),
        ("setup.py", b"1", Refused),
        ("tracked.py", b"1", Refused),
        (".git/config", b"1", Refused),
        ("../outside/_a.py", b"1", Refused),
        ("_big.py", b"12345", TooLarge),
        ("_latin.py", b"\xe9", NotUtf8),
    ];
    for (name, content, status) in cases {
        site.write(name, content);
        for keep_original in [false, true] {
            let result =
                import(&site, &batch(&[name]).keep_original(keep_original)).results.remove(0);
            assert_eq!((result.status, result.allowed), (status, false), "{name}");
            assert!(result.detail.is_some() && site.project.join(name).exists(), "{name}");
        }
    }
    assert!(!site.vault.dir().exists());

    site.write("_a.py", "1");
    let mixed = import(&site, &batch(&["src", "_gone.py", "_a.py", "./_a.py", ""]));
    assert_eq!(mixed.summary(), [(Refused, 3), (Missing, 1), (Imported, 1)]);
}

#[test]
fn any_bytes_are_taken_on_request() {
    let site = Site::new();
    site.write("Q1.tmp", b"\xff\xfe\x00");
    let result = import(&site, &batch(&["Q1.tmp"]).accept_binary(true)).results.remove(0);
    assert_eq!(site.vault.content(&result.entry.unwrap()).unwrap(), b"\xff\xfe\x00");
}

#[test]
fn a_dry_run_touches_neither_side() {
    let site = Site::new();
    site.write("_a.py", "1");
    site.write("keep.py", "1");
    let preview = |keep_original| {
        let batch = batch(&["_a.py", "keep.py"]).dry_run(true).keep_original(keep_original);
        let results = import(&site, &batch).results;
        results.iter().map(|it| (it.status, it.allowed, it.original_removed)).collect::<Vec<_>>()
    };
    assert_eq!(preview(false), [(WouldImport, true, true), (Refused, false, false)]);
    assert_eq!(preview(true), [(WouldImport, true, false), (WouldImport, false, false)]);
    assert!(!site.vault.dir().exists());

    assert_eq!(statuses(&site, &batch(&["_a.py"]).keep_original(true)), [Imported]);
    assert_eq!(names_in(&site.project), ["_a.py", "keep.py"]);
}

#[test]
fn the_cap_evicts_no_file_of_a_batch() {
    let mut site = Site::new();
    site.vault = site.vault.clone().max_entries(2);
    site.append("{\"id\":\"future\",\"ts\":\"2999-01-01T00:00:00Z\"}\n");
    let names = ["_a.py", "_b.py", "_c.py"];
    names.iter().for_each(|name| site.write(name, name));

    assert_eq!(statuses(&site, &batch(&names)), [Refused; 3]);
    assert_eq!(names_in(&site.project), names);
    let report = import(&site, &batch(&names[..2]));
    assert_eq!(site.all_ids().len(), 2);
    for result in report.results {
        assert_eq!(site.vault.content(&result.entry.unwrap()).unwrap(), result.path.as_bytes());
    }
}

#[test]
fn a_file_stays_when_the_vault_cannot_take_it() {
    let site = Site::new();
    site.write("_a.py", "1");
    write(&site.in_vault("entries"), "not a folder");
    assert_eq!(statuses(&site, &batch(&["_a.py"])), [StoreFailed]);
    assert_eq!(site.read("_a.py"), "1");
}

#[test]
fn a_file_saved_during_the_batch_is_archived_as_saved() {
    let site = Site::new();
    site.write("_a.py", "1");
    site.write("_b.py", "draft");
    let mut save = |_: &_| site.write("_b.py", "saved");
    let batch = batch(&["_a.py", "_b.py"]);
    let report = site.vault.import_with_progress(&site.project, &batch, &guard, &mut save).unwrap();
    assert_eq!(site.vault.content(report.results[1].entry.as_ref().unwrap()).unwrap(), b"saved");
}

#[cfg(unix)]
#[test]
fn a_link_leads_neither_out_nor_into_a_protected_folder() {
    let site = Site::new();
    site.write("src/_a.py", "1");
    site.write("tmp/_a.py", "1");
    write(&site.outside.join("_a.py"), "1");
    site.link("out", &site.outside);
    site.link("code", "src");
    site.link("_link.py", "src/_a.py");
    site.link("src/scratch", "../tmp");

    let paths = ["out/_a.py", "code/_a.py", "_link.py", "src/scratch/_a.py"];
    assert_eq!(statuses(&site, &batch(&paths)), [Refused; 4]);
    assert!(paths.iter().all(|path| site.read(path) == "1"));
}
