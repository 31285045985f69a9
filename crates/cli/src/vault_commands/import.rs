//! `scratch-vault import`.

use std::process::ExitCode;

use camino::Utf8PathBuf;
use scratch_vault_plugin::tools::Import;

use crate::args::Global;
use crate::context::{CommandContext, at_terminal};
use crate::table::Table;

/// Move files from the workspace into the vault
///
/// Each file is removed only once the vault has it, and `undo` puts them back. Source folders, manifests and files that Git tracks are refused.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  scratch-vault import _probe.py tmp_convert.mjs
  scratch-vault import --dry-run debug_*.py")]
pub struct Args {
    /// The files
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<Utf8PathBuf>,
    /// Archive the files but leave them in place
    #[arg(long)]
    keep_original: bool,
    /// Only report what would happen
    #[arg(long)]
    dry_run: bool,
}

pub fn run(global: &Global, args: Args) -> anyhow::Result<ExitCode> {
    at_terminal(global, |context| execute(context, args))
}

pub fn execute(context: &mut CommandContext<'_>, args: Args) -> anyhow::Result<bool> {
    let import = Import::new(args.paths.iter().map(|path| context.cwd.join(path)));
    let import = import.keep_original(args.keep_original).dry_run(args.dry_run);
    let mut result = context.engine.import(context.session, &import)?;
    result.results.iter_mut().zip(args.paths).for_each(|(item, typed)| item.path = typed.into());
    if context.json {
        context.print_json(&result)?;
    } else {
        let mut table = Table::new(["PATH", "STATUS", "DETAIL"]);
        for item in &result.results {
            let detail: Vec<_> = item.id.iter().chain(&item.detail).map(String::as_str).collect();
            table.row([&item.path, item.status, &detail.join(": ")]);
        }
        write!(context.out, "{table}")?;
    }
    Ok(result.results.iter().all(|item| item.succeeded()))
}
