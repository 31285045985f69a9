//! Commands that handle held scripts among other files: listings, patterns, Git and `PATH`.

use scratch_vault_shellrewrite::{Context, Plan, Script, analyze};

use crate::support::{all, bash, pwsh};

const EVERY: &str = "_p.py src/_s.py tmp/run.sh";

/// Each command's plan gives these scripts, with spaces between them.
#[track_caller]
fn gives(context: &Context, part: fn(Plan) -> Vec<String>, wanted: &str, commands: &[&str]) {
    let held = [
        Script::new("_p.py").moved_to("/s/_p.py"),
        Script::new("src/_s.py"),
        Script::new("tmp/run.sh").own_folder("tmp"),
    ];
    all(commands.iter().map(|&command| {
        let found = part(analyze(command, context).plan(&held)).join(" ");
        (command.to_owned(), found, wanted.to_owned())
    }));
}

#[track_caller]
fn lends(context: &Context, wanted: &str, commands: &[&str]) {
    gives(context, |plan| plan.lends, wanted, commands);
}

#[test]
fn a_listing_that_feeds_an_action_gets_its_scripts() {
    lends(
        &bash(),
        EVERY,
        &[
            "grep -rl --exclude-dir=.git total . | xargs sed -i s/total/sum/",
            "grep -rl total | sort | tee seen | xargs -r perl -pi -e s/a/b/",
            "rg -l total | while read f; do sed -i s/a/b/ \"$f\"; done",
            "ls | grep -E 'debug|probe' | xargs -r rm",
            "sed -i s/a/b/ $(grep -rl total /ws)",
            "files=$(find -type f); chmod 600 $files",
            "for f in $(ls -R); do cat $f; done",
            "cd src && git ls-files -oz | xargs -0 rm",
            "git status --short | cut -c4- | xargs rm",
            "find . -newer a -exec rm {} +",
            "find . -name .git -prune -o -type f -exec sed -i s/a/b/ {} +",
            "find . -name '*.md' -o -empty -delete",
            "find .. -type f | tar cf ../a.tar -T -",
            "fd -e py -x black",
            "cd $X && ls | xargs rm",
            "grep -rl a . > list.txt; xargs sed -i s/a/b/ < list.txt",
            "ls > list.txt; rm $(cat list.txt)",
        ],
    );
    lends(&bash(), "src/_s.py", &["grep -rl a src | xargs rm", "cd src; ls | xargs rm"]);
    lends(&bash(), "_p.py src/_s.py", &["sed -i s/a/b/ $(find . -name '*.py')"]);
    lends(
        &pwsh(),
        EVERY,
        &[
            "Get-ChildItem | Where-Object Name -like '*p*' | Remove-Item",
            "gci -Recurse -File | % { (Get-Content $_) -replace 'a', 'b' | Set-Content $_ }",
            "foreach ($f in Get-ChildItem) { Remove-Item $f }",
            "$all = gci; $all | Remove-Item",
            "dir | Move-Item -Destination old",
        ],
    );
    lends(&pwsh(), "_p.py src/_s.py", &["Get-ChildItem *.py -Recurse | Remove-Item"]);
}

#[test]
fn a_folder_that_is_walked_gets_its_scripts() {
    lends(&bash(), EVERY, &["chmod -R u+x .", "diff -r . ../other"]);
    lends(&bash(), "src/_s.py", &["diff src lib"]);
    lends(
        &bash(),
        "tmp/run.sh",
        &["python -c 'os.listdir(\"tmp\")'", "node -e \"glob('./tmp/*')\""],
    );
    lends(&bash(), "", &["chmod 755 .", "python -c 'tmp = open(\"/tmp/a\"), \"tmp/out.json\"'"]);
}

