//! What deciding may know of the world. Nothing here writes, and each answer is remembered until something does.

mod at_risk;
mod checkout;
mod git;
mod listing;
mod place;
mod reading;

use std::cell::{OnceCell, RefCell};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::time::{Duration, SystemTime};

pub use at_risk::is_cache;
use camino::{Utf8Path, Utf8PathBuf};
pub use checkout::{Checkout, ID_FILE};
pub use git::Tracked;
pub use listing::crowded_folders;
pub use place::{Place, Unreachable};
pub use reading::Reader;
use scratch_vault_classify::{Classifier, PathStyle, Workspace};
use scratch_vault_scratch::ScratchDir;

use crate::facts::repositories::Repositories;
use crate::machine::{Archive, Content, Kind, Machine, OpenFiles, ReadResult, RootedDir, Stat};
use crate::model::{Fingerprint, Owner, PathState, Record, Revision, ScratchCopy};
use crate::paths::{absolute, folders_of, relative_to};
use crate::persist::StateDir;
use crate::{Interceptor, Options, Session};

/// Larger files are generated, and are not searched for uses.
pub const LARGEST_SOURCE: u64 = 2 << 20;

/// What is at a path.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Found {
    Nothing,
    File(Stat),
    Folder,
    /// A link or a device, or anything behind a link or a file.
    Irregular,
    /// It cannot be examined, so nothing is concluded from it.
    Unknown,
}

/// The world as one event finds it.
#[derive(Debug)]
pub struct Facts<'a> {
    pub session: &'a Session,
    pub options: &'a Options,
    pub classifier: &'a Classifier,
    /// When the event began.
    pub now: SystemTime,
    pub entry_limit: u64,
    machine: &'a dyn Machine,
    archive: &'a dyn Archive,
    workspace: RootedDir<'a>,
    state_dir: StateDir<'a>,
    repositories: Rc<Repositories<'a>>,
    open_files: OnceCell<Box<dyn OpenFiles>>,
    ignores_case: OnceCell<bool>,
    baselines: RefCell<HashMap<String, Option<Rc<HashSet<Fingerprint>>>>>,
    found: RefCell<HashMap<String, Found>>,
    texts: RefCell<HashMap<String, Option<Rc<str>>>>,
    instructions: RefCell<HashMap<String, Rc<str>>>,
}

impl<'a> Facts<'a> {
    pub fn new(core: &'a Interceptor, session: &'a Session, began: SystemTime) -> Self {
        let machine = &*core.machine;
        let root = machine.real_path(&session.workspace);
        let deadline = began.checked_add(session.time_limit);
        Self {
            session,
            options: &core.options,
            classifier: &core.classifier,
            now: began,
            entry_limit: core.vault.entry_limit(),
            machine,
            archive: &*core.archive,
            state_dir: StateDir::of(machine, core.vault.dir(), &root),
            repositories: Rc::new(Repositories::new(machine, &root, deadline)),
            workspace: RootedDir::new(machine, root),
            open_files: OnceCell::new(),
            ignores_case: OnceCell::new(),
            baselines: RefCell::default(),
            found: RefCell::default(),
            texts: RefCell::default(),
            instructions: RefCell::default(),
        }
    }

    /// Files have been written, so they are looked at afresh.
    pub fn forget_files(&mut self) {
        self.found.take();
        self.texts.take();
        self.instructions.take();
    }

    /// The same for Git, after a change to its index.
    pub fn forget_git(&mut self) {
        let deadline = self.now.checked_add(self.session.time_limit);
        self.repositories =
            Rc::new(Repositories::new(self.machine, self.workspace.root(), deadline));
    }

    /// How much longer the event may wait.
    pub fn time_left(&self) -> Duration {
        self.reader().time_left()
    }

    /// Whether a command may be given a script's scratch path in place of its own.
    pub fn may_rewrite(&self) -> bool {
        self.options.rewrite_shell && self.session.scratch_visible && !self.session.is_in_place()
    }

