//! PowerShell's own commands, and the .NET methods that write files.

use super::parameters::Bound;
use super::{run_within, search};
use crate::Shell;
use crate::facts::{Removal, Role};
use crate::path::file_name;
use crate::syntax::Scope;
use crate::walk::{Arg, Launch, Reader, Walker};
use crate::word_list::lists;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Action {
    Cd,
    Push,
    Pop,
    /// Changes the location in a way that is not followed.
    Wander,
    Print,
    /// Passes its input on, and opens no file.
    Filter,
    /// Counts its input.
    Count,
    /// Prints its files whole.
    Show,
    /// Lists its files, or else the working directory.
    List,
    /// Searches its files, or else its input.
    Search,
    Uses(Role),
    Delete,
    Write {
        appends: bool,
    },
    New,
    MakeFolder,
    Unpack,
    Copy,
    Move,
    Rename,
    Evaluate,
    Start,
    Detach,
}

/// What a command does, and the parameters that its unnamed arguments fill, in order.
pub(super) type Cmdlet = (Action, &'static str);

/// `ls`, `cp` and the like are aliases only on Windows; elsewhere they are the real programs.
pub(super) fn lookup(name: &str, windows: bool) -> Option<Cmdlet> {
    let name = match name {
        "ls" if windows => "gci",
        "cat" if windows => "gc",
        "rm" | "rmdir" if windows => "ri",
        "cp" if windows => "copy",
        "mv" if windows => "move",
        "tee" if windows => "tee-object",
        "mkdir" if windows => "md",
        _ => name.strip_prefix("[system.").or_else(|| name.strip_prefix('[')).unwrap_or(name),
    };
    Some(match name {
        "set-location" | "cd" | "sl" | "chdir" => (Action::Cd, "path"),
        "cd.." | "cd~" => (Action::Wander, ""),
        _ if name.len() == 2 && name.ends_with(':') => (Action::Wander, ""),
        "push-location" | "pushd" => (Action::Push, "path"),
        "pop-location" | "popd" => (Action::Pop, ""),
        "write-host" | "write-output" | "write-error" | "write-warning" | "write-verbose"
        | "echo" | "write" | "throw" => (Action::Print, ""),
        "select-object" | "select" | "where-object" | "where" | "?" | "foreach-object" | "%"
        | "sort-object" | "measure-command" | "format-table" | "ft" | "format-list" | "fl"
        | "out-string" | "out-null" | "out-host" | "convertto-json" | "convertfrom-json"
        | "start-sleep" | "get-location" | "get-date" | "get-process" => (Action::Filter, ""),
        "measure-object" | "measure" => (Action::Count, ""),
        "get-childitem" | "gci" | "dir" | "get-item" | "gi" => (Action::List, "path filter"),
        "select-string" | "sls" => (Action::Search, "pattern path"),
        "get-content" | "gc" | "type" => (Action::Show, "path"),
        "test-path" | "resolve-path" | "get-filehash" => (Action::Uses(Role::Read), "path"),
        "remove-item" | "ri" | "del" | "erase" | "rd" => (Action::Delete, "path"),
        "io.file]::delete" | "io.directory]::delete" => (Action::Delete, "path recursive"),
        "compress-archive" => (Action::Uses(Role::Tree { changes: false }), "path"),
        "md" | "io.directory]::createdirectory" => (Action::MakeFolder, "path"),
        "expand-archive" => (Action::Unpack, "path destination"),
        "set-content"
        | "io.file]::writealltext"
        | "io.file]::writealllines"
        | "io.file]::writeallbytes" => (Action::Write { appends: false }, "path value encoding"),
        "add-content" | "ac" | "io.file]::appendalltext" | "io.file]::appendalllines" => {
            (Action::Write { appends: true }, "path value encoding")
        }
        "out-file" | "tee-object" | "export-csv" => {
            (Action::Write { appends: false }, "path encoding")
        }
        "invoke-webrequest" | "iwr" | "invoke-restmethod" | "irm" => {
            (Action::Write { appends: false }, "uri")
        }
        "new-item" | "ni" => (Action::New, "path"),
        "copy-item" | "cpi" | "copy" | "io.file]::copy" => {
            (Action::Copy, "path destination overwrite")
        }
        "move-item" | "mi" | "move" | "io.file]::move" => {
            (Action::Move, "path destination overwrite")
        }
        "rename-item" | "rni" | "ren" => (Action::Rename, "path newname"),
        "invoke-expression" | "iex" => (Action::Evaluate, "command"),
        "start-process" | "saps" | "start" => (Action::Start, "path argumentlist"),
        "start-job" | "sajb" | "start-threadjob" => (Action::Detach, ""),
        _ => return None,
    })
}

pub(super) fn run(
    walker: &mut Walker<'_>,
    (action, positional): Cmdlet,
    args: &[Arg<'_>],
    launch: Launch,
) {
    match action {
        Action::Filter => return,
        Action::Count => return walker.end_listings(),
        Action::Print => return args.iter().for_each(|arg| walker.note(Role::Data, arg)),
        _ => {}
    }
    let bound = Bound::new(args, positional);
    let path = bound.first("path");
    match action {
        Action::Filter | Action::Count | Action::Print => {}
        Action::Cd => walker.change_folder(path),
        Action::Push => walker.push_folder(Some(path.unwrap_or(&Arg::literal(".")))),
        Action::Wander => walker.may_move(),
        Action::Pop => walker.pop_folder(args.is_empty()),
        Action::Show if let [file] = args => {
            walker.input_file(file);
            walker.print(file);
        }
        Action::Show
            if bound.first("raw").is_some()
                && let Some(file) = path =>
        {
            walker.input_file(file);
        }
        Action::Show => uses(walker, Role::Read, &bound),
        Action::List if bound.first("path filter include").is_none() => {
            walker.note(Role::Listed, &Arg::literal("."));
        }
        Action::List => uses(walker, Role::Listed, &bound),
        Action::Search if bound.first("path filter include").is_none() => {
            // Its input may be files, as well as lines.
            walker.note(Role::Searched, &Arg::unknown());
        }
        Action::Search if bound.first("filter include").is_none() => {
            bound.all("path").for_each(|path| walker.list(path, true));
        }
        Action::Search => uses(walker, Role::Listed, &bound),
        Action::Uses(role) => uses(walker, role, &bound),
        Action::Delete => delete(walker, &bound),
        Action::Write { appends } => {
            let appends = appends || bound.first("append").is_some();
            bound.all("value inputobject").for_each(|text| walker.note(Role::Data, text));
            for file in bound.all("path") {
                if appends { walker.edit(file) } else { walker.write(file, false) }
            }
        }
        Action::MakeFolder => bound.all("path").for_each(|folder| walker.make_folder(folder)),
        Action::Unpack => {
            walker.facts.opens_unnamed = true;
            bound.all("path").for_each(|archive| walker.note(Role::Read, archive));
            bound.all("destination").for_each(|folder| walker.make_folder(folder));
        }
        Action::New => new_item(walker, &bound),
        Action::Copy | Action::Move | Action::Rename => {
            let mut sources: Vec<_> = bound.all("path").cloned().collect();
            if sources.is_empty() {
                sources.push(Arg::unknown());
            }
            let destination = match (bound.first("newname"), bound.first("destination")) {
                (Some(name), _) => {
                    let old = &sources[0].text;
                    let folder = &old[..old.len() - file_name(old).len()];
                    sources[0].with(format!("{folder}{}", file_name(&name.text)))
                }
                (None, destination) => destination.cloned().unwrap_or(Arg::literal(".")),
            };
            walker.transfer(&sources, &destination, false, action != Action::Copy);
        }
        Action::Evaluate => {
            walker.start_program();
            walker.run_text("ps1", bound.first("command").unwrap_or(&Arg::unknown()));
            walker.act_on_input();
            bound
                .all("command")
                .for_each(|text| walker.payload(Shell::PowerShell, Scope::Group, &text.text));
        }
        Action::Start | Action::Detach => {
            walker.facts.leaves_running |= bound.first("wait").is_none();
            args.iter().for_each(|arg| walker.note(Role::Code, arg));
            let split = bound
                .all("argumentlist")
                .flat_map(|arg| arg.text.split(' ').map(|text| arg.with(text)));
            let words: Vec<_> = path.cloned().into_iter().chain(split).collect();
            run_within(walker, &words, Launch { direct: false, ..launch.pinned() }, 1);
        }
    }
}

fn uses(walker: &mut Walker<'_>, role: Role, bound: &Bound<'_>) {
    let here = Arg::literal(".");
    let folder = bound.first("path").unwrap_or(&here);
    if bound.first("path").is_none() && role != Role::Listed {
        walker.reader = Reader::Program;
    }
    for name in bound.all("filter include") {
        if walker.spend(folder.text.len()) {
            search::found(
                walker,
                &if folder.pattern { Arg::unknown() } else { folder.clone() },
                name,
            );
        }
        if role != Role::Listed {
            walker.act_on_input();
        }
    }
    if bound.first("filter include").is_none() {
        for path in bound.all("path") {
            // With `-Recurse`, a name that is no folder's is looked for in every folder below its own.
            let is_name = !lists(". ..", file_name(&path.text)) && !walker.is_folder(path);
            if bound.first("recurse").is_some() && role == Role::Listed && is_name {
                let plain =
                    &path.text[..path.text.find(['*', '?', '[']).unwrap_or(path.text.len())];
                let folder = &plain[..plain.len() - file_name(plain).len()];
                let folder = if folder.is_empty() { here.clone() } else { path.with(folder) };
                search::found(walker, &folder, path);
            }
            walker.note(role, path);
        }
    }
}

fn delete(walker: &mut Walker<'_>, bound: &Bound<'_>) {
    if bound.first("path").is_none() {
        walker.delete(&Arg::unknown(), Removal::Deleted);
    } else if bound.first("filter include").is_some() {
        for path in bound.all("path") {
            let used = walker.noted(Role::Enter, path);
            walker.facts.removals.extend(used.map(|used| (used, Removal::Deleted)));
        }
    }
    if bound.first("path").is_none() || bound.first("filter include").is_some() {
        return uses(walker, Role::Tree { changes: true }, bound);
    }
    for path in bound.all("path") {
        let is_below = path.pattern && bound.first("recurse").is_some();
        walker.delete(path, if is_below { Removal::DeletedBelow } else { Removal::Deleted });
    }
}

fn new_item(walker: &mut Walker<'_>, bound: &Bound<'_>) {
    let kind =
        bound.first("itemtype").map_or_else(String::new, |kind| kind.text.to_ascii_lowercase());
    let name = bound.first("name");
    let here = Arg::literal(".");
    for path in bound.all("path").chain(bound.first("path").is_none().then_some(&here)) {
        if !walker.spend(name.map_or(0, |name| name.text.len())) {
            return;
        }
        let path = name.map_or_else(|| path.clone(), |name| path.join(name));
        match kind.chars().next() {
            Some('d') => walker.make_folder(&path),
            None | Some('f') => walker.write(&path, false),
            Some(_) => walker.transfer(&[Arg::unknown()], &path, false, true),
        }
    }
    let role = if kind.contains("link") { Role::Read } else { Role::Data };
    bound.all("value target").for_each(|value| walker.note(role, value));
}
