//! Reading one value of the settings file. A wrong one changes nothing, and says what would do.

use std::collections::BTreeMap;
use std::fmt;

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_classify::review::{Kind, Outcome};
use serde_json::Value;

use super::keys::{Slot, nearest};
use super::values::{Bounds, OUTCOMES};
use super::{Environment, InterceptMode, Source, expand, pattern_cost};
use crate::text::shortened;

pub(super) struct Stored {
    /// Whether the slot took a value.
    pub is_set: bool,
    pub faults: Vec<Fault>,
}

/// It displays as the rest of a sentence that starts with the key.
pub(super) struct Fault {
    pub what: String,
    outcome: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.what, self.outcome)
    }
}

const IGNORED: &str = "; it is ignored";

/// Stores `value` in `slot`, as far as it is right.
pub(super) fn store(
    slot: Slot,
    value: &Value,
    source: Source,
    environment: &Environment,
) -> Stored {
    let mut field = Field { value, source, faults: Vec::new() };
    let is_set = !value.is_null() && field.store(slot, environment).is_some();
    Stored { is_set, faults: field.faults }
}

struct Field<'a> {
    value: &'a Value,
    source: Source,
    faults: Vec<Fault>,
}

impl Field<'_> {
    fn store(&mut self, slot: Slot, environment: &Environment) -> Option<()> {
        match slot {
            Slot::Switch(slot) => *slot = self.switch()?,
            Slot::Mode(slot) => *slot = self.mode(),
            Slot::Amount(slot, bounds) => *slot = self.number(&bounds)? as u64,
            Slot::Count(slot, bounds) => *slot = self.number(&bounds)? as usize,
            Slot::Days(slot, bounds) => *slot = self.number(&bounds)?,
            Slot::List(slot) => *slot = self.list()?,
            Slot::ExtensionList(slot) => {
                *slot = self.list()?.iter().map(|e| dotted(&e.to_lowercase())).collect();
            }
            Slot::Override(slot) => *slot = Some(self.list()?),
            Slot::Patterns(slot) => *slot = Some(self.patterns()?),
            Slot::Map(slot) => *slot = self.map()?,
            Slot::ExtensionMap(slot) => {
                *slot = self.map()?.into_iter().map(|(name, e)| (name, dotted(&e))).collect();
            }
            Slot::Kinds(slot) => *slot = self.kinds()?,
            Slot::VaultDir(slot) => *slot = self.path(&environment.dsh_home(), environment)?,
            Slot::ScratchRoot(slot) => {
                *slot = Some(self.path(&environment.temp_dir(), environment)?)
            }
        }
        Some(())
    }

    fn fault(&mut self, what: String, outcome: impl Into<String>) {
        self.faults.push(Fault { what, outcome: outcome.into() });
    }

    fn refuse<T>(&mut self, wanted: &str, meant: Option<String>) -> Option<T> {
        let instead = if self.source == Source::User { "the default" } else { "your own setting" };
        self.replace(wanted, instead, meant);
        None
    }

    fn replace(&mut self, wanted: &str, instead: &str, meant: Option<String>) {
        let hint = meant.map(|meant| format!("; did you mean {meant}?")).unwrap_or_default();
        let what = format!("must be {wanted}, not {}", brief(self.value));
        self.fault(what, format!(", so {instead} applies{hint}"));
    }

    fn switch(&mut self) -> Option<bool> {
        self.value.as_bool().or_else(|| {
            let meant = match self.value.to_string().to_lowercase().trim_matches('"') {
                "true" | "yes" | "on" | "1" => Some(true),
                "false" | "no" | "off" | "0" => Some(false),
                _ => None,
            };
            self.refuse("true or false", meant.map(|meant| meant.to_string()))
        })
    }

    /// A slip must not lead to the mode that moves files.
    fn mode(&mut self) -> InterceptMode {
        let modes = [InterceptMode::Redirect, InterceptMode::Deny, InterceptMode::Report];
        let written = self.value.as_str().map(str::trim);
        let is_written = |word: &str| written.is_some_and(|text| text.eq_ignore_ascii_case(word));
        modes.into_iter().find(|mode| is_written(mode.as_str())).unwrap_or_else(|| {
            let meant = written.map(|text| nearest(text, modes.map(InterceptMode::as_str)));
            let meant = meant.map(|word| format!("{word:?}"));
            self.replace(r#""redirect", "deny" or "report""#, r#""report""#, meant);
            InterceptMode::Report
        })
    }

    fn number(&mut self, bounds: &Bounds) -> Option<f64> {
        let (least, most) = (*bounds.range.start(), *bounds.range.end());
        let quoted = || self.value.as_str()?.trim().parse().ok();
        let Some(number) = self.value.as_f64().or_else(quoted).filter(|n| !n.is_nan()) else {
            return self.refuse(&format!("a number from {least} to {most}"), None);
        };
        let clamped = number.clamp(least.into(), most.into());
        if clamped != number {
            self.replace(&format!("from {least} to {most}"), &clamped.to_string(), None);
        }
        Some(clamped)
    }

    fn list(&mut self) -> Option<Vec<String>> {
        let Some(items) = self.value.as_array() else {
            let meant = self.value.is_string().then(|| format!("[{}]", brief(self.value)));
            return self.refuse("a list of strings", meant);
        };
        let valid: Vec<_> = items.iter().filter_map(|item| self.text(item)).collect();
        (items.is_empty() || !valid.is_empty()).then_some(valid)
    }

    /// A pattern that is left out takes no file, so leaving one out is safe.
    fn patterns(&mut self) -> Option<Vec<String>> {
        let mut left = pattern_cost::budget(self.source);
        let mut patterns = self.list()?;
        patterns.retain(|pattern| {
            let why = match pattern_cost::of(pattern) {
                Ok(cost) if cost <= left => {
                    left -= cost;
                    return true;
                }
                Ok(_) => "makes the list too costly to compile".to_owned(),
                // The classifier reports the user's, by a check that a stranger could make slow.
                Err(_) if self.source == Source::User => return true,
                Err(why) => format!("is no regex ({why})"),
            };
            self.fault(format!("holds {}, which {why}", brief(&pattern.as_str().into())), IGNORED);
            false
        });
        Some(patterns)
    }

    fn kinds(&mut self) -> Option<BTreeMap<Kind, Outcome>> {
        let Some(members) = self.value.as_object() else {
            return self.refuse(r#"an object such as {"log": "set-aside"}"#, None);
        };
        let letters = |word: &str| word.replace(['-', '_', ' '], "").to_lowercase();
        let mut kinds = BTreeMap::new();
        for (name, value) in members.iter().filter(|(_, value)| !value.is_null()) {
            let Some(kind) = Kind::from_id(&letters(name)) else {
                // Finding the nearest is slow, and a stranger's file may hold thousands.
                let meant = (self.faults.len() < Kind::ALL.len())
                    .then(|| nearest(name, Kind::ALL.iter().map(|kind| kind.id())));
                let what = format!("has no kind {}", brief(&name.as_str().into()));
                self.fault(
                    what,
                    meant.map_or(IGNORED.into(), |it| format!("; did you mean {it:?}?")),
                );
                continue;
            };
            let written = value.as_str().map(letters);
            let outcome = OUTCOMES.into_iter().find(|it| Some(letters(it.id())) == written);
            if outcome.is_none() {
                let choices = r#""keep", "name" or "set-aside""#;
                let what = format!("must give {name:?} {choices}, not {}", brief(value));
                self.fault(what, r#", so "name" applies"#);
            }
            // As with the mode, a slip moves no file.
            kinds.insert(kind, outcome.unwrap_or(Outcome::Name));
        }
        Some(kinds)
    }

    fn map(&mut self) -> Option<BTreeMap<String, String>> {
        let Some(members) = self.value.as_object() else {
            return self.refuse("an object with a string for each language", None);
        };
        let valid: BTreeMap<_, _> = members
            .iter()
            .filter_map(|(language, value)| Some((language.clone(), self.text(value)?)))
            .collect();
        (!valid.is_empty()).then_some(valid)
    }

    fn text(&mut self, item: &Value) -> Option<String> {
        let fault = match item.as_str().map(str::trim) {
            // The `\b` of a regex and the `\t` of `tools\tmp` are control characters to JSON.
            Some(text) if text.contains(char::is_control) => "with a backslash that is not doubled",
            Some(text) if !text.is_empty() => return Some(text.to_owned()),
            _ => "in place of some text",
        };
        self.fault(format!("holds {} {fault}", brief(item)), IGNORED);
        None
    }

    fn path(&mut self, base: &Utf8Path, environment: &Environment) -> Option<Utf8PathBuf> {
        match self.value.as_str().map(str::trim) {
            None => self.refuse("a path", None),
            Some("") => None,
            // `"C:\temp\new"` is valid JSON, with a tab and a line break in it.
            Some(text) if text.contains(char::is_control) => {
                self.refuse("a path with each backslash doubled", None)
            }
            Some(text) => expand::path(text, base, environment)
                .map_err(|name| {
                    let what = format!("uses the variable {name}, which is not set");
                    self.fault(what, ", so the default applies");
                })
                .ok(),
        }
    }
}

fn dotted(extension: &str) -> String {
    format!(".{}", extension.trim_start_matches(['*', '.']))
}

/// A value as JSON, cut short enough for one line.
fn brief(value: &Value) -> String {
    shortened(&value.to_string(), 60).into_owned()
}
