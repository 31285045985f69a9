use std::fs;
use std::io::Write;

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_store::{Draft, Entry, Query, Vault};
use serde_json::Value;

pub const LONG_AGO: &str = "2020-01-01T00:00:00.000Z";

/// A folder with a workspace, a vault that does not exist yet, and a folder outside both.
pub struct Site {
    _temp: tempfile::TempDir,
    pub root: Utf8PathBuf,
    pub project: Utf8PathBuf,
    pub outside: Utf8PathBuf,
    pub vault: Vault,
}

impl Site {
    pub fn new() -> Self {
        let temp = tempfile::tempdir().unwrap();
        let root = Utf8Path::from_path(temp.path()).unwrap().to_owned();
        let (project, outside) = (root.join("project"), root.join("outside"));
        fs::create_dir(&project).unwrap();
        fs::create_dir(&outside).unwrap();
        Self { _temp: temp, vault: Vault::new(root.join("vault")), root, project, outside }
    }

    pub fn draft(&self, name: &str) -> Draft {
        Draft::new("s1", self.project.join(name), "write").workspace(&self.project)
    }

    pub fn record(&self, name: &str, content: &str) -> Entry {
        self.vault.record(&self.draft(name), content.as_bytes()).unwrap().entry
    }

    /// Newest first.
    pub fn ids(&self, query: &Query) -> Vec<String> {
        let items = self.vault.list(query).unwrap().items;
        items.iter().map(|item| item.entry.id().to_owned()).collect()
    }

    pub fn all_ids(&self) -> Vec<String> {
        self.ids(&Query::new())
    }

    pub fn in_vault(&self, name: &str) -> Utf8PathBuf {
        self.vault.dir().join(name)
    }

    pub fn folder(&self, entry: &Entry) -> Utf8PathBuf {
        self.in_vault("entries").join(entry.id())
    }

    pub fn ledger(&self) -> String {
        fs::read_to_string(self.in_vault("index.jsonl")).unwrap()
    }

    /// Appends as another program would.
    pub fn append(&self, text: &str) {
        fs::create_dir_all(self.vault.dir()).unwrap();
        let ledger =
            fs::File::options().create(true).append(true).open(self.in_vault("index.jsonl"));
        ledger.unwrap().write_all(text.as_bytes()).unwrap();
    }

    /// Makes every record old, in place and without changing the ledger's length.
    pub fn backdate(&self) {
        let backdated = self.ledger().lines().fold(String::new(), |text, line| {
            let mut record: Value = serde_json::from_str(line).unwrap();
            record["ts"] = LONG_AGO.into();
            text + &format!("{record}\n")
        });
        fs::write(self.in_vault("index.jsonl"), backdated).unwrap();
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        write(&self.project.join(name), content);
    }
}

pub fn write(path: &Utf8Path, content: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, content).unwrap();
}

pub fn names_in(folder: &Utf8Path) -> Vec<String> {
    let entries = folder.read_dir_utf8().unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().to_owned()).collect();
    names.sort();
    names
}

#[cfg(unix)]
pub fn mode(path: &Utf8Path) -> u32 {
    std::os::unix::fs::MetadataExt::mode(&path.metadata().unwrap()) & 0o777
}

#[cfg(unix)]
pub fn set_mode(path: &Utf8Path, mode: u32) {
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(mode)).unwrap();
}
