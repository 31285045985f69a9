//! The host-neutral Scratch Vault engine: settings, interception and the seven tools.
//!
//! To embed it, tell an [`Engine`] about each session and tool call, and offer the model its
//! [tools](Engine::tools). Events never fail: if something goes wrong, the call goes ahead untouched and a note says
//! so, once.
//!
//! ```
//! use scratch_vault_plugin::settings::Environment;
//! use scratch_vault_plugin::{Call, Decision, Engine, Session};
//!
//! # let temp = tempfile::tempdir()?;
//! # let root = camino::Utf8Path::from_path(temp.path()).ok_or("not UTF-8")?;
//! # let workspace = root.join("project");
//! # std::fs::create_dir(&workspace)?;
//! # let environment = Environment::new(root).var("DSH_HOME", root.join("home")).var("TMPDIR", root.as_str()).var("TMP", root.as_str());
//! let engine = Engine::load(&environment); // or `Environment::from_process()`
//! let session = Session::new("session-1", workspace);
//! engine.start(&session);
//!
//! let ruling = engine.before(&session, "call-1", &Call::write("_probe.py", b"print(1)"));
//! if let Decision::Redirect(path) = ruling.decision {
//!     std::fs::write(path, "print(1)")?;
//! }
//! engine.after(&session, "call-1");
//!
//! let listed = engine.call_tool(&session, "scratch_list", &serde_json::json!({}))?;
//! assert_eq!(listed["count"], 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod adapters;
mod engine;
mod error;
mod prompting;
pub mod settings;
pub mod text;
pub mod tidy;
pub mod tools;
mod workspace;

pub use engine::{Engine, Ruling};
pub use error::Error;
pub use prompting::Offer;
pub use scratch_vault_intercept::{
    Call, Change, Decision, NOTE_PREFIX, Notes, Placement, Session, Shell, ShellCall, TurnEnd,
};
pub use workspace::workspace_around;
