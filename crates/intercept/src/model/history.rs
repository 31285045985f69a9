//! What reviews, `tidy` and the person have decided in a workspace.

use std::collections::{BTreeMap, HashSet};
use std::time::SystemTime;

use scratch_vault_classify::review::{Kind, Outcome};
use serde::{Deserialize, Serialize};

/// Past this many judgements, the oldest turns are forgotten.
const MAX_JUDGED: usize = 10_000;

/// What was decided about one file, and why.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Judged {
    pub(crate) path: String,
    outcome: String,
    kind: String,
    pub(crate) rule: String,
    pub(crate) reason: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) entry: Option<String>,
}

impl Judged {
    /// A file for [`set_aside`](crate::Interceptor::set_aside). `rule` is a stable id, and `reason` a phrase for people.
    pub fn new(
        path: impl Into<String>,
        kind: Kind,
        rule: impl Into<String>,
        reason: impl Into<String>,
    ) -> Self {
        Self {
            path: path.into(),
            outcome: Outcome::SetAside.id().into(),
            kind: kind.id().into(),
            rule: rule.into(),
            reason: reason.into(),
            entry: None,
        }
    }

    pub(crate) fn with_outcome(self, outcome: Outcome) -> Self {
        Self { outcome: outcome.id().into(), ..self }
    }

    pub(crate) fn at(self, path: String) -> Self {
        Self { path, ..self }
    }

    /// Its path in the workspace, with `/`.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Whether it was kept, named or set aside.
    pub fn outcome(&self) -> Outcome {
        Outcome::from_id(&self.outcome).unwrap_or(Outcome::Keep)
    }

    /// What sort of file it is, if that is known.
    pub fn kind(&self) -> Option<Kind> {
        Kind::from_id(&self.kind)
    }

    /// The id of the rule that decided.
    pub fn rule(&self) -> &str {
        &self.rule
    }

    /// The grounds, as a phrase for a person.
    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// Its vault entry, if it was set aside.
    pub fn entry(&self) -> Option<&str> {
        self.entry.as_deref()
    }
}

/// One turn's review, or one run of `tidy`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ReviewedTurn {
    /// What [`undo`](crate::Interceptor::undo) knows it by.
    pub id: String,
    /// The session's id.
    pub session: String,
    /// When it was reviewed.
    pub time: SystemTime,
    /// Whether the person set these files aside.
    pub by_tidy: bool,
    /// What it set aside, and what it kept or named that is still there and has not been judged since.
    pub files: Vec<Judged>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct History {
    /// Oldest first.
    pub turns: Vec<ReviewedTurn>,
    /// The files that were asked for after, or without, a review. This stands over `turns`.
    pub kept: BTreeMap<String, Judged>,
}

impl History {
    /// The latest judgement of each file.
    pub fn judgements(&self) -> BTreeMap<&str, &Judged> {
        let all = self.turns.iter().flat_map(|turn| &turn.files).chain(self.kept.values());
        let mut latest = BTreeMap::new();
        latest.extend(all.map(|file| (&*file.path, file)));
        latest
    }

    pub fn judgement(&self, path: &str) -> Option<&Judged> {
        let mut newest_first = self.turns.iter().rev().flat_map(|turn| &turn.files);
        self.kept.get(path).or_else(|| newest_first.find(|file| file.path == path))
    }

    /// The latest turn that set something aside.
    pub fn last_taking(&self) -> Option<&ReviewedTurn> {
        let takes = |file: &Judged| file.outcome() == Outcome::SetAside;
        self.turns.iter().rfind(|turn| turn.files.iter().any(takes))
    }

    pub fn keep(&mut self, path: &str, rule: &str, reason: &str) {
        let (path, rule, reason) = (path.to_owned(), rule.to_owned(), reason.to_owned());
        let (outcome, kind) = (Outcome::Keep.id().into(), String::new());
        self.kept.insert(path.clone(), Judged { path, outcome, kind, rule, reason, entry: None });
    }

    /// Forgets that files were set aside, where `test` accepts the time and the path.
    pub fn forget(&mut self, test: impl Fn(SystemTime, &str) -> bool) {
        for turn in &mut self.turns {
            turn.files
                .retain(|file| file.outcome() != Outcome::SetAside || !test(turn.time, &file.path));
        }
        self.turns.retain(|turn| !turn.files.is_empty());
    }

    /// Adds a turn in place of an earlier review of it, and forgets what no longer holds.
    pub fn add(&mut self, turn: ReviewedTurn, exists: impl Fn(&str) -> bool) {
        let judged: HashSet<_> = turn.files.iter().map(|file| &*file.path).collect();
        let holds = |path: &str| !judged.contains(path) && exists(path);
        self.kept.retain(|path, _| holds(path));
        let mut room = MAX_JUDGED.saturating_sub(turn.files.len());
        for earlier in self.turns.iter_mut().rev() {
            if earlier.id == turn.id || earlier.files.len() > room {
                earlier.files.clear();
            }
            earlier.files.retain(|file| file.outcome() == Outcome::SetAside || holds(&file.path));
            room -= earlier.files.len();
        }
        self.turns.push(turn);
        self.turns.retain(|turn| !turn.files.is_empty());
    }
}

/// A file that would have been moved.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Sighting {
    pub(crate) ts: String,
    pub(crate) session_id: String,
    pub(crate) path: String,
    pub(crate) rule: String,
    pub(crate) reason: String,
}

impl Sighting {
    /// When it was written, in RFC 3339.
    pub fn timestamp(&self) -> &str {
        &self.ts
    }

    /// The session that wrote it.
    pub fn session_id(&self) -> &str {
        &self.session_id
    }

    /// Its path in the workspace.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The id of the rule that matched.
    pub fn rule(&self) -> &str {
        &self.rule
    }

    /// The rule's explanation.
    pub fn reason(&self) -> &str {
        &self.reason
    }
}
