//! The state that 0.4 wrote: `loans.json`, and a file for each session.
//!
//! A session is taken over at its next event, or once its host is dead. Until then 0.4 may still be serving it,
//! and its loans are left alone like any file of the person's.

use std::collections::{BTreeMap, BTreeSet};

use scratch_vault_classify::review::Requests;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::{StateDir, session_file};
use crate::error::Result;
use crate::model::{
    self, Access, CallKind, FileVersion, Fingerprint, Hold, MatchedRule, Note, Notice, NoticeKind,
    Owner, PathState, PendingCall, Record, ScratchCopy, State, StoredScript,
};

pub(super) const SESSIONS: &str = "sessions";
const LOANS: &str = "loans.json";

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Session {
    held: BTreeMap<String, StoredScript>,
    calls: BTreeMap<String, Call>,
    named: Vec<String>,
    real_files: Vec<String>,
    set_aside: BTreeSet<String>,
    collected: Vec<String>,
    news: Vec<String>,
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

impl StateDir<'_> {
    /// The path, session and host of each loan that 0.4 has out.
    pub fn legacy_loans(&self) -> Vec<(String, String, Owner)> {
        let loans = self.loans().unwrap_or_default().into_iter();
        loans.map(|(path, loan)| (path, loan.session, loan.owner)).collect()
    }

    /// The paths of the scripts that a session of 0.4 holds.
    pub fn legacy_scripts(&self, id: &str) -> Vec<String> {
        let session = self.load::<Session>(&session_file(SESSIONS, id)).ok().flatten();
        session.unwrap_or_default().held.into_keys().collect()
    }

    /// Adds what 0.4 knows of a session to `state`, and returns whether that is anything. Loans are looked for only
    /// if it has a file or `has_loans`, so that most events pay for one missing file.
    pub fn import(&self, id: &str, state: &mut State, has_loans: bool) -> Result<bool> {
        let old = self.load::<Session>(&session_file(SESSIONS, id))?;
        if old.is_none() && !has_loans {
            return Ok(false);
        }
        let mut loans = self.loans()?;
        loans.retain(|path, loan| loan.session == id && state.occupant(path).is_none());
        import_session(id, old.unwrap_or_default(), state);
        for (path, loan) in loans {
            import_loan(path, loan, state);
        }
        Ok(true)
    }

    /// Drops what was imported, once the new state is synced. A loan of an unknown kind stays as it is.
    pub fn drop_imported(&self, id: &str) -> Result<()> {
        if let Some(mut loans) = self.load::<Map<String, Value>>(LOANS)? {
            loans.retain(|_, loan| !Loan::deserialize(&*loan).is_ok_and(|it| it.session == id));
            self.save(LOANS, &loans, true)?;
        }
        self.dir.remove(&session_file(SESSIONS, id))
    }

    fn loans(&self) -> Result<BTreeMap<String, Loan>> {
        let loans = self.load::<Map<String, Value>>(LOANS)?.unwrap_or_default().into_iter();
        Ok(loans.filter_map(|(path, loan)| Some((path, Loan::deserialize(loan).ok()?))).collect())
    }
}

fn import_session(id: &str, old: Session, state: &mut State) {
    let session = state.sessions.entry(id.to_owned()).or_default();
    for (path, held) in old.held {
        if old.set_aside.contains(&path) {
            let kind = NoticeKind::SetAside(held.entry.clone());
            state.notices.push(Notice { path: path.clone(), kind, awaits: Some(id.to_owned()) });
        }
        // No fingerprint is known, so the copy is read once to see whether it has changed.
        let revision = held.into_revision(None, ScratchCopy::Outdated(Fingerprint::default()));
        if !session.files.get(&path).is_some_and(|known| known.state.occupies_path()) {
            session.files.insert(path, Box::new(Record::new(PathState::Stored { revision })));
        }
    }
    for (call_id, call) in old.calls {
        if let Some((path, rule)) = call.draft {
            let until = model::Until::CallEnds(call_id.clone(), Access::Writes);
            let holds = [Hold { session: id.to_owned(), until }].into();
            let record = Record { state: PathState::Redirected { rule }, holds };
            session.files.entry(path).or_insert(Box::new(record));
        }
        session.calls.insert(call_id, PendingCall { kind: call.source, ..Default::default() });
    }
    if session.requests.is_empty() {
        session.requests = Requests::from_names(old.named).to_stored();
    }
    let collected = Some(old.collected).filter(|paths| !paths.is_empty()).map(Note::Collected);
    let notes = old.news.into_iter().map(Note::Text).chain(collected);
    session.notes.extend(notes.map(|note| (None, note)));
    session.code_files.extend(old.real_files);
    session.shell_folders.extend(old.shell_folders);
}

fn import_loan(path: String, loan: Loan, state: &mut State) {
    let access = if loan.contested { Access::Reads } else { Access::Writes };
    let calls = loan.calls.into_iter().filter(|(session, _)| *session == loan.session);
    let calls: Vec<_> = calls.map(|(_, id)| id).collect();
    let lasting = match loan.until {
        Until::CallEnds => None,
        Until::TurnEnds => Some(model::Until::TurnEnds),
        Until::HostStops => Some(model::Until::HostStops),
    };
    let untils = calls.iter().map(|id| model::Until::CallEnds(id.clone(), access)).chain(lasting);
    let holds = untils.map(|until| Hold { session: loan.session.clone(), until }).collect();

    let session = state.sessions.entry(loan.session).or_default();
    session.owner = loan.owner;
    for id in calls {
        session.calls.entry(id).or_default();
    }
    let path_state = match (loan.lent, session.revision(&path).cloned()) {
        (Lent::Folder, _) => {
            state.folders.insert(path, holds);
            return;
        }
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
        (Lent::InTransit { .. }, None) => return,
    };
    session.files.insert(path, Box::new(Record { state: path_state, holds }));
}
