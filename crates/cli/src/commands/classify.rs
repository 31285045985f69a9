//! `scratch-vault why`, which is also called `classify`.

use std::collections::HashMap;
use std::io::{self, BufRead};
use std::process::ExitCode;

use anyhow::Context;
use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_classify::review::Outcome;
use scratch_vault_classify::{Action, PathStyle, Verdict, Workspace};
use scratch_vault_intercept::Judged;
use scratch_vault_intercept::facts::DiskFacts;
use scratch_vault_plugin::tidy::Tidy;
use scratch_vault_plugin::{Engine, Session};
use serde_json::json;

use crate::args::Global;
use crate::context::{CommandContext, at_terminal};
use crate::output;
use crate::table::Table;

/// Say why a file stayed, was pointed out or was set aside
///
/// For a file that no review has judged, it says what a write to that path would meet: the rule, the pattern that it matched and the setting that governs it. Changes nothing. Its older name, `classify`, works too.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  scratch-vault why test_fix.py shop/_compat.py
  git -c core.quotePath=false ls-files | scratch-vault why --as-new --stdin | grep ^vault")]
pub struct Args {
    /// The paths, which need not exist
    #[arg(value_name = "PATH", required_unless_present = "stdin", conflicts_with = "stdin")]
    paths: Vec<String>,
    /// Read the paths from standard input, one a line, and answer each with one line
    #[arg(long)]
    stdin: bool,
    /// Judge each path as if it alone were neither on disk nor in Git's index
    #[arg(long)]
    as_new: bool,
}

pub fn run(global: &Global, args: Args) -> anyhow::Result<ExitCode> {
    at_terminal(global, |context| execute(context, &args).map(|()| true))
}

pub fn execute(context: &mut CommandContext<'_>, args: &Args) -> anyhow::Result<()> {
    let (engine, session) = (context.engine, context.session);
    let (interceptor, root) = (engine.interceptor(), session.workspace());
    let view = interceptor.view(root)?;
    let facts = DiskFacts::new(root).as_new(args.as_new).promoted(|path| view.is_promoted(path));
    let workspace = Workspace::new(root.as_str(), PathStyle::NATIVE);
    let cwd = context.cwd.clone();
    let judge = |typed: &str| {
        let path = cwd.join(typed);
        let real = workspace.relative(path.as_str()).is_none().then(|| without_links(&path));
        let path = real.flatten().unwrap_or(path);
        let verdict = interceptor.classifier().classify(&workspace, path.as_str(), &facts);
        let path = verdict.relative_path().filter(|_| !args.as_new);
        let judged = path.and_then(|path| view.judgement(path).or_else(|| view.deletion(path)));
        let unjudged = path.filter(|_| judged.is_none()).map(str::to_owned);
        Answer { unjudged, ..Answer::new(&verdict, judged.as_ref()) }
    };

    if args.stdin {
        anyhow::ensure!(context.at_terminal, "--stdin needs a terminal");
        for line in io::stdin().lock().split(b'\n') {
            let line = line.context("cannot read the paths from standard input")?;
            anyhow::ensure!(
                !line.contains(&0),
                "cannot read the paths from standard input: it must be UTF-8, one path a line"
            );
            let line = String::from_utf8_lossy(&line);
            let path = line.trim_start_matches('\u{feff}').trim_end_matches('\r');
            if !path.trim().is_empty() {
                print_line(context, path, &judge(path))?;
            }
        }
    } else {
        let mut answers: Vec<_> = args.paths.iter().map(|path| judge(path)).collect();
        add_what_tidy_lists(engine, session, &mut answers);
        let mut answers = args.paths.iter().zip(&answers);
        if context.json {
            answers.try_for_each(|(path, answer)| print_line(context, path, answer))?;
        } else {
            let mut table = Table::new(["ACTION", "PATH", "RULE", "REASON"]);
            for (path, answer) in answers {
                table.row([answer.in_words(), path, &answer.rule, &answer.explain()]);
            }
            write!(context.out, "{table}")?;
        }
    }
    facts.git_failure().iter().for_each(output::warn);
    Ok(())
}