#[test]
fn a_plain_listing_stays_clean() {
    lends(
        &bash(),
        "",
        &[
            "ls -la | grep py | sort | head; git status --short | tail -3",
            "grep -rn total . | awk -F: '{print $1}' | uniq; rg total",
            "find . -type f | xargs wc -l; ls | xargs -n1 basename",
            "n=$(ls | wc -l); echo \"$(ls)\"",
            "[ -z \"$(git status --porcelain)\" ] && echo clean",
            "ls > list.txt; cat list.txt; xargs rm < other.txt",
            "ls && python real.py; git diff --name-only | xargs black",
            "git ls-files | xargs sed -i s/a/b/; git grep -l a | xargs rm",
            "cat a | rg x | xargs rm",
            "find docs | xargs grep -l a | xargs sed -i s/a/b/",
            "git ls-files -o | xargs git add",
        ],
    );
    lends(&pwsh(), "", &["gci | Select-Object Name; $n = (gci -Recurse | Measure-Object).Count"]);
}

#[test]
fn a_pattern_gets_the_matches_that_are_opened() {
    lends(&bash(), "_p.py", &["wc -l *.py", "grep -n x *.py", "file *", "stat ./*.p?"]);
    lends(&bash(), "", &["wc -l *.md", "grep x '*.py'", "ls *.py", "du -sh *"]);
    lends(&pwsh(), "_p.py", &["Select-String x *.py"]);
}

#[test]
fn a_listed_pattern_gets_its_matches_if_it_has_no_others() {
    let context = bash().list_folder(|folder| match folder {
        "/ws/src" => vec!["real.py".into()],
        _ => vec!["README.md".into(), ".hidden.py".into()],
    });
    lends(&context, "_p.py", &["ls *.py", "echo *.py", "git add *.py"]);
    lends(&context, "", &["ls *", "ls src/*.py", "git add '*.py'", "find . -name '*.py'"]);
}

#[test]
fn a_guess_is_never_taken_up() {
    let guesses = ["wc -l *.py && git add -A", "ls *.py | xargs sed -i s/a/b/; git add ."];
    lends(&bash(), "", &guesses);
    let hiding = bash().hides_loans(true);
    lends(&hiding, "_p.py", &guesses);
    lends(&hiding, "", &["wc -l *.py; git add *.py", "wc *.py; git add -f .", "wc *.py; jj st"]);
    lends(&bash(), "_p.py", &["ls _p* | xargs rm; git add -A", "wc -l *.py; git commit -am x"]);
}

#[test]
fn what_git_is_given_is_never_hidden_from_it() {
    let staged = |wanted, commands| gives(&bash(), |plan| plan.staged, wanted, commands);
    staged(
        "_p.py",
        &["git add . _p.py", "git add '_p*'", "cat _p.py; git add *", "echo _p.py | xargs git add"],
    );
    staged("tmp/run.sh", &["git add tmp", "git -C tmp add run.sh"]);
    staged("", &["cat _p.py src/_s.py tmp/*; git add -A src . '*.py'; git commit -m _p.py"]);
}

#[test]
fn git_is_kept_from_writing_over_a_script() {
    let guards = |wanted, commands| gives(&bash(), |plan| plan.guards, wanted, commands);
    guards(
        EVERY,
        &[
            "git stash pop -q",
            "git commit -am x && git stash apply",
            "git checkout -q main",
            "git checkout release/1.2 --",
            "git checkout -",
            "git checkout -b fix origin/main",
            "git switch main",
            "git -C src pull --rebase",
            "git merge -m x topic",
            "git rebase --continue",
            "git cherry-pick abc123",
            "git apply ../a.diff",
        ],
    );
    guards(
        "",
        &[
            "git checkout -qb fix; git switch -c fix",
            "git checkout -- a; git checkout main -- a; git checkout main a",
            "git checkout src/a.py; git checkout .",
            "git stash; git stash list; git reset --hard; git merge --abort; git fetch",
            "git pull && git add -A",
            "git commit -m x && git pull",
        ],
    );
    lends(&bash(), "_p.py", &["git stash pop && python _p.py"]);
    gives(&pwsh(), |plan| plan.guards, EVERY, &["git.exe stash pop"]);
}

