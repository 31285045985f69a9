//! `scratch-vault mcp`.

use std::process::ExitCode;

use anyhow::Context;
use rmcp::ServiceExt;

use self::server::Server;
use crate::args::{Global, current_dir};
use crate::hosts;

mod sandbox;
mod server;

/// Offer the vault's tools over the Model Context Protocol, on standard input and output
///
/// `init` registers this command; you need not run it. Hosts start it outside their sandbox, so its
/// `run_script` only saves the script, and returns the command for the host's own shell tool.
#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(global: &Global, _args: Args) -> anyhow::Result<ExitCode> {
    let workspace = match global.names_workspace() {
        true => global.workspace()?,
        false => hosts::workspace_around(&current_dir()?).to_owned(),
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        let service = Server::new(workspace).serve(rmcp::transport::stdio()).await;
        service.context("no MCP client has connected")?.waiting().await?;
        Ok(ExitCode::SUCCESS)
    })
}
