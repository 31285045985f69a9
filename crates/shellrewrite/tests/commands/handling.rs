//! What a command copies, compiles, edits, uses up and starts.

use scratch_vault_shellrewrite::{Analysis, Context, Script, analyze, started_by_program};

use crate::support::{all, bash, outputs, pwsh};

/// Each command gives this answer, with spaces between its items.
#[track_caller]
fn answers(context: &Context, ask: fn(&Analysis<'_>) -> Vec<String>, cases: &[(&str, &str)]) {
    all(cases.iter().map(|&(command, wanted)| {
        (command.to_owned(), ask(&analyze(command, context)).join(" "), wanted.to_owned())
    }));
}

#[track_caller]
fn holds(context: &Context, ask: fn(&Analysis<'_>) -> bool, yes: &[&str], no: &[&str]) {
    let cases = yes.iter().map(|command| (command, true)).chain(no.iter().map(|it| (it, false)));
    all(cases
        .map(|(&command, wanted)| (command.to_owned(), ask(&analyze(command, context)), wanted)));
}

#[test]
fn copies_know_their_source() {
    let copies = |analysis: &Analysis<'_>| {
        let outputs = analysis.outputs().iter();
        outputs.filter_map(|it| Some(format!("{}={}", it.path, it.copy_of.as_ref()?))).collect()
    };
    answers(
        &bash(),
        copies,
        &[
            ("cd src && cp a.py{,.bak}", "src/a.py.bak=src/a.py"),
            ("cp a.py b.py old/", "old/a.py=a.py old/b.py=b.py"),
            ("cat a.py > b.py 2> err", "b.py=a.py"),
            ("sed -i.before s/a/b/ a.py b.py", "a.py.before=a.py b.py.before=b.py"),
            ("sed -Ei~ -e s/a/b/ a.py", "a.py~=a.py"),
            ("sed -i .orig s/a/b/ a.py", "a.py.orig=a.py"),
            ("sed --in-place='old_*' s/a/b/ src/a.py", "src/old_a.py=src/a.py"),
            ("perl -pi.bak -e s/a/b/ a.py", "a.py.bak=a.py"),
            ("sed -i '' s/a/b/ a.py; sed -i -e s/a/b/ .env; sed -i s/a/b/ .env", ""),
            ("cat a.py 2> err; cat a b > c; cat -n a > d; cat a >> e; cat a; echo > f", ""),
            ("cp /x/a.py .; mv b.py c.py; cp d.py e.py; mv f.py e.py", ""),
        ],
    );
    answers(
        &pwsh(),
        copies,
        &[
            (r"Copy-Item src\a.py -Destination a.bak", "a.bak=src/a.py"),
            ("Get-Content a.py > b.py 2> err", "b.py=a.py"),
            ("Get-Content a.py -Tail 3 > b.py", ""),
        ],
    );
}

#[test]
fn accidents_of_redirection_are_outputs() {
    outputs(
        &bash(),
        &[
            ("grep x a 2>nul; ls >NUL", &["nul", "NUL"]),
            ("pip install requests>=1.0 six>1", &["=1.0", "1"]),
            ("echo a >2; echo b 2>1; echo c >&2", &["2", "1"]),
            ("echo a -> b; echo c => d", &["b", "d"]),
        ],
    );
    outputs(
        &pwsh(),
        &[("git status 2>nul; echo a >2; pip install six >=1.0", &["nul", "2", "=1.0"])],
    );
}

#[test]
fn compilers_name_sources_and_products() {
    answers(
        &bash(),
        |analysis| analysis.compiles(),
        &[
            ("cd src && gcc-12 -O2 -std=c11 a.c ../b.c -lm -o a", "src/a.c b.c"),
            ("rustc --edition 2021 a.rs; javac T.java; java U.java", "a.rs T.java U.java"),
            ("go run a.go b.go -- in.txt; go build c.go; go vet d.go", "a.go b.go c.go"),
            ("cat a.c; cargo build; cc *.c", ""),
        ],
    );
    outputs(
        &bash(),
        &[
            ("cc -fopenmp src/a.c", &["a.out"]),
            (
                "clang++ a.cpp -o probe; cc -c src/b.c c.c; cc -S d.c",
                &["probe", "b.o", "c.o", "d.s"],
            ),
            ("rustc src/a.rs; go build b.go; go build -o app ./...", &["a", "b", "app"]),
            ("javac src/T.java; tsc a.ts", &["src/T.class", "a.js"]),
            (
                "cc -E a.c; javac -d out T.java; tsc --noEmit a.ts; go run a.go; cc a.c -o /tmp/a",
                &[],
            ),
        ],
    );
    outputs(&pwsh(), &[(r"gcc a.c; rustc .\b.rs", &["a.exe", "b.exe"])]);
}

#[test]
fn messages_and_patches_are_used_up() {
    answers(
        &bash(),
        |analysis| analysis.consumes(),
        &[
            ("git commit -qaF m.txt; git tag -a v1 --file=t.txt", "m.txt t.txt"),
            ("git -C src commit -F - < m.txt", "m.txt"),
            ("git commit -m \"$(cat m.txt)\"; git commit -m \"$(< n.txt)\"", "m.txt n.txt"),
            ("gh pr create -t x --body-file b.md; gh issue create -b \"`cat c.md`\"", "b.md c.md"),
            (
                "git apply -p 1 a.diff; cat b.diff | git apply; git am < c.patch",
                "a.diff b.diff c.patch",
            ),
            ("patch -p1 < a.diff; patch -i b.diff; patch x.py c.diff", "a.diff b.diff c.diff"),
            ("git apply --check a.diff; patch --dry-run < b.diff; diff a b | patch", ""),
            ("cat a.txt && git commit -m \"$m\"; git commit -m \"Release $(cat VERSION)\"", ""),
            ("gh api x -F body=@a.md; git commit a.py -m b.txt", ""),
        ],
    );
    answers(
        &pwsh(),
        |analysis| analysis.consumes(),
        &[
            (r"git commit -F .\m.txt", "m.txt"),
            ("gh pr create --body (Get-Content b.md -Raw)", "b.md"),
            ("Get-Content a.diff | git apply", "a.diff"),
        ],
    );
}

#[test]
fn edits_in_place() {
    answers(
        &bash(),
        |analysis| analysis.edits(),
        &[
            (
                "sed -i.bak s/a/b/ a b; perl -pi -e s/a/b/ c; echo >> d; echo | tee -a e",
                "a b c d e",
            ),
            ("awk -i inplace '{print}' a; patch b < c.diff", "a b"),
            ("sed s/a/b/ a > b; touch c; echo | tee d", ""),
        ],
    );
    answers(
        &pwsh(),
        |analysis| analysis.edits(),
        &[("Add-Content a x; 'x' >> b; 'x' | Out-File c -Append; Set-Content d x", "a b c")],
    );
}

#[test]
fn programs_are_told_from_looking_around() {
    holds(
        &bash(),
        |analysis| analysis.starts_programs(),
        &["python a.py", "make", "./a", "unzip a.zip", "tar xf a.tar", "git apply a", "echo '"],
        &["ls | sort", "cat a > b", "git status && git diff", "cd src; grep -r x .", "sha256sum a"],
    );
    holds(
        &pwsh(),
        |analysis| analysis.starts_programs(),
        &["python a.py", "Start-Process x"],
        &["Get-ChildItem | Measure-Object; Get-Content a"],
    );
}

#[test]
fn what_adds_unnamed_files() {
    holds(
        &bash().folder_exists(|path| path == "/ws/a.d"),
        |analysis| analysis.adds_unnamed(),
        &[
            "git add -A",
            "git -C src add . && git commit",
            "git add src",
            "git add a.d",
            "git add '*.py'",
            "git ls-files -o | xargs git add",
            "jj commit",
            "hg addremove",
            "git add . '",
        ],
        &["git add -A a.py", "git add -u .", "git commit -am x", "git stash -u", "git clean -fd"],
    );
}

#[test]
fn tasks_are_looked_for_where_their_program_looks() {
    answers(
        &bash(),
        |analysis| analysis.task_files(),
        &[
            ("make -j 4 all", "GNUmakefile makefile Makefile"),
            ("make -C src -f ci.mk", "src/ci.mk"),
            (
                "cd web/src && CI=1 npm run ci:all",
                "web/src/package.json web/package.json package.json",
            ),
            ("pnpm -C web verify; bun run verify", "web/package.json package.json"),
            ("timeout 9 just", "justfile Justfile .justfile"),
            ("npm install; echo make", ""),
        ],
    );
}

#[test]
fn tasks_and_programs_get_the_tests_that_their_runners_find() {
    let held = ["_p.py", "test_fix.py", "fix.test.js"].map(Script::new);
    let started = |command, text| analyze(command, &bash()).tests_started(&[text], &held);
    assert_eq!(started("make", "all:\n\tpython -m pytest -q"), ["test_fix.py"]);
    assert_eq!(started("npm run verify", r#"{"verify": "node --test"}"#), ["fix.test.js"]);
    assert_eq!(started("make", "all:\n\tcc majestic.c"), [""; 0]);
    assert_eq!(started("make && git add -A", "all:\n\tpytest"), [""; 0]);

    let by_program = |name, text| started_by_program(name, text, &bash(), &held);
    assert_eq!(by_program("a.py", "unittest.defaultTestLoader.discover('.')"), ["test_fix.py"]);
    assert_eq!(by_program("a.py", "print('we rediscover it')"), [""; 0]);
    assert_eq!(by_program("A.PS1", r"Get-Content .\_p.py"), ["_p.py"]);
    assert_eq!(by_program("a.sh", "ruff check .").len(), held.len());
    assert_eq!(by_program("a.sh", "wc -l *.py; git add -A"), [""; 0]);
    let inline = analyze("python -c 'import pytest; pytest.main()'", &bash());
    assert_eq!(inline.plan(&held).lends, ["test_fix.py"]);
}

#[test]
fn a_script_that_is_run_where_it_is_kept_gets_its_own_path() {
    let check = |context: &Context, paths: (&str, &str), cases: &[(&str, Option<&str>)]| {
        all(cases.iter().map(|&(command, wanted)| {
            let found = analyze(command, context).run_by_own_paths(&[paths]);
            (command.to_owned(), found, wanted.map(str::to_owned))
        }));
    };
    check(
        &bash(),
        ("/s/a.py", "/ws/a.py"),
        &[
            (
                "python /s/a.py > /s/a.py.out # /s/a.py",
                Some("python /ws/a.py > /s/a.py.out # /s/a.py"),
            ),
            (
                "sed -i 1d '/s/a.py'; python \"/s/a.py\"",
                Some("sed -i 1d '/ws/a.py'; python \"/ws/a.py\""),
            ),
            (
                "bash -c 'pytest /s/a.py::t'; echo /s/a.py",
                Some("bash -c 'pytest /ws/a.py::t'; echo /s/a.py"),
            ),
            ("cat /s/a.py", None),
            ("sed -i 1d $DSH_SCRATCH/a.py; python /s/a.py", None),
        ],
    );
    check(
        &bash(),
        ("/s/a.py", "/it's/a.py"),
        &[("python /s/a.py", Some(r"python '/it'\''s/a.py'")), ("sh -c 'python /s/a.py'", None)],
    );
    check(
        &pwsh(),
        (r"C:\s\a.ps1", r"C:\w s\a.ps1"),
        &[(r"c:\S\a.ps1 x", Some(r"& 'C:\w s\a.ps1' x"))],
    );
    check(
        &pwsh(),
        (r"C:\s\a.py", r"C:\ws\a.py"),
        &[("python C:/s/a.py", Some("python C:/ws/a.py"))],
    );
}

#[test]
fn the_folders_that_are_made() {
    let cases = [
        (bash(), "mkdir -p -m 700 a/b /c && cd a && mkdir d", "a/b a/d"),
        (bash(), "git clone --depth 1 https://host/x/a.git; git clone x b; git init c", "a b c"),
        (
            bash(),
            "cargo new --lib a; npx create-next-app b; uv init c; cargo test d; echo new e",
            "a b c",
        ),
        (bash(), "tar xzf x.tgz -C a; unzip -q x.zip -d b; tar cf x.tar -C c .", "a b"),
        (
            pwsh(),
            r"md a; ni b -ItemType Directory; Expand-Archive x.zip -DestinationPath .\c",
            "a b c",
        ),
    ];
    crate::support::all(cases.map(|(context, command, made)| {
        (command.to_owned(), analyze(command, &context).folders_made().join(" "), made.to_owned())
    }));
}
