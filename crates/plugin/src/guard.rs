//! What the vault must know about a workspace before it imports or promotes.

use camino::Utf8Path;
use scratch_vault_classify::{PathStyle, Rule, Workspace};
use scratch_vault_intercept::facts::DiskFacts;
use scratch_vault_store::{Guard, Judgement, Protection};

use crate::Engine;

impl Engine {
    /// The guard for [`Vault::import`](scratch_vault_store::Vault::import) and `promote` in this workspace.
    /// For a project's own rules, call it on [`for_session`](Self::for_session)'s engine.
    pub fn guard(&self, workspace: &Utf8Path) -> impl Guard {
        let classifier = self.interceptor.classifier();
        let root = Workspace::new(workspace.as_str(), PathStyle::NATIVE);
        let facts = DiskFacts::new(workspace).absent(true);
        move |path: &str| {
            let off_limits = classifier.off_limits(&root, path);
            let protection = match off_limits.as_ref().map(|verdict| verdict.rule()) {
                _ if path
                    .rsplit('/')
                    .skip(1)
                    .any(|folder| classifier.is_protected_dir(folder, PathStyle::NATIVE)) =>
                {
                    Some(Protection::ProtectedFolder)
                }
                Some(Rule::Manifest) => Some(Protection::Manifest),
                Some(_) => Some(Protection::Excluded),
                None => facts.is_tracked(path).then_some(Protection::Tracked),
            };
            let verdict = off_limits.unwrap_or_else(|| classifier.classify(&root, path, &facts));
            Judgement::new(verdict.action().id(), verdict.rule().id()).protection(protection)
        }
    }
}
