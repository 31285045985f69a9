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

/// Every request to the model carries this, so each word has to earn its place.
impl fmt::Display for Guidance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("## Throwaway scripts\n\nThe workspace is for deliverables; name yours in your final message. ")?;
        if self.run_script {
            f.write_str("For a probe or one-off, prefer `run_script`. ")?;
        }
        if self.variable {
            f.write_str("Put temporary data in `$DSH_SCRATCH` (PowerShell: `$env:DSH_SCRATCH`). ")?;
        }
        f.write_str(match self.stray {
            StrayWrite::Redirected => {
                "A new script with a throwaway name, such as `_probe.py`, is archived and kept out of listings and \
                 Git. Go on using it by its path, and do not delete it."
            }
            StrayWrite::Collected => {
                "Give a probe a throwaway name, such as `_probe.py`, and do not delete it: it is archived and removed \
                 when your turn ends, and comes back when you read or run it."
            }
            StrayWrite::Denied => "Writing a new throwaway script into the workspace is refused.",
            StrayWrite::Left => "A throwaway script stays in the workspace, so delete it when you are done.",
        })?;
        f.write_str(" Existing files never move. `scratch_promote` keeps an archived one.")
    }
}
