//! Reading one value of the settings file. A wrong one changes nothing, and says what would do.

use std::collections::BTreeMap;

use camino::{Utf8Path, Utf8PathBuf};
use serde_json::Value;

use super::keys::{Slot, nearest};
use super::values::Bounds;
use super::{Environment, InterceptMode, expand};

/// Stores `value` in `slot`, and returns what is wrong with it.
pub(super) fn store(slot: Slot, value: &Value, environment: &Environment) -> Vec<String> {
    let mut field = Field { value, faults: Vec::new() };
    if !value.is_null() {
        field.store(slot, environment);
    }
    field.faults
}

struct Field<'a> {
    value: &'a Value,
    faults: Vec<String>,
}

impl Field<'_> {
    fn store(&mut self, slot: Slot, environment: &Environment) -> Option<()> {
        match slot {
            Slot::Switch(slot) => *slot = self.switch()?,
            Slot::Mode(slot) => *slot = self.mode()?,
            Slot::Amount(slot, bounds) => *slot = self.number(&bounds)? as u64,
            Slot::Count(slot, bounds) => *slot = self.number(&bounds)? as usize,
            Slot::Days(slot, bounds) => *slot = self.number(&bounds)?,
            Slot::List(slot) => *slot = self.list()?,
            Slot::ExtensionList(slot) => {
                *slot = self.list()?.iter().map(|e| dotted(&e.to_lowercase())).collect();
            }
            Slot::Override(slot) => *slot = Some(self.list()?),
            Slot::Map(slot) => *slot = self.map()?,
            Slot::ExtensionMap(slot) => {
                *slot = self.map()?.into_iter().map(|(name, e)| (name, dotted(&e))).collect();
            }
            Slot::VaultDir(slot) => *slot = self.path(&environment.dsh_home(), environment)?,
            Slot::ScratchRoot(slot) => {
                *slot = Some(self.path(&environment.temp_dir(), environment)?)
            }
        }
        Some(())
    }

    fn refuse<T>(&mut self, wanted: &str, meant: Option<String>) -> Option<T> {
        let hint = meant.map(|meant| format!("; did you mean {meant}?")).unwrap_or_default();
        let found = brief(self.value);
        self.faults.push(format!("must be {wanted}, not {found}, so the default applies{hint}"));
        None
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

    fn mode(&mut self) -> Option<InterceptMode> {
        let modes = [InterceptMode::Redirect, InterceptMode::Deny, InterceptMode::Report];
        let written = self.value.as_str().map(str::trim);
        let is_written = |word: &str| written.is_some_and(|text| text.eq_ignore_ascii_case(word));
        modes.into_iter().find(|mode| is_written(mode.as_str())).or_else(|| {
            let meant = written.map(|text| nearest(text, modes.map(InterceptMode::as_str)));
            self.refuse(r#""redirect", "deny" or "report""#, meant.map(|word| format!("{word:?}")))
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
            let found = brief(self.value);
            self.faults
                .push(format!("must be from {least} to {most}, not {found}, so {clamped} applies"));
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
        self.faults.push(format!("holds {} {fault}; it is ignored", brief(item)));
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
                    self.faults.push(format!(
                        "uses the variable {name}, which is not set, so the default applies"
                    ));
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
    let json = value.to_string();
    json.char_indices().nth(60).map_or_else(|| json.clone(), |(at, _)| format!("{}…", &json[..at]))
}
