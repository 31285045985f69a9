//! The host-neutral Scratch Vault engine: settings, interception and the seven tools.

pub mod scan;
pub mod settings;
