//! Decides each tool call of a coding agent: pass, redirect, rewrite, lend, collect, deny or report.

pub mod facts;
