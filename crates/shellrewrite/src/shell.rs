//! The shell languages.

/// The language that a command is written in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shell {
    /// Bash, and the POSIX shell language within it.
    Bash,
    /// PowerShell 7 and Windows PowerShell.
    PowerShell,
}
