//! Judges the files that are new in a turn, on the evidence of the request, the final message and
//! how each file was used.
//!
//! A name cannot tell a `check_prices.py` that was asked for from one that was a probe. The turn
//! can:
//!
//! ```
//! use scratch_vault_classify::review::{Maker, NewFile, Outcome, Requests, Turn};
//! use scratch_vault_classify::{Classifier, Facts, PathStyle, Workspace};
//!
//! struct Repository;
//! impl Facts for Repository {
//!     fn neighbour_exists(&self, relative: &str) -> bool {
//!         relative == ".git"
//!     }
//! }
//!
//! let outcome = |request| {
//!     let mut requests = Requests::default();
//!     requests.hear(request);
//!     let mut script = NewFile::new("check_prices.py");
//!     script.maker = Maker::FileTool;
//!     let workspace = Workspace::new("/home/dev/shop", PathStyle::Posix);
//!     let turn = Turn::new(&requests);
//!     Classifier::default().review(&workspace, &turn, &[script], &Repository)[0].outcome()
//! };
//! assert_eq!(outcome("Write a script that checks the prices."), Outcome::Keep);
//! assert_eq!(outcome("Why is the total wrong?"), Outcome::SetAside);
//! ```

mod context;
mod evidence;
mod file;
mod judgement;
mod looks;
mod message;
mod signals;
mod structure;
mod subject;
mod table;

use self::context::Context;
pub use self::evidence::{Maker, NewFile, NewFolder, Turn};
use self::file::File;
pub use self::judgement::Judgement;
use self::message::final_message::{FinalMessage, Mention};
pub use self::message::requests::Requests;
use self::signals::wanted::Voice;
use self::signals::{Grade, Wanted};
use self::subject::Subject;
use crate::guards::Peers;
pub use crate::kinds::{Kind, Outcome};
use crate::layout::Layout;
use crate::verdict::Finding;
use crate::{Classifier, Facts, Rule, Workspace};

impl Classifier {
    /// Whether the review is switched on.
    pub fn reviews(&self) -> bool {
        self.rules.review
    }

    /// The same with interception and the review switched on, for a search that is asked for by name.
    #[must_use]
    pub fn switched_on(&self) -> Self {
        Self::new(&self.rules.clone().enabled(true).review(true))
    }

    /// One judgement for each of the turn's new `files`, in their order. The `facts` must treat
    /// them as untracked. With no messages, and no [`Maker`], files are judged by their looks alone.
    ///
    /// With the review switched off, the name rules judge what a file tool or a command's named
    /// output made, and the rest is kept.
    pub fn review(
        &self,
        workspace: &Workspace,
        turn: &Turn,
        files: &[NewFile],
        facts: &dyn Facts,
    ) -> Vec<Judgement> {
        let mut judgements = self.review_by_own_rules(workspace, turn, files, facts);
        if let Some(users) = &self.users {
            let bounds = users.review_by_own_rules(workspace, turn, files, facts);
            judgements.iter_mut().zip(bounds).for_each(|(it, bound)| it.limit_to(&bound));
        }
        judgements
    }

    /// The judgement of a file that is about to be written, if it is litter for sure whatever the
    /// turn goes on to do. It can be archived or redirected at once, where others wait for the review.
    pub fn judge_write(
        &self,
        workspace: &Workspace,
        turn: &Turn,
        new: &NewFile,
        facts: &impl Facts,
    ) -> Option<Judgement> {
        let verdict = self.classify(workspace, new.path, facts);
        let is_marked_and_loose = || {
            let layout = Layout::new(&self.rules, workspace.style(), facts);
            let file = File::new(self, &layout, new.path, new.head);
            self.rules.review
                && file.kind == Kind::Script
                && file.is_marked()
                && (file.is_at_root() || file.temporary_folder().is_some())
                && !facts.tracked(new.path)
        };
        if !verdict.finding.takes() && !is_marked_and_loose() {
            return None;
        }
        let judgement = self.review(workspace, turn, std::slice::from_ref(new), facts).pop()?;
        (judgement.outcome == Outcome::SetAside).then(|| match verdict.finding.takes() {
            true => Judgement::by_name(&verdict.finding, judgement.kind),
            false => judgement,
        })
    }

    fn review_by_own_rules(
        &self,
        workspace: &Workspace,
        turn: &Turn,
        files: &[NewFile],
        facts: &dyn Facts,
    ) -> Vec<Judgement> {
        let layout = Layout::new(&self.rules, workspace.style(), facts);
        if !self.rules.review {
            return files.iter().map(|new| self.by_name_alone(workspace, new, &layout)).collect();
        }
        let paths = files.iter().map(|it| it.path).chain(turn.folders.iter().map(|it| it.path));
        let is_foreign = turn.requests.are_in_unknown_language();
        let message = FinalMessage::read(turn.final_message.unwrap_or_default(), is_foreign, paths);
        let subjects = files.iter().map(|new| {
            Subject::new(
                File::new(self, &layout, normal_or_empty(new.path), new.head),
                new,
                &message,
            )
        });
        let subjects: Vec<_> = subjects.collect();
        let context = Context::new(turn, &message, &subjects);
        let mut judgements: Vec<_> =
            subjects.iter().map(|subject| self.judge_one(workspace, subject, &context)).collect();
        structure::apply(&subjects, &context, &mut judgements);
        for judgement in &mut judgements {
            self.keep_by_kind(judgement);
        }
        judgements
    }

