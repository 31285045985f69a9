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
mod doubts;
mod evidence;
mod file;
mod judgement;
mod links;
mod looks;
mod message;
mod requested;
mod rules;
mod subject;

use self::context::Context;
pub use self::evidence::{Maker, NewFile, Turn};
use self::file::File;
pub use self::judgement::Judgement;
use self::message::final_message::FinalMessage;
pub use self::message::requests::Requests;
use self::subject::Subject;
use crate::guards::Peers;
pub use crate::kinds::{Kind, Outcome};
use crate::layout::Layout;
use crate::verdict::Finding;
use crate::{Classifier, Facts, Rule, Verdict, Workspace};

impl Classifier {
    /// Whether the review is switched on.
    pub fn reviews(&self) -> bool {
        self.rules.review
    }

    /// One judgement for each of the turn's new `files`, in their order. The `facts` must treat
    /// them as untracked.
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
        let layout = Layout::new(&self.rules, workspace.style(), facts);
        if !self.rules.review {
            return files.iter().map(|new| self.by_name_alone(workspace, new, &layout)).collect();
        }
        let message = FinalMessage::read(
            turn.final_message.unwrap_or_default(),
            files.iter().map(|new| new.path),
        );
        let subjects = files.iter().map(|new| {
            Subject::new(
                File::new(self, &layout, normal_or_empty(new.path), new.head),
                new,
                &message,
            )
        });
        let subjects: Vec<_> = subjects.collect();
        let context = Context::new(turn, &message, &subjects);
        let judge = |subject: &Subject| {
            if let Some(finding) = self.keep_rule(workspace, &subject.file) {
                return Judgement::by_name(&finding, subject.file.kind);
            }
            let mut judgement = rules::judge(subject, &context);
            doubts::apply(&mut judgement, subject, &context);
            self.limit_by_kind(judgement, &subject.file)
        };
        let mut judgements: Vec<_> = subjects.iter().map(judge).collect();
        links::follow(&subjects, &mut judgements);
        judgements
    }

    /// Whether the file at `path` looks like litter by itself, with no turn to go by. `head` is its
    /// first bytes, and can only clear it: a caller may ask without them first. The outcome is
    /// always [`Outcome::Name`].
    pub fn litter(
        &self,
        workspace: &Workspace,
        path: &str,
        head: &[u8],
        facts: &dyn Facts,
    ) -> Option<Judgement> {
        let path = workspace.relative(path)?;
        let layout = Layout::new(&self.rules, workspace.style(), facts);
        let file = File::new(self, &layout, &path, head);
        let judgement = match file.name_rule() {
            finding if finding.is_users_choice => Judgement::by_name(finding, file.kind),
            _ => looks::find(&file)?.judgement(&file),
        };
        let is_kept = self.rules.outcome_for(judgement.kind) == Outcome::Keep
            || self.keep_rule(workspace, &file).is_some()
            || facts.promoted(&path);
        (!is_kept).then_some(Judgement { outcome: Outcome::Name, ..judgement })
    }

    /// Whether a file with this verdict is archived, or redirected, as soon as it is written. The
    /// others wait for the review.
    pub fn holds_at_write(&self, verdict: &Verdict) -> bool {
        let Some(path) = verdict.relative_path().filter(|_| verdict.finding.takes()) else {
            return false;
        };
        let allowed = self.rules.outcome_for(file::kind_by_name(self, path));
        !self.rules.review
            || allowed == Outcome::SetAside
            || (verdict.finding.is_users_choice && allowed != Outcome::Keep)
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

    /// What keeps a file whatever the evidence.
    fn keep_rule(&self, workspace: &Workspace, file: &File) -> Option<Finding> {
        let listed = || {
            self.rules
                .protect_dirs
                .as_ref()
                .and_then(|_| self.protection(file.path, "", workspace.style()))
        };
        let unjudged = || {
            let why = "in a folder of other people's code, build output or test data";
            (file.is_in_unjudged_folder() && !file.name_rule().is_users_choice)
                .then(|| Finding::new(Rule::ProtectedDir, why))
        };
        self.switched_off_or_excluded(workspace, file.path).or_else(listed).or_else(unjudged)
    }

    fn limit_by_kind(&self, mut judgement: Judgement, file: &File) -> Judgement {
        let allowed = self.rules.outcome_for(judgement.kind);
        if allowed == Outcome::Keep && judgement.outcome > allowed {
            let reason =
                format!("the settings keep every file of the kind `{}`", judgement.kind.id());
            return Judgement::new(Outcome::Keep, judgement.kind, "kind-kept", reason);
        }
        if !file.name_rule().is_users_choice {
            judgement.outcome = judgement.outcome.min(allowed);
        }
        judgement
    }
}

/// A path with an empty part is not workspace-relative. The empty path, which stands in, is kept.
fn normal_or_empty(path: &str) -> &str {
    if path.split('/').any(str::is_empty) { "" } else { path }
}
