//! The user's rules to keep, which are written as in `.gitignore`.

use std::borrow::Cow;
use std::sync::OnceLock;

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use unicode_normalization::UnicodeNormalization;

use crate::PathStyle;

/// Stands for a backslash in a POSIX name, which globset would take for a separator on Windows.
const BACKSLASH: &str = "\x02";

/// `[id]` may be a set of characters or the name of a route, and `{a,b}`, `a, b` and `a\b` may be meant as other
/// tools take them. So each glob is read in all three ways.
const READINGS: usize = 3;

/// Globs that are compiled for a path style when that style first asks.
#[derive(Debug, Clone)]
pub(crate) struct Globs {
    sources: Vec<String>,
    posix: OnceLock<Option<GlobSet>>,
    windows: OnceLock<Option<GlobSet>>,
}

impl Globs {
    pub fn new(sources: &[String]) -> Self {
        Self { sources: sources.to_vec(), posix: OnceLock::new(), windows: OnceLock::new() }
    }

    /// The glob that has the path or a folder above it, as the user spelt it. The last one decides.
    pub fn find(&self, relative: &str, style: PathStyle) -> Option<&str> {
        let first = self.sources.first().filter(|_| !relative.is_empty())?;
        let (cell, path) = match style {
            PathStyle::Posix if relative.contains('\\') => {
                (&self.posix, Cow::from(relative.replace('\\', BACKSLASH)))
            }
            PathStyle::Posix => (&self.posix, Cow::from(relative)),
            PathStyle::Windows => (&self.windows, Cow::from(relative.to_lowercase())),
        };
        let Some(set) = cell.get_or_init(|| self.compile(style).ok()) else {
            // An allowlist too large to compile might have named this file.
            return Some(first);
        };
        let path = self.narrowed(path, style);
        let ends = path.match_indices('/').map(|(end, _)| end).chain([path.len()]);
        let last = ends.flat_map(|end| set.matches(&path[..end])).max()?;
        Some(&*self.sources[last / READINGS]).filter(|source| !source.starts_with('!'))
    }

    /// `globset`'s `?` matches one byte, so a wide character that no glob spells is made narrow.
    /// Accents are composed first, as in the globs, since macOS may hand them over in two parts.
    fn narrowed<'a>(&self, path: Cow<'a, str>, style: PathStyle) -> Cow<'a, str> {
        if path.is_ascii() {
            return path;
        }
        let spelt: String = self.sources.iter().map(|source| translate(source, style)).collect();
        path.nfc().map(|c| if c.is_ascii() || spelt.contains(c) { c } else { '\x01' }).collect()
    }

    fn compile(&self, style: PathStyle) -> Result<GlobSet, globset::Error> {
        let mut set = GlobSetBuilder::new();
        for source in &self.sources {
            let build = |glob: &str| {
                GlobBuilder::new(glob).literal_separator(true).backslash_escape(true).build()
            };
            let glob = translate(source, style);
            let literal = build(&glob.replace('[', "\\[").replace(']', "\\]"))?;
            let or_literal = |glob: &str| build(glob).unwrap_or_else(|_| literal.clone());
            let loose = match source.starts_with('!') {
                true => glob.clone(),
                false if source.contains('{') => {
                    translate(&source.replace('\\', "/"), style).replace('\\', "")
                }
                false => {
                    let each =
                        source.split(',').map(|it| translate(&it.trim().replace('\\', "/"), style));
                    format!("{{{}}}", Vec::from_iter(each).join(","))
                }
            };
            set.add(or_literal(&glob)).add(or_literal(&loose)).add(literal);
        }
        set.build()
    }
}

fn translate(source: &str, style: PathStyle) -> String {
    let source = match style {
        PathStyle::Posix => source.replace('\\', BACKSLASH),
        PathStyle::Windows => source.to_lowercase().replace('\\', "/"),
    };
    let source = source.strip_prefix('!').unwrap_or(&source).trim_end_matches('/');
    // Without a slash, a name counts at any depth.
    let start = if source.contains('/') { "" } else { "**/" };
    let path: String = source.trim_start_matches("./").trim_start_matches('/').nfc().collect();
    [start, &path.replace('{', "\\{").replace('}', "\\}")].concat()
}
