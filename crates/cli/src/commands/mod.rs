//! One module for each command that only the command line has. The rest are in `vault_commands`.

pub mod check;
pub mod classify;
pub mod completions;
pub mod dist;
pub mod doctor;
pub mod hook;
pub mod init;
pub mod lately;
pub mod mcp;
pub mod rerun;
pub mod rewrite;
pub mod run;
pub mod scan;
pub mod serve;
pub mod uninstall;
