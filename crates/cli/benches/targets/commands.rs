//! What the hooks add to a command that deletes, runs a program inline, or handles very many files.
//!
//! Method: a figure is the wall time of the two hook processes of one call in Claude Code, in a real
//! Git repository: the median of 15 calls, or of three where a call takes long to set up. A plain
//! command, timed in between, is taken off. The commands themselves are not run.

use std::time::Duration;

use serde_json::{Value, json};

use crate::support::Machine;
use crate::timing::{median, timed};

const ROUNDS: usize = 15;

pub fn run() {
    let project = Project::new();
    for index in 0..100_000 {
        project.0.write(&format!("project/node_modules/p{}/m{index}.js", index / 100), "");
    }
    project.0.write("project/.gitignore", "node_modules/\n");
    project.0.write("project/notes.md", "Mine.\n");
    project.prompt();
    let program = |round| format!("python3 - <<END\n{}END", format!("print({round})\n").repeat(30));
    let removal = project.added(|_| "rm -rf node_modules".into());
    report("`rm -rf node_modules`, of 100,000 files, adds", removal, 50);
    let cleaning = project.added(|_| "git clean -fdx".into());
    report("`git clean -fdx` beside them adds", cleaning, 50);
    report("an inline program adds", project.added(program), 10);
    assert_eq!(project.0.entries().len(), ROUNDS);

    let thrice = |time: fn() -> Duration| median(vec![time(), time(), time()]);
    report("deleting 1,000 of the person's files", thrice(delete_many), 2000);
    report("a command with 20,000 outputs", thrice(write_many), 2000);
    report("`wc -l *.py` over 25 held scripts of 4 MB", thrice(read_large), 2000);
}

fn delete_many() -> Duration {
    let project = Project::new();
    (0..1000).for_each(|it| project.0.write(&format!("project/data/{it}.csv"), format!("{it}\n")));
    project.prompt();
    let remove = || std::fs::remove_dir_all(project.0.path("project/data")).unwrap();
    let time = project.call("rm -r data", remove);
    assert_eq!(project.0.entries().len(), 1000);
    time
}

fn write_many() -> Duration {
    let project = Project::new();
    project.prompt();
    project.call(&String::from_iter((0..20_000).map(|it| format!("echo > debug_{it}.py\n"))), || ())
}

fn read_large() -> Duration {
    let project = Project::new();
    project.prompt();
    let names = Vec::from_iter((0..25).map(|it| format!("debug_{it}.py")));
    let write = |name: &String| {
        project.0.write(&format!("project/{name}"), format!("{name:16}\n").repeat(240_000));
    };
    project.call(&format!("touch {}", names.join(" ")), || names.iter().for_each(write));
    // They leave the workspace, and are still this turn's.
    project.call("git add -A", || assert!(!project.0.has("project/debug_0.py")));
    project.call("wc -l *.py", || assert!(project.0.has("project/debug_0.py")))
}

fn report(what: &str, time: Duration, milliseconds: u64) {
    let verdict = if time <= Duration::from_millis(milliseconds) { "ok" } else { "MISS" };
    println!("TARGET\t{what}\t{time:.1?}\t{milliseconds} ms\t{verdict}");
}

struct Project(Machine);

impl Project {
    fn new() -> Self {
        let project = Self(Machine::new());
        project.0.write("project/pyproject.toml", "");
        for arguments in ["init -q", "add -A"] {
            timed(project.0.program("git").args(arguments.split(' ')), "");
        }
        project.event(json!({ "hook_event_name": "SessionStart" }));
        project
    }

    fn prompt(&self) {
        self.event(json!({ "hook_event_name": "UserPromptSubmit", "prompt": "Why is it wrong?" }));
    }

    fn added(&self, command: impl Fn(usize) -> String) -> Duration {
        let both = |round| (self.call(&command(round), || ()), self.call("git status", || ()));
        let (times, plain) = (0..ROUNDS).map(both).unzip();
        median(times).saturating_sub(median(plain))
    }

    /// `act` stands in for the command.
    fn call(&self, command: &str, act: impl FnOnce()) -> Duration {
        let input = json!({ "command": command });
        let event = |event| json!({ "hook_event_name": event, "tool_name": "Bash", "tool_input": input, "tool_use_id": "1" });
        let before = self.event(event("PreToolUse"));
        act();
        before + self.event(event("PostToolUse"))
    }

    fn event(&self, event: Value) -> Duration {
        timed(&mut self.0.command("hook claude"), &self.0.payload(event)).0
    }
}
