//! A new folder is judged as one thing: a trial project, an unpacked archive, a package cache.

use std::collections::HashMap;

use super::Positions;
use crate::review::context::Context;
use crate::review::file::folder::FolderName;
use crate::review::message::asks::Ask;
use crate::review::message::final_message::Mention;
use crate::review::subject::Subject;
use crate::review::{Judgement, NewFolder, Outcome, looks};
use crate::text::split;

/// A folder is one of reports if it has this many, and they are this part of it.
const MIN_REPORTS: usize = 3;
const MAX_FILES_PER_REPORT: usize = 3;

/// Names the files of each folder that is litter, and returns for each file its folder if so.
pub(super) fn name_whole<'a>(
    subjects: &[Subject],
    context: &Context<'a>,
    judgements: &mut [Judgement],
    positions: &Positions,
) -> Vec<Option<&'a NewFolder<'a>>> {
    let mut members: HashMap<_, _> =
        context.turn.folders.iter().map(|folder| (folder.path, Vec::new())).collect();
    for (at, path) in subjects.iter().map(|subject| subject.new.path).enumerate() {
        let mut above = path.match_indices('/').map(|(end, _)| &path[..end]);
        if let Some(folder) = above.find(|folder| members.contains_key(folder)) {
            members.entry(folder).or_default().push(at);
        }
    }
    let mut in_folder = vec![None; subjects.len()];
    for folder in &context.turn.folders {
        let members = &members[folder.path];
        let files: Vec<_> = members.iter().map(|&at| &subjects[at]).collect();
        let is_litter = |user: &&str| {
            positions.get(user).is_some_and(|&at| judgements[at].outcome > Outcome::Keep)
        };
        // A report of a bug asks for much in passing, and is answered by an edit.
        let is_the_reproduction =
            context.asks(Ask::Reproduction) && FolderName::of(folder.path).is_a_reproduction();
        let is_spoken_for = |&at: &usize| match judgements[at].rule {
            "requested" => context.turn.edited.is_empty() || is_the_reproduction,
            "named-by-user" | "presented" | "standing-name" => {
                judgements[at].is_spoken_for && !subjects[at].may_be_confused(context)
            }
            _ => judgements[at].is_spoken_for,
        };
        if files.is_empty()
            || members.iter().any(is_spoken_for)
            || context.turn.requests.name_folder(folder.path)
            || context.message.mention_of(folder.path) >= Mention::Listed
            || !folder.named_by.iter().all(is_litter)
        {
            continue;
        }
        let Some(reason) = grounds(folder, &files, context) else { continue };
        let is_own = is_own(folder, &files);
        for &at in members {
            if judgements[at].outcome < Outcome::SetAside {
                let is_sure = judgements[at].is_sure && !FolderName::of(folder.path).is_a_tools();
                let named =
                    Judgement::new(Outcome::Name, judgements[at].kind, "new-folder", reason);
                judgements[at] = Judgement { is_own, is_sure, ..named };
                in_folder[at] = Some(folder);
            }
        }
    }
    in_folder
}

/// What no call names in a folder of the session's is a program's output.
fn is_own(folder: &NewFolder, files: &[&Subject]) -> bool {
    folder.is_made || files.iter().any(|it| it.is_own())
}

fn grounds(folder: &NewFolder, files: &[&Subject], context: &Context) -> Option<&'static str> {
    let name = FolderName::of(folder.path);
    if folder.was_litter {
        return Some("an earlier review found the folder to be litter");
    }
    if name.is_a_tools() {
        return Some("a folder of a tool's cache or output");
    }
    if name.is_an_accident() {
        return Some("a folder named after a value that a program did not have");
    }
    let (parent, layout) = (split(folder.path).0, files[0].file.layout);
    if !(parent.is_empty() || layout.is_project(parent)) || name.is_conventional() {
        return None;
    }
    let reports = files.iter().filter(|it| looks::is_report_or_result(&it.file)).count();
    if reports >= MIN_REPORTS && reports * MAX_FILES_PER_REPORT >= files.len() {
        return Some("a new folder of reports and results, which nothing refers to");
    }
    if name.is_for_tests() {
        return None;
    }
    let reason = "a new folder that the agent made for its own use, which nothing refers to";
    let mut programs = files.iter().filter(|it| it.file.is_program()).peekable();
    let has_programs = programs.peek().is_some();
    if has_programs && programs.all(|it| it.is_marked) {
        return Some(reason);
    }
    if !is_own(folder, files) {
        return (name.is_a_reproduction() && has_programs)
            .then_some("a new folder for a reproduction, which nothing refers to");
    }
    // A folder that was only written, such as `locale/`, may be one that a framework finds.
    let was_tried =
        !folder.named_by.is_empty() || files.iter().any(|it| it.new.ran || !it.is_own());
    if name.is_for_one_try() || (was_tried && name.may_be_for_one_try()) {
        return Some(reason);
    }
    let is_unsaid = context.turn.is_over
        && context.message.is_given
        && files.iter().all(|it| it.mention == Mention::None || it.may_be_confused(context))
        && !name.words().all(|word| context.turn.requests.have_word(word));
    let is_only_a_means = context.message.is_telling
        && context.asks(Ask::Answer)
        && !context.asks(Ask::Anything)
        && (!context.turn.edited.is_empty() || files.iter().all(|it| !it.is_own()));
    // The project's own packages are named in its manifest, or lie in a folder of packages.
    let has_manifest = |it: &&Subject| {
        it.file.folder == folder.path && it.file.classifier.is_manifest(it.file.name.written)
    };
    let is_another_project = files.iter().any(has_manifest)
        && (!context.turn.edited.is_empty() || context.asks(Ask::Answer))
        && !context.asks(Ask::Anything);
    let is_litters_data =
        context.message.is_telling && !folder.named_by.is_empty() && !has_programs;
    (is_unsaid && was_tried && (is_only_a_means || is_another_project || is_litters_data))
        .then_some(reason)
}
