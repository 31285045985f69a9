//! Bash commands that need a script at its own path, and those that only seem to.

use crate::support::{all, bash, lends, plan, rewrites};

#[test]
fn any_other_use_of_the_name_lends() {
    lends(
        &bash(),
        &["_p.py"],
        &[
            "cat _p.py",
            "python _p.py && rm _p.py",
            "sed -i s/a/b/ _p.py",
            "mv _p.py tools/report.py",
            "git add _p.py",
            "git -C src diff ../_p.py",
            "ls -l _p.py",
            "grep -n x _p.py",
            "[ -f _p.py ] && echo yes",
            "python < _p.py",
            "echo 'x' >> _p.py",
            "cat > _p.py <<'EOF'\nprint(1)\nEOF\npython _p.py",
            "python tool.py _p.py",
            "tool --script=_p.py",
            "curl -F file=@_p.py localhost",
            "pytest -q _p.py::test_it",
            "python -m coverage run _p.py",
            "node _p.py",
            "sudo python _p.py",
            "docker run -v $PWD:/app img python /app/_p.py",
            "ssh host 'python _p.py'",
            "tmux new -d 'python _p.py'",
            "python() { cat $1; }; python _p.py",
            "$PYTHON _p.py",
            "cp -r . /tmp/copy && python /tmp/copy/_p.py",
            "git add -A; cat _p.py",
        ],
    );
    lends(&bash(), &["_fixed.py"], &["python _fixed.py"]);
    lends(&bash(), &["_r.sh"], &["chmod +x _r.sh && ./_r.sh", "_r.sh"]);
}

#[test]
fn modules_and_program_text_lend() {
    lends(
        &bash(),
        &["_p.py"],
        &[
            "python -m _p",
            "python -m unittest _p.Case.test_it",
            "python tests/runtests.py _p",
            "uvicorn _p:app",
            "python -c 'import _p'",
            "python -c 'exec(open(\"_p.py\").read())'",
            "python - <<'EOF'\nfrom _p import x\nEOF",
            "cat <<EOF | python\nimport _p\nEOF",
            "cat <<EOF\n$(python _p.py)\nEOF",
            "bash <<EOF\ncd src\npython ../_p.py\nEOF",
            "bash -lc 'python _p.py'",
            "sh -c \"sh -c 'python _p.py'\"",
            "eval python _p.py",
            "trap 'rm _p.py' EXIT",
            "echo 'python _p.py' | bash",
            "{ echo a; echo _p.py; } | xargs rm",
            "cat > run.sh <<'EOF'\npython _p.py\nEOF\nbash run.sh",
            "echo 'import _p' | tee b.py && python b.py",
            "pwsh -Command 'Get-Content .\\_p.py'",
        ],
    );
    lends(&bash(), &["_n.mjs"], &["node -e 'import(\"./_n.mjs\")'"]);
    lends(&bash(), &["tmp/one.py"], &["python -m tmp.one"]);
}

#[test]
fn variables_and_patterns_lend() {
    lends(
        &bash(),
        &["_p.py"],
        &[
            "f=_p.py; python $f",
            "n=p; python \"_${n}.py\"",
            "for n in o p; do python _$n.py; done",
            "for f in a.py _p.py; do python $f; done",
            "files='a.py _p.py'; rm $files",
            "a=(x _p.py); rm \"${a[@]}\"",
            "python ${SCRIPT:-_p.py}",
            "python $PWD/_p.py",
            "python ~/ws/_p.py",
            "python ~dev/ws/_p.py",
            "f=~/ws/_p.py; make",
            "python \"$(pwd)/_p.py\"",
            "python $(git rev-parse --show-toplevel)/_p.py",
            "python _p$i.py",
            "python _p*.py",
            "rm _[o-q].p?",
            "rm _{o,p}.py",
            "ls _p*",
            "echo _p*",
            "find . -name '_p*.py' -delete",
            "find . -name '_p*' -exec python {} \\;",
            "find . -name '_p*' | xargs rm",
            "find . -name '_p*' | while read f; do echo; done",
            "while read f; do rm $f; done < <(find . -name '_p*')",
            "rm $(find . -name '_p*')",
        ],
    );
    lends(
        &bash(),
        &["_n.mjs"],
        &["rm *.mjs", "for f in *.mjs; do node $f; done", "ls *.mjs | xargs rm", "rm **/*.mjs"],
    );
}

