//! Any text as a Bash command: bytes outside the reported edits never change, and rewriting
//! twice changes nothing more.

#![no_main]

use scratch_vault_shellrewrite::Shell;

#[path = "../../crates/shellrewrite/tests/commands/support/invariants.rs"]
mod invariants;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    invariants::check(Shell::Bash, &String::from_utf8_lossy(bytes));
});
