//! Lets `uninstall` give a file back byte for byte.
//!
//! Taking our entries out cannot tell that the file was on one line, or held an empty `"hooks": {}`
//! before. In such cases `init` leaves the difference in the vault. It applies only if the file
//! has not changed otherwise.

use std::fs;
use std::io;

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_store::sha256_hex;
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
pub struct Receipt {
    /// The hash of the text that taking our entries out gives.
    sha256: String,
    /// The bytes of that text to replace, and their replacement.
    start: usize,
    end: usize,
    original: String,
}

impl Receipt {
    /// What turns `removed` into `original`, unless they are the same.
    pub fn between(removed: Option<&str>, original: Option<&str>) -> Option<Self> {
        let original = original.filter(|_| removed != original)?;
        let removed = removed.unwrap_or_default();
        let start = shared_bytes(removed.chars(), original.chars());
        let tail = shared_bytes(removed[start..].chars().rev(), original[start..].chars().rev());
        Some(Self {
            sha256: digest(removed),
            start,
            end: removed.len() - tail,
            original: original[start..original.len() - tail].to_owned(),
        })
    }

    pub fn restore(&self, removed: Option<&str>) -> Option<String> {
        let removed = Some(removed.unwrap_or_default()).filter(|it| digest(it) == self.sha256)?;
        Some([removed.get(..self.start)?, &self.original, removed.get(self.end..)?].concat())
    }

    pub fn load(vault: &Utf8Path, file: &Utf8Path) -> Option<Self> {
        serde_json::from_slice(&fs::read(path(vault, file)).ok()?).ok()
    }

    pub fn save(&self, vault: &Utf8Path, file: &Utf8Path) -> io::Result<()> {
        // It is private, as the settings that it may quote can be.
        super::own_folder(vault, FOLDER)?;
        scratch_vault_system::replace(&path(vault, file), &serde_json::to_vec(self)?)
    }

    pub fn discard(vault: &Utf8Path, file: &Utf8Path) -> io::Result<()> {
        fs::remove_file(path(vault, file))
    }
}

const FOLDER: &str = "hosts/receipts";

fn path(vault: &Utf8Path, file: &Utf8Path) -> Utf8PathBuf {
    vault.join(FOLDER).join(digest(file.as_str()) + ".json")
}

fn digest(text: &str) -> String {
    sha256_hex(text.as_bytes())
}

fn shared_bytes(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> usize {
    a.zip(b).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
}
