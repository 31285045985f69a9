//! Bash commands in which only a script's path changes.

use scratch_vault_shellrewrite::{Context, PathStyle, Script, Shell, analyze};

use crate::support::{bash, lends, plan, rewrites};

#[test]
fn runners_and_wrappers() {
    rewrites(
        &bash(),
        &[
            "python «→/s/»_p.py",
            "python3.12 -u «.→/s»/_p.py a b",
            "/usr/bin/python3 -BX utf8 -Wignore -- «/ws→/s»/_p.py",
            ".venv/bin/python -I «→/s/»_p.py",
            "py -3.11 «→/s/»_p.py",
            "A=1 B='x y' env -u C D=1 timeout -k 1 20 nice -n 5 python «→/s/»_p.py",
            "uv run --with rich «→/s/»_p.py",
            "uv run python «→/s/»_p.py",
            "conda run -n dev python «→/s/»_p.py",
            "npx -y tsx «→/s/»_t.ts",
            "deno run -A «→/s/»_t.ts",
            "bun run «→/s/»_t.ts",
            "node -r fs --no-warnings «→/s/»_n.mjs",
            "bash -euo pipefail «→/s/»_r.sh",
            "A=1 «.→/s»/_r.sh",
            ". «.→/s»/_r.sh",
            "source «→/s/»_r.sh",
            "source .venv/bin/activate && python «→/s/»_p.py",
            "pwsh -NoProfile -ExecutionPolicy Bypass -File «→/s/»_w.ps1",
            "time -p python «→/s/»_p.py",
            "nohup python «→/s/»_p.py > _p.log 2>&1 &",
            "python «→/s/»_p.py _p.json && node «→/s/»_n.mjs",
        ],
    );
}

#[test]
fn quoting_keeps_its_kind() {
    rewrites(
        &bash(),
        &[
            "python '«→/s/»_p.py'",
            "python \"«→/s/»_a b.py\"",
            r"python «_a\ b.py→'/s/_a b.py'»",
            "python «_探.py→'/s/_探.py'»",
            "python «_'p'.\"py\"→/s/_p.py»",
            "python «$'_p.py'→/s/_p.py»",
            "python \\\n  «_p\\\n.py→/s/_p.py»",
        ],
    );
}

#[test]
fn every_construct_is_seen_through() {
    rewrites(
        &bash(),
        &[
            "python «→/s/»_p.py 2>&1; case x in x) echo A;; esac",
            "case $x in (a|b) python «→/s/»_p.py ;& *) :;; esac",
            "for i in 1 2; do python «→/s/»_p.py $i | tail -5; done",
            "for ((i=0; i<2; i++)); do python «→/s/»_p.py; done",
            "while ! python «→/s/»_p.py; do sleep 1; done",
            "if [[ -f a && ( b < c ) ]]; then python «→/s/»_p.py; elif false; then :; else pwd; fi",
            "echo \"got $(python «→/s/»_p.py)\" `python «→/s/»_p.py`",
            "x=$(python «→/s/»_p.py); echo $((1 + (2))) ${y:-$(python «→/s/»_p.py)}",
            "echo $(case a in a) python «→/s/»_p.py;; esac)",
            "echo <(python «→/s/»_p.py) b",
            "{ python «→/s/»_p.py; } &> out.txt",
            "2>/dev/null python «→/s/»_p.py <<< 'a' # python _p.py",
            "python «→/s/»_p.py <<EOF | cat\ninput\nEOF\npython «→/s/»_p.py",
            "cat > USAGE.md <<-'A' <<B\n\tpython _p.py '\n\tA\nB \nB\npython «→/s/»_p.py",
            "f() { echo; }; a=(1 2); ls !(x|y).md; python «→/s/»_p.py",
            "true &&\n  python «→/s/»_p.py",
        ],
    );
}

