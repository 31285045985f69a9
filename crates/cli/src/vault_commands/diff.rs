//! `scratch-vault diff`.

use std::process::ExitCode;

use anstyle::{AnsiColor, Style};

use crate::args::Global;
use crate::context::{CommandContext, at_terminal};
use crate::output::plain_with_tabs;

/// Show how an archived file changed
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  scratch-vault diff debug_cart.py                      its newest revision against the one before
  scratch-vault diff debug_cart.py 20261012093000-a1    against that entry")]
pub struct Args {
    /// The file's path, for its newest revision, or an entry's id
    name: String,
    /// The entry to compare it with [default: the revision before]
    #[arg(value_name = "ID")]
    against: Option<String>,
}

pub fn run(global: &Global, args: Args) -> anyhow::Result<ExitCode> {
    at_terminal(global, |context| execute(context, args))
}

pub fn execute(context: &mut CommandContext<'_>, args: Args) -> anyhow::Result<bool> {
    let result = context.engine.diff(context.session, &args.name, args.against.as_deref())?;
    if context.json {
        return context.print_json(&result).map(|()| true);
    }
    let (path, id) = (&result.path, &result.id);
    match &result.against {
        None => context.say(format!("{path} has no revision before {id}."))?,
        Some(old) if result.same => {
            context.say(format!("{old} and {id} have the same content."))?
        }
        Some(old) => match result.diff.as_deref() {
            None => {
                context.say(format!("{path} is binary, and differs between {old} and {id}."))?
            }
            Some("") => context.say(format!("{old} and {id} differ only in their encoding."))?,
            Some(_) => {}
        },
    }
    let diff = result.diff.unwrap_or_default();
    // A carriage return is shown only where not every line has one, as it may then be the change.
    let is_content = |line: &&str| line.starts_with([' ', '+', '-']);
    let is_crlf = diff.split('\n').skip(2).filter(is_content).all(|line| line.ends_with('\r'));
    for (index, line) in diff.split_terminator('\n').enumerate() {
        let style = match line.chars().next() {
            _ if index < 2 => Style::new().bold(),
            Some('+') => AnsiColor::Green.on_default(),
            Some('-') => AnsiColor::Red.on_default(),
            Some('@') => AnsiColor::Cyan.on_default(),
            _ => Style::new(),
        };
        let line = line.strip_suffix('\r').filter(|_| is_crlf).unwrap_or(line);
        writeln!(context.out, "{style}{}{style:#}", plain_with_tabs(line))?;
    }
    Ok(true)
}
