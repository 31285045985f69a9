//! Replacing the ledger in one step.

use crate::error::IoResultExt;
use crate::ledger::{Ledger, LedgerFile};
use crate::writer::Writer;
use crate::{Result, layout};

impl Writer<'_> {
    /// Makes `lines` the ledger. `old` is what was read from `file`; its rejects are quarantined.
    pub(crate) fn replace_ledger(
        &self,
        file: LedgerFile,
        old: &Ledger,
        lines: &[u8],
    ) -> Result<()> {
        // Some Windows file systems refuse to replace a file that is open.
        drop(file);
        self.quarantine_rejects(old)?;
        let (next, path) = (self.path(layout::NEXT_LEDGER), self.path(layout::LEDGER));
        self.write_synced(&next, lines)
            .and_then(|()| self.rename(&next, &path).at("replace", &path))
            .inspect_err(|_| drop(self.disk.remove(&next)))?;
        self.sync_folder(self.dir())
    }

    fn quarantine_rejects(&self, old: &Ledger) -> Result<()> {
        if old.rejects.is_empty() {
            return Ok(());
        }
        let lines = old.rejects.iter().flat_map(|reject| [&old.text[reject.span.clone()], b"\n"]);
        let folder = self.ensure_folder(layout::QUARANTINE)?;
        let path = folder.join(layout::QUARANTINED_LINES);
        self.append_lines(&path, &lines.collect::<Vec<_>>().concat())?;
        self.sync_folder(&folder)?;
        self.sync_folder(self.dir())
    }
}
