//! PowerShell commands, under Windows path rules unless a case says otherwise.

use scratch_vault_shellrewrite::{Context, PathStyle, Script, Shell, analyze};

use crate::support::{lends, outputs, pwsh, rewrites};

#[test]
fn program_positions_are_rewritten() {
    rewrites(
        &pwsh(),
        &[
            "python «→/s/»_p.py --limit 3",
            r"C:\Tools\PYTHON.EXE «c:\WS/_P.PY→/s/_p.py»",
            r"& 'C:\Program Files\python.exe' «C:\ws\→/s/»_p.py",
            r"«.\→/s/»_w.ps1 -Name x",
            r"& '«.\→/s/»_w.ps1'",
            r". «.\→/s/»_w.ps1",
            "pwsh -NoLogo -File «→/s/»_w.ps1",
            "cmd /c «→/s/»_b.bat",
            "python «“_a b.py”→'/s/_a b.py'»",
            "python «‘_p.py’→/s/_p.py»",
            "python «_a` b.py→'/s/_a b.py'»",
            "python `\r\n  «→/s/»_p.py 2>&1 | Select-Object -Last 5",
            "$out = python «→/s/»_p.py; \"got $(python «→/s/»_p.py)\"",
            "$n = (python «→/s/»_p.py).Count",
            "if (Test-Path a) { python «→/s/»_p.py } else { exit 1 } python «→/s/»_p.py",
            "foreach ($i in 1..2) { python «→/s/»_p.py $i }",
            "1..2 | ForEach-Object { python «→/s/»_p.py }",
            "try { python «→/s/»_p.py } catch [Exception] { } finally { }",
            "<# it's #> python «→/s/»_p.py # python _p.py",
            "python «→/s/»_p.py --% \"a | b\" ; it's",
            "Get-Item *.md -Force; python «→/s/»_p.py",
            r".\venv\Scripts\Activate.ps1; python «→/s/»_p.py",
            "@'\npython _p.py ‘\n'@ | Set-Content USAGE.md\npython «→/s/»_p.py",
        ],
    );
}

#[test]
fn the_location_is_followed() {
    rewrites(
        &pwsh(),
        &[
            "Set-Location C:\\ws\\src\npython «→/s/src/»_s.py",
            "sl -LiteralPath src && python «..\\→/s/»_p.py",
            "Push-Location src; Pop-Location; python «→/s/»_p.py",
            "cd src | Out-Null; python «→/s/src/»_s.py",
            "(cd src); python «→/s/src/»_s.py",
            "cd D:\\else; python «C:\\ws\\→/s/»_p.py",
            "cd src; python «\\ws\\→/s/»_p.py",
        ],
    );
    lends(
        &pwsh(),
        &["_p.py"],
        &[
            "cd $env:SITE\npython _p.py",
            "cd %SITE%; python _p.py",
            "if ($x) { cd src }; python _p.py",
            ".\\setup.ps1; python _p.py",
            "function f { python _p.py }",
            "cd..; python _p.py",
            "function f { foreach ($i in 1) { cd .. } }; f; python _p.py",
            "D:; python _p.py",
            "do { } while ($x); $b = { python _p.py }",
            "Start-Job { python _p.py }",
        ],
    );
}

#[test]
fn other_uses_lend() {
    lends(
        &pwsh(),
        &["_p.py"],
        &[
            "Get-Content _P.py",
            r"python \\?\C:\ws\_p.py",
            "Remove-Item -Force a.txt, .\\_p.py",
            "Remove-Item -Path:_p.py",
            "Test-Path '_p*'",
            "Select-String x _p.py",
            "Set-Content _p.py 'x'; python _p.py",
            "$f = '_p.py'; python $F",
            "foreach ($n in 'o', 'p') { python \"_$n.py\" }",
            "python (Join-Path $PWD _p.py)",
            "python \"$PSScriptRoot\\_p.py\"",
            "python --% _p.py",
            "python _p.py,x",
            "gci -Recurse -Filter _p* | Remove-Item",
            "gci -Filter _p* | % { python $_.FullName }",
            "'_p.py' | Remove-Item",
            "[IO.File]::ReadAllText('_p.py')",
            "@'\nimport _p\n'@ | python -",
            "Set-Content b.py @\"\nimport _p\n\"@; python b.py",
            "iex 'python _p.py'",
            "Start-Process python -ArgumentList '-u _p.py'",
            "cmd /c \"python _p.py\"",
            "powershell -Command python _p.py",
            "bash -c 'python _p.py'",
        ],
    );
}

