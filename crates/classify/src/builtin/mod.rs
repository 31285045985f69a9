//! What the classifier knows when the user has set nothing.

pub(crate) mod conventions;
pub(crate) mod lists;
pub(crate) mod patterns;
pub(crate) mod words;
