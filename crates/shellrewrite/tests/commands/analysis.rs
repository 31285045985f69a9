//! What an analysis tells without any held script, and its limits.

use scratch_vault_shellrewrite::{Declined, MAX_BYTES, MAX_DEPTH, Script, analyze};

use crate::support::{all, bash, outputs, pwsh, scripts};

#[test]
fn written_files() {
    outputs(
        &bash(),
        &[
            ("cat > a.py <<'EOF'\necho > b.py\nEOF", &["a.py"]),
            ("x >a 2>>b &>c >|d 2>&1 >&2 <e >/dev/null >../f >a", &["a", "b", "c", "d"]),
            ("mkdir -p tmp && cd tmp\necho | tee -a a.py /ws/b.py", &["tmp/a.py", "b.py"]),
            ("touch -d now {a,b}.py", &["a.py", "b.py"]),
            (
                "cp /x/a.py b.py; cp c.py d.py tmp; install -m 755 -t bin e.sh",
                &["b.py<?", "tmp/c.py", "tmp/d.py", "bin/e.sh"],
            ),
            ("cp /x/a.py .; cp a.py tools", &["a.py<?", "tools", "tools/a.py"]),
            ("sed -i s/a/b/ a.py; sed -n 1p b.py; perl -pi -e s/a/b/ c.py", &["a.py", "c.py"]),
            ("curl -sSo a.py localhost; wget -O - localhost; dd of=b.py", &["a.py", "b.py"]),
            ("bash -c 'cd src && echo > a.py'; echo > b.py", &["src/a.py", "b.py"]),
            (
                "f=a.py; echo > $f; for n in 1 2; do echo > \"_$n.py\"; done",
                &["a.py", "_1.py", "_2.py"],
            ),
            ("{ echo; } > a.py; echo > $X; echo > $DSH_SCRATCH/b.py", &["a.py"]),
            ("echo '> a.py'; [[ a > b ]]; ((c > d))", &[]),
        ],
    );
}

#[test]
fn a_moved_file_is_never_taken_for_a_written_one() {
    outputs(
        &bash(),
        &[
            ("mv src/a.py _old.py", &["_old.py<src/a.py"]),
            (
                "git mv a.py tmp/; ln -s /x/b.py; cp -l c.py d.py",
                &["tmp/a.py<a.py", "b.py<?", "d.py<c.py"],
            ),
            ("touch _a.py; mv $X _a.py; echo >> _a.py", &["_a.py<?"]),
            ("mv src tmp; sed -i s/a/b/ tmp/a.py", &["tmp<src", "tmp/src<src", "tmp/a.py<?"]),
            ("mv src/*.py . && echo >> _a.py", &["_a.py<?"]),
            ("mv a.py $X; echo >> _a.py", &["_a.py<?"]),
            ("mv a.py b.py; mv c.py b.py", &["b.py<?"]),
        ],
    );
}

#[test]
fn named_files() {
    let cases: [(_, &[&str]); _] = [
        (
            "cd src && python -u ../_p.py in.csv --fast; cat /ws/_p.py /etc/a.conf",
            &["_p.py", "src/in.csv"],
        ),
        ("python -m tmp.one; pytest a.py::test_it; echo >> b.py", &["tmp/one.py", "a.py", "b.py"]),
        ("echo a.py > b.py; python b.py; git commit -m c.py; rm *.py", &[]),
    ];
    all(cases.map(|(command, named)| {
        (command.to_owned(), analyze(command, &bash()).named().join(" "), named.join(" "))
    }));
}