#[test]
fn text_and_listings_do_not_lend() {
    lends(
        &pwsh(),
        &[],
        &[
            "Write-Host 'python _p.py'",
            "'.\\_w.ps1'",
            "Select-String -Pattern _p.py CHANGES.md",
            "git commit -m \"drop _p.py\"",
            "Get-ChildItem -Recurse -Filter *.py | Select-Object Name; ls *.py",
            "Set-Content HOWTO.md @'\npython _p.py\n'@",
            "python $env:DSH_SCRATCH\\_p.py",
            "python %TMP%\\_p.py",
        ],
    );
}

#[test]
fn a_quoted_command_gets_the_call_operator() {
    let held = |path: &str| [Script::new(path).moved_to(format!(r"C:\it’s $x\{path}"))];
    assert_eq!(
        analyze(r".\_w.ps1 a", &pwsh()).plan(&held("_w.ps1")).command,
        r"& 'C:\it’’s $x\_w.ps1' a"
    );
    assert_eq!(
        analyze(r"pwd&.\_w.ps1", &pwsh()).plan(&held("_w.ps1")).command,
        r"pwd& & 'C:\it’’s $x\_w.ps1'"
    );
    assert_eq!(analyze("cmd /c _b.bat", &pwsh()).plan(&held("_b.bat")).lends, ["_b.bat"]);
}

#[test]
fn on_posix_only_powershell_itself_takes_backslashes() {
    let context = Context::new(Shell::PowerShell, "/ws").style(PathStyle::Posix);
    rewrites(&context, &[r"«.\→/s/»_w.ps1", "python _P.py"]);
    lends(&context, &["_p.py"], &[r"python .\_p.py", "rm -f _p.py"]);
}

#[test]
fn shares_are_roots() {
    let context = Context::new(Shell::PowerShell, r"\\host\share\ws").style(PathStyle::Windows);
    rewrites(&context, &[r"python «\\HOST\share\ws\→/s/»_p.py", r"python «..\..\..\ws\→/s/»_p.py"]);
}

#[test]
fn outputs_are_named() {
    outputs(
        &pwsh(),
        &[
            ("'x' > a.py; 'y' *>> tmp\\b.py 2> $null", &["a.py", "tmp/b.py"]),
            ("Set-Content -Value x -Encoding utf8 a.py", &["a.py"]),
            ("Set-Content –LiteralPath 'a b.py' x; ac A.py x; ac a.py y", &["a b.py", "A.py"]),
            ("@\"\nx\n\"@ | Out-File -NoNewline -FilePath C:\\ws\\a.py", &["a.py"]),
            ("x | Tee-Object a.log; iwr http://localhost -OutFile b.py", &["a.log", "b.py"]),
            ("New-Item -ItemType Directory tmp; ni -Path tmp -Name a.py -Force", &["tmp/a.py"]),
            ("New-Item a.py -ItemType SymbolicLink -Target b.py", &["a.py<?"]),
            ("Copy-Item a.py, b.py -Dest tmp", &["tmp/a.py", "tmp/b.py"]),
            (
                "Move-Item real.py _old.py; Rename-Item src\\a.py b.py",
                &["_old.py<real.py", "src/b.py<src/a.py"],
            ),
            ("[System.IO.File]::WriteAllText(\"$PWD\\a.py\", 'x, y')", &["a.py"]),
            ("$f = 'a.py'; Set-Content $f x", &["a.py"]),
            ("pwsh -c 'cd src; \"x\" > a.py'", &["src/a.py"]),
            ("Set-Content D:\\a.py x; Set-Content $unknown x", &[]),
        ],
    );
}
