//! The verdicts on names and on turns, through the public API.

mod defaults;
mod paths;
mod review;
mod tree;
mod user_lists;