#[test]
fn what_would_come_across_a_script_finds_it() {
    let guards = |wanted, commands| gives(&bash(), |plan| plan.guards, wanted, commands);
    guards(
        EVERY,
        &[
            "ruff check .",
            "python -m compileall -q .",
            "make lint",
            "python tools/lint.py",
            "tar cf ../a.tar .",
            "cp -r . ../copy",
            "grep -rn total .",
            "rg total ..",
            "xargs python < ../list",
            "xargs cat < ../list",
            "cat \"$SCRIPT\"",
        ],
    );
    guards("src/_s.py", &["grep -r total src", "ls src/*.py"]);
    guards("_p.py src/_s.py", &["find . -name '*.py'"]);
    let bare = ["ls -R", "find .", "git status", "cat a.py", "x=$(date)", "make && git add -A"];
    guards("", &bare);
    guards("", &["python _p.py", "set -e; source .venv/bin/activate; python _p.py | tail"]);
    lends(&bash(), "_p.py", &["python _p.py && make lint"]);
    gives(&pwsh(), |plan| plan.guards, EVERY, &["gci -Recurse | Select-String total"]);
}

#[test]
fn git_stashes_and_cleans_a_script_like_any_untracked_file() {
    let all =
        ["git stash -u && make && git stash pop", "cd src; git stash save -u x", "git clean -fd"];
    lends(&bash(), EVERY, &all);
    lends(&bash(), "src/_s.py", &["git stash push -u -m x -- src", "cd src && git clean -f"]);
    lends(&bash(), "", &["git stash", "git stash -u -- a.py", "git clean -f a.py", "git clean -n"]);
}

#[test]
fn a_script_is_found_through_a_link() {
    let context = bash().real_path(|path| {
        Some(
            path.replace("/ws/here", "/ws")
                .replace("/ws/alias", "/ws/_p.py")
                .replace("/link", "/ws"),
        )
    });
    lends(&context, "_p.py", &["cat here/_p.py", "python alias", "cd /link && python _p.py"]);
    lends(&context, "", &["cat there/_p.py", "python _p.py"]);
}

#[test]
fn a_command_that_only_reads_is_known_to() {
    let only_read = |wanted, commands| gives(&bash(), |plan| plan.only_read, wanted, commands);
    only_read(
        "_p.py",
        &[
            "cat _p.py",
            "wc -l *.py",
            "sed -n 1p _p.py; make",
            "cp _p.py a",
            "diff a _p.py",
            "git add _p.py",
        ],
    );
    only_read(
        "",
        &[
            "sed -i d _p.py",
            "echo >> _p.py",
            "black _p.py",
            "cat _p.py; black .",
            "rm _p.py",
            "mv _p.py a",
            "f=_p.py; touch $f",
        ],
    );
}

#[test]
fn a_script_is_found_on_the_search_path() {
    lends(
        &bash(),
        "tmp/run.sh",
        &[
            "run.sh",
            "cd src; timeout 9 run.sh",
            "PATH=$PWD/tmp:$PATH make",
            "export PATH=\"$PATH:tmp\"; which run.sh",
            "env PATH=tmp make",
            "PYTHONPATH=src:tmp python real.py",
        ],
    );
    lends(&bash(), "src/_s.py", &["PATH=/ws/src:$PATH; make"]);
    lends(&bash(), "", &["PATH=/opt/bin:$PATH make", "PYTHONPATH=.:src python real.py"]);
    lends(
        &pwsh(),
        "tmp/run.sh",
        &[r#"$env:Path = "$PWD\tmp;$env:Path"; make"#, "$env:PATH += ';tmp'"],
    );
}

#[test]
fn thousands_of_scripts_are_found_by_their_paths() {
    let paths: Vec<_> = (0..3000).map(|n| format!("tmp/{}/debug_{n}.py", n % 3)).collect();
    let held: Vec<_> = paths.iter().map(|path| Script::new(path).own_folder("tmp")).collect();
    let named = &paths[..2000];
    let plan = analyze(&format!("black {}", named.join(" ")), &bash()).plan(&held);
    assert!(plan.lends == named && plan.guards == paths[2000..]);
    let plan = analyze("echo > tmp/1/new.txt; ls tmp/2", &bash()).plan(&held);
    assert_eq!((plan.folders.join(" "), plan.lends.len()), ("tmp tmp/1 tmp/2".into(), 1000));
}
