//! The `hooks` object of a JSON settings file, in the shape that hosts share:
//! `{"Event": [{"matcher": "…", "hooks": [{"type": "command", "command": "…"}]}]}`.

use camino::{Utf8Path, Utf8PathBuf};
use jsonc_parser::cst::{CstArray, CstObject};
use serde_json::Value;

use super::{Hook, HookStart, Hooks, Part, Syntax, json};

#[derive(Debug)]
pub struct HookTable {
    pub file: Utf8PathBuf,
    pub syntax: Syntax,
    pub hooks: &'static Hooks,
}

/// One of our commands in a file.
struct Found {
    group: CstObject,
    siblings: CstArray,
    handler: CstObject,
}

impl Found {
    fn is_alone(&self) -> bool {
        self.siblings.elements().len() == 1
    }
}

/// A hook as the host reads it.
#[derive(Debug)]
pub struct Registered {
    pub event: String,
    /// The index of its group, and its own within that.
    pub position: (usize, usize),
    pub matcher: Value,
    pub handler: Value,
}

impl Registered {
    /// Everyone's in a file's text.
    pub fn all(text: &str) -> anyhow::Result<Vec<Self>> {
        let settings = json::value(text)?;
        let mut all = Vec::new();
        for (event, groups) in settings["hooks"].as_object().into_iter().flatten() {
            for (group_index, group) in items(groups).enumerate() {
                all.extend(items(&group["hooks"]).enumerate().map(|(index, handler)| Self {
                    event: event.clone(),
                    position: (group_index, index),
                    matcher: group["matcher"].clone(),
                    handler: handler.clone(),
                }));
            }
        }
        Ok(all)
    }
}

impl HookTable {
    /// Our hooks in a file's text.
    pub fn registered(&self, text: &str) -> anyhow::Result<Vec<Registered>> {
        let mut all = Registered::all(text)?;
        all.retain(|hook| self.binary_in(&hook.handler).is_some());
        Ok(all)
    }

    fn binary_in(&self, handler: &Value) -> Option<Utf8PathBuf> {
        self.hooks.binary_in(&HookStart::of(handler)?)
    }

    fn find(&self, groups: &CstArray) -> Vec<Found> {
        let mut found = Vec::new();
        for group in objects(groups) {
            let handlers = json::property(&group, "hooks").and_then(|list| list.array_value());
            let Some(siblings) = handlers else { continue };
            for handler in objects(&siblings) {
                if handler.to_serde_value().is_some_and(|it| self.binary_in(&it).is_some()) {
                    let (group, siblings) = (group.clone(), siblings.clone());
                    found.push(Found { group, siblings, handler });
                }
            }
        }
        found
    }

    fn register(&self, table: &CstObject, hook: &Hook, start: &HookStart) -> anyhow::Result<()> {
        let groups = json::array_at(table, hook.event)?;
        let matcher = hook.matcher.map(Value::from);
        let mut found = self.find(&groups);
        // The matcher of a group that we share with the user's hooks is not ours to change.
        let usable = found
            .iter()
            .position(|ours| ours.is_alone() || json::get(&ours.group, "matcher") == matcher)
            .map(|index| found.remove(index));
        found.into_iter().for_each(|ours| self.unregister(ours));

        match usable {
            Some(Found { group, handler, .. }) => {
                let fields = start.fields();
                fields.iter().for_each(|(name, value)| json::set(&handler, name, value));
                let stale = HookStart::OPTIONAL_KEYS.iter().filter(|it| !fields.contains_key(**it));
                stale.filter_map(|name| json::property(&handler, name)).for_each(|it| it.remove());
                if let Some(name) = self.hooks.name {
                    json::set(&handler, "name", &name.into());
                }
                match (&matcher, json::property(&group, "matcher")) {
                    (Some(matcher), _) => json::set(&group, "matcher", matcher),
                    (None, Some(stale)) => stale.remove(),
                    (None, None) => {}
                }
            }
            None => {
                groups.append(json::input(&hook.group(self.hooks.handler(hook, start))));
            }
        }
        Ok(())
    }

    fn unregister(&self, ours: Found) {
        let followed = ours.group.next_siblings().any(|node| node.as_object().is_some());
        if ours.is_alone() && !(self.hooks.keep_positions && followed) {
            ours.group.remove();
        } else {
            ours.handler.remove();
        }
    }

    /// Removes our commands from every event but those in `kept`. Says whether there were any.
    fn unregister_all_but(&self, table: &CstObject, kept: &[Hook]) -> bool {
        let mut any = false;
        for event in table.properties() {
            let name = event.decoded_name();
            if kept.iter().any(|hook| name.as_deref() == Some(hook.event)) {
                continue;
            }
            let found = event.array_value().map(|groups| self.find(&groups)).unwrap_or_default();
            if !found.is_empty() {
                found.into_iter().rev().for_each(|ours| self.unregister(ours));
                json::remove_if_empty(event);
                any = true;
            }
        }
        any
    }
}

impl Part for HookTable {
    fn label(&self) -> &'static str {
        "hooks"
    }

    fn file(&self) -> &Utf8Path {
        &self.file
    }

    fn add(&self, text: &str, binary: &Utf8Path) -> anyhow::Result<String> {
        json::edit(text, |top| {
            let table = json::object_at(top, "hooks")?;
            self.unregister_all_but(&table, self.hooks.events);
            let mut events = self.hooks.events.iter();
            events.try_for_each(|hook| self.register(&table, hook, &self.hooks.start(hook, binary)))
        })
    }

    fn remove(&self, text: &str) -> anyhow::Result<String> {
        json::edit(text, |top| {
            if let Some(hooks) = json::property(top, "hooks")
                && hooks.object_value().is_some_and(|table| self.unregister_all_but(&table, &[]))
            {
                json::remove_if_empty(hooks);
            }
            Ok(())
        })
    }

    fn binary(&self, text: &str) -> anyhow::Result<Option<Utf8PathBuf>> {
        Ok(self.registered(text)?.first().and_then(|hook| self.binary_in(&hook.handler)))
    }

    fn hooks(&self, text: &str) -> anyhow::Result<Vec<(String, HookStart)>> {
        let hooks = self.registered(text)?.into_iter();
        Ok(hooks.filter_map(|it| Some((it.event, HookStart::of(&it.handler)?))).collect())
    }

    fn unreadable(&self, text: &str) -> Option<&'static str> {
        self.syntax.excess(text)
    }
}

fn objects(list: &CstArray) -> impl Iterator<Item = CstObject> + use<> {
    list.elements().into_iter().filter_map(|node| node.as_object())
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}