    /// The workspace's root, with links resolved.
    pub fn root(&self) -> &Utf8Path {
        self.workspace.root()
    }

    pub fn classifier_root(&self) -> Workspace {
        Workspace::new(self.root().as_str(), PathStyle::NATIVE)
    }

    /// A path as a tool was given it, if it lies in the workspace.
    pub fn relative(&self, given: &str) -> Option<String> {
        let plainly = |root| relative_to(root, given);
        plainly(&self.session.workspace).or_else(|| plainly(self.root())).or_else(|| {
            let given = Some(Utf8Path::new(given)).filter(|it| it.is_absolute())?;
            plainly(self.machine.spelling_of(self.root(), given)?)
        })
    }

    /// Whether `A` and `a` are one name in the workspace.
    pub fn ignores_case(&self) -> bool {
        *self.ignores_case.get_or_init(|| self.machine.ignores_case(self.root()))
    }

    /// Whether the disk takes two paths of the workspace for one.
    pub fn same_path(&self, one: &str, other: &str) -> bool {
        self.machine.same_path(&absolute(self.root(), one), &absolute(self.root(), other))
    }

    pub fn found(&self, path: &str) -> Found {
        for folder in folders_of(path) {
            match self.examine(folder) {
                Found::Folder => {}
                Found::File(_) => return Found::Irregular,
                found => return found,
            }
        }
        self.examine(path)
    }

    pub fn is_free(&self, path: &str) -> bool {
        self.found(path) == Found::Nothing
    }

    pub fn file(&self, path: &str) -> Option<Stat> {
        if let Found::File(stat) = self.found(path) { Some(stat) } else { None }
    }

    fn examine(&self, path: &str) -> Found {
        if let Some(known) = self.found.borrow().get(path) {
            return *known;
        }
        let found = match self.workspace.stat(path) {
            Ok(None) => Found::Nothing,
            Ok(Some(stat)) if stat.kind == Kind::File => Found::File(stat),
            Ok(Some(stat)) if stat.kind == Kind::Folder => Found::Folder,
            Ok(Some(_)) => Found::Irregular,
            Err(_) => Found::Unknown,
        };
        self.found.borrow_mut().insert(path.to_owned(), found);
        found
    }

    /// The whole file, if the vault could take it.
    pub fn content(&self, path: &str) -> Option<Content> {
        match self.workspace.read(path, self.entry_limit) {
            Ok(ReadResult::File(content)) => Some(content),
            _ => None,
        }
    }

    /// A source file's text, for looking into. What cannot be read has nothing to tell.
    pub fn text(&self, path: &str) -> Option<Rc<str>> {
        let mut texts = self.texts.borrow_mut();
        texts.entry(path.to_owned()).or_insert_with(|| text_in(&self.workspace, path)).clone()
    }

    /// The same for a file outside the workspace.
    pub fn text_at(&self, file: &Utf8Path) -> Option<Rc<str>> {
        let file = self.machine.real_path(file);
        text_in(&RootedDir::new(self.machine, file.parent()?), file.file_name()?)
    }

    /// The agents' instructions at a place, as `read` gives them. Each output of a command asks for the same ones.
    pub fn instructions_at(&self, place: &Utf8Path, read: impl FnOnce() -> String) -> Rc<str> {
        let mut known = self.instructions.borrow_mut();
        known.entry(place.to_string()).or_insert_with(|| read().into()).clone()
    }

    pub fn names_in(&self, folder: &str) -> impl Iterator<Item = String> + use<> {
        self.workspace.list(folder).into_iter().map(|(name, _)| name)
    }

    /// What is at the path itself. Unlike [`found`](Self::found), it remembers nothing, for a pass over many files.
    pub fn entry(&self, path: &str) -> Option<Stat> {
        self.reader().entry(path)
    }

