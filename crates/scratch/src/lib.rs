//! An agent session's private scratch folder, and what the agent is told about it.
//!
//! A workspace path maps to its scratch path by a pure function, so calls need no order:
//!
//! ```
//! use camino::Utf8Path;
//! use scratch_vault_scratch::ScratchDir;
//!
//! let scratch = ScratchDir::new(Utf8Path::new("/tmp/dsh-scratch"), "session-1");
//! assert_eq!(scratch.path_for("jobs/_probe.py"), "/tmp/dsh-scratch/session-1/workspace/jobs/_probe.py");
//! ```
//!
//! [`Launch`] runs inline code from that folder as if it lay at the workspace's root, and
//! [`Guidance`] is the prompt text.

mod contents;
mod dir;
mod error;
mod guidance;
mod idle;
mod launch;
mod segment;

pub use contents::{Contents, ScratchFile};
pub use dir::{SCRATCH_VARIABLE, ScratchDir, VAULT_VARIABLE, default_root, default_root_in};
pub use error::Error;
pub use guidance::{Guidance, StrayWrite};
pub use idle::idle_folders;
pub use launch::{Language, Launch};
pub use segment::clean_segment;
