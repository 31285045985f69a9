//! `scratch-vault keep`.

use std::fs::File;
use std::io::Read;
use std::process::ExitCode;

use camino::Utf8Path;
use scratch_vault_classify::purpose;
use scratch_vault_plugin::tools::ChangeStatus;

use crate::args::Global;
use crate::changes;
use crate::context::{CommandContext, at_terminal};

const HEAD_BYTES: u64 = 4 << 10;

/// Put files back for good, or stop them being pointed out
///
/// Nothing is overwritten. To put a file somewhere else, use `promote`.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  scratch-vault keep debug_cart.py NOTES.md
  scratch-vault keep tmp/                      all that was set aside from that folder")]
pub struct Args {
    /// Paths in this workspace, or entries' ids
    #[arg(required = true, value_name = "NAME")]
    names: Vec<String>,
}

pub fn run(global: &Global, args: Args) -> anyhow::Result<ExitCode> {
    at_terminal(global, |context| execute(context, args))
}

pub fn execute(context: &mut CommandContext<'_>, args: Args) -> anyhow::Result<bool> {
    let changes = context.engine.put_back(context.session, &changes::names(&args.names))?;
    let is_done = changes::report(context, &changes)?;
    for change in &changes.results {
        let is_kept = matches!(change.status, ChangeStatus::PutBack | ChangeStatus::Kept);
        if is_kept && !context.json && is_marked(&context.session.workspace().join(&change.path)) {
            let path = &change.path;
            context.say(format!(
                "{path} is still marked `scratch:`, so `check` fails it on other machines."
            ))?;
        }
    }
    Ok(is_done)
}

fn is_marked(file: &Utf8Path) -> bool {
    let mut head = Vec::new();
    File::open(file).and_then(|it| it.take(HEAD_BYTES).read_to_end(&mut head)).is_ok()
        && purpose(file.file_name().unwrap_or_default(), &head).is_some_and(|it| it.is_mark)
}
