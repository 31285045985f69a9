//! Valid commands, built from the constructs that the lexers know. `WS` stands for the workspace.

use proptest::prelude::*;
use proptest::sample::select;

/// Fills each `§` in a template with one of `parts`.
fn fill(template: &str, parts: &[String]) -> String {
    let mut parts = parts.iter().cycle();
    let mut pieces = template.split('§');
    let first = pieces.next().unwrap_or("").to_owned();
    pieces.fold(first, |text, piece| text + parts.next().map_or("", |part| part) + piece)
}

fn commands(
    runs: &'static [&'static str],
    scripts: &'static [&'static str],
    arguments: &'static [&'static str],
    moves: &'static [&'static str],
    others: &'static [&'static str],
    compounds: &'static [&'static str],
) -> impl Strategy<Value = String> {
    let run = (select(runs), select(scripts), prop::collection::vec(select(arguments), 0..3))
        .prop_map(|(run, script, arguments)| {
            format!("{} {}", run.replace('§', script), arguments.join(" "))
        });
    let one_of = |texts| select(texts).prop_map(str::to_owned);
    let simple = prop_oneof![2 => run.clone(), 2 => one_of(moves), 1 => one_of(others)];
    let nested = simple.prop_recursive(3, 12, 3, move |inner| {
        (select(compounds), prop::collection::vec(inner, 3))
            .prop_map(|(template, parts)| fill(template, &parts))
    });
    // The last command shows whether the working directory was followed through the rest.
    (nested, run).prop_map(|(nested, last)| format!("{nested}\n{last}"))
}

pub fn bash() -> impl Strategy<Value = String> {
    commands(
        &[
            "python §",
            "python -u -X utf8 §",
            "A='a b' python §",
            "env B=1 python §",
            "command python §",
            "python \\\n §",
            "2>&1 python §",
            "python §",
            "python §",
            "other §",
            "python -I §",
        ],
        &[
            "_p.py",
            "_p.py",
            "_i.py",
            "'_p.py'",
            "\"./_p.py\"",
            "_\\p.py",
            "_i.py",
            "../_p.py",
            "../_i.py",
            "'WS'/_p.py",
            "\"WS/_i.py\"",
            "tmp/one.py",
            "one.py",
            "'_a b.py'",
            "$'_p.py'",
            "_[p].py",
            "\"$PWD/_p.py\"",
            "_{p,i}.py",
            "real.py",
        ],
        &[
            "a",
            "''",
            "'x  y'",
            "\"it's\"",
            "\\;",
            "a#b",
            "\"$A\"",
            "$((1+2))",
            "'$(python _p.py)'",
            "\\\"",
            "é探",
            "2>&1",
            "${Z:-'}'}",
            "fail",
            "fi",
            "<<<x",
        ],
        &[
            "cd src",
            "cd tmp",
            "cd ..",
            "cd 'WS'",
            "cd missing",
            "cd -",
            "pushd src",
            "pushd tmp",
            "popd",
            "cd src",
            "cd tmp",
        ],
        &[
            "true",
            "false",
            "./_r.sh 'a b'",
            "bash _r.sh",
            "echo python _p.py",
            "f=_p.py",
            "python \"$f\"",
            "bash -c 'python _p.py'",
            "echo \"`python _p.py`\"",
            "echo `python _i.py`",
        ],
        &[
            "§; §",
            "§\n§\n§",
            "§ && §",
            "§ && § && §",
            "§ || §",
            "{ §; } | { §; }",
            "( § )",
            "( § ) && §",
            "( §; § )",
            "{ §; }",
            "! { §; }",
            "echo \"a $( § ) b\"",
            "x=$( § )",
            "if §; then §; else §; fi",
            "for i in 1 2; do §; done",
            "until { §; true; }; do :; done",
            "case a in b) §;; (a|c) §;; esac",
            "true # python _p.py '\n§",
            "true <<'E' &&\npython _p.py \"\nE\n§",
            "true <<-E\n\t$(python _p.py)\n\tE\n§",
            "( g() { §; }; §; g )",
            "{ §; } & wait",
            "[[ a < b ]] && §",
        ],
    )
}

