//! The rewriter's speed targets.
//!
//! Every figure is for `analyze`, `plan`, `deletions` and `inline_programs` together, with three held scripts unless it says
//! otherwise, and is the best of many runs. "Typical" is the mean over commands shaped like those
//! that agents write. Growth compares two commands of one shape, the second ten times as long or as
//! deep, and reports the worst shape; `--verbose` lists them all. Memory is the peak heap, from a
//! counting allocator that is also in place while timing. Buffers grow by doubling, so the peak is
//! summed over eight sizes that span one doubling.

#![allow(clippy::print_stdout, reason = "a benchmark prints its figures")]

use std::hint::black_box;
use std::time::{Duration, Instant};

use peak_alloc::PeakAlloc;
use scratch_vault_shellrewrite::Shell::{Bash, PowerShell};
use scratch_vault_shellrewrite::{Context, PathStyle, Script, Shell, analyze};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const TYPICAL_BASH: [&str; 8] = [
    "python _probe.py",
    "cd /home/dev/shop && python test_fix.py 2>&1 | tail -20",
    "cd /home/dev/shop && python -m pytest tests/test_cart.py::test_total -xvs",
    "grep -rn \"def total\" shop/ --include='*.py' | head -20",
    "git add -A && git commit -m 'Round the total once'",
    "cat > _probe.py <<'EOF'\nimport shop\nprint(shop.RATE)\nEOF\npython _probe.py",
    "sed -n '10,60p' /home/dev/shop/shop/cart.py",
    "rm _probe.py test_fix.py && git status --short",
];

const TYPICAL_POWERSHELL: [&str; 4] = [
    "python _probe.py",
    r"cd C:\dev\shop; python .\test_fix.py 2>&1 | Select-Object -Last 20",
    r"Get-Content shop\cart.py -TotalCount 60",
    "git add -A; git commit -m 'Round the total once'",
];

const SWEEPING_BASH: [&str; 4] = [
    "grep -rl total . | xargs sed -i s/total/amount/g",
    "wc -l *.py tmp/*.py",
    "git checkout main && git pull",
    "PATH=$PWD/tmp:$PATH cargo test",
];

/// A name, a language, and the text before, repeated before, between, and repeated after.
type Shape = (&'static str, Shell, [&'static str; 4]);

const LONG_LINES: [Shape; 14] = [
    ("one word", Bash, ["python ", "abcdefg.py", "", ""]),
    ("arguments", Bash, ["python a.py", " b/cd.txt", "", ""]),
    ("quoted text", Bash, ["echo ", "\"a $b\"'c'", "", ""]),
    ("rewrites", Bash, ["", "python _probe.py; ", "", ""]),
    ("pipeline", Bash, ["", "cat a.txt|", "cat", ""]),
    ("saved listings", Bash, ["", "ls|tee a|", "xargs rm", ""]),
    ("deletions", Bash, ["", "ls a|xargs rm $b c*; ", "", ""]),
    ("moves", Bash, ["", "mv a b; mv c* d; ", "rm e", ""]),
    ("written scripts", Bash, ["", "echo 1 > a.py; python a.py; ", "", ""]),
    ("patches", Bash, ["", "cat a|git apply|", "cat", ""]),
    ("search path", Bash, ["PATH=", "a/b:", "c", ""]),
    ("cd and back", Bash, ["", "cd a && cd .. && ", "ls", ""]),
    ("pwsh arguments", PowerShell, ["Remove-Item a", ", 'b.txt'", "", ""]),
    ("pwsh rewrites", PowerShell, ["", "python _probe.py; ", "", ""]),
];

const DEEP_NESTING: [Shape; 5] = [
    ("substitutions", Bash, ["", "echo \"$(", "python _probe.py", ")\""]),
    ("subshells", Bash, ["", "( ", "python _probe.py", " )"]),
    ("loops", Bash, ["", "while a; do cd /b; ", "python _probe.py", "; done"]),
    ("pwsh substitutions", PowerShell, ["", "echo \"$(", "python _probe.py", ")\""]),
    ("pwsh blocks", PowerShell, ["", "& { ", "python _probe.py", " }"]),
];

struct Subject {
    context: Context,
    scripts: Vec<Script>,
}

