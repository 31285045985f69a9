//! What a host gives to an [`Interceptor`](crate::Interceptor), and gets back.

pub mod call;
pub mod error;
pub mod handled;
pub mod options;
pub mod session;
pub mod turn_end;
