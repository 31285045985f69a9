//! The agents and the person, and what each of them expects.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_classify::Classifier;
use scratch_vault_classify::review::Kind;
use scratch_vault_store::Vault;

use super::machine::{Cut, CutKind, EXCLUDE, RACING_SAVE, SCRATCH, Simulated, WORKSPACE};
use super::script::{Act, PATHS, Script, Step};
use super::{Violation, earlier};
use crate::error::{Error, Result};
use crate::{
    Call, Decision, Handled, Handling, Interceptor, Judged, Notes, Options, Placement, PutBack,
    Session, Shell, ShellCall,
};

const OWN_EXCLUDES: &[u8] = b"*.log\n";

type Content = Option<Vec<u8>>;

pub struct Play {
    machine: Arc<Simulated>,
    interceptor: Interceptor,
    sessions: [Session; 2],
    count: u32,
    /// The session of the `rerun` that is under way.
    rerun: Option<Session>,
    /// Content that nobody has overwritten or deleted, and whether we have acknowledged it.
    must_survive: BTreeMap<Vec<u8>, bool>,
    /// What must be at each path: the person's content, or for a committed file any.
    must_stay: BTreeMap<String, Content>,
    /// What an agent would find at each path that it alone has used, were we not there.
    expected: BTreeMap<&'static str, Option<(usize, Content)>>,
    /// The paths that the person has heard of, or that an agent has deleted or replaced.
    accounted_for: BTreeSet<&'static str>,
    /// The paths of the writing calls whose end we were never told of.
    unfinished_writes: BTreeSet<&'static str>,
}

impl Play {
    /// Returns, for each operation that we made, whether it changes anything.
    pub fn run(script: &Script, cut: Option<Cut>) -> std::result::Result<Vec<bool>, Violation> {
        let mut play = Self::new(script);
        if script.is_upgraded {
            earlier::leave_state(&mut play.machine.world());
            play.accounted_for.extend(&PATHS[..2]);
            play.expected.extend(PATHS[..2].iter().map(|&path| (path, None)));
        }
        play.machine.world().cut = cut;
        let fail = |count: usize, what: String| {
            let steps: String =
                script.steps[..count].iter().map(|it| format!("\n{it:?}")).collect();
            Violation(format!("{what}\n{cut:?}, in place: {:?}{steps}", script.in_place))
        };
        (0..2).for_each(|agent| play.restart(agent));
        // However the migration was cut, the next reading finds the operation that `undo` is to reverse.
        let has_log = |play: &Self| {
            play.interceptor.view(WORKSPACE.into()).map(|it| !it.operations().is_empty())
        };
        if script.is_upgraded {
            let cut = play.machine.world().cut.take();
            let operations = std::mem::take(&mut play.machine.world().operations);
            if !has_log(&play).unwrap_or(false) {
                return Err(fail(0, "the upgrade lost the pending undo".into()));
            }
            let mut world = play.machine.world();
            (world.cut, world.operations) = (cut, operations);
        }
        for (index, step) in script.steps.iter().enumerate() {
            play.step(step);
            play.check(false).map_err(|what| fail(index + 1, what))?;
        }
        let operations = play.machine.world().operations.clone();
        play.machine.world().cut.iter_mut().for_each(|cut| cut.at = usize::MAX);
        play.machine.world().open_files.clear();
        if let Some(killed) = play.rerun.take() {
            play.machine.world().alive.remove(&killed.owner);
        }
        // The second round has the person see what waited, and retries what a failure of Git put off.
        for agent in [0, 1, 0, 1] {
            play.stop(agent);
            play.restart(agent);
            play.event(agent, Interceptor::turn_end);
        }
        play.check(true).map_err(|what| fail(script.steps.len(), what))?;
        Ok(operations)
    }

    fn new(script: &Script) -> Self {
        let machine = Arc::new(Simulated::default());
        for file in ["pyproject.toml", "shop/cart.py", ".git/HEAD", ".git/index"] {
            machine.world().disk.set(&Utf8Path::new(WORKSPACE).join(file), Some(b"\n"));
        }
        machine.world().disk.set(&EXCLUDE.into(), Some(OWN_EXCLUDES));
        machine.world().tracked = ["pyproject.toml", "shop/cart.py"].map(String::from).into();
        let interceptor = Interceptor {
            vault: Vault::new("/vault"),
            classifier: Classifier::default(),
            options: Options { scratch_roots: vec![SCRATCH.into()], ..Options::default() },
            machine: machine.clone(),
            archive: machine.clone(),
        };
        let session = |agent: usize| {
            let placement =
                if script.in_place[agent] { Placement::InPlace } else { Placement::Redirect };
            Session::new(format!("agent-{agent}"), WORKSPACE).placement(placement).owner(0)
        };
        let (must_survive, must_stay, expected, accounted_for) = Default::default();
        Self {
            machine,
            interceptor,
            sessions: [0, 1].map(session),
            count: 0,
            rerun: None,
            must_survive,
            must_stay,
            expected,
            accounted_for,
            unfinished_writes: BTreeSet::new(),
        }
    }