#[test]
fn files_that_are_run() {
    let command = "python $DSH_SCRATCH/a.py x.py; cd /s && . b.sh; pytest /s/c.py; cat /s/d.py";
    assert_eq!(analyze(command, &bash()).runs(), ["/s/a.py", "/s/b.sh", "/s/c.py"]);
    assert_eq!(analyze(r#"& "$env:dsh_scratch/a.ps1""#, &pwsh()).runs(), [r"C:\s\a.ps1"]);
}

#[test]
fn an_unknown_part_of_a_payload_stays_unknown_when_escaped() {
    let analysis = analyze(r#"bash -c "./a\\$X > b\\$X""#, &bash());
    assert_eq!((analysis.runs(), analysis.outputs()), (Vec::new(), &[][..]));
}

#[test]
fn what_outlives_the_command() {
    let lasting = [
        "x &",
        "nohup x",
        "setsid x",
        "(x &); wait",
        "bash -c 'x &'",
        "tmux new x",
        "coproc x",
        "x & y || wait",
    ];
    all(lasting
        .map(|command| (command.to_owned(), analyze(command, &bash()).leaves_running(), true)));
    let ending = ["x && y", "x 2>&1 &>a |& y", "echo '&'", "x & y & wait"];
    all(ending
        .map(|command| (command.to_owned(), analyze(command, &bash()).leaves_running(), false)));
    let cases = [
        ("Start-Job { x }", true),
        ("Start-Process x", true),
        ("x &", true),
        ("& x", false),
        ("Start-Process x -Wait", false),
    ];
    all(cases.map(|(command, lasts)| {
        (command.to_owned(), analyze(command, &pwsh()).leaves_running(), lasts)
    }));
}

#[test]
fn what_takes_up_unnamed_files() {
    let sweeping = [
        "git add -A",
        "git add .",
        "git -C src add lib",
        "git add '*.py'",
        "git commit -am x",
        "sh -c 'git add --all'",
        "jj commit -m x",
        "hg addremove",
        "npm pack",
    ];
    all(sweeping
        .map(|command| (command.to_owned(), analyze(command, &bash()).stages_everything(), true)));
    let naming = [
        "git add a.py",
        "git commit -m -a",
        "git stash",
        "git status",
        "echo git add -A",
        "git clean -fd",
        "git stash -u",
        "tar czf ../a.tgz .",
    ];
    all(naming
        .map(|command| (command.to_owned(), analyze(command, &bash()).stages_everything(), false)));
}

#[test]
fn where_the_shell_ends_up() {
    let cases = [
        ("ls", Some("/ws")),
        ("cd src && make", Some("/ws/src")),
        ("(cd src)", Some("/ws")),
        ("make && cd src", None),
        ("cd $X", None),
        ("echo '", None),
    ];
    all(cases.map(|(command, cwd)| {
        (command.to_owned(), analyze(command, &bash()).final_cwd(), cwd.map(str::to_owned))
    }));
}

#[test]
fn a_declined_command_lends_by_name() {
    let cases = [
        (" ".repeat(MAX_BYTES), Declined::TooLong),
        ("$(".repeat(MAX_DEPTH + 1), Declined::TooDeep),
        ("${a:-".repeat(MAX_DEPTH + 1), Declined::TooDeep),
        (format!("a=x;{}", "a=$a$a;".repeat(40)), Declined::TooComplex),
        ("{a,b}".repeat(40), Declined::TooComplex),
        ("echo '".to_owned(), Declined::Syntax { at: 42 }),
    ];
    for (tail, reason) in cases {
        let command = format!("python _p.py > a.py; python -m _n;   {tail}");
        let analysis = analyze(&command, &bash());
        assert_eq!(analysis.declined(), Some(reason));
        assert_eq!(analysis.outputs(), []);
        let plan = analysis.plan(&scripts());
        assert!(plan.command == command);
        assert_eq!(plan.lends, ["_p.py", "_n.mjs"]);
    }
    assert_eq!(analyze(&"(".repeat(MAX_DEPTH + 1), &pwsh()).declined(), Some(Declined::TooDeep));
}

#[test]
fn a_command_at_the_limits_is_analysed() {
    let nested =
        format!("{}python _p.py{}", "echo \"$(".repeat(MAX_DEPTH), ")\"".repeat(MAX_DEPTH));
    for context in [bash(), pwsh()] {
        assert_eq!(analyze(&nested, &context).plan(&scripts()).rewrites.len(), 1);
    }
    let long = format!("python _p.py #{}", "x".repeat(MAX_BYTES - 14));
    assert_eq!(analyze(&long, &bash()).plan(&scripts()).rewrites.len(), 1);
}

#[test]
fn long_chains_of_wrappers_and_payloads_still_lend() {
    for prefix in ["env ", "eval ", "xargs "] {
        let command = format!("{}python _p.py", prefix.repeat(500));
        assert_eq!(analyze(&command, &bash()).plan(&[Script::new("_p.py")]).lends, ["_p.py"]);
    }
}
