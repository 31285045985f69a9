//! `rerun`: an archived script is put at its old path for one run, with the files that it needs.
//!
//! Nothing else gives every language its imports, its own path and its neighbours.

use std::process::Command;

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_intercept::{Session, file_uses_script};
use scratch_vault_scratch::{Language, Launch};
use scratch_vault_store::{Entry, Promote, PromoteOutcome, Vault};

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
    copies: Copies,
}

/// What was put in the workspace.
#[derive(Debug)]
struct Copies {
    vault: Vault,
    workspace: Utf8PathBuf,
    files: Vec<(String, Entry)>,
    /// Parents first.
    folders: Vec<Utf8PathBuf>,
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
        let text = String::from_utf8_lossy(&code);
        let mut copies = Copies::new(vault, session.workspace());

        let inline =
            entry.original_path().strip_prefix("(inline ").and_then(|it| it.strip_suffix(')'));
        let (path, launch) = if let Some(language) = inline {
            let (language, scratch) =
                (engine.language(language)?, engine.interceptor.scratch_dir(session));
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
            let beside = Utf8Path::new(&path).with_file_name(format!(
                "{}-{}",
                entry.id(),
                Utf8Path::new(&path).file_name().unwrap_or_default()
            ));
            let script = match copies.place(&engine, &entry, &path) {
                Err(Error::Vault(_)) if copies.is_taken(&path) => {
                    copies.place(&engine, &entry, beside.as_str())
                }
                outcome => outcome,
            };
            (path, Launch::existing(&script?, &language))
        };
        copies.place_needed(&engine, &archive, path, format!("{text}\n{}", args.join("\n")))?;
        // A failure only lets it expire sooner.
        let _ = vault.mark_used(entry.id());
        Ok(Rerun { entry, launch: launch.args(args), copies })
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
        self.copies.take_back()
    }
}

impl Copies {
    fn new(vault: &Vault, workspace: &Utf8Path) -> Self {
        Self {
            vault: vault.clone(),
            workspace: workspace.into(),
            files: Vec::new(),
            folders: Vec::new(),
        }
    }

    fn is_taken(&self, path: &str) -> bool {
        self.workspace.join(path).symlink_metadata().is_ok()
    }

    fn place(&mut self, engine: &Engine, entry: &Entry, path: &str) -> Result<Utf8PathBuf, Error> {
        let whole = self.workspace.join(path);
        let missing: Vec<_> = whole.ancestors().skip(1).take_while(|it| !it.exists()).collect();
        self.folders.extend(missing.into_iter().rev().map(Utf8Path::to_owned));
        let (options, guard) = (Promote::new().target(path), engine.guard(&self.workspace));
        let placed = self.vault.promote(&self.workspace, entry, &options, &guard)?;
        if placed.outcome == PromoteOutcome::Created {
            self.files.push((placed.relative_path, entry.clone()));
        }
        Ok(placed.path)
    }

    /// The archived files that the text names or imports, and those that they need in turn.
    fn place_needed(
        &mut self,
        engine: &Engine,
        archive: &Archive<'_>,
        path: String,
        text: String,
    ) -> Result<(), Error> {
        let mut users = vec![(path, text)];
        while let Some((user, text)) = users.pop() {
            let is_needed = |path: &&str| {
                let file = Utf8Path::new(path);
                file.file_stem().is_some_and(|stem| text.contains(stem))
                    && (file.file_name().is_some_and(|name| text.contains(name))
                        || file_uses_script(&user, &text, path))
            };
            for path in archive.paths().filter(is_needed) {
                let entry = archive.newest(path)?.filter(|_| !self.is_taken(path));
                // One that cannot be had makes the script fail, and say so better than we could.
                if let Some(entry) = entry
                    && self.place(engine, &entry, path).is_ok()
                {
                    let content = self.vault.content(&entry)?;
                    users.push((path.into(), String::from_utf8_lossy(&content).into()));
                }
            }
        }
        Ok(())
    }

    fn take_back(&mut self) -> Vec<String> {
        let mut stay = std::mem::take(&mut self.files);
        stay.retain(|(path, entry)| {
            !self.vault.remove_copy(&self.workspace, path, entry).unwrap_or(false)
        });
        for folder in self.folders.drain(..).rev() {
            // One that the script has written to stays.
            let _ = std::fs::remove_dir(folder);
        }
        stay.into_iter().map(|(path, _)| path).collect()
    }
}

impl Drop for Copies {
    fn drop(&mut self) {
        self.take_back();
    }
}
