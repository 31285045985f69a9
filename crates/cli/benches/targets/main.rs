//! What the hooks and a search cost, as whole processes.

#![allow(clippy::print_stdout, clippy::unwrap_used, reason = "a benchmark reports, and may panic")]

mod archive;
mod commands;
mod idle;
#[path = "../../tests/program/machine.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod support;
mod timing;
mod whole_calls;

fn main() {
    if let [_, first, job, home] = &Vec::from_iter(std::env::args())[..]
        && first == archive::JOB
    {
        return archive::work(job, home.as_ref());
    }
    idle::run();
    whole_calls::run();
    commands::run();
    archive::run();
}
