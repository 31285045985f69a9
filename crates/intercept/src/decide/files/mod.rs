//! What happens to a file, whichever call, turn or command is at work.

pub(super) mod announce;
pub mod folders;
pub mod holds;
pub mod look;
pub(super) mod names;
pub mod stored;
pub mod uses;
