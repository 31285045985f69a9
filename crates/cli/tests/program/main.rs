//! The program, started as a person or a host starts it.
#![allow(clippy::unwrap_used, reason = "test helpers may panic too")]

mod by_name;
mod check;
mod classify;
mod doctor;
mod hook;
mod init;
mod machine;
mod mcp;
mod rerun;
mod rewrite;
mod run;
mod sandbox;
mod scan;
mod serve;
mod serve_panel;
mod tidy;
mod upgrade;
mod vault;
