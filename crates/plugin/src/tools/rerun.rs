//! `rerun`: an archived script is put at its old path for one run, with the files that it needs.
//!
//! Nothing else gives every language its imports, its own path and its neighbours.

use std::collections::BTreeMap;
use std::process::Command;

use camino::Utf8Path;
use scratch_vault_intercept::{Handling, Session, file_uses_script};
use scratch_vault_scratch::{Language, Launch};
use scratch_vault_store::Entry;
use scratch_vault_system::same_path;

use super::may_change;
use super::names::Archive;
use crate::{Engine, Error};

/// Further extensions of the languages in the `interpreters` setting.
const LANGUAGES: &[(&str, &[&str])] = &[
    ("python", &["py", "pyw"]),
    ("node", &["js", "mjs", "cjs", "ts", "mts", "cts"]),
    ("powershell", &["ps1"]),
    ("bash", &["sh", "bash"]),
];
/// The usual programs for other scripts, where neither the settings nor a `#!` line name one.
const PROGRAMS: &[(&str, &str)] = &[
    ("rb", "ruby"),
    ("pl", "perl"),
    ("php", "php"),
    ("lua", "lua"),
    ("r", "Rscript"),
    ("jl", "julia"),
    ("zsh", "zsh"),
    ("fish", "fish"),
    ("bat", "cmd /c"),
    ("cmd", "cmd /c"),
];

/// A script that is ready to run again. Dropping it takes back what was put in the workspace.
#[derive(Debug)]
pub struct Rerun {
    entry: Entry,
    launch: Launch,
    loan: Loan,
}

/// The session that holds the scripts at their paths, for as long as this process lives.
#[derive(Debug)]
struct Loan {
    engine: Engine,
    session: Option<Session>,
}

impl Engine {
    /// Makes the [named](Self::find) script ready to run as if it lay at its old path. If another
    /// file has that path now, it lies beside it. The engine itself starts no program.
    pub fn prepare_rerun(
        &self,
        session: &Session,
        name: &str,
        args: &[String],
    ) -> Result<Rerun, Error> {
        may_change(session)?;
        let engine = self.for_session(session);
        let (vault, archive) = (engine.vault(), engine.archive(session)?);
        let entry = archive.find(name)?;
        let code = vault.content(&entry)?;
        let text = scratch_vault_system::text(&code);
        let holder = session.with_id(format!("rerun-{}-{}", std::process::id(), entry.id()));
        let loan = Loan { engine: engine.clone(), session: Some(holder.clone()) };

        let label =
            entry.original_path().strip_prefix("(inline ").and_then(|it| it.strip_suffix(')'));
        let is_ours =
            || entry.workspace().is_some_and(|it| same_path(it.into(), session.workspace()));
        // What never had a path here, or lay in a temporary folder, runs from the scratch folder.
        let apart = match label {
            Some(name) => Some(
                engine
                    .language(name)
                    .or_else(|_| engine.language_of(&format!("program.{name}"), &text)),
            ),
            None if archive.roots.path_of(&entry).is_none() && is_ours() => {
                Some(engine.language_of(entry.original_path(), &text))
            }
            None => None,
        };
        let (path, launch) = if let Some(language) = apart {
            let (language, scratch) = (language?, engine.interceptor.scratch_dir(session));
            let launch = Launch::save(&scratch, session.workspace(), &language, &code)?;
            (launch.script().file_name().unwrap_or_default().to_owned(), launch)
        } else {
            let Some(path) = archive.roots.path_of(&entry) else {
                return Err(Error::Arguments(format!(
                    "{} is not from this workspace; rerun it in its own",
                    entry.original_path()
                )));
            };
            let language = engine.language_of(&path, &text)?;
            let script = engine.place(&holder, &entry, &engine.target(session, &path)?)?;
            (path, Launch::existing(&session.workspace().join(script), &language))
        };
        let needed =
            engine.needed_by(session, &archive, path, format!("{text}\n{}", args.join("\n")))?;
        // One that cannot be had makes the script fail, and say so better than we could.
        let needed: Vec<_> = needed.iter().map(|(path, entry)| (&**path, entry)).collect();
        engine.interceptor.lend(&holder, &needed)?;
        // A failure only lets it expire sooner.
        let _ = vault.mark_used(entry.id());
        Ok(Rerun { entry, launch: launch.args(args), loan })
    }