#[test]
fn a_persistent_shell_may_remember_a_name() {
    assert!(plan(&bash().persistent(true), "python $f").lends.contains(&"_p.py".to_owned()));
}

#[test]
fn test_runners_are_lent_the_tests_that_they_would_find() {
    lends(
        &bash(),
        &["test_fix.py"],
        &[
            "pytest",
            "pytest -v -k fix --tb short",
            "pytest --cov src",
            "pytest .",
            "python -m pytest -x /ws",
            "python -m unittest",
            "python -m unittest discover -s .",
            "python -m coverage run -m pytest",
            "uv run pytest",
            "python manage.py test",
            "make test",
            "tox -e py",
            "cd $X && pytest",
        ],
    );
    lends(
        &bash(),
        &[],
        &[
            "pytest tests/test_a.py",
            "pytest -v tests",
            "cd src && pytest",
            "npm test",
            "pytest --version",
            "pip install pytest",
            "make build",
        ],
    );
}

#[test]
fn folders_lend_what_they_would_hold() {
    lends(
        &bash(),
        &["tmp/one.py"],
        &["ls tmp", "ls tmp/*.py", "rm -rf tmp/", "git add tmp", "find tmp", "grep -r x tmp"],
    );
    lends(
        &bash(),
        &["src/_s.py"],
        &["rm -r src", "mv src lib", "cp -r src /tmp", "git clean -fd src"],
    );
}

#[test]
fn own_folders_exist_when_they_are_needed() {
    rewrites(
        &bash(),
        &["cd tmp && python «→/s/tmp/»one.py", "mkdir -p tmp; python «→/s/»tmp/one.py > tmp/log"],
    );
    let cases = [
        ("cd tmp && python one.py", true),
        ("echo a > tmp/log.txt", true),
        ("cat tmp/../README.md", true),
        ("mkdir tmp/sub", true),
        ("for d in */; do echo $d; done", true),
        ("ls; ls *; cat src/a.py tmpfile", false),
    ];
    all(cases.map(|(command, needed)| {
        (command.to_owned(), plan(&bash(), command).folders == ["tmp"], needed)
    }));
    assert_eq!(plan(&bash().cwd(Some("/ws/tmp")), "true").folders, ["tmp"]);
}

#[test]
fn text_and_listings_do_not_lend() {
    lends(
        &bash(),
        &[],
        &[
            "ls *.md; # python _p.py",
            "echo \"python _p.py\" > notes.txt; cat notes.txt",
            "printf '%s\\n' _p.py | grep p",
            "git add -A && git commit -qam 'checked with _p.py'",
            "git add . && git commit -m \"$(cat <<'EOF'\nDrop _p.py (it's done)\nEOF\n)\"",
            "git commit -F - <<EOF\n_p.py\nEOF",
            "gh pr create --title x --body 'ran _p.py'",
            "git log --grep=_p.py",
            "grep -c _p.py journal.txt",
            "grep -rn -e _p.py --include='*.py' .",
            "sed -i 's/_p.py/x/' README.md",
            "ls -A; ls src; ls *.py; git add *; git status --short",
            "find . -name '*.py' -o -name 'test_*'",
            "find . -name '*.py' | xargs grep -l x | head",
            "find . -name '*.py' -exec grep x {} +",
            "find . -name '*.pyc' -delete",
            "cat > USAGE.md <<'EOF'\npython _p.py\nEOF\npython real.py",
            "cat > later.sh <<'EOF'\npython _p.py\nEOF",
            "python _p.py.bak x_p.py other/_p.py",
            "python $DSH_SCRATCH/_p.py",
            "python $f; rm \"$g\" /ws/$h $a.$b",
            "python '_p*.py'",
            "cp -r . /tmp/copy",
            "git clean -n",
        ],
    );
}

#[test]
fn running_is_told_from_handling() {
    let cases = [
        ("python _p.py", true),
        ("python _fixed.py", true),
        ("python -m _p", true),
        ("pytest", true),
        ("python /s/_p.py", true),
        ("cat _p.py", false),
        ("python real.py", false),
    ];
    all(cases.map(|(command, runs)| (command.to_owned(), plan(&bash(), command).executes, runs)));
}
