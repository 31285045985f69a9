//! Whether some process is writing to a file. What it wrote after the file had gone would be lost.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use camino::Utf8Path;

/// The processes that have files open for writing. Making one may cost a look at every process,
/// so ask it about a whole batch of files.
#[derive(Debug)]
pub struct Writers(system::Writers);

impl Writers {
    /// Those of the files below the real path `root`. On Unix, only root sees other users' processes.
    pub fn below(root: &Utf8Path) -> Self {
        Self(system::Writers::below(root))
    }

    /// Whether any has this file open. `None` if the system cannot tell.
    pub fn have_open(&self, file: &Utf8Path) -> Option<bool> {
        self.0.have_open(file)
    }
}
