//! Any bytes as `index.jsonl`: the vault must read, extend, purge and repair it, lose no line, and
//! touch nothing outside an entry's own folder.
#![no_main]

libfuzzer_sys::fuzz_target!(|ledger: &[u8]| {
    scratch_vault_store::simulation::check_ledger(ledger);
});