    fn step(&mut self, step: &Step) {
        let Step { agent, path, .. } = *step;
        self.count += 1;
        let content = format!("print({})\n", self.count).into_bytes();
        let command = |text: &str| text.replace('%', path);
        match step.act {
            Act::Write => self.call(step, &Call::write(path, &content), Some(Some(&content))),
            Act::Edit => self.call(step, &Call::edit(path), Some(Some(&content))),
            Act::Read => self.call(step, &Call::read(path), None),
            Act::WriteByCommand => self.shell(step, &command("echo 1 > %"), Some(Some(&content))),
            Act::StartJob => self.shell(step, &command("./start > %"), Some(Some(&content))),
            Act::Run => self.shell(step, &command("python %"), None),
            Act::RunInBackground => self.shell(step, &command("cat % &"), None),
            Act::Delete => self.shell(step, &command("rm %"), Some(None)),
            Act::AddAll => self.shell(step, "git add -A", None),
            Act::Prompt => {
                self.event(agent, |it, session| it.prompt(session, "Why is the total wrong?"))
            }
            Act::EndTurn => self.event(agent, Interceptor::turn_end),
            Act::Restart => {
                self.stop(agent);
                self.restart(agent);
            }
            Act::Crash => self.restart(agent),
            Act::PersonWrites => {
                self.set(&Utf8Path::new(WORKSPACE).join(path), Some(&content), true);
                self.must_stay.insert(path.to_owned(), Some(content));
                self.expected.insert(path, None);
            }
            Act::PersonCommits => self.commit(|other| other == path),
            Act::Undo => self.command(|it, person| it.undo(person, None), true, None),
            Act::Keep => self.command(
                |it, person| it.put_back(person, &[PutBack::name(path, None)]),
                true,
                None,
            ),
            Act::ForcePromote => {
                let Some(first) = self.machine.world().vault.first().cloned() else { return };
                // The person chose to overwrite it, so it need only survive.
                self.must_stay.retain(|other, content| other != path || content.is_none());
                self.expected.insert(path, None);
                let wish = PutBack::revision(path, earlier::revision(0, &first)).overwrite(true);
                self.command(|it, person| Ok(it.promote(person, wish)?.0), true, Some(path));
            }
            Act::Redo => {
                // It may take any file that was put back or kept.
                self.must_stay.retain(|_, content| content.is_none());
                self.accounted_for.extend(PATHS);
                self.command(Interceptor::redo, false, None);
            }
            Act::Tidy => {
                self.must_stay.retain(|other, content| other != path || content.is_none());
                self.accounted_for.insert(path);
                let file = Judged::new(path, Kind::Script, "chosen", "the person chose it");
                self.command(|it, person| it.set_aside(person, &[file]), false, Some(path));
            }
            Act::Rerun => self.rerun(path),
        }
    }

    /// The person gives a command in a terminal, after which no agent knows what to expect. What they save
    /// meanwhile at a path that they have `chosen` to clear may go with it.
    fn command(
        &mut self,
        command: impl FnOnce(&Interceptor, &Session) -> Result<Vec<Handled>>,
        puts_back: bool,
        chosen: Option<&str>,
    ) {
        let handled =
            self.ask(0, chosen.as_slice(), |it, _| command(it, &Session::terminal(WORKSPACE)));
        let is_whole = handled.is_some();
        for Handled { path, result, .. } in handled.into_iter().flatten() {
            let file = Utf8Path::new(WORKSPACE).join(&path);
            let found = self.machine.world().disk.file(&file).map(|file| file.bytes.clone());
            if puts_back && matches!(result, Handling::Done | Handling::AlreadyThere) {
                let is_tracked = self.machine.world().tracked.contains(&path);
                let found = found.or(Some(b"(nothing)".to_vec())).filter(|_| !is_tracked);
                self.must_stay.insert(path.clone(), found);
            }
            self.expected.extend(PATHS.iter().filter(|it| **it == path).map(|&path| (path, None)));
        }
        if !is_whole {
            self.expected.extend(PATHS.map(|path| (path, None)));
        }
    }

