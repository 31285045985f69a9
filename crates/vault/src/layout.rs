//! The names in a vault's folder. `docs/contributing/vault-format.md` describes each.

pub(crate) const LEDGER: &str = "index.jsonl";
pub(crate) const NEXT_LEDGER: &str = "index.jsonl.next.tmp";
pub(crate) const ENTRIES: &str = "entries";
pub(crate) const SCRIPT: &str = "script";
pub(crate) const META: &str = "meta.json";
pub(crate) const WRITER_LOCK: &str = "vault.lock";
pub(crate) const QUEUE_LOCK: &str = "queue.lock";
pub(crate) const LOOKUP: &str = "lookup.bin";
pub(crate) const USE_MARKS: &str = "used";
pub(crate) const COMMANDS: &str = "commands";
pub(crate) const REMOVAL_JOURNAL: &str = "removing.txt";
pub(crate) const PINS: &str = "pinned";
pub(crate) const NEXT_PIN: &str = "pin.tmp";
pub(crate) const NOTICE: &str = "notice.txt";
pub(crate) const NEXT_NOTICE: &str = "notice.tmp";
pub(crate) const NOTICE_STAMP: &str = "notice.stamp";
pub(crate) const CLEAN_UP_STAMP: &str = "clean-up.stamp";
pub(crate) const OVER_CAP: &str = "over-cap.txt";
pub(crate) const QUARANTINE: &str = "set-aside";
pub(crate) const QUARANTINED_LINES: &str = "ledger-lines.txt";
/// Added to the name of the vault's folder, it gives the private folder beside it.
pub(crate) const PRIVATE_SUFFIX: &str = "-private";

/// One of the two folders that hold content. Each has its own `entries/` and `set-aside/`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Area {
    Open,
    Private,
}

impl Area {
    pub(crate) const BOTH: [Self; 2] = [Self::Open, Self::Private];

    pub(crate) fn of(entry: &crate::Entry) -> Self {
        if entry.is_private() { Self::Private } else { Self::Open }
    }
}
