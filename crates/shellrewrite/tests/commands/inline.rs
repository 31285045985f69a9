//! The programs that a command holds in its own text.

use scratch_vault_shellrewrite::{Context, analyze};

use crate::support::{all, bash, pwsh};

/// In each command `§` stands for a program of 200 characters, which is found with this extension.
#[track_caller]
fn holds(context: &Context, extension: Option<&str>, commands: &[&str]) {
    let program = "print(10)\n".repeat(20) + "1";
    all(commands.iter().map(|&command| {
        let found = analyze(&command.replace('§', &program), context).inline_programs();
        let found = found.iter().map(|it| (it.extension.clone(), it.text.trim_end() == program));
        let wanted = extension.map(|it| (it.to_owned(), true));
        (command.to_owned(), found.collect::<Vec<_>>(), Vec::from_iter(wanted))
    }));
}

#[test]
fn a_program_is_found_however_it_is_given() {
    let python = [
        "python -c '§'",
        "cd src && timeout 5 python3 -u - a b <<'E' | tail\n§\nE",
        "python <<E > out.txt\n§\nE",
        "python <<< '§'",
        "cat <<E | uv run -\n§\nE",
        "echo '§' | python",
        "python -c \"$(cat <<'E'\n§\nE\n)\"",
        "code='§'; python -c \"$code\"",
        "for i in 1 2 3; do python -c '§' $i; done",
        "bash -lc \"python -c '§'\"",
        "f=$(mktemp); cat > $f <<E\n§\nE\npython $f; rm $f",
    ];
    holds(&bash(), Some("py"), &python);
    holds(&bash(), Some("js"), &["node -e '§'", "node <<E\n§\nE"]);
    holds(&bash(), Some("ts"), &["deno eval '§'", "npx tsx -e '§'"]);
    holds(&bash(), Some("sh"), &["bash <<'E'\n§\nE", "sh -c '§'", "echo '§' | bash"]);
    let python = ["@'\n§\n'@ | python -", "python -c @\"\n§\n\"@", "$c = @'\n§\n'@\n$c | python"];
    holds(&pwsh(), Some("py"), &python);
    holds(&pwsh(), Some("ps1"), &["pwsh -Command '§'", "iex '§'"]);
}

#[test]
fn other_text_is_no_program() {
    let commands = [
        "python -c 'print(1)'",
        "python a.py <<E\n§\nE",
        "python -c 'print(input())' <<E\n§\nE",
        "python -m json.tool <<E\n§\nE",
        "cat > a.py <<E\n§\nE",
        "git commit -m '§'",
        "echo '§'; python",
    ];
    holds(&bash(), None, &commands);
}

#[test]
fn a_script_that_is_written_and_run_comes_with_its_file() {
    let found = |context, command| {
        let found = analyze(command, context).inline_programs().into_iter();
        found.map(|it| format!("{}: {}", it.file.unwrap(), it.text)).collect::<Vec<_>>()
    };
    let (bash, pwsh) = (bash(), pwsh());
    assert_eq!(found(&bash, "cat > /t/a.py <<E\n1\nE\ncd /t && python a.py"), ["/t/a.py: 1\n"]);
    assert_eq!(found(&bash, "echo ls | tee a.sh; ./a.sh; rm a.sh"), ["/ws/a.sh: ls"]);
    assert_eq!(found(&pwsh, "'1' | Set-Content a.py; python a.py"), [r"C:\ws\a.py: 1"]);
    assert_eq!(found(&bash, "echo 1 | make > a.py; python a.py"), [""; 0]);

    let command = "echo 1 > /t/a.py; sed -i d /t/b.py; cat c > /t/c.py; cp d /t/d.py; echo > e";
    assert_eq!(analyze(command, &bash).writes_elsewhere(), ["/t/a.py", "/t/b.py"]);
}

#[cfg(unix)]
#[test]
fn the_text_is_what_the_interpreter_gets() {
    use std::process::Command;

    let long = "# a line that is only there to make the program a long one\n".repeat(4);
    let bash_forms = [
        "python - <<'E'\n§\t$a \\$b \\\\ \\n `c`\nE",
        "python - <<E\n§\\$b \\\\ \\n \\`c\\` \"d\" e\\\nf\nE",
        "python - <<-E\n§\t\ta\tb\n\tE",
        "python -c \"§\\\"a\\\" \\$b \\n 'c'\"",
        "python -c '§a'\\''b'$'\\n\\t'",
    ];
    let pwsh_forms = ["python -c @'\n§'a' $b `n\n'@", "python -c \"§`\"a`\" \"\"b`t`$c\""];
    let shells = [
        (bash(), "bash", "python() { [ $1 = - ] && cat || printf %s \"$2\"; }", &bash_forms[..]),
        (pwsh(), "pwsh", "function python { [Console]::Write($args[1]) }", &pwsh_forms[..]),
    ];
    for (context, shell, stub, forms) in
        shells.into_iter().filter(|it| crate::support::is_installed(it.1))
    {
        let command = forms.join("\n").replace('§', &long);
        let ran = Command::new(shell).args(["-c", &format!("{stub}\n{command}")]).output().unwrap();
        let found = analyze(&command, &context).inline_programs();
        assert_eq!(found.len(), forms.len());
        let texts: String = found.iter().map(|it| &*it.text).collect();
        assert_eq!(texts, String::from_utf8_lossy(&ran.stdout));
    }
}
