//! The state that 0.4 wrote: `loans.json`, and a file for each session.

use std::collections::{BTreeMap, BTreeSet};

use camino::Utf8PathBuf;
use scratch_vault_classify::review::Requests;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::{EARLIER_TURN, Reader, StoredScript};
use crate::error::Result;
use crate::model::{
    self, Access, CallKind, FileVersion, Fingerprint, Hold, MatchedRule, Moved, Notice, NoticeKind,
    OperationKind, Owner, PathState, PendingCall, Record, Revision, ScratchCopy, SessionState,
};
use crate::persist::{session_file, unless_damaged};

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Session {
    held: BTreeMap<String, StoredScript>,
    calls: BTreeMap<String, Call>,
    named: Vec<String>,
    real_files: Vec<String>,
    set_aside: BTreeSet<String>,
    shell_folders: BTreeMap<String, Option<String>>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct Call {
    source: CallKind,
    draft: Option<(String, MatchedRule)>,
}

#[derive(Debug, Deserialize)]
struct Loan {
    session: String,
    owner: Owner,
    until: Until,
    calls: BTreeSet<(String, String)>,
    lent: Lent,
    #[serde(default)]
    contested: bool,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Until {
    CallEnds,
    TurnEnds,
    HostStops,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Lent {
    Expected { why: MatchedRule, sha256: Option<String> },
    InTransit { leaving: Option<String> },
    Placed(FileVersion),
    Folder,
}

impl Reader<'_> {
    /// `scratch_of` gives a session's scratch folder, which 0.4 did not note.
    pub(super) fn read_0_4(&mut self, scratch_of: impl Fn(&str) -> Utf8PathBuf) -> Result<()> {
        let loans: Option<Map<String, Value>> = unless_damaged(self.dir.load("loans.json"))?;
        let loans = loans.unwrap_or_default().into_iter();
        let loans: Vec<_> =
            loans.filter_map(|(path, it)| Some((path, Loan::deserialize(it).ok()?))).collect();
        let lenders = loans.iter().map(|(_, loan)| loan.session.clone());
        let mut loans_of: BTreeMap<_, Vec<_>> = self
            .dir
            .json_files_in("sessions")
            .into_iter()
            .chain(lenders)
            .map(|id| (id, Vec::new()))
            .collect();
        for (path, loan) in loans {
            loans_of.entry(loan.session.clone()).or_default().push((path, loan));
        }
        for (id, loans) in loans_of {
            let old = unless_damaged(self.dir.load(&session_file("sessions", &id)))?;
            self.read_session_0_4(&id, old.unwrap_or_default(), loans, scratch_of(&id));
        }
        Ok(())
    }

    fn read_session_0_4(
        &mut self,
        id: &str,
        old: Session,
        loans: Vec<(String, Loan)>,
        scratch: Utf8PathBuf,
    ) {
        let is_under_way = !loans.is_empty() || !old.calls.is_empty() || !old.set_aside.is_empty();
        let mut session = SessionState {
            scratch: scratch.clone(),
            has_scripts: true,
            requests: Requests::from_names(old.named).to_stored(),
            code_files: old.real_files,
            shell_folders: old.shell_folders,
            ..SessionState::default()
        };
        let (mut records, mut untold) = (BTreeMap::new(), Vec::new());
        for (path, held) in old.held {
            // No fingerprint is known, so the copy is read once to see whether it has changed.
            let revision = self.revision(held, ScratchCopy::Outdated(Fingerprint::default()));
            if old.set_aside.contains(&path) {
                let notice = Notice::new(&path, NoticeKind::SetAside(revision.entry.clone()));
                self.read.state.notices.push(Notice { awaits: Some(id.to_owned()), ..notice });
                untold.push(Moved {
                    path: path.clone(),
                    revision: Some(revision.clone()),
                    ..Moved::default()
                });
            }
            records.insert(path, Record::new(PathState::Stored { revision }));
        }
        self.log(OperationKind::Review, (id, &format!("{EARLIER_TURN}-{id}"), self.now), untold);
        for (call_id, call) in old.calls {
            if let Some((path, rule)) = call.draft {
                let until = model::Until::CallEnds(call_id.clone(), Access::Writes);
                let holds = [Hold { session: id.to_owned(), until }].into();
                records
                    .entry(path)
                    .or_insert(Record { holds, ..Record::new(PathState::Redirected { rule }) });
            }
            session.calls.insert(call_id, PendingCall { kind: call.source, ..Default::default() });
        }
        for (path, loan) in loans {
            let holds = holds_of(&loan, &mut session);
            let revision = records.get(&path).and_then(|it| it.state.revision()).cloned();
            match loan.lent {
                Lent::Folder => drop(self.read.state.folders.insert(path, holds)),
                lent => records.extend(
                    state_of(lent, revision).map(|it| (path, Record { holds, ..Record::new(it) })),
                ),
            }
        }
        for (path, record) in records {
            let (sessions, scratch) = (vec![id.to_owned()], Some(scratch.clone()));
            self.records.entry(path).or_default().push(Record { sessions, scratch, ..record });
        }
        let sessions =
            if is_under_way { &mut self.read.state.sessions } else { &mut self.read.resting };
        sessions.entry(id.to_owned()).or_insert(session);
    }
}

/// Also notes the loan's host and calls in its session.
fn holds_of(loan: &Loan, session: &mut SessionState) -> BTreeSet<Hold> {
    let access = if loan.contested { Access::Reads } else { Access::Writes };
    let calls = loan.calls.iter().filter(|(session, _)| *session == loan.session).map(|(_, id)| id);
    session.owner = loan.owner;
    for id in calls.clone() {
        session.calls.entry(id.clone()).or_default();
    }
    let lasting = match loan.until {
        Until::CallEnds => None,
        Until::TurnEnds => Some(model::Until::TurnEnds),
        Until::HostStops => Some(model::Until::HostStops),
    };
    let untils = calls.map(|id| model::Until::CallEnds(id.clone(), access)).chain(lasting);
    untils.map(|until| Hold { session: loan.session.clone(), until }).collect()
}

fn state_of(lent: Lent, revision: Option<Revision>) -> Option<PathState> {
    Some(match (lent, revision) {
        (Lent::Expected { why, sha256 }, _) => PathState::Claimed { rule: Some(why), sha256 },
        (Lent::Placed(placed), None) => {
            let rule = MatchedRule { rule: "scratch-name".into(), reason: "it was lent".into() };
            PathState::Claimed { rule: Some(rule), sha256: Some(placed.sha256) }
        }
        (Lent::Placed(placed), Some(revision)) if placed.sha256 != revision.version.sha256 => {
            PathState::Refreshing { revision, leaving: placed.sha256 }
        }
        (Lent::Placed(_), Some(revision)) => {
            PathState::Lent { revision, seen: Fingerprint::default(), index: None }
        }
        (Lent::InTransit { leaving: Some(leaving) }, Some(revision)) => {
            PathState::Removing { revision, leaving }
        }
        (Lent::InTransit { leaving: None }, Some(revision)) => {
            PathState::Restoring { revision, keep: None }
        }
        (Lent::InTransit { .. }, None) | (Lent::Folder, _) => return None,
    })
}
