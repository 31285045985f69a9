//! Turning one file's keys into settings, with a warning for each slip.

use camino::Utf8Path;

use super::file::Member;
use super::keys::{self, KEEPING_KEYS, KEYS, PROJECT_KEYS, Slot, nearest};
use super::{Environment, InterceptMode, Settings, Source, field};
use crate::text::{plain, shortened};

/// More than this many, and the file is probably not ours.
const MAX_WARNINGS: usize = 30;
const MODE_KEY: &str = "interceptMode";

/// What one file says.
pub(super) struct Reading<'a> {
    path: &'a Utf8Path,
    /// The defaults, with what the file validly sets.
    pub settings: Settings,
    /// The keys that it sets, each with its line.
    pub set: Vec<(&'static str, usize)>,
    /// The keys whose value is wrong, and those that an unknown key may have stood for.
    mistaken: Vec<&'static str>,
    warnings: Vec<String>,
    warnings_left_out: usize,
    has_said_it_stops: bool,
}

impl<'a> Reading<'a> {
    pub fn of(
        path: &'a Utf8Path,
        members: &[Member],
        source: Source,
        defaults: Settings,
        environment: &Environment,
    ) -> Self {
        let (set, mistaken, warnings) = Default::default();
        let mut this = Self {
            path,
            settings: defaults,
            set,
            mistaken,
            warnings,
            warnings_left_out: 0,
            has_said_it_stops: false,
        };
        let mut seen = Vec::new();
        for member in members.iter().filter(|member| !is_remark(&member.key)) {
            let Member { key, value, line } = member;
            let Some(&(name, slot)) = keys::find(key) else {
                this.note_unknown(member);
                continue;
            };
            if source == Source::Project && !PROJECT_KEYS.contains(&name) {
                this.warn(*line, || format!("a project cannot set `{name}`, so it is ignored"));
                continue;
            }
            if name != key {
                this.warn(*line, || format!("`{key}` is read as `{name}`"));
            }
            if seen.contains(&name) {
                this.mistaken.push(name);
                this.warn(*line, || format!("`{name}` is set more than once; the last applies"));
            } else {
                seen.push(name);
            }
            let stored = field::store(slot(&mut this.settings), value, source, environment);
            // A pattern that is left out of a list takes no file.
            let is_harmless =
                stored.is_set && matches!(slot(&mut this.settings), Slot::Patterns(_));
            this.mistaken.extend((!stored.faults.is_empty() && !is_harmless).then_some(name));
            for fault in &stored.faults {
                this.warn(*line, || format!("`{name}` {fault}"));
            }
            if stored.is_set {
                this.set.retain(|(earlier, _)| *earlier != name);
                this.set.push((name, *line));
            }
        }
        this
    }

    fn note_unknown(&mut self, Member { key, line, .. }: &Member) {
        let names = || KEYS.iter().map(|(name, _)| *name);
        let is_near = |name: &&str| {
            key.len().abs_diff(name.len()) <= 2 && strsim::osa_distance(key, name) <= 2
        };
        // One that is like no key may have been meant as any.
        let is_like_any = names().any(|name| is_near(&name));
        let meant = names().filter(|name| is_near(name) || !is_like_any);
        let new: Vec<_> = meant.filter(|name| !self.mistaken.contains(name)).collect();
        self.mistaken.extend(new);
        // Whoever tried to set the mode wanted something other than moving files.
        let is_mode = is_near(&MODE_KEY) && self.set.iter().all(|(name, _)| *name != MODE_KEY);
        if is_mode {
            self.settings.intercept_mode = InterceptMode::Report;
            self.set.push((MODE_KEY, *line));
        }
        self.warn(*line, || {
            let (written, meant) = (shortened(key, 60), nearest(key, names()));
            let outcome = if is_mode { r#", so "report" applies"# } else { "" };
            format!("`{written}` is not a setting{outcome}; did you mean `{meant}`?")
        });
    }

    pub fn has_mistaken(&self, keys: &[&str]) -> bool {
        self.mistaken.iter().any(|key| keys.contains(key))
    }

    pub fn warn(&mut self, line: usize, message: impl FnOnce() -> String) {
        let text = |message: String| format!("{}:{line}: {}", self.path, plain(&message));
        if !self.has_said_it_stops && self.has_mistaken(KEEPING_KEYS) {
            self.has_said_it_stops = true;
            let text = text(message());
            let stop = if text.ends_with('?') { "" } else { "." };
            // A session's start shows only the first.
            self.warnings
                .insert(0, format!("{text}{stop} Until it is fixed, nothing is set aside"));
        } else if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(text(message()));
        } else {
            self.warnings_left_out += 1;
        }
    }

    pub fn take_warnings(&mut self) -> Vec<String> {
        let (path, left_out) = (self.path, self.warnings_left_out);
        let mut warnings = std::mem::take(&mut self.warnings);
        warnings.extend(
            (left_out > 0).then(|| format!("{path}: {left_out} more warnings are left out")),
        );
        warnings
    }
}

/// `$schema`, and the keys that people use for comments where JSON has none.
fn is_remark(key: &str) -> bool {
    key.starts_with("//") || matches!(key, "$schema" | "$comment" | "_comment")
}
