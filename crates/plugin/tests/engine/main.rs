//! The settings and `tidy`, through the public API.
#![allow(clippy::unwrap_used, reason = "test helpers may panic too")]

mod project_settings;
mod settings;
mod tidy;
