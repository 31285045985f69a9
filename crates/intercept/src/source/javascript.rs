//! JavaScript's imports.

use super::words::{after_word, is_quote};

const BUILT_IN: &[&str] = &[
    "assert",
    "async_hooks",
    "buffer",
    "child_process",
    "cluster",
    "console",
    "crypto",
    "dgram",
    "dns",
    "events",
    "fs",
    "http",
    "http2",
    "https",
    "net",
    "os",
    "path",
    "perf_hooks",
    "process",
    "querystring",
    "readline",
    "stream",
    "string_decoder",
    "timers",
    "tls",
    "tty",
    "url",
    "util",
    "v8",
    "zlib",
];

/// What each `import` and `require` names; `None` where that is computed.
pub fn specifiers(text: &str) -> impl Iterator<Item = Option<&str>> {
    let called = |word| {
        after_word(text, word).filter_map(|rest| rest.trim_start().strip_prefix('(')).map(literal)
    };
    let stated = |word| after_word(text, word).filter_map(literal).map(Some);
    called("require").chain(called("import")).chain(stated("from")).chain(stated("import"))
}

fn literal(text: &str) -> Option<&str> {
    let inside = text.trim_start().strip_prefix(is_quote)?;
    let (specifier, rest) = inside.split_once(is_quote)?;
    (!specifier.contains("${") && !rest.trim_start().starts_with('+')).then_some(specifier)
}

/// Whether this is part of Node and finds nothing by the importer's place, as `node:module` does.
pub fn is_built_in(specifier: &str) -> bool {
    let name = specifier.strip_prefix("node:").unwrap_or(specifier);
    matches!(specifier, "node:test" | "node:sqlite")
        || BUILT_IN.contains(&name.split('/').next().unwrap_or(name))
}
