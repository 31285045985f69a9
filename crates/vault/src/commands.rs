//! The command that last ran each file. It changes too often to be part of a record.

use camino::Utf8PathBuf;
use foldhash::HashSet;

use crate::error::IoResultExt;
use crate::ledger::Ledger;
use crate::ledger::row::{Key, Row};
use crate::{Result, Vault, layout, sha256_hex};

const MAX_CHARACTERS: usize = 1000;

impl Vault {
    /// Notes the command that has just run the file with this [id](crate::Entry::file_id). Its
    /// first 1,000 characters are kept, until the file's last revision goes. It takes no lock and
    /// syncs nothing.
    pub fn note_command(&self, file_id: &str, command: &str) -> Result<()> {
        self.ensure_folder(layout::COMMANDS)?;
        let command: String = command.trim().chars().take(MAX_CHARACTERS).collect();
        let path = self.command_path(file_id);
        self.disk.recreate(&path, command.as_bytes()).at("write", &path)
    }

    /// The command that was last [noted](Self::note_command) for this file, if it can be read.
    pub fn last_command(&self, file_id: &str) -> Option<String> {
        let bytes = self.disk.read(&self.command_path(file_id)).ok()?;
        String::from_utf8(bytes).ok().filter(|command| !command.is_empty())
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
