//! The litter that a commit or a branch adds.

use std::collections::HashSet;

use super::looks::Looks;
use super::{Error, Litter, Report, Tidy, git};

impl Tidy<'_> {
    /// The files that look like litter among those that are staged as new, or that the commits
    /// since `base` add. It needs no vault, but spares what one remembers as wanted.
    pub fn check(&mut self, base: Option<&str>) -> Result<Report, Error> {
        let root = self.session.workspace();
        let added = git::added_files(root, base)?;
        let view = self.engine.interceptor().view(root).ok();
        let looks = Looks::new(root, self.classifier(), &added);
        let mut report = Report { examined: added.len(), ..Report::default() };
        for path in added.iter().filter(|path| self.is_within(path)) {
            let is_wanted = || view.as_ref().is_some_and(|view| view.is_wanted(path));
            if let Some(judgement) = looks.judge(path).filter(|_| !is_wanted()) {
                let mut file = Litter::by_looks(path, &judgement);
                // A file that is staged and then deleted is committed all the same.
                file.measure(root);
                report.files.push(file);
            }
        }
        if !report.files.is_empty() {
            let mut others = self.walk(&mut report.warnings);
            let suspects: HashSet<_> = report.files.iter().map(|file| &file.path).collect();
            others.retain(|path| !suspects.contains(path));
            self.leave_out_used(&mut report, others);
        }
        Ok(report)
    }
}