impl Subject {
    fn new(shell: Shell) -> Self {
        let (style, workspace, scratch) = match shell {
            PowerShell => (PathStyle::Windows, r"C:\dev\shop", r"C:\Temp\scratch\"),
            _ => (PathStyle::Posix, "/home/dev/shop", "/tmp/scratch/"),
        };
        let moved = |path: &str| Script::new(path).moved_to([scratch, path].concat());
        let scripts = vec![
            moved("_probe.py"),
            moved("test_fix.py"),
            Script::new("tmp/one.mjs").own_folder("tmp"),
        ];
        Self { context: Context::new(shell, workspace).style(style), scripts }
    }

    fn holding(mut self, count: usize) -> Self {
        let more = (self.scripts.len()..count).map(|n| match n % 2 {
            0 => Script::new(format!("debug_{n}.py")),
            _ => Script::new(format!("tmp/probe_{n}.py")).own_folder("tmp"),
        });
        self.scripts.extend(more);
        self
    }

    fn run(&self, command: &str) {
        let analysis = analyze(black_box(command), &self.context);
        assert_eq!(analysis.declined(), None);
        black_box((analysis.plan(&self.scripts), analysis.deletions(), analysis.inline_programs()));
    }

    /// The best time for one run, in seconds, from batches of `runs`.
    fn time(&self, command: &str, runs: u32) -> f64 {
        let (start, mut best) = (Instant::now(), Duration::MAX);
        while start.elapsed() < Duration::from_millis(200) {
            let batch = Instant::now();
            (0..runs).for_each(|_| self.run(command));
            best = best.min(batch.elapsed());
        }
        best.as_secs_f64() / f64::from(runs)
    }

    fn memory(&self, command: &str) -> f64 {
        HEAP.reset_peak_usage();
        let before = HEAP.current_usage();
        self.run(command);
        (HEAP.peak_usage() - before) as f64
    }
}

fn report(what: &str, figure: f64, target: f64, unit: &str) {
    let verdict = if figure <= target { "ok" } else { "MISS" };
    println!("TARGET\t{what}\t{figure:.2} {unit}\t{target} {unit}\t{verdict}");
}

fn growth(kind: &str, shapes: &[Shape], count: usize) {
    let (mut worst_time, mut worst_memory) = (0f64, 0f64);
    for &(name, shell, [head, open, middle, close]) in shapes {
        let subject = Subject::new(shell);
        let command = |n: usize| [head, &open.repeat(n), middle, &close.repeat(n)].concat();
        let [small, large] = [count, count * 10].map(command);
        // Batches of equal length are equally likely to be interrupted.
        let (mut seconds, mut base) = (f64::MAX, f64::MAX);
        for _ in 0..4 {
            seconds = seconds.min(subject.time(&large, 1));
            base = base.min(subject.time(&small, 10));
        }
        let time = seconds / base;
        let peaks = |scale: usize| -> f64 {
            (8..16)
                .map(|sixteenths| subject.memory(&command(count * sixteenths / 16 * scale)))
                .sum()
        };
        let memory = peaks(10) / peaks(1);
        if std::env::args().any(|arg| arg == "--verbose") {
            println!(
                "{name}: {} bytes in {:.0} µs; time {time:.1}x, memory {memory:.1}x",
                large.len(),
                seconds * 1e6
            );
        }
        (worst_time, worst_memory) = (worst_time.max(time), worst_memory.max(memory));
    }
    report(&format!("rewriter: time for ten times the input, {kind}"), worst_time, 12.0, "x");
    report(&format!("rewriter: memory for ten times the input, {kind}"), worst_memory, 12.0, "x");
}

fn main() {
    for (name, shell, commands) in
        [("bash", Bash, &TYPICAL_BASH[..]), ("PowerShell", PowerShell, &TYPICAL_POWERSHELL)]
    {
        let subject = Subject::new(shell);
        let total: f64 = commands.iter().map(|command| subject.time(command, 50)).sum();
        report(
            &format!("rewriter: a typical {name} command"),
            total / commands.len() as f64 * 1e6,
            5.0,
            "µs",
        );
    }

    let subject = Subject::new(Bash).holding(200);
    let commands = TYPICAL_BASH.iter().chain(&SWEEPING_BASH);
    let slowest = commands.map(|command| subject.time(command, 5)).fold(0.0, f64::max);
    report("rewriter: the slowest bash command, with 200 held scripts", slowest * 1e6, 250.0, "µs");

    let writes = |count| (0..count).map(|n| format!("echo > debug_{n}.py\n")).collect::<String>();
    let seconds = Subject::new(Bash).holding(20_000).time(&writes(20_000), 1);
    report("rewriter: 20,000 outputs, with 20,000 held scripts", seconds * 1e3, 150.0, "ms");

    let line = "print(\"it's\", total($x))  # a line of a long script\n";
    let body = line.repeat((1 << 20) / line.len() + 1);
    let documents = [
        ("here-document", Bash, format!("cat > big.py <<'EOF'\n{body}EOF\npython big.py")),
        (
            "unquoted here-document",
            Bash,
            format!("cat > big.py <<EOF\n$(date)\n{body}EOF\npython big.py"),
        ),
        (
            "PowerShell here-string",
            PowerShell,
            format!("@'\n{body}'@ | Set-Content big.py\npython big.py"),
        ),
    ];
    for (name, shell, command) in documents {
        report(
            &format!("rewriter: a 1 MB {name}"),
            Subject::new(shell).time(&command, 1) * 1e3,
            4.0,
            "ms",
        );
    }

    growth("long lines", &LONG_LINES, 1000);
    growth("deep nesting", &DEEP_NESTING, 100);
}