    /// It runs the vault's newest file at this path, and goes on until the next such step.
    fn rerun(&mut self, path: &'static str) {
        if let Some(session) = self.rerun.take() {
            self.ask(0, &[], |it, _| it.take_back(&session));
            self.machine.world().alive.remove(&session.owner);
            return;
        }
        let newest = self
            .machine
            .world()
            .vault
            .iter()
            .enumerate()
            .next_back()
            .map(|(at, it)| earlier::revision(at, it));
        let session = Session::terminal(WORKSPACE).with_id("rerun").owner(self.count);
        self.machine.world().alive.insert(self.count);
        self.expected.insert(path, None);
        self.accounted_for.insert(path);
        self.ask(0, &[], |it, _| {
            it.lend_revisions(&session, &Vec::from_iter(newest.map(|it| (path, it))))
        });
        self.rerun = Some(session);
    }

    fn shell(&mut self, step: &Step, command: &str, change: Option<Option<&[u8]>>) {
        self.call(step, &Call::shell(ShellCall::new(Shell::Bash, command)), change);
    }

    /// `change` is what the call leaves at its path, if it changes that.
    fn call(&mut self, step: &Step, call: &Call<'_>, change: Option<Option<&[u8]>>) {
        let (Step { agent, path, act, .. }, id) = (*step, self.count.to_string());
        let owner = self.sessions[agent].owner;
        // What the person saves at a path while a call that could write it is under way passes for the agent's.
        let written: &[&str] = match act {
            // A script that is yet to be written may open any other.
            Act::Run if self.unfinished_writes.contains(path) => &PATHS[..],
            _ if change.is_some() || act == Act::RunInBackground => &[path],
            _ => &[],
        };
        let file: Utf8PathBuf =
            match self.ask(agent, written, |it, session| it.before(session, &id, call)) {
                Some(Decision::Redirect(file)) => file.into(),
                Some(Decision::Rewrite(command)) => {
                    command.rsplit(' ').next().unwrap_or_default().into()
                }
                _ => Utf8Path::new(WORKSPACE).join(path),
            };
        if step.is_refused || self.sessions[agent].owner != owner {
            self.unfinished_writes.extend(change.map(|_| path));
            return;
        }
        let found = self.machine.world().disk.file(&file).map(|file| file.bytes.clone());
        let change = change.filter(|_| found.is_some() || !matches!(act, Act::Edit | Act::Delete));
        match act {
            Act::AddAll => self.commit(|_| true),
            _ => self.compare(step, found, change),
        }
        if let Some(content) = change {
            self.set(&file, content, file.starts_with(WORKSPACE));
            if file.starts_with(WORKSPACE) {
                self.must_stay.get_mut(path).map(Option::take);
                self.must_stay.retain(|other, _| other != path || content.is_some());
            }
            self.accounted_for.extend(content.is_none().then_some(path));
        }
        if act == Act::StartJob {
            self.machine.world().open_files.insert(path.to_owned());
        }
        let after = self.ask(agent, written, |it, session| it.after(session, &id));
        // A redirected write that we died on was never in the workspace, and nobody was told that it is held.
        if change.is_some() && after.is_none() && !file.starts_with(WORKSPACE) {
            self.accounted_for.insert(path);
        }
        if let Some(content) = change.flatten().filter(|_| after.is_some()) {
            self.must_survive
                .entry(content.to_vec())
                .and_modify(|is_acknowledged| *is_acknowledged = true);
        }
    }

    /// With nothing cut, an agent that has a path to itself finds there what it left.
    fn compare(&mut self, step: &Step, found: Option<Vec<u8>>, change: Option<Option<&[u8]>>) {
        let known = self.expected.entry(step.path).or_insert(Some((step.agent, None)));
        *known = known.take().filter(|(agent, _)| *agent == step.agent);
        let (Some((_, expected)), mut world) = (known, self.machine.world()) else { return };
        let reads = matches!(step.act, Act::Read | Act::Run | Act::Edit | Act::Delete);
        if reads && world.cut.is_none() && found != *expected {
            world.violation.get_or_insert(format!("found {found:?} in place of {expected:?}"));
        }
        change.into_iter().for_each(|content| *expected = content.map(<[u8]>::to_vec));
    }

    fn set(&mut self, file: &Utf8PathBuf, content: Option<&[u8]>, is_acknowledged: bool) {
        let mut world = self.machine.world();
        world.disk.file(file).map(|old| self.must_survive.remove(&old.bytes));
        self.must_survive.extend(content.map(|content| (content.to_vec(), is_acknowledged)));
        world.disk.set(file, content);
        world.open_files.retain(|path| content.is_some() || !file.ends_with(path));
    }

