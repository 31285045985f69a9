//! Reading what the person and the agent wrote.

mod asking;
pub(super) mod asks;
pub(super) mod final_message;
pub(super) mod instructions;
mod keeping;
mod language;
mod names;
pub(super) mod requests;
pub(super) mod terms;
mod wordings;
