//! The first page of help, which has the commands in groups, and usage errors.

use std::ffi::OsString;
use std::fmt::Write;

use clap::{ArgMatches, Command};
use scratch_vault_plugin::text::{is_unsafe_to_show, plain};

/// What the first page has. A person needs no more.
const FIRST_PAGE: &[(&str, &[&str])] = &[
    ("Every day", &["undo", "keep", "tidy", "find", "show", "why"]),
    ("Setting up", &["init", "doctor"]),
];

/// A command that is not named here goes in the last group.
const ALL: &[(&str, &[&str])] = &[
    ("Every day", &["undo", "redo", "log", "keep", "tidy", "find", "list", "show", "why"]),
    ("Setting up", &["init", "doctor", "status", "uninstall", "completions"]),
    ("Archived files", &["diff", "rerun", "pin", "unpin", "rm", "promote", "import", "run"]),
    ("Checks and upkeep", &["check", "scan", "purge", "verify", "rewrite"]),
    ("For hosts", &["serve", "hook", "mcp"]),
];

/// Parses these words, which follow the program's name unless the command expects none. `help all` lists every
/// command.
pub fn parse<W: Into<OsString>>(
    command: Command,
    words: impl IntoIterator<Item = W>,
) -> Result<ArgMatches, clap::Error> {
    let mut words: Vec<OsString> = words.into_iter().map(Into::into).collect();
    let given = &words[usize::from(!command.is_no_binary_name_set()).min(words.len())..];
    let shows_all = given == ["help", "all"];
    words.truncate(words.len() - usize::from(shows_all));
    grouped(command, shows_all).try_get_matches_from(words)
}

/// clap itself has only one heading for all commands.
fn grouped(command: Command, shows_all: bool) -> Command {
    let groups = if shows_all { ALL } else { FIRST_PAGE };
    let styles = command.get_styles();
    let (heading, literal) = (styles.get_header(), styles.get_literal());
    let shown = || command.get_subcommands().filter(|it| !it.is_hide_set());
    let place = |name: &str| {
        let place_in = |(group, (_, names)): (usize, &(_, &[&str]))| {
            Some((group, names.iter().position(|known| *known == name)?))
        };
        groups.iter().enumerate().find_map(place_in).unwrap_or((groups.len() - 1, usize::MAX))
    };
    let mut commands: Vec<_> = shown().map(|it| (place(it.get_name()), it)).collect();
    commands.sort_by_key(|(place, _)| *place);
    commands.retain(|((_, place), _)| shows_all || *place != usize::MAX);
    let width = commands.iter().map(|(_, it)| it.get_name().len()).max().unwrap_or(0);

    let mut page = String::from("{about-with-newline}\n{usage-heading} {usage}\n");
    for group in commands.chunk_by(|a, b| a.0.0 == b.0.0) {
        let _ = writeln!(page, "\n{heading}{}:{heading:#}", groups[group[0].0.0].0);
        for (_, command) in group {
            let about = command.get_about().map(ToString::to_string).unwrap_or_default();
            let _ = writeln!(page, "  {literal}{:width$}{literal:#}  {about}", command.get_name());
        }
    }
    if !shows_all {
        page += "\n`scratch-vault help all` lists every command.\n";
    }
    let _ = write!(page, "\n{heading}Options:{heading:#}\n{{options}}{{after-help}}");
    command.help_template(page)
}

/// The error or help page without colour, and with what it quotes of the arguments escaped.
pub fn usage_text(error: &clap::Error) -> String {
    error.render().to_string().lines().map(|line| plain(line) + "\n").collect()
}

/// Prints a usage error or a help page.
pub fn print_usage(error: &clap::Error) {
    let is_safe = |word: OsString| !word.to_string_lossy().contains(is_unsafe_to_show);
    // With the stream closed there is nobody left to tell.
    let _ = if !error.use_stderr() || std::env::args_os().all(is_safe) {
        error.print()
    } else {
        std::io::Write::write_all(&mut std::io::stderr(), usage_text(error).as_bytes())
    };
}
