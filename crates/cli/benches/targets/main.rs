//! What the hooks cost, as whole processes.

#![allow(clippy::print_stdout, clippy::unwrap_used, reason = "a benchmark reports, and may panic")]

mod idle;
#[path = "../../tests/init_support/mod.rs"]
mod support;
mod timing;
mod whole_calls;

fn main() {
    idle::run();
    whole_calls::run();
}
