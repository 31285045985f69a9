//! What the person asks for, or the agent on their behalf.

pub mod forget;
pub mod put_back;
pub mod set_aside;
