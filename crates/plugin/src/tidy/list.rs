//! The litter that lies in a workspace.

use std::collections::HashMap;

use camino::Utf8Path;
use scratch_vault_classify::review::Outcome;
use scratch_vault_intercept::{Judged, WorkspaceView};

use super::looks::Looks;
use super::{Error, Litter, Report, Tidy};

impl Tidy<'_> {
    /// The untracked files that a review has named, or that look like litter by themselves.
    /// Changes nothing.
    pub fn list(&mut self) -> Result<Report, Error> {
        let root = self.session.workspace();
        let view = self.engine.interceptor().view(root).map_err(crate::Error::from)?;
        let looks = Looks::new(root, self.classifier(), &[]);
        let mut named = named_by_reviews(&view);
        let kinds = &self.engine.settings().kinds;
        let is_kept =
            |it: &Judged| it.kind().and_then(|kind| kinds.get(&kind)) == Some(&Outcome::Keep);
        named.retain(|path, judged| !looks.is_excluded(path) && !is_kept(judged));

        let mut report = Report::default();
        let walked = self.walk(&mut report.warnings);
        report.examined = walked.len();
        let mut files: Vec<_> =
            walked.into_iter().map(|path| (named.remove(&*path), path)).collect();
        // A review also sees into a worktree that lies in an ignored folder.
        let unseen = named.into_iter().filter(|(path, _)| is_in_nested_repository(root, path));
        files.extend(unseen.map(|(path, judged)| (Some(judged), path.to_owned())));

        let mut others = Vec::new();
        for (judged, path) in files {
            let is_open = self.is_within(&path) && !looks.disk.is_tracked(&path);
            let found = is_open.then(|| find(&path, judged, &looks)).flatten();
            match found.filter(|_| !view.is_wanted(&path) && !view.is_on_loan(&path)) {
                Some(mut file) => report.files.extend(file.measure(root).then_some(file)),
                None => others.push(path),
            }
        }
        let unsure = |why| format!("{why}; any file may be tracked, and so is left out");
        report.warnings.extend(looks.disk.git_failure().map(unsure));
        self.leave_out_used(&mut report, others);
        Ok(report)
    }
}

/// The files that their latest review named.
fn named_by_reviews(view: &WorkspaceView) -> HashMap<&str, &Judged> {
    let judged = view.turns().iter().flat_map(|turn| &turn.files);
    let mut latest: HashMap<_, _> = judged.map(|file| (file.path(), file)).collect();
    latest.retain(|_, file| file.outcome() == Outcome::Name);
    latest
}

fn find(path: &str, named: Option<&Judged>, looks: &Looks) -> Option<Litter> {
    let by_looks = looks.judge(path);
    match named {
        Some(judged) => Some(Litter::named(judged, by_looks.as_ref())),
        None => by_looks.map(|judgement| Litter::by_looks(path, &judgement)),
    }
}

fn is_in_nested_repository(root: &Utf8Path, path: &str) -> bool {
    path.match_indices('/').any(|(end, _)| root.join(&path[..end]).join(".git").exists())
}