#[test]
fn the_working_directory_is_followed() {
    rewrites(
        &bash(),
        &[
            "cd src && python «..→/s»/_p.py",
            "cd src; python «→/s/src/»_s.py",
            "cd /ws; python «→/s/»_p.py",
            "cd src || exit 1\npython «→/s/src/»_s.py",
            "(cd src; true); python «→/s/»_p.py",
            "cd src | cat; python «→/s/»_p.py",
            "cd src & python «→/s/»_p.py",
            "echo $(cd src); python «→/s/»_p.py",
            "pushd src; popd; python «→/s/»_p.py",
            "cd src && cd - && python «→/s/»_p.py",
            "{ cd src; } && python «→/s/src/»_s.py",
            "if true; then cd src && python «→/s/src/»_s.py; fi",
            "cd $X; python «/ws→/s»/_p.py",
            "cd $X; cd /ws && python «→/s/»_p.py",
            "env -C src python «→/s/src/»_s.py; python «→/s/»_p.py",
            "cd src && python _p.py",
            "cd /elsewhere && python _p.py",
        ],
    );
    rewrites(&bash().cwd(Some("/ws/src")), &["python «..→/s»/_p.py"]);
    rewrites(&bash().alias("/link"), &["cd /link && python «→/s/»_p.py"]);
}

#[test]
fn a_cd_into_a_folder_that_exists_is_trusted() {
    let context = bash().folder_exists(|path| path == "/ws/lib" || path == "/ws");
    rewrites(
        &context,
        &[
            "cd lib; python «..→/s»/_p.py",
            "cd lib; cd ..; python «→/s/»_p.py",
            "cd lib; python _p.py",
        ],
    );
    lends(&context, &["_p.py"], &["cd missing; python ../_p.py", "cd missing; python _p.py"]);
}

#[test]
fn an_uncertain_directory_lends() {
    lends(
        &bash(),
        &["_p.py"],
        &[
            "cd missing; python _p.py",
            "cd $SITE && python _p.py",
            "cd; python _p.py",
            "cd a || cd /ws; python _p.py",
            "cd src || python ../_p.py",
            "! cd src && python ../_p.py",
            "x && cd src; python ../_p.py",
            "if x; then cd src; fi; python _p.py",
            "if x; then cd src; else python ../_p.py; fi",
            "while x; do python _p.py; cd src; done",
            "f() { python _p.py; }; f",
            "f() { cd src; }; cd /ws; f; python _p.py",
            "source setup.sh; python _p.py",
            "eval 'cd $X'; python _p.py",
            "popd; python _p.py",
            "f() { if x; then cd ..; fi; }; f; python _p.py",
            "cd src && if x; then cd a && cd ..; fi && cd - && python _p.py",
            "n=1; cd lib 2>log$n && python _p.py",
            "cd missing; cd ..; python _p.py",
            "pushd src; pushd missing; popd; python ../_p.py",
        ],
    );
    lends(&bash().cwd(None), &["src/_s.py"], &["python _s.py", "cat ../src/_s.py"]);
}

#[test]
fn git_bash_spells_windows_paths_its_own_way() {
    let context = Context::new(Shell::Bash, r"C:\ws").style(PathStyle::Windows);
    let script = Script::new("_i.py").moved_to(r"C:\s\_i.py");
    assert_eq!(
        analyze("cd /c/WS && python _I.py", &context).plan(&[script]).command,
        r"cd /c/WS && python 'C:\s\_i.py'"
    );
}

#[test]
fn rewriting_can_be_turned_off() {
    lends(&bash().rewrite(false), &["_p.py"], &["python _p.py"]);
}

#[test]
fn a_rewrite_reports_its_word() {
    let plan = plan(&bash(), "python './_p.py' x");
    let [rewrite] = &plan.rewrites[..] else { panic!("{plan:?}") };
    assert_eq!(rewrite.span, 7..16);
    assert_eq!([&rewrite.from, &rewrite.to, &rewrite.script], ["'./_p.py'", "/s/_p.py", "_p.py"]);
}
