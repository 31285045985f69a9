//! Decides each tool call of a coding agent: pass, redirect, rewrite, lend, collect, deny or report.
//!
//! A host tells an [`Interceptor`] about each call [`before`](Interceptor::before) and
//! [`after`](Interceptor::after) it runs. All state is on disk, so the two may come from different processes, and
//! either may be killed at any point.
//!
//! ```
//! use scratch_vault_classify::{Classifier, Rules};
//! use scratch_vault_intercept::{Call, Decision, Interceptor, Options, Session};
//! use scratch_vault_store::Vault;
//!
//! # let temp = tempfile::tempdir()?;
//! # let root = camino::Utf8Path::from_path(temp.path()).ok_or("not UTF-8")?;
//! # std::fs::create_dir(root.join("project"))?;
//! let mut options = Options::default();
//! options.scratch_roots = vec![root.join("scratch")];
//! let interceptor = Interceptor::new(Vault::new(root.join("vault")), Classifier::new(&Rules::default()), options);
//! let session = Session::new("session-1", root.join("project"));
//!
//! let Decision::Redirect(path) = interceptor.before(&session, "call-1", &Call::write("_probe.py", b"print(1)"))? else {
//!     panic!("a probe is redirected");
//! };
//! std::fs::write(path, "print(1)")?; // the host's own write tool
//! let notes = interceptor.after(&session, "call-1")?;
//!
//! assert!(notes.model[0].starts_with("[scratch-vault] _probe.py"));
//! assert!(!root.join("project/_probe.py").exists());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod api;
mod capture;
mod decide;
mod events;
mod execute;
pub mod facts;
mod interceptor;
mod life;
pub mod litter;
mod machine;
mod model;
mod observe;
mod paths;
mod persist;
mod requests;
mod retention;
mod run;
mod scratch_folder;
#[cfg(all(unix, any(test, feature = "simulation")))]
pub mod simulation;
mod source;
mod view;
mod wording;

pub use api::call::{Call, Change, Decision, LinePart, Notes, ShellCall};
pub use api::error::Error;
pub use api::handled::{Handled, Handling};
pub use api::options::{Mode, Options};
pub use api::session::{Placement, Session};
pub use api::turn_end::TurnEnd;
use api::{call, error};
pub use capture::DELETED;
pub use interceptor::Interceptor;
pub use model::{Judged, Moved, Operation, OperationKind};
pub use observe::{Place, Unreachable};
pub use requests::PutBack;
pub use scratch_vault_shellrewrite::Shell;
pub use view::{ReviewedTurn, Sighting, WorkspaceView, file_uses_script};
pub use wording::NOTE_PREFIX;
