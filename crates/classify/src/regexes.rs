//! The user's name patterns.

use std::sync::OnceLock;

use regex::{Regex, RegexBuilder};

/// A regex that is compiled when it is first needed: most processes never need it.
#[derive(Debug, Clone)]
pub(crate) struct LazyRegex {
    pub source: String,
    compiled: OnceLock<Option<Regex>>,
}

impl LazyRegex {
    pub fn new(source: &str) -> Self {
        Self { source: source.to_owned(), compiled: OnceLock::new() }
    }

    pub fn is_match(&self, name: &str) -> bool {
        let compiled = self.compiled.get_or_init(|| compile(&self.source).ok());
        compiled.as_ref().is_some_and(|regex| regex.is_match(name))
    }
}

fn compile(source: &str) -> Result<Regex, regex::Error> {
    RegexBuilder::new(source).case_insensitive(true).build()
}

/// Why `source` cannot be compiled, in one line. Parsing is far cheaper than compiling.
pub(crate) fn fault(source: &str) -> Option<String> {
    match regex_syntax::parse(source) {
        Err(regex_syntax::Error::Parse(error)) => Some(error.kind().to_string()),
        Err(regex_syntax::Error::Translate(error)) => Some(error.kind().to_string()),
        Err(error) => Some(error.to_string()),
        // A counted repetition can parse well and yet outgrow the size limit.
        Ok(_) if source.contains('{') => compile(source).err().map(|error| error.to_string()),
        Ok(_) => None,
    }
}
