//! One module for each command.

pub mod classify;
pub mod completions;
pub mod diff;
pub mod dist;
pub mod doctor;
pub mod hook;
pub mod import;
pub mod init;
pub mod keep;
pub mod lately;
pub mod list;
pub mod mcp;
pub mod pin;
pub mod promote;
pub mod purge;
pub mod rerun;
pub mod rewrite;
pub mod rm;
pub mod run;
pub mod scan;
pub mod serve;
pub mod show;
pub mod status;
pub mod undo;
pub mod uninstall;
pub mod verify;
