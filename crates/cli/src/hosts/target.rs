//! The `HOST` argument of `init`, `uninstall` and `doctor`.

use std::iter;
use std::process::ExitCode;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::{HOSTS, Host, named};
use crate::output;
use crate::setup::{Scope, dsh, read_body};

#[derive(Debug, Clone, Copy)]
pub enum Target {
    Dsh,
    Hooked(&'static dyn Host),
}

impl Target {
    pub fn all() -> impl Iterator<Item = Self> {
        iter::once(Self::Dsh).chain(HOSTS.iter().map(|host| Self::Hooked(*host)))
    }

    /// For an argument that also has `ignore_case`.
    pub fn parser() -> impl TypedValueParser<Value = Self> {
        let names =
            Self::all().map(|target| PossibleValue::new(target.name()).help(target.title()));
        PossibleValuesParser::new(names).map(|name| named(&name).map_or(Self::Dsh, Self::Hooked))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Dsh => "dsh",
            Self::Hooked(host) => host.name(),
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Dsh => "DeepSeek Harness",
            Self::Hooked(host) => host.title(),
        }
    }

    /// Reports bad usage if the options given are for another kind of host.
    pub fn refuse_options(self, project: bool, for_dsh: bool) -> Option<ExitCode> {
        output::error(match self {
            Self::Dsh if project => "DSH has no plugins for one project; use --profile",
            Self::Hooked(_) if for_dsh => "--profile and --out are only for dsh",
            _ => return None,
        });
        Some(ExitCode::from(2))
    }

    /// Whether this machine has the host's program or its settings.
    pub fn is_found(self) -> bool {
        let settings = match self {
            Self::Dsh => Ok(dsh::profiles_folder()),
            Self::Hooked(host) => host.folder(&Scope::User),
        };
        settings.is_ok_and(|folder| folder.is_dir()) || which::which_global(self.name()).is_ok()
    }

    /// Whether any part of ours is in the host's files.
    pub fn is_registered(self, scope: &Scope) -> bool {
        match self {
            Self::Dsh => matches!(scope, Scope::User) && dsh::is_installed(),
            Self::Hooked(host) => host.parts(scope).into_iter().flatten().any(|part| {
                matches!(read_body(part.file()).and_then(|text| part.binary(&text)), Ok(Some(_)))
            }),
        }
    }
}
