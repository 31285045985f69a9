//! Which paths a bash or PowerShell command runs, reads and creates, and span-exact rewriting of
//! them.
//!
//! [`analyze`] reads a command once and does no I/O. Given the scripts that are held outside the
//! workspace, its [`plan`](Analysis::plan) points the command at each one that can run from where
//! it lies, and lists the others, which must be lent to their own paths while the command runs.
//!
//! ```
//! use scratch_vault_shellrewrite::{Context, PathStyle, Script, Shell, analyze};
//!
//! let context = Context::new(Shell::Bash, "/home/dev/shop").style(PathStyle::Posix);
//! let held = [Script::new("_probe.py").moved_to("/scratch/_probe.py")];
//!
//! let plan = analyze("cd src && python ../_probe.py 2>&1 | tail -5", &context).plan(&held);
//! assert_eq!(plan.command, "cd src && python /scratch/_probe.py 2>&1 | tail -5");
//! assert!(plan.lends.is_empty());
//!
//! let plan = analyze("sed -i s/a/b/ _probe.py && python _probe.py", &context).plan(&held);
//! assert!(plan.rewrites.is_empty());
//! assert_eq!(plan.lends, ["_probe.py"]);
//! ```
//!
//! The analysis also tells what a command writes, so that new scripts can be collected afterwards:
//!
//! ```
//! use scratch_vault_shellrewrite::{Context, PathStyle, Shell, analyze};
//!
//! let context = Context::new(Shell::PowerShell, r"C:\shop").style(PathStyle::Windows);
//! let analysis = analyze(r"'print(1)' | Set-Content .\tmp\one.py", &context);
//! assert_eq!(analysis.outputs()[0].path, "tmp/one.py");
//! ```
//!
//! So that nothing is lost, it tells which files a command [may delete](Analysis::deletions), and
//! which [programs it holds](Analysis::inline_programs) in its own text.
//!
//! Time and memory grow linearly with the command. Past [`MAX_BYTES`] or [`MAX_DEPTH`], or on text
//! that is not valid shell, the analysis [declines](Analysis::declined) and lends by name.

mod analysis;
mod bash;
mod context;
mod deletions;
mod facts;
mod glob;
mod inline;
mod path;
mod plan;
mod powershell;
mod programs;
mod quote;
mod script;
mod shell;
mod syntax;
mod walk;
mod word_list;

pub use analysis::{Analysis, analyze};
pub use context::Context;
pub use deletions::{Deletions, Risk, deleted_by_program};
pub use facts::{Origin, Output};
pub use inline::InlineProgram;
pub use path::PathStyle;
pub use plan::{Edit, Plan, Rewrite, started_by_program};
pub use quote::quote;
pub use script::Script;
pub use shell::Shell;
pub use syntax::{Declined, MAX_BYTES, MAX_DEPTH};
