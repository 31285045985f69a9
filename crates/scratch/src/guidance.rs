//! What the model is told about throwaway code.

use std::fmt;

/// What happens to a throwaway script that is written into the workspace all the same.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum StrayWrite {
    /// It is archived, and gone when the turn has ended.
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

/// Every request to the model carries this, so each word has to earn its place.
impl fmt::Display for Guidance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("## Throwaway scripts\n\nRun throwaway code ")?;
        f.write_str(if self.run_script { "with `run_script`, inline" } else { "inline" })?;
        f.write_str(match self.variable {
            true => " or in `$DSH_SCRATCH` (PowerShell: `$env:DSH_SCRATCH`). ",
            false => " or outside the workspace. ",
        })?;
        f.write_str(match self.stray {
            StrayWrite::Collected => {
                "If a file for your own use must lie here, make its first comment `scratch: <its purpose>`, and \
                 it is archived when your turn ends. Never mark what the user wants."
            }
            StrayWrite::Denied => "Writing a new throwaway script into the workspace is refused.",
            StrayWrite::Left => "A throwaway script stays in the workspace, so delete it when you are done.",
        })?;
        f.write_str(" Name what you deliver in your final message.")
    }
}
