//! What the model is told about throwaway code.

use std::fmt;

/// What happens to a throwaway script that is written into the workspace all the same.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum StrayWrite {
    /// It is moved at once.
    Redirected,
    /// It is moved when the turn ends.
    Collected,
    /// The write is refused.
    Denied,
    /// It stays.
    Left,
}

/// The prompt section. It names no path, so that hosts can cache it across sessions.
///
/// ```
/// use scratch_vault_scratch::{Guidance, StrayWrite};
///
/// let text = Guidance::new(StrayWrite::Denied).run_script(true).to_string();
/// assert!(text.contains("run_script") && text.contains("refused"));
/// assert!(!text.contains("$DSH_SCRATCH"));
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Guidance {
    stray: StrayWrite,
    run_script: bool,
    variable: bool,
}

impl Guidance {
    /// Guidance for a host that treats stray writes this way.
    pub fn new(stray: StrayWrite) -> Self {
        Self { stray, run_script: false, variable: false }
    }

    /// Whether the model has the `run_script` tool.
    #[must_use]
    pub fn run_script(self, offered: bool) -> Self {
        Self { run_script: offered, ..self }
    }

    /// Whether the shell has `$DSH_SCRATCH` and can write there.
    #[must_use]
    pub fn variable(self, set: bool) -> Self {
        Self { variable: set, ..self }
    }
}

impl fmt::Display for Guidance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            "## Throwaway scripts\n\n\
             The workspace is for deliverables. For a probe, reproduction or one-off converter, in order of preference:\n",
        )?;
        if self.run_script {
            f.write_str("- Use `run_script`. It needs no file in the workspace, and its code can import the project.\n")?;
        }
        if self.variable {
            f.write_str(
                "- Put data, and scripts that import nothing of the project, in `$DSH_SCRATCH` (`$env:DSH_SCRATCH` in \
                 PowerShell), this session's private folder.\n",
            )?;
        }
        f.write_str(
            "- If it must lie in the workspace, give it a throwaway name such as `_probe.py`.\n\n",
        )?;
        f.write_str(match self.stray {
            StrayWrite::Redirected => {
                "A new throwaway script in the workspace is moved out of it and archived. Go on reading, editing and \
                 running it by the path that you wrote; listings and Git do not show it, and you need not delete it. "
            }
            StrayWrite::Collected => {
                "A new throwaway script in the workspace is archived and removed when your turn ends, so you need not \
                 delete it. It comes back when you read or run it by the path that you wrote. "
            }
            StrayWrite::Denied => "Writing a new throwaway script into the workspace is refused. ",
            StrayWrite::Left => "A throwaway script in the workspace stays there, so delete it when you are done. ",
        })?;
        f.write_str(
            "Files that already exist never move.\n\n\
             `scratch_list` and `scratch_show` read the archive, `scratch_promote` makes a script a real file of the \
             project, `scratch_purge` deletes old entries and `scratch_status` shows the settings.",
        )
    }
}
