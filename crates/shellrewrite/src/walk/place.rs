//! The working directory, through `cd`, `pushd` and `popd`.

use super::{Arg, Walker};
use crate::facts::{Role, Trust};

/// No platform's shell is in a folder with a longer path.
const MAX_FOLDER_BYTES: usize = 4096;

#[derive(Debug, Clone, Copy)]
pub(super) struct Place {
    pub folder: Option<usize>,
    pub trust: Trust,
    /// Where `cd -` leads.
    pub previous: Option<usize>,
    /// The top of the directory stack, as an index into [`Walker::pushed`].
    top: Option<usize>,
}

impl Place {
    pub fn new(folder: Option<usize>) -> Self {
        Self { folder, trust: Trust::Sure, previous: None, top: None }
    }

    pub fn weaken(&mut self, trust: Trust) {
        self.trust = self.trust.max(trust);
    }
}

impl Walker<'_> {
    pub(super) fn trust(&self) -> Trust {
        if self.restless || self.place.folder.is_none() { Trust::Guess } else { self.place.trust }
    }

    pub(super) fn cwd(&self) -> Option<&str> {
        self.facts.folder(self.place.folder)
    }

    /// Whether the shell is where it was at `earlier`, and as surely.
    pub(super) fn is_still_at(&self, earlier: Place) -> bool {
        let doubted = |place: Place| place.trust == Trust::Guess;
        (self.place.folder == earlier.folder || self.cwd() == self.facts.folder(earlier.folder))
            && self.place.top == earlier.top
            && (doubted(earlier) || !doubted(self.place))
    }

    /// Something ran in this shell that may have changed its folder.
    pub fn may_move(&mut self) {
        self.frame.moves += 1;
        self.doubt_place();
    }

    pub(super) fn doubt_place(&mut self) {
        self.place.weaken(Trust::Guess);
    }

    /// Whether this is known to be a folder on disk.
    pub fn is_folder(&self, path: &Arg<'_>) -> bool {
        let exists = self.context.folder_exists.filter(|_| !path.pattern);
        exists.is_some_and(|exists| {
            let path = self.workspace.resolve(self.cwd(), &self.spelling(path));
            path.is_some_and(|path| exists(&self.workspace.style.display(&path)))
        })
    }

    /// `cd`. Without a target it goes home.
    pub fn change_folder(&mut self, target: Option<&Arg<'_>>) {
        let before = self.place;
        let mut may_fail = false;
        match target {
            None => self.place.folder = None,
            Some(target) if target.text == "-" => {
                self.place.folder = before.previous;
                // Which `cd` came last is not tracked through branches and failures.
                if self.frame.moves == 0 || before.trust > Trust::Sure {
                    self.doubt_place();
                }
            }
            Some(target) => {
                may_fail = !self.is_folder(target);
                self.enter(target);
            }
        }
        self.place.previous = before.folder;
        self.moved_from(before, may_fail);
    }

    pub fn push_folder(&mut self, target: Option<&Arg<'_>>) {
        let before = self.place;
        self.change_folder(target.filter(|target| !target.text.starts_with(['+', '-'])));
        self.place.top = Some(self.pushed.len());
        self.pushed.push(before);
    }

    pub fn pop_folder(&mut self, plain: bool) {
        let before = self.place;
        self.place = before.top.filter(|_| plain).map_or(Place::new(None), |top| self.pushed[top]);
        self.place.previous = before.folder;
        // Had the `pushd` failed, this would pop an earlier entry.
        if before.trust == Trust::Guess
            || before.trust == Trust::Unchecked && self.place.top.is_some()
        {
            self.doubt_place();
        }
        self.moved_from(before, false);
    }

    fn enter(&mut self, target: &Arg<'_>) {
        self.note(Role::Enter, target);
        let path = self.workspace.resolve(self.cwd(), &self.spelling(target));
        let path = path.filter(|path| !target.pattern && path.len() <= MAX_FOLDER_BYTES);
        if self.workspace.is_absolute(&target.text) {
            self.place.trust = Trust::Sure;
        }
        // Had an earlier `cd` failed, `..` would lead to another folder that exists.
        if target.expanded || self.place.trust == Trust::Unchecked && target.text.contains("..") {
            self.doubt_place();
        }
        if path.as_deref() != self.cwd() {
            self.spend(path.as_ref().map_or(0, String::len));
            self.place.folder = path.map(|path| {
                self.facts.folders.push(path);
                self.facts.folders.len() - 1
            });
        }
    }
}