    /// The files in a folder outside the workspace, or else that path itself.
    pub fn files_at(&self, place: &Utf8Path) -> Vec<Utf8PathBuf> {
        match self.machine.list(place) {
            Ok(entries) => entries.iter().map(|(name, _)| place.join(name)).collect(),
            Err(_) => vec![place.to_owned()],
        }
    }

    pub fn read_link(&self, path: &str) -> Option<String> {
        Some(self.machine.read_link(&absolute(self.root(), path)).ok()?.into())
    }

    /// The path in the workspace that a link leads to.
    pub fn link_target(&self, path: &str) -> Option<String> {
        let link = absolute(self.root(), path);
        self.relative(link.parent()?.join(self.machine.read_link(&link).ok()?).as_str())
    }

    /// A file's copy in its scratch folder, if there is one.
    pub fn copy(&self, record: &Record, path: &str) -> Option<Stat> {
        let copy = record.scratch_dir()?.path_for(path);
        self.machine.stat(&copy).ok().filter(|stat| stat.kind == Kind::File)
    }

    /// The bytes of a followed file, wherever it is.
    pub fn script(&self, path: &str, record: &Record) -> Option<Vec<u8>> {
        match record.state {
            PathState::Lent { .. } | PathState::New { .. } => Some(self.content(path)?.bytes),
            _ => self.stored(path, record).ok()?,
        }
    }

    /// The bytes of its latest revision: from its scratch copy, or else the vault. `None` if neither has them.
    pub fn stored(&self, path: &str, record: &Record) -> crate::error::Result<Option<Vec<u8>>> {
        let Some(revision) = record.state.revision() else { return Ok(None) };
        if let Some(scratch) =
            record.scratch.as_ref().filter(|_| revision.copy != ScratchCopy::None)
            && let Ok(ReadResult::File(copy)) = RootedDir::new(self.machine, scratch)
                .read(ScratchDir::place_of(path).as_str(), self.entry_limit)
            && copy.version.sha256 == revision.version.sha256
        {
            return Ok(Some(copy.bytes));
        }
        self.archive.read(&revision.entry, &revision.version.sha256)
    }

    /// Whether the vault has this revision, whole.
    pub fn is_archived(&self, revision: &Revision) -> crate::error::Result<bool> {
        Ok(self.archive.read(&revision.entry, &revision.version.sha256)?.is_some())
    }

    /// The mode of each folder above the path, outermost first, as far as they exist.
    pub fn folder_modes(&self, path: &str) -> Vec<u32> {
        folders_of(path).map_while(|folder| Some(self.workspace.stat(folder).ok()??.mode)).collect()
    }

    /// Whether some process has the file open for writing, or the system cannot tell.
    pub fn may_be_written(&self, path: &str) -> bool {
        let open = self.open_files.get_or_init(|| self.machine.open_files(self.root()));
        open.is_being_written(&absolute(self.root(), path)) != Some(false)
    }

    pub fn detached_commands(&self, host: Owner) -> Vec<String> {
        self.machine.detached_commands(host.pid, self.root())
    }

    pub fn owner(&self) -> Owner {
        self.machine.owner(self.session.owner)
    }

    pub fn is_alive(&self, owner: Owner) -> bool {
        self.machine.is_alive(owner)
    }

    /// The hashes of the untracked paths as the session's turn began.
    pub fn baseline(&self, session: &str) -> Option<Rc<HashSet<Fingerprint>>> {
        let read = || self.state_dir.baseline(session).ok()?.map(Rc::new);
        self.baselines.borrow_mut().entry(session.to_owned()).or_insert_with(read).clone()
    }
}

fn text_in(dir: &RootedDir<'_>, path: &str) -> Option<Rc<str>> {
    dir.stat(path).ok()?.filter(|stat| stat.len <= LARGEST_SOURCE)?;
    Some(scratch_vault_system::text(&dir.bytes(path, LARGEST_SOURCE).ok()??).into())
}
