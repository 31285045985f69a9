//! `hook` and `serve` on bytes in memory, for the fuzz target. They use the process's environment.

use scratch_vault_plugin::Engine;
use scratch_vault_plugin::settings::Environment;

use crate::hosts::{self, Invocation};

/// Whether `hook` takes this host.
pub fn is_host(name: &str) -> bool {
    hosts::named(name).is_some()
}

/// What `hook HOST` prints for an event. An event that it refuses gives nothing.
pub fn hook(host: &str, event: &[u8]) -> Vec<u8> {
    let mut output = Vec::new();
    drop(crate::commands::hook::handle(host, Invocation::default(), event, &mut output));
    output
}

/// What `serve` prints for these requests.
pub fn serve(requests: &[u8]) -> Vec<u8> {
    let mut output = Vec::new();
    drop(crate::serve::serve(&Engine::load(&Environment::from_process()), requests, &mut output));
    output
}