    fn commit(&mut self, is_added: impl Fn(&str) -> bool) {
        let mut world = self.machine.world();
        let files = world.disk.files_below(WORKSPACE).map(|(path, _)| path);
        let added: Vec<_> = files
            .filter(|it| PATHS.contains(&&**it) && is_added(it) && world.is_visible_to_git(it))
            .collect();
        for path in added {
            // Git has read the file, and what it has read is on the disk.
            let file = Utf8Path::new(WORKSPACE).join(&path);
            world.disk.file_mut(&file).into_iter().for_each(|it| it.is_synced = true);
            world.disk.sync_folder(file.parent().unwrap_or(&file));
            self.must_stay.entry(path.clone()).or_default();
            world.tracked.insert(path);
        }
        world.disk.set(&Utf8Path::new(WORKSPACE).join(".git/index"), Some(b"\n"));
    }

    /// The person sees nothing of what a host says as it stops.
    fn stop(&mut self, agent: usize) {
        self.ask(agent, &[], Interceptor::end);
    }

    /// The host is gone, and a new one resumes its session.
    fn restart(&mut self, agent: usize) {
        self.count += 1;
        self.machine.world().alive.remove(&self.sessions[agent].owner);
        self.machine.world().alive.insert(self.count);
        self.sessions[agent].owner = self.count;
        self.event(agent, Interceptor::start);
    }

    fn event(&mut self, agent: usize, event: impl FnOnce(&Interceptor, &Session) -> Result<Notes>) {
        let line = self.ask(agent, &[], event).and_then(|notes| notes.person).unwrap_or_default();
        self.accounted_for.extend(PATHS.iter().filter(|path| line.contains(*path)));
    }

    /// `None` if we failed or died. `written` are the paths that the call under way may write.
    fn ask<T>(
        &mut self,
        agent: usize,
        written: &[&str],
        event: impl FnOnce(&Interceptor, &Session) -> Result<T>,
    ) -> Option<T> {
        let answer = event(&self.interceptor, &self.sessions[agent]);
        if matches!(answer, Err(Error::DamagedState { .. })) {
            // This error sends the person to `list`.
            self.accounted_for.extend(PATHS);
        }
        let mut world = self.machine.world();
        if let Some((path, replaced)) = world.raced.take() {
            replaced.map(|content| self.must_survive.remove(&content));
            self.must_survive.insert(RACING_SAVE.to_vec(), true);
            match written.contains(&&*path) {
                true => self.must_stay.get_mut(&path).map(Option::take).map(drop),
                false => self.must_stay.insert(path, Some(RACING_SAVE.to_vec())).map(drop),
            };
        }
        if !std::mem::take(&mut world.is_dead) {
            return answer.ok();
        }
        let cut = world.cut.filter(|cut| cut.kind == CutKind::PowerCut)?;
        world.disk.cut_power(&mut fastrand::Rng::with_seed(cut.at as u64));
        (world.alive, world.open_files) = Default::default();
        drop(world);
        (0..2).for_each(|agent| self.restart(agent));
        None
    }

    fn check(&mut self, is_over: bool) -> std::result::Result<(), String> {
        let mut world = self.machine.world();
        world.violation.take().map_or(Ok(()), Err)?;
        let at =
            |path: &str| world.disk.file(&Utf8Path::new(WORKSPACE).join(path)).map(|it| &it.bytes);
        self.must_stay.retain(|path, content| content.is_some() || world.tracked.contains(path));
        for (path, content) in &self.must_stay {
            match (content, at(path)) {
                (Some(content), found) if found != Some(content) => {
                    return Err(format!("the person's {path} has moved"));
                }
                (None, None) if is_over => {
                    return Err(format!("{path} is committed, and has gone"));
                }
                _ => {}
            }
        }
        if !is_over {
            return Ok(());
        }
        let has = |top, content: &Vec<u8>| {
            world.disk.files_below(top).any(|(_, it)| it.bytes == *content)
        };
        for (content, is_acknowledged) in &self.must_survive {
            if !(world.vault.contains(content)
                || has(WORKSPACE, content)
                || !is_acknowledged && has(SCRATCH, content))
            {
                return Err(format!("{:?} is lost", String::from_utf8_lossy(content)));
            }
        }
        if let Some(path) =
            world.taken.iter().find(|it| at(it).is_none() && !self.accounted_for.contains(&***it))
        {
            return Err(format!("{path} has left, and the person was not told"));
        }
        match world.disk.file(EXCLUDE.into()).is_some_and(|file| file.bytes == OWN_EXCLUDES) {
            true => Ok(()),
            false => Err("info/exclude is not as it was".into()),
        }
    }
}
