//! What must hold for any text at all. The property tests and the fuzz targets share it.

use scratch_vault_shellrewrite::{Analysis, Context, PathStyle, Script, Shell, analyze};

/// Checks `command` under both path styles, with a plain and an awkward scratch folder.
pub fn check(shell: Shell, command: &str) {
    let settings = [
        (PathStyle::Posix, "/ws", "/scratch/"),
        (PathStyle::Posix, "/w s", "/it's $my “探测” `dir\"/"),
        (PathStyle::Windows, r"C:\ws", r"D:\Temp Files\o’k\"),
    ];
    for (style, workspace, scratch) in settings {
        let moved = |path: &str| Script::new(path).moved_to([scratch, path].concat());
        let scripts = [
            moved("_p.py"),
            moved("_i.py"),
            moved("_r.sh"),
            moved("_w.ps1"),
            moved("tmp/_p.py").own_folder("tmp"),
            Script::new("test_x.py"),
        ];
        let context = Context::new(shell, workspace).style(style).list_folder(|_| Vec::new());
        let analysis = analyze(command, &context);
        check_plan(&context, &analysis, &scripts, command);
        check_paths(&analysis);

        // Naming scripts by their own paths leaves a command, with nothing more to change.
        let paths = ["_p.py", "_w.ps1"]
            .map(|path| ([scratch, path].concat(), format!("{workspace}/{path}")));
        let paths = paths.each_ref().map(|(kept_at, home)| (&**kept_at, &**home));
        if let Some(changed) = analysis.run_by_own_paths(&paths) {
            let again = analyze(&changed, &context);
            assert_eq!(
                (again.declined(), again.run_by_own_paths(&paths)),
                (None, None),
                "{changed}"
            );
        }
    }
}

fn check_plan(context: &Context, analysis: &Analysis<'_>, scripts: &[Script], command: &str) {
    let plan = analysis.plan(scripts);

    // Bytes outside the edits never change.
    let (mut rest, mut at) = (plan.command.as_str(), 0);
    for edit in &plan.edits {
        rest = rest.strip_prefix(&command[at..edit.span.start]).expect("untouched text changed");
        rest = rest.strip_prefix(&edit.replacement).expect("an edit was not applied");
        at = edit.span.end;
    }
    assert_eq!(rest, &command[at..]);

    // An edit replaces a script's path, and no script is both rewritten and lent.
    let replaced = plan.edits.iter().map(|edit| &edit.span);
    assert!(replaced.eq(plan.rewrites.iter().map(|rewrite| &rewrite.span)));
    for rewrite in &plan.rewrites {
        assert_eq!(rewrite.from, command[rewrite.span.clone()]);
        assert!(!plan.lends.contains(&rewrite.script) && !plan.guards.contains(&rewrite.script));
    }

    // Only what is lent is left in Git's sight, and no guard is lent where it could be added.
    assert!(plan.staged.iter().chain(&plan.only_read).all(|path| plan.lends.contains(path)));
    assert!(plan.guards.is_empty() || !analysis.adds_unnamed());

    // Rewriting twice changes nothing more, and the result is still a command.
    if !plan.edits.is_empty() {
        let again = analyze(&plan.command, context);
        assert_eq!(again.plan(scripts).command, plan.command);
        assert_eq!(again.declined(), None, "{}", plan.command);
    }
}

/// Nothing that is reported as the workspace's lies outside it.
fn check_paths(analysis: &Analysis<'_>) {
    let outputs = analysis.outputs().iter();
    let outputs = outputs.flat_map(|output| [Some(output.path.clone()), output.copy_of.clone()]);
    let others = [
        analysis.named(),
        analysis.compiles(),
        analysis.consumes(),
        analysis.edits(),
        analysis.task_files(),
    ];
    let deletions = analysis.deletions();
    let places = deletions.places().into_iter().map(|(place, _)| place.to_owned());
    let places = places.filter(|place| !place.is_empty());
    for path in outputs.flatten().chain(others.concat()).chain(places) {
        assert!(path.split('/').all(|part| !matches!(part, "" | "." | "..")), "{path:?}");
        assert!(!path.contains('\0'), "{path:?}");
    }
    let moved = deletions.moved_to("tmp/_p.py").unwrap_or_default();
    let absolute = [analysis.runs(), analysis.writes_elsewhere(), moved].concat();
    assert!(absolute.iter().all(|path| !path.contains('\0')));

    // What is at risk lies where it is said to.
    for path in ["_p.py", "tmp/_p.py"].into_iter().filter(|path| deletions.risk(path).is_some()) {
        let holds = |(place, _): &(&str, bool)| path.starts_with(&place.to_lowercase());
        assert!(deletions.places().iter().any(holds), "{path}");
    }
    for program in analysis.inline_programs() {
        assert!(program.extension.chars().all(char::is_alphanumeric), "{}", program.extension);
        assert!(!program.text.contains('\0'));
    }
}