    fn judge_one(&self, workspace: &Workspace, subject: &Subject, context: &Context) -> Judgement {
        let file = &subject.file;
        if let Some(finding) = self.kept_by_settings(workspace, file) {
            return Judgement { is_spoken_for: true, ..Judgement::by_name(&finding, file.kind) };
        }
        let is_chosen = subject.listed.is_some() || subject.is_marked;
        if file.is_in_unjudged_folder() && !is_chosen && !subject.new.was_litter {
            let why = "in a folder of other people's code, build output or test data";
            let kept = Judgement::by_name(&Finding::new(Rule::ProtectedDir, why), file.kind);
            return Judgement { is_spoken_for: context.turn.requests.names(file.path), ..kept };
        }
        let used = signals::use_of(subject, context);
        let sign = signals::name::of(subject, context, used);
        let ground = signals::wanted::of(subject, context, sign.grade);
        let wanted = ground.map_or(Wanted::No, |(wanted, _)| wanted);
        let (kind, outcome) =
            (sign.kind.unwrap_or(file.kind), table::outcome(wanted, sign.grade, used));
        let mut judgement = match ground {
            Some((Wanted::Yes, ground)) => Judgement {
                is_spoken_for: ground.voice != Voice::Custom
                    || subject.mention >= Mention::Listed
                    || subject.new.ignored,
                ..Judgement::new(outcome, kind, ground.id, ground.reason)
            },
            _ if outcome == Outcome::Keep && (sign.grade > Grade::Plain || ground.is_some()) => {
                let plain =
                    Judgement::new(outcome, kind, Rule::NoRule.id(), "nothing marks it as litter");
                Judgement { doubt: ground.map(|(_, doubt)| doubt.id), ..plain }
            }
            Some((_, doubt)) if outcome < table::outcome(Wanted::No, sign.grade, used) => {
                let reason = format!("{}, but {}", sign.reason, doubt.reason);
                Judgement {
                    doubt: Some(doubt.id),
                    ..Judgement::new(outcome, kind, sign.rule, reason)
                }
            }
            _ => Judgement::new(outcome, kind, sign.rule, sign.reason),
        };
        judgement.is_own = subject.is_own();
        if wanted == Wanted::No && sign.grade == Grade::Sure {
            (judgement.is_sure, judgement.doubt) = (true, (!subject.is_own()).then_some("not-own"));
        }
        // The mark and the user's own lists take any kind that the settings do not limit.
        if !is_chosen || self.rules.kinds.contains_key(&kind) {
            judgement.outcome = outcome.min(self.rules.outcome_for(kind).max(Outcome::Name));
            judgement.doubt = judgement.doubt.or((judgement.outcome < outcome).then_some("kind"));
        }
        judgement
    }

    fn by_name_alone(&self, workspace: &Workspace, new: &NewFile, layout: &Layout) -> Judgement {
        let path = normal_or_empty(new.path);
        let finding = match new.maker {
            Maker::FileTool | Maker::Command => self
                .switched_off_or_excluded(workspace, path)
                .unwrap_or_else(|| self.judge_name(path, layout, Peers::Count)),
            _ => Finding::new(Rule::NoRule, "no call named it as an output"),
        };
        Judgement::by_name(&finding, file::kind_by_name(self, path))
    }

    fn switched_off_or_excluded(&self, workspace: &Workspace, path: &str) -> Option<Finding> {
        match workspace.relative(path) {
            _ if !self.rules.enabled => {
                Some(Finding::new(Rule::Disabled, "interception is switched off"))
            }
            None => Some(Finding::new(Rule::OutsideWorkspace, "not inside the workspace")),
            Some(path) => self.exclusion(&path, workspace.style()),
        }
    }

    fn kept_by_settings(&self, workspace: &Workspace, file: &File) -> Option<Finding> {
        let listed = self.rules.protect_dirs.as_ref();
        self.switched_off_or_excluded(workspace, file.path)
            .or_else(|| listed.and_then(|_| self.protection(file.path, "", workspace.style())))
    }

    fn keep_by_kind(&self, judgement: &mut Judgement) {
        let kind = judgement.kind;
        if judgement.outcome > Outcome::Keep && self.rules.outcome_for(kind) == Outcome::Keep {
            let reason = format!("the settings keep every file of the kind `{}`", kind.id());
            *judgement = Judgement::new(Outcome::Keep, kind, "kind-kept", reason);
        }
    }
}

/// A path with an empty part is not workspace-relative. The empty path, which stands in, is kept.
fn normal_or_empty(path: &str) -> &str {
    if path.split('/').any(str::is_empty) { "" } else { path }
}