/// This searches the whole project, so paths that come one by one on standard input do without it.
fn add_what_tidy_lists(engine: &Engine, session: &Session, answers: &mut [Answer]) {
    let unjudged = answers.iter().filter_map(|answer| answer.unjudged.clone());
    let on_disk: Vec<_> = unjudged.filter(|it| session.workspace().join(it).exists()).collect();
    if on_disk.is_empty() {
        return;
    }
    let Ok(report) = Tidy::new(engine, session).within(on_disk).list() else { return };
    let mut reasons = HashMap::new();
    for file in &report.files {
        for path in file.folder.iter().chain([&file.path]) {
            reasons.entry(path).or_insert(&file.reason);
        }
    }
    for answer in answers {
        if let Some(reason) = answer.unjudged.as_ref().and_then(|path| reasons.get(path)) {
            answer.reason += &format!("; `tidy` lists it: {reason}");
        }
    }
}

/// The workspace's root has its links resolved, so a path that reaches it through one needs that too.
fn without_links(path: &Utf8Path) -> Option<Utf8PathBuf> {
    path.ancestors().skip(1).find_map(|folder| {
        let real = Utf8PathBuf::try_from(dunce::canonicalize(folder).ok()?).ok()?;
        Some(real.join(path.strip_prefix(folder).ok()?))
    })
}

fn print_line(context: &mut CommandContext<'_>, path: &str, answer: &Answer) -> anyhow::Result<()> {
    let Answer { action, rule, reason, .. } = answer;
    if !context.json {
        return context.say(format!(
            "{:5}  {rule:17}  {path}: {}",
            answer.shown_action(),
            answer.explain()
        ));
    }
    let mut line = json!({ "path": path, "action": action.id(), "rule": rule, "reason": reason });
    if let Some(outcome) = answer.reviewed {
        line["outcome"] = json!(outcome.id());
    }
    Ok(context.out.write_all(format!("{}\n", output::plain_json(&line.to_string())).as_bytes())?)
}

/// A review's judgement where there is one, else the name rules' verdict.
struct Answer {
    action: Action,
    rule: String,
    reason: String,
    setting: Option<&'static str>,
    reviewed: Option<Outcome>,
    /// Its path in the workspace, if no review has judged it.
    unjudged: Option<String>,
}

impl Answer {
    fn new(verdict: &Verdict, judged: Option<&Judged>) -> Self {
        match judged {
            Some(judged) => Self {
                action: if judged.outcome() == Outcome::SetAside {
                    Action::Vault
                } else {
                    Action::Keep
                },
                rule: judged.rule().to_owned(),
                reason: judged.reason().to_owned(),
                setting: None,
                reviewed: Some(judged.outcome()),
                unjudged: None,
            },
            None => Self {
                action: verdict.action(),
                rule: verdict.rule().id().to_owned(),
                reason: verdict.reason(),
                setting: verdict.rule().setting(),
                reviewed: None,
                unjudged: None,
            },
        }
    }

    /// In JSON a named file's `action` is `keep`, since programs know only two.
    fn shown_action(&self) -> &'static str {
        if self.reviewed == Some(Outcome::Name) { Outcome::Name.id() } else { self.action.id() }
    }

    fn in_words(&self) -> &'static str {
        match self.reviewed {
            Some(Outcome::Name) => "pointed out",
            Some(Outcome::SetAside) => "set aside",
            Some(Outcome::Keep) => "stays",
            None => self.action.id(),
        }
    }

    fn explain(&self) -> String {
        let reason = &self.reason;
        match self.setting {
            Some(setting) if !reason.contains(setting) => format!("{reason}; see {setting}"),
            _ if self.reviewed.is_some() => format!("reviewed: {reason}"),
            _ => reason.clone(),
        }
    }
}