pub fn powershell() -> impl Strategy<Value = String> {
    commands(
        &[
            "python §",
            "python -u -X utf8 §",
            "& python §",
            "& 'python' §",
            "python `\n §",
            "python §",
            "python §",
            "other §",
        ],
        &[
            "_p.py",
            "'_p.py'",
            "\"./_p.py\"",
            "‘_p.py’",
            "“_p.py”",
            "_`p.py",
            "_i.py",
            "_i.py",
            "../_p.py",
            "'WS/_p.py'",
            "\"WS/_i.py\"",
            "tmp/one.py",
            "one.py",
            "'_a b.py'",
            "_a` b.py",
            "\"$PWD/_p.py\"",
            "real.py",
        ],
        &[
            "a",
            "'x  y'",
            "\"it's\"",
            "'it''s'",
            "`;",
            "a#b",
            "\"a\"\"b\"",
            "(1+2)",
            "'$(python _p.py)'",
            "é探",
            "<# ' #>",
            "fail",
            "a,b",
            "@'\npython _p.py\n'@",
            "\"`$(\"",
        ],
        &[
            "Set-Location src",
            "cd tmp",
            "cd ..",
            "sl -LiteralPath 'WS'",
            "cd missing",
            "Push-Location src",
            "pushd tmp",
            "Pop-Location",
        ],
        &[
            "./_w.ps1 'a b'",
            ".\\_w.ps1",
            "& './_w.ps1' a",
            ". ./_w.ps1",
            "Write-Output 'python _p.py'",
            "python $f",
            "iex 'python _p.py'",
            "python _p.py 2>&1 | Out-Null",
            "cd src && python ../_p.py",
            "other fail && cd src",
            "other fail || python _i.py",
        ],
        &[
            "§; §",
            "§\r\n§\n§",
            "& { § }",
            ". { § } | Out-Null",
            "\"a $(§) b\"",
            "$x = @(§)",
            "$f = '_p.py'; §",
            "if ($true) { § } else { § }",
            "if ($false) { § }\nelse { § }",
            "foreach ($i in 1, 2) { § }",
            "1..2 | ForEach-Object { § }",
            "try { § } finally { § }",
            "# python _p.py '\n§",
            "python _p.py --% a ; 'b\n§",
            "@\"\n\" $(python _p.py)\n\"@ | Out-Null\n§",
            "& { function g { § }; §; g }",
        ],
    )
}

/// Deleting commands. No `cd` leads up and no variable is unset, so none reaches further than the
/// folder above the workspace.
fn deleting(
    deletions: &'static [&'static str],
    paths: &'static [&'static str],
    compounds: &'static [&'static str],
) -> impl Strategy<Value = String> {
    let path = || select(paths).prop_map(str::to_owned);
    let one = (select(deletions), [path(), path()]).prop_map(|(form, paths)| fill(form, &paths));
    (select(compounds), [one.clone(), one]).prop_map(|(form, parts)| fill(form, &parts))
}

pub fn deleting_bash() -> impl Strategy<Value = String> {
    deleting(
        &[
            "rm §",
            "rm -rf § §",
            "rm -r -- §",
            "command rm -fr §",
            "for f in §; do rm -r \"$f\"; done",
            "echo § | xargs rm -r",
            "ls -d § | xargs -I{} rm -r {}",
            "rm -r $(ls -d §)",
            "find § -delete",
            "find § -name '*.md' -exec rm {} \\;",
            "find § -type f ! -name 'a*' -print0 | xargs -0 rm",
            "find . -path './docs/*' -name '?.txt' -delete",
            "grep -rl md § | while read f; do rm \"$f\"; done",
            "git clean -fdq",
            "git clean -fq §",
            "git clean -fq '*.md'",
            "mv b.txt §",
            "mv -f src/e.py docs/c.md",
            "mv § src/ && rm -r src",
            "sh -c \"rm -r §\"",
        ],
        &[
            "a.md",
            "./b.txt",
            "c.md",
            "docs",
            "docs/",
            "deep",
            "docs/deep/../c.md",
            "../a.md",
            "'WS'/src",
            "*.md",
            "*/*",
            "[ab].*",
            "{a.md,src}",
            "my\\ notes.md",
            "d*/$(echo c).md",
        ],
        &[
            "§",
            "§",
            "§; §",
            "cd docs && §",
            "cd missing; §",
            "(cd docs; §); §",
            "false || §",
            "g() { §; }; cd docs; g",
        ],
    )
}

pub fn deleting_powershell() -> impl Strategy<Value = String> {
    deleting(
        &[
            "Remove-Item § -Recurse -Force",
            "del -Recurse §, §",
            "ri -Path § -Recurse -Include *.md",
            "rm -r §",
            "Get-ChildItem § | Remove-Item -Recurse",
            "gci § -Recurse -File | % { Remove-Item $_.FullName }",
            "gci -Recurse -Filter *.txt | Where-Object Length -gt 0 | del",
            "foreach ($f in gci §) { Remove-Item $f -Recurse }",
            "[IO.File]::Delete('WS/a.md')",
            "Move-Item b.txt § -Force",
            "git clean -fdq",
        ],
        &[
            "a.md",
            ".\\b.txt",
            "c.md",
            "docs",
            "docs\\deep",
            "..\\a.md",
            "'WS/src'",
            "*.MD",
            "*\\*",
            "'my notes.md'",
        ],
        &["§", "§", "§; §", "cd docs; §", "cd missing; §", "if ($true) { § }", "& { cd docs }; §"],
    )
}
