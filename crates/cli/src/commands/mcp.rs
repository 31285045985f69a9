//! `scratch-vault mcp`.

use std::process::ExitCode;

use anyhow::Context;
use rmcp::ServiceExt;

use self::server::{Offered, Server};
use crate::args::Global;
use crate::hosts;
use crate::setup::stand_by;

mod sandbox;
mod server;

/// Offer the vault's tools over MCP, on standard input and output
///
/// `init` registers this command; you need not run it. Hosts start it outside their sandbox, so its
/// `run_script` only saves the script, and returns the command for the host's own shell tool.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Offer only the tools that list, show and put back, as our hooks do the rest
    #[arg(long)]
    beside_hooks: bool,
    /// Offer no tools where `init` has registered them with this host too
    #[arg(long, hide = true, value_name = "HOST")]
    package: Option<String>,
}

pub fn run(global: &Global, args: Args) -> anyhow::Result<ExitCode> {
    let workspace = global.workspace()?;
    let host = args.package.as_deref().and_then(hosts::named);
    let stands_by = host.is_some_and(|host| stand_by::server_stands_by(host, &workspace));
    let offered = match args.beside_hooks {
        _ if stands_by => Offered::Nothing,
        true => Offered::BesideHooks,
        false => Offered::All,
    };
    let server = Server::new(workspace, global.names_workspace(), offered);
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        let service = server.serve(rmcp::transport::stdio()).await;
        service.context("no MCP client has connected")?.waiting().await?;
        Ok(ExitCode::SUCCESS)
    })
}
