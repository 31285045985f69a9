//! The user's and a project's settings files: where they are found, what they may hold, and how
//! slips in them are reported.
//!
//! ```
//! use scratch_vault_plugin::settings::{Environment, InterceptMode, Loaded};
//!
//! let folder = tempfile::tempdir()?;
//! let home = folder.path().to_str().expect("a UTF-8 path");
//! let text = r#"{ "interceptMode": "Report", "retainDay": 30, } // try it out first"#;
//! std::fs::write(folder.path().join("mine.json"), text)?;
//!
//! let environment =
//!     Environment::new(home).var("DSH_HOME", home).var("DSH_SCRATCH_VAULT_CONFIG", "mine.json");
//! let loaded = Loaded::load(&environment);
//! assert_eq!(loaded.settings.intercept_mode, InterceptMode::Report);
//! assert!(loaded.warnings[0].contains("did you mean `retainDays`?"));
//! # Ok::<(), std::io::Error>(())
//! ```

mod environment;
mod expand;
mod field;
mod file;
mod keys;
mod load;
mod members;
mod paths;
mod pattern_cost;
mod project;
pub(crate) mod save;
mod schema;
mod source;
mod values;

pub use environment::Environment;
pub(crate) use file::Content;
pub use load::Loaded;
pub(crate) use load::UserFiles;
pub(crate) use paths::absolute;
pub use project::PROJECT_FILE;
pub use schema::{project_schema, schema};
pub use source::Source;
pub use values::{InterceptMode, Settings};
