//! Arguments bound to a cmdlet's parameters, by name or by position.

use super::lists;
use crate::walk::Arg;

/// Parameters that take no value.
const SWITCHES: &str = "force recurse nonewline passthru append whatif confirm verbose noclobber raw \
    file directory hidden wait simplematch casesensitive list quiet notmatch allmatches nonewwindow \
    asbytestream container usebasicparsing notypeinformation";

/// Arguments bound to parameters, by their lower-case names.
pub(super) struct Bound<'t>(Vec<(String, Arg<'t>)>);

impl<'t> Bound<'t> {
    pub fn new(args: &'t [Arg<'t>], positional: &'static str) -> Self {
        let (mut bound, mut unnamed) = (Vec::new(), Vec::new());
        let mut rest = args;
        while let Some(first) = rest.first() {
            let parameter = first.text.strip_prefix(['-', '\u{2013}', '\u{2014}', '\u{2015}']);
            let parameter =
                parameter.filter(|name| name.starts_with(|c: char| c.is_ascii_alphabetic()));
            let mut name = None;
            if let Some(parameter) = parameter {
                rest = &rest[1..];
                let (typed, attached) = parameter.split_once(':').unwrap_or((parameter, ""));
                let full = full_name(&typed.to_ascii_lowercase());
                if !attached.is_empty() || lists(SWITCHES, &full) {
                    bound.push((full, first.with(attached)));
                    continue;
                }
                name = Some(full);
            }
            let length = rest.iter().position(|arg| !arg.continues).map_or(rest.len(), |at| at + 1);
            let (array, after) = rest.split_at(length);
            rest = after;
            match name {
                // Only the first few letters tell parameters apart.
                Some(name) => bound
                    .extend(array.iter().map(|arg| (name.chars().take(20).collect(), arg.clone()))),
                None => unnamed.push(array),
            }
        }
        let free: Vec<_> = positional
            .split(' ')
            .filter(|name| bound.iter().all(|(taken, _)| taken != name))
            .collect();
        for (index, array) in unnamed.into_iter().enumerate() {
            let name = free.get(index).copied().unwrap_or("");
            bound.extend(array.iter().map(|arg| (name.to_owned(), arg.clone())));
        }
        Self(bound)
    }

    pub fn all(&self, names: &'static str) -> impl Iterator<Item = &Arg<'t>> {
        self.0
            .iter()
            .filter(move |(name, _)| name.is_empty() && names == "path" || lists(names, name))
            .map(|(_, arg)| arg)
    }

    pub fn first(&self, name: &'static str) -> Option<&Arg<'t>> {
        self.all(name).next()
    }
}

/// A parameter's name may be cut short, and a file's goes by several.
fn full_name(typed: &str) -> String {
    let names = "path recurse force file literalpath lp filepath outfile destination value name newname \
        itemtype type filter include pattern argumentlist args";
    let full = names.split(' ').chain(SWITCHES.split(' ')).find(|name| name.starts_with(typed));
    match full.unwrap_or(typed) {
        "literalpath" | "lp" | "filepath" | "outfile" => "path",
        "type" => "itemtype",
        "args" => "argumentlist",
        other => other,
    }
    .to_owned()
}
