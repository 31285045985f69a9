//! Arguments bound to a cmdlet's parameters, by name or by position.

use std::borrow::Cow;

use crate::walk::Arg;
use crate::word_list::lists;

/// Parameters that take no value.
const SWITCHES: &str = "force recurse nonewline passthru append whatif confirm verbose noclobber raw \
    file directory hidden wait simplematch casesensitive list quiet notmatch allmatches nonewwindow \
    asbytestream container usebasicparsing notypeinformation";

/// The parameters that matter here. Where a short form fits several, the first is meant.
const NAMES: &str = "path recurse force file literalpath lp filepath outfile destination destinationpath value name \
    newname itemtype type filter include pattern argumentlist args command inputobject target uri";

/// Each parameter that was given, with its argument or its array of them.
pub(super) struct Bound<'t>(Vec<(&'static str, Cow<'t, [Arg<'t>]>)>);

impl<'t> Bound<'t> {
    /// Unnamed arguments fill the parameters in `positional`, and any more count as paths.
    pub fn new(args: &'t [Arg<'t>], positional: &'static str) -> Self {
        let (mut bound, mut unnamed) = (Vec::new(), Vec::new());
        let mut rest = args;
        while let Some(first) = rest.first() {
            let parameter = first.text.strip_prefix(['-', '\u{2013}', '\u{2014}', '\u{2015}']);
            let mut name = None;
            if let Some(parameter) = parameter.filter(|name| name.starts_with(char::is_alphabetic))
            {
                rest = &rest[1..];
                let (typed, attached) = parameter.split_once(':').unwrap_or((parameter, ""));
                let full = full_name(&typed.to_ascii_lowercase());
                if !attached.is_empty() || lists(SWITCHES, full) {
                    bound.push((full, vec![first.with(attached)].into()));
                    continue;
                }
                name = Some(full);
            }
            let length = rest.iter().position(|arg| !arg.continues).map_or(rest.len(), |at| at + 1);
            let (array, after) = rest.split_at(length);
            rest = after;
            match name {
                Some(name) => bound.push((name, array.into())),
                None => unnamed.push(array.into()),
            }
        }
        let is_free = |name: &&str| bound.iter().all(|(taken, _)| taken != name);
        let free: Vec<_> = positional.split(' ').filter(is_free).collect();
        bound.extend(free.into_iter().chain(std::iter::repeat("path")).zip(unnamed));
        Self(bound)
    }

    pub fn all(&self, names: &'static str) -> impl Iterator<Item = &Arg<'t>> {
        self.0.iter().filter(move |(name, _)| lists(names, name)).flat_map(|(_, args)| &**args)
    }

    pub fn first(&self, names: &'static str) -> Option<&Arg<'t>> {
        self.all(names).next()
    }
}

/// A parameter's name may be cut short, and a file's goes by several.
fn full_name(typed: &str) -> &'static str {
    match NAMES.split(' ').chain(SWITCHES.split(' ')).find(|name| name.starts_with(typed)) {
        Some("literalpath" | "lp" | "filepath" | "outfile") => "path",
        Some("destinationpath") => "destination",
        Some("type") => "itemtype",
        Some("args") => "argumentlist",
        name => name.unwrap_or("other"),
    }
}
