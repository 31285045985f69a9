//! The `scratch-vault` command. It is a library only so that it can be fuzzed, and has no stable
//! API. To embed Scratch Vault, use `scratch-vault-plugin`.

mod args;
mod changes;
mod cli;
mod commands;
mod context;
#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub mod fuzzing;
mod help;
mod hosts;
mod human;
mod meter;
mod output;
mod process_tree;
mod script_run;
mod serve;
mod setup;
mod table;
mod this_binary;
mod typed_command;
mod vault_commands;

use std::io;
use std::process::ExitCode;

#[doc(hidden)]
pub fn main() -> ExitCode {
    if let Some(status) = commands::hook::fast_path(cli::Cli::bad_usage) {
        return status;
    }
    cli::Cli::parse_or_exit().run().unwrap_or_else(|error| {
        // `scratch-vault list | head` is no failure.
        if error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe)
        {
            return ExitCode::SUCCESS;
        }
        output::error(format_args!("{error:#}"));
        ExitCode::FAILURE
    })
}
