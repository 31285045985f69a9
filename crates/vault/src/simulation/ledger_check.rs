//! What must hold for any bytes at all in `index.jsonl`.

use std::time::Duration;

use super::disk::{SimulatedDisk, vault_path};
use crate::disk::Disk;
use crate::ledger::Ledger;
use crate::ledger::row::Row;
use crate::{Draft, Entry, Purge, Query, Vault, layout};

/// Files that the ids `../x`, `..`, `/home/x` and `""` would reach, if they were believed.
const BYSTANDERS: [&str; 4] =
    ["/home/vault/x/script", "/home/vault/script", "/home/x/script", "/home/vault/entries/~"];
const SECRET: &[u8] = b"not the vault's";

/// Reads, extends, purges and repairs a vault whose ledger holds `bytes`.
///
/// # Panics
///
/// If an operation fails, a record or a rejected line is lost or altered, or a file outside an
/// entry's own folder is read or deleted.
pub fn check_ledger(bytes: &[u8]) {
    let disk = SimulatedDisk::new(0);
    for path in BYSTANDERS.map(camino::Utf8Path::new) {
        let folder = disk.ensure_private_folder(path.parent().expect("it has a folder"));
        folder.and_then(|()| disk.create_file(path, SECRET)).expect("no fault is armed");
    }
    disk.create_file(&vault_path(layout::LEDGER), bytes).expect("no fault is armed");
    let vault = disk.vault().max_entries(usize::MAX);

    let original = Ledger::parse(bytes.to_vec());
    let streamed = vault.open_ledger().and_then(|file| file.outline_in_chunks(32));
    assert_eq!(streamed.expect("it is readable"), *original);
    for row in &original.rows {
        let entry = original.entry(row).expect("every row is a record");
        assert_eq!(*row, Row::of(&entry, row.span.clone()), "the two parsers disagree");
        assert!(vault.content(&entry).is_err(), "{entry:?} reached a file");
        assert_eq!(vault.find(entry.id()).expect("its id finds it").id(), entry.id());
    }
    assert_eq!(entries(&vault).len(), original.rows.len());

    let draft = Draft::new("session", "/project/_probe.py", "write");
    let ours = vault.record(&draft, b"ours").expect("any ledger can be appended to").entry;
    assert_eq!(entries(&vault).len(), original.rows.len() + 1);
    assert_eq!(disk.vault().find(ours.id()).expect("it was recorded"), ours);

    let cutoff = disk.now() - Duration::from_secs(86_400);
    let report = vault.purge(&Purge::before(cutoff)).expect("any ledger can be purged");
    assert_eq!(report.kept_count + report.removed_ids.len(), original.rows.len() + 1);
    let purged = vault.open_ledger().and_then(|file| file.load()).expect("it is readable");
    let is_fresh = |row: &&Row| {
        original.entry(row).and_then(|it| it.timestamp()).is_none_or(|time| time >= cutoff)
    };
    let survivors = original.lines(original.rows.iter().filter(is_fresh));
    assert_eq!(purged.lines(&purged.rows), [survivors, ours.to_line()].concat());

    // Only a record that borrows our entry's id can be beyond repair.
    let report = vault.verify(true).expect("any ledger can be repaired");
    assert!(report.problems.iter().all(|it| it.repaired || it.id.as_deref() == Some(ours.id())));
    let quarantine = vault_path(layout::QUARANTINE).join(layout::QUARANTINED_LINES);
    let quarantine = disk.read(&quarantine).unwrap_or_default();
    let rejects = original.rejects.iter().flat_map(|reject| [&bytes[reject.span.clone()], b"\n"]);
    assert_eq!(quarantine, rejects.collect::<Vec<_>>().concat());
    assert_eq!(vault.content(&ours).expect("it is intact"), b"ours");

    let last = vault.clone().max_entries(1).record(&draft, b"last").expect("it can be trimmed");
    assert!(entries(&vault).contains(&last.entry));
    for path in BYSTANDERS {
        assert_eq!(disk.read(path.as_ref()).expect("a bystander was deleted"), SECRET);
    }
}

fn entries(vault: &Vault) -> Vec<Entry> {
    let listing = vault.list(&Query::new()).expect("any ledger can be listed");
    listing.items.into_iter().map(|item| item.entry).collect()
}
