//! The crash-safe archive behind Scratch Vault: ledger, entries, retention, import and promote.
