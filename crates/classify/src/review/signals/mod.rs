//! The three things that are asked of each file: is it wanted, what does its name say, and how was
//! it used.

pub(super) mod name;
mod request;
pub(super) mod wanted;

use super::context::Context;
use super::message::final_message::Mention;
use super::subject::Subject;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Wanted {
    No,
    /// A doubt, which names a file and never moves it.
    Maybe,
    Yes,
}

/// How much a file's name, place and first lines say that it will not last.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Grade {
    Plain,
    /// A plain name, outside the project's structure.
    Loose,
    /// It counts only if the agent used the file itself.
    Faint,
    /// It counts only if the agent made the file.
    Hinted,
    /// It counts whoever made the file, but only to name it.
    Likely,
    /// Hardly any project would keep it.
    Sure,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Use {
    /// Nothing ties it to the session.
    Unseen,
    Made,
    /// The agent ran it; or read it, and left it out of the final message.
    Used,
    /// The agent ran it, and the final message leaves it out or cites it only as proof.
    Spent,
}

pub(super) fn use_of(subject: &Subject, context: &Context) -> Use {
    let (new, is_unsaid) = (subject.new, subject.is_passed_over(context));
    match subject.file.is_program() {
        _ if !subject.is_own() => Use::Unseen,
        true if new.ran && (is_unsaid || subject.mention == Mention::AsProof) => Use::Spent,
        true if new.ran => Use::Used,
        false if new.read && is_unsaid => Use::Used,
        _ => Use::Made,
    }
}
