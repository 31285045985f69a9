//! The commands that look at or change the vault, at a terminal and through `/scratch` in a host.

pub mod diff;
pub mod find;
pub mod import;
pub mod keep;
pub mod list;
pub mod log;
pub mod pin;
pub mod promote;
pub mod purge;
pub mod redo;
pub mod rm;
pub mod show;
pub mod slash;
pub mod status;
pub mod tidy;
pub mod undo;
pub mod verify;