    /// Lends the script, and returns where it lies.
    fn place(&self, holder: &Session, entry: &Entry, path: &str) -> Result<String, Error> {
        let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
        let mut why = "another file has its path".to_owned();
        for path in [path.to_owned(), format!("{folder}{}-{name}", entry.id())] {
            match self.interceptor.lend(holder, &[(&path, entry)])?.pop().map(|it| it.result) {
                Some(Handling::Done) => return Ok(path),
                Some(Handling::Refused(cause)) => why = cause,
                _ => {}
            }
        }
        Err(Error::Arguments(format!("{path} cannot be put in the workspace: {why}")))
    }

    /// The archived files that the text names or imports, and those that they need in turn.
    fn needed_by(
        &self,
        session: &Session,
        archive: &Archive<'_>,
        path: String,
        text: String,
    ) -> Result<BTreeMap<String, Entry>, Error> {
        let (mut needed, mut users) = (BTreeMap::new(), vec![(path.clone(), text)]);
        while let Some((user, text)) = users.pop() {
            let is_needed = |path: &&str| {
                let file = Utf8Path::new(path);
                file.file_stem().is_some_and(|stem| text.contains(stem))
                    && (file.file_name().is_some_and(|name| text.contains(name))
                        || file_uses_script(&user, &text, path))
            };
            for other in archive.paths().filter(is_needed).filter(|other| *other != path) {
                if !needed.contains_key(other)
                    && self.target(session, other).is_ok()
                    && let Some(entry) = archive.newest(other)?
                    && let Ok(content) = self.vault().content(&entry)
                {
                    users.push((other.into(), scratch_vault_system::text(&content).into()));
                    needed.insert(other.to_owned(), entry);
                }
            }
        }
        Ok(needed)
    }

    fn language_of(&self, path: &str, code: &str) -> Result<Language, Error> {
        let extension = Utf8Path::new(path).extension().unwrap_or_default().to_lowercase();
        let dotted = format!(".{extension}");
        let settings = self.settings();
        let by_setting =
            settings.extensions.iter().filter(|(_, it)| it.eq_ignore_ascii_case(&dotted));
        let built_in = LANGUAGES.iter().filter(|(_, extensions)| extensions.contains(&&*extension));
        let mut names = by_setting.map(|(name, _)| name.as_str()).chain(built_in.map(|it| it.0));
        let known = names.find(|name| settings.interpreters.contains_key(*name));

        let first_line = code.lines().next().and_then(|line| line.strip_prefix("#!"));
        let own = first_line.map(str::trim).filter(|_| cfg!(unix));
        let usual = PROGRAMS.iter().find(|(known, _)| *known == extension).map(|it| it.1);
        match (known, own.or(usual)) {
            // The setting may name a virtual environment, but a `.sh` file may be for any shell.
            (Some(name), program) if name != "bash" || program.is_none() => self.language(name),
            (_, Some(program)) => Ok(Language::new(extension, program, dotted)),
            (_, None) => Err(Error::Arguments(format!(
                "no program is known that runs {path}; add its language to the `interpreters` and `extensions` settings"
            ))),
        }
    }
}

impl Rerun {
    /// The entry that is run.
    pub fn entry(&self) -> &Entry {
        &self.entry
    }

    /// The process to start.
    pub fn command(&self) -> Result<Command, Error> {
        let mut command = self.launch.command()?;
        // Importing a neighbour would leave a `__pycache__` behind.
        command.env("PYTHONDONTWRITEBYTECODE", "1");
        Ok(command)
    }

    /// Takes back what was put in the workspace. Returns the paths that stay, since they changed.
    pub fn finish(mut self) -> Vec<String> {
        self.loan.take_back()
    }
}

impl Loan {
    /// If this fails, the next session's start finds that the process has gone, and does it.
    fn take_back(&mut self) -> Vec<String> {
        let taken = self.session.take().map(|session| self.engine.interceptor.take_back(&session));
        taken.and_then(Result::ok).unwrap_or_default()
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        self.take_back();
    }
}
