//! Random sessions on a machine in memory, which can be cut at any operation. For tests and fuzzing.
//!
//! Two agents and a person work on a few paths, some sessions on the state that 0.5 left. Calls are refused, hosts
//! crash, jobs keep files open, and the person gives each command that moves files. One operation of ours then fails, or we are killed at it, or the power goes, or the person saves a file just then.
//! Whatever happens:
//!
//! - no content is lost, and nothing is deleted that the vault does not have;
//! - no file of the person's moves, nor one that Git tracks or a job is writing;
//! - a file that the person is told is back stays;
//! - the person hears of every file that left;
//! - Git's `info/exclude` ends as it began.
//!
//! ```
//! scratch_vault_intercept::simulation::play(b"any bytes at all are a session")?;
//! # Ok::<(), scratch_vault_intercept::simulation::Violation>(())
//! ```

mod actors;
mod disk;
mod earlier;
mod machine;
mod script;
#[cfg(test)]
mod tests;

use actors::Play;
use machine::{Cut, CutKind};
use script::Script;

/// A promise that was broken, with the steps that led to it.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Violation(String);

/// Plays the session that these bytes describe. The first three choose the cut.
pub fn play(bytes: &[u8]) -> Result<(), Violation> {
    let [kind, low, high, rest @ ..] = bytes else { return Ok(()) };
    let at = usize::from(u16::from_le_bytes([*low, *high]) % 2048);
    let cut = CutKind::ALL.get(usize::from(*kind) % 5).map(|&kind| Cut { kind, at });
    Play::run(&Script::decode(rest), cut).map(drop)
}
