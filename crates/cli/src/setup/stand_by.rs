//! Where both a package and `init` have set a host up, the package stands by.

use camino::Utf8Path;

use super::check::{Check, Status};
use super::package::NAME;
use super::{Part, Scope, Setup, read_body};

/// Whether the host also sends its events to what `init` has registered, and that would run.
pub fn stands_by(host: &dyn Setup, workspace: &Utf8Path) -> bool {
    scopes(workspace).iter().any(|scope| {
        let is_free = |checks: Vec<Check>| checks.iter().all(|it| it.status != Status::Failed);
        host.parts(scope)
            .is_ok_and(|parts| parts.first().is_some_and(|it| would_start(it.as_ref())))
            && host.obstacles(scope, workspace).is_ok_and(is_free)
    })
}

/// The same for the MCP server.
pub fn server_stands_by(host: &dyn Setup, workspace: &Utf8Path) -> bool {
    let mut parts = scopes(workspace).into_iter().flat_map(|it| host.parts(&it)).flatten();
    parts.any(|part| part.label() == super::server::LABEL && would_start(part.as_ref()))
}

fn scopes(workspace: &Utf8Path) -> [Scope; 2] {
    [Scope::User, Scope::Project(workspace.to_owned())]
}

fn would_start(part: &dyn Part) -> bool {
    // This runs for every event, and few files name us at all.
    let text = read_body(part.file()).ok().filter(|text| text.contains(NAME));
    let binary = text.and_then(|text| part.binary(&text).ok()?);
    binary.is_some_and(|binary| super::binary::resolve(&binary).is_some())
}
