//! Tells a coding agent's throwaway scripts from real work, and says why.
//!
//! A [`Classifier`] takes a path and some [`Facts`] about the workspace, and gives a [`Verdict`].
//! It does no I/O and reads no file's content. Taking real work is far worse than missing litter,
//! so every doubt ends in [`Action::Keep`].
//!
//! ```
//! use scratch_vault_classify::{Action, Classifier, Facts, PathStyle, Rules, Workspace};
//!
//! struct Files(&'static [&'static str]);
//!
//! impl Facts for Files {
//!     fn exists(&self, relative: &str) -> bool {
//!         self.0.contains(&relative)
//!     }
//! }
//!
//! let classifier = Classifier::new(&Rules::default());
//! let workspace = Workspace::new("/home/dev/shop", PathStyle::Posix);
//! let files = Files(&["pyproject.toml", "shop/__init__.py"]);
//!
//! let verdict = classifier.classify(&workspace, "/home/dev/shop/reproduce_issue.py", &files);
//! assert_eq!(verdict.action(), Action::Vault);
//! assert_eq!(verdict.rule().id(), "root-scratch-name");
//! assert_eq!(verdict.relative_path(), Some("reproduce_issue.py"));
//!
//! let verdict = classifier.classify(&workspace, "shop/_compat.py", &files);
//! assert_eq!(verdict.action(), Action::Keep);
//! ```
//!
//! A list that is set on [`Rules`] replaces the built-in one, and Windows paths can be judged on
//! any platform:
//!
//! ```
//! use scratch_vault_classify::{Classifier, Facts, PathStyle, Rule, Rules, Workspace};
//!
//! struct Empty;
//! impl Facts for Empty {}
//!
//! let rules = Rules::default().script_name_patterns(["^try_"]).exclude_globs(["tools/**"]);
//! assert!(rules.warnings().is_empty());
//!
//! let classifier = Classifier::new(&rules);
//! let workspace = Workspace::new(r"C:\shop", PathStyle::Windows);
//! let rule = |path| classifier.classify(&workspace, path, &Empty).rule();
//! assert_eq!(rule(r"c:\SHOP\jobs\try_it.ps1"), Rule::ScratchName);
//! assert_eq!(rule(r"Tools\try_it.ps1"), Rule::Excluded);
//! ```

mod builtin;
mod classifier;
mod facts;
mod globs;
mod guards;
mod kinds;
mod layout;
mod name;
mod purpose;
mod regexes;
pub mod review;
mod rules;
mod suspect;
mod text;
mod verdict;
mod workspace;

pub use classifier::Classifier;
pub use facts::Facts;
pub use purpose::{Purpose, purpose};
pub use rules::Rules;
pub use verdict::{Action, Rule, Verdict};
pub use workspace::{PathStyle, Workspace};
