//! The command that last ran each file. It changes too often to be part of a record.

use camino::Utf8PathBuf;
use foldhash::HashSet;

use crate::error::IoResultExt;
use crate::ledger::Ledger;
use crate::ledger::row::{Key, Row};
use crate::{Result, Vault, layout, sha256_hex};

const MAX_CHARACTERS: usize = 1000;

impl Vault {
    /// Notes the command that has just run the file with this [id](crate::Entry::file_id), and the first
    /// description that such a call had. Their first 1,000 characters are kept, until the file's last revision
    /// goes. It takes no lock and syncs nothing.
    pub fn note_run(&self, file_id: &str, command: &str, description: Option<&str>) -> Result<()> {
        self.ensure_folder(layout::COMMANDS)?;
        let first = self.run_description(file_id);
        let cut = |text: &str| {
            String::from_iter(text.trim().replace('\0', " ").chars().take(MAX_CHARACTERS))
        };
        let fields =
            Vec::from_iter([command].into_iter().chain(first.as_deref().or(description)).map(cut));
        let path = self.command_path(file_id);
        self.disk.recreate(&path, fields.join("\0").as_bytes()).at("write", &path)
    }

    /// The command that was last [noted](Self::note_run) for this file, if it can be read.
    pub fn last_command(&self, file_id: &str) -> Option<String> {
        self.run_field(file_id, 0)
    }

    /// How the agent first described a call that ran this file.
    pub fn run_description(&self, file_id: &str) -> Option<String> {
        self.run_field(file_id, 1)
    }

    fn run_field(&self, file_id: &str, index: usize) -> Option<String> {
        let text = String::from_utf8(self.disk.read(&self.command_path(file_id)).ok()?).ok()?;
        text.split('\0').nth(index).filter(|it| !it.is_empty()).map(Into::into)
    }

    fn command_path(&self, file_id: &str) -> Utf8PathBuf {
        self.path(layout::COMMANDS).join(&sha256_hex(file_id.as_bytes())[..32])
    }

    /// Deletes the commands of the files that have no revision among `survivors`.
    pub(crate) fn forget_commands<'a>(
        &self,
        ledger: &Ledger,
        doomed: &[&Row],
        survivors: impl Iterator<Item = &'a Row>,
    ) -> Result<()> {
        let mut seen: HashSet<Key> = survivors.map(|row| row.file).collect();
        for entry in
            doomed.iter().filter(|it| seen.insert(it.file)).filter_map(|it| ledger.entry(it))
        {
            let path = self.command_path(entry.file_id());
            self.disk.remove(&path).at("remove", &path)?;
        }
        Ok(())
    }
}
