//! The files that a command writes, copies and moves.

use std::collections::{BTreeMap, BTreeSet};

use super::inline::Destination;
use super::{Arg, Reader, Walker};
use crate::facts::{Handling, Origin, Output, Removal, Role, Trust};
use crate::path::{ancestors, file_name, stem_and_extension};
use crate::word_list::lists;

/// Files of these kinds are read by people or as data: naming a script there does not run it.
const INERT: &str = "md markdown rst txt log csv tsv adoc out gitignore";

/// No file system takes a longer path.
const MAX_PATH_BYTES: usize = 32 << 10;

#[derive(Debug, Clone)]
pub(crate) enum Printed {
    InWorkspace(String),
    Elsewhere,
    /// A file of this name in some commit.
    InGit(String),
}

impl Walker<'_> {
    pub fn print(&mut self, file: &Arg<'_>) {
        self.prints =
            Some(self.in_workspace(file).map_or(Printed::Elsewhere, Printed::InWorkspace));
    }

    pub fn write(&mut self, file: &Arg<'_>, keeps_content: bool) {
        if file.text == "/dev/null" {
            return;
        }
        let extension = file_name(&file.text).rsplit_once('.').map_or("", |(_, last)| last);
        if !lists(INERT, extension) && self.reader == Reader::Filter {
            self.reader = Reader::Stores;
        }
        let used = self
            .noted(if keeps_content { Role::Edit } else { Role::Overwrite { surely: true } }, file);
        self.facts.written.extend(used);
        if !keeps_content && self.inline.destination.is_none() {
            self.inline.destination = used.map(Destination::File);
        }
        let index = self.facts.outputs.len();
        self.output(file, Origin::Written, None);
        if let Some(output) = self.facts.outputs.get_mut(index) {
            output.replaces_whole = !keeps_content;
            let path = output.path.clone();
            self.save_listings(&path);
            self.amended.extend(keeps_content.then_some(index));
        }
    }

    /// Changes a file in place, or adds to its end.
    pub fn edit(&mut self, file: &Arg<'_>) {
        self.write(file, true);
        self.handle(Handling::Edited, file);
    }

    pub fn make_folder(&mut self, folder: &Arg<'_>) {
        self.note(Role::Enter, folder);
        self.handle(Handling::MadeFolder, folder);
    }

    /// Writes a file, with the bytes of `source` if there is one.
    pub fn write_copy(&mut self, file: &Arg<'_>, source: Option<Printed>) {
        let index = self.facts.outputs.len();
        let written = self.facts.written.len();
        self.write(file, false);
        if matches!(source, Some(Printed::InWorkspace(_))) {
            self.facts.written.truncate(written);
        }
        let Some(output) = self.facts.outputs.get_mut(index) else { return };
        match source {
            Some(Printed::InWorkspace(path)) => output.copy_of = Some(path),
            // Under another name, an older version is only there to be compared.
            Some(Printed::InGit(name)) if name != file_name(&output.path) => {}
            Some(_) => output.origin = Origin::Moved { from: None },
            None => {}
        }
    }

    /// Changes a file in place, after a backup whose name ends in `suffix` if that is not empty.
    pub fn edit_with_backup(&mut self, file: &Arg<'_>, suffix: &str) {
        self.edit(file);
        if !suffix.is_empty() && self.spend(suffix.len() + file.text.len()) {
            // In GNU sed and in Perl, `*` stands for the file's name.
            let backup = match suffix.split_once('*') {
                Some((before, after)) => {
                    let name = file_name(&file.text);
                    let folder = &file.text[..file.text.len() - name.len()];
                    [folder, before, name, after].concat()
                }
                None => [&file.text, suffix].concat(),
            };
            self.write_copy(&file.with(backup), self.in_workspace(file).map(Printed::InWorkspace));
        }
    }

    /// Copies or moves `sources` to `destination`, which is a folder if `into_folder` says so, or
    /// may be one.
    pub fn transfer(
        &mut self,
        sources: &[Arg<'_>],
        destination: &Arg<'_>,
        into_folder: bool,
        moves: bool,
    ) {
        let name = file_name(&destination.text);
        let is_folder = into_folder || sources.len() > 1 || matches!(name, "" | "." | "..");
        for source in sources {
            let moved = self.noted(Role::Tree { changes: moves }, source).filter(|_| moves);
            self.moves_unseen |=
                moves && (source.pattern || destination.pattern || self.trust() == Trust::Guess);
            let from = self.in_workspace(source);
            let (origin, copy_of) = if moves || from.is_none() {
                (Origin::Moved { from }, None)
            } else {
                (Origin::Written, from)
            };
            if !is_folder {
                self.arrive(destination, moved);
                self.output(destination, origin.clone(), copy_of.clone());
            }
            // Taking a moved file for a written one could cost its only copy, so both are told.
            let (_, extension) = stem_and_extension(name);
            let is_file = !extension.is_empty() && extension == stem_and_extension(&source.text).1;
            if (is_folder || extension.is_empty() || moves && !is_file)
                && self.spend(destination.text.len())
            {
                let source_name = source.with(file_name(source.text.trim_end_matches(['/', '\\'])));
                let inside = destination.join(&source_name);
                self.arrive(&inside, moved);
                self.output(&inside, origin, copy_of);
            }
        }
    }

    /// A copy takes the place of `file`, or else what the use `moved` names does.
    fn arrive(&mut self, file: &Arg<'_>, moved: Option<usize>) {
        if let (Some(to), Some(from)) = (self.noted(Role::Overwrite { surely: false }, file), moved)
        {
            self.facts.removals.extend([(from, Removal::MovedTo(to)), (to, Removal::Replaced)]);
        }
    }

    fn output(&mut self, file: &Arg<'_>, origin: Origin, copy_of: Option<String>) {
        if let Some(path) = self.in_workspace(file) {
            self.spend(path.len());
            self.facts.outputs.push(Output {
                path,
                origin,
                copy_of,
                replaces_whole: true,
                is_typed_out: false,
            });
        }
    }

    /// The workspace-relative path of a file that is named in full.
    pub fn in_workspace(&self, file: &Arg<'_>) -> Option<String> {
        if file.pattern || file.text.len() > MAX_PATH_BYTES {
            return None;
        }
        let path = self.workspace.resolve(self.cwd(), &self.spelling(file))?;
        self.workspace.relative(&path).filter(|path| !path.is_empty()).map(str::to_owned)
    }

    /// Leaves one output for each path. What was moved stays so, however it is changed afterwards.
    pub(super) fn settle_outputs(&mut self) {
        if self.moves_unseen {
            for &index in &self.amended {
                self.facts.outputs[index].origin = Origin::Moved { from: None };
            }
        }
        if self.facts.outputs.len() < 2 {
            return;
        }
        let key = |path: &str| self.workspace.style.fold(path).into_owned();
        let mut moved = BTreeMap::new();
        for output in self.facts.outputs.iter().filter(|output| output.origin != Origin::Written) {
            let origin = moved.entry(key(&output.path)).or_insert_with(|| output.origin.clone());
            if *origin != output.origin {
                *origin = Origin::Moved { from: None };
            }
        }
        let mut seen = BTreeSet::new();
        self.facts.outputs.retain_mut(|output| {
            let path = key(&output.path);
            if let Some(origin) = moved.get(&path) {
                output.origin = origin.clone();
            } else if ancestors(&path).any(|folder| moved.contains_key(folder)) {
                output.origin = Origin::Moved { from: None };
            }
            output.copy_of.take_if(|_| output.origin != Origin::Written);
            seen.insert(path)
        });
    }
}
