//! A match that the guards have yet to confirm.

use crate::Rule;
use crate::builtin::patterns::Pattern;
use crate::regexes::LazyRegex;
use crate::text::split;
use crate::verdict::Finding;

/// What makes a file look like scratch.
#[derive(Debug)]
pub(crate) enum Suspect<'a> {
    /// It lies below the scratch folder at `path`, whose name the user may have `listed`.
    Folder {
        path: &'a str,
        listed: bool,
    },
    Pattern(&'static Pattern),
    Regex(Rule, &'a LazyRegex),
    BareRoot,
}

impl Suspect<'_> {
    /// Whether a list that the user wrote matched, and not one of our guesses.
    pub fn is_users_choice(&self) -> bool {
        matches!(self, Self::Folder { listed: true, .. } | Self::Regex(..))
    }

    pub fn finding(&self) -> Finding {
        let mut finding = match self {
            Self::Folder { path, .. } => Finding::new(Rule::ScratchDir, "below a scratch folder")
                .matching([split(path).1, "/"].concat()),
            Self::Pattern(pattern) => {
                Finding::new(pattern.reach.rule(), pattern.reason).matching(pattern.spelling)
            }
            Self::Regex(rule, regex) => {
                Finding::new(*rule, "the name matches a pattern in the settings")
                    .matching(regex.source.clone())
            }
            Self::BareRoot => Finding::new(
                Rule::BareRootScript,
                "a script at the root of a workspace that has no project manifest",
            ),
        };
        finding.is_users_choice = self.is_users_choice();
        finding
    }
}
