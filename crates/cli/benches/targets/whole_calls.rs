//! What Claude Code's hooks add to each action of a turn, and that this hardly grows with the
//! repository, the held scripts or the vault.
//!
//! Method: the same turn is played 31 times in each of three real Git repositories, taking them in
//! rotation. A figure is the median of the wall time of all the hook processes of one action: two
//! for a tool call, one for a prompt or a turn's end. The tools themselves are not timed. The
//! vault's older entries are ledger records without content. Each module has 2 KB, all of which a
//! turn that leaves litter searches for its uses.

use std::collections::BTreeMap;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::Machine;
use crate::timing::{median, report_ratio, timed};

const ROUNDS: usize = 31;
const SCRIPT: &str = "print(1)\n";

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Action {
    Prompt,
    PlainCommand,
    WriteScript,
    RunHeldScript,
    TurnEnd,
    CleanTurnEnd,
    WriteTenScripts,
    GitStatus,
}

struct Project {
    name: String,
    machine: Machine,
    has_held_scripts: bool,
    calls: usize,
    times: BTreeMap<Action, Vec<Duration>>,
}

pub fn run() {
    let sizes = [(100, 0, 2000), (100, 200, 20_000), (100_000, 20, 2000)];
    let mut projects = sizes.map(|(files, held, entries)| Project::new(files, held, entries));
    for round in 0..ROUNDS {
        projects.iter_mut().for_each(|project| project.play_turn(round));
    }
    for project in &projects {
        let times = project.times.keys().map(|&it| format!("{it:?} {:.1?}", project.time(it)));
        println!("{}: {}", project.name, times.collect::<Vec<_>>().join(", "));
    }

    use Action::*;
    let [small, crowded, large] = &projects;
    let what = "a plain command, with 200 held scripts and 20,000 entries against none";
    report_ratio(what, crowded.time(PlainCommand), small.time(PlainCommand), 1.3);
    let what = "writing a script, among 100,000 files against 100";
    report_ratio(what, large.time(WriteScript), small.time(WriteScript), 2.0);
    let what = "a command that writes ten scripts against one write";
    report_ratio(what, small.time(WriteTenScripts), small.time(WriteScript), 4.0);
    let (prompt, status) = (large.time(Prompt), large.time(GitStatus));
    let what = "a turn that leaves no litter against git status, among 100,000 files";
    report_ratio(what, prompt + large.time(CleanTurnEnd), status, 2.5);
    let what = "a turn that leaves litter against git status, among 100,000 files";
    report_ratio(what, prompt + large.time(TurnEnd), status, 10.0);
}

impl Project {
    fn new(files: usize, held: usize, entries: usize) -> Self {
        let machine = Machine::new();
        let module = "total = sum(item.price for item in cart.items)\n".repeat(42);
        for index in 0..files {
            machine
                .write(&format!("project/src/package_{}/module_{index}.py", index / 100), &module);
        }
        // Git goes on reading a file that is no older than its index.
        std::thread::sleep(Duration::from_secs(1));
        let config = "[user]\nname = dev\nemail = dev@example.com\n[maintenance]\nauto = false\n";
        machine.write("home/.gitconfig", config);
        for arguments in ["init -q", "add -A", "commit -qm start"] {
            timed(machine.program("git").args(arguments.split(' ')), "");
        }
        machine.settings(r#"{"maxVaultEntries": 1000000, "autoPurge": false}"#);
        let record = |index| {
            json!({
                "id": format!("20200101000000-{index:06}"), "ts": "2020-01-01T00:00:00.000Z",
                "sessionId": "older", "originalPath": format!("/other/_probe_{index}.py"),
                "workspaceRoot": "/other", "reason": "a probe", "rule": "scratch-name",
                "source": "write", "bytes": 9, "sha256": "0".repeat(64), "stored": false,
            })
        };
        let ledger: String = (0..entries).map(|index| format!("{}\n", record(index))).collect();
        machine.write("dsh/scratch-vault/index.jsonl", ledger);

        let name = format!("{files} files, {held} held, {entries} entries");
        let mut project =
            Self { name, machine, has_held_scripts: held > 0, calls: 0, times: BTreeMap::new() };
        project.event(json!({ "hook_event_name": "SessionStart" }));
        project.write_by_command(&Vec::from_iter((0..held).map(|it| format!("_held_{it}.py"))));
        project.event(json!({ "hook_event_name": "Stop" }));
        assert_eq!(project.machine.entries().len(), entries + held);
        project
    }

    fn play_turn(&mut self, round: usize) {
        let new: Vec<_> = (0..11).map(|index| format!("_probe_{round}_{index}.py")).collect();
        let (time, _) = timed(self.machine.program("git").args(["status", "--porcelain"]), "");
        self.note(Action::GitStatus, time);

        let prompt = json!({ "hook_event_name": "UserPromptSubmit", "prompt": "Why is it wrong?" });
        self.note(Action::Prompt, self.event(prompt.clone()));
        let time = self.command("git log --oneline | head -5", |_| {});
        self.note(Action::PlainCommand, time);
        if self.has_held_scripts {
            let time =
                self.command("python3 _held_0.py", |it| assert!(it.has("project/_held_0.py")));
            self.note(Action::RunHeldScript, time);
        }
        let written = format!("project/{}", new[0]);
        let input = json!({ "file_path": new[0], "content": SCRIPT });
        let time = self.tool("Write", input, |machine| machine.write(&written, SCRIPT));
        self.note(Action::WriteScript, time);
        let stop = json!({ "hook_event_name": "Stop", "last_assistant_message": "It is fixed." });
        self.note(Action::TurnEnd, self.event(stop.clone()));
        assert!(!self.machine.has(&written) && !self.machine.has("project/_held_0.py"));

        let time = self.write_by_command(&new[1..]);
        self.note(Action::WriteTenScripts, time);
        // The number of held scripts stays as it was.
        self.command(&format!("rm {}", new.join(" ")), |machine| {
            let remove = |name| std::fs::remove_file(machine.path(&format!("project/{name}")));
            new.iter().try_for_each(remove).unwrap();
        });
        self.event(stop.clone());

        self.event(prompt);
        self.command("cargo test", |_| {});
        self.note(Action::CleanTurnEnd, self.event(stop));
    }

    fn write_by_command(&mut self, names: &[String]) -> Duration {
        let command: String = names.iter().map(|name| format!("echo 1 > {name}\n")).collect();
        self.command(&command, |machine| {
            names.iter().for_each(|name| machine.write(&format!("project/{name}"), SCRIPT));
        })
    }

    fn command(&mut self, command: &str, act: impl FnOnce(&Machine)) -> Duration {
        self.tool("Bash", json!({ "command": command }), act)
    }

    /// `act` stands in for the tool.
    fn tool(&mut self, name: &str, input: Value, act: impl FnOnce(&Machine)) -> Duration {
        self.calls += 1;
        let id = self.calls.to_string();
        let event = |event| json!({ "hook_event_name": event, "tool_name": name, "tool_input": input, "tool_use_id": id });
        let before = self.event(event("PreToolUse"));
        act(&self.machine);
        before + self.event(event("PostToolUse"))
    }

    fn event(&self, event: Value) -> Duration {
        timed(&mut self.machine.command("hook claude"), &self.machine.payload(event)).0
    }

    fn note(&mut self, action: Action, time: Duration) {
        self.times.entry(action).or_default().push(time);
    }

    fn time(&self, action: Action) -> Duration {
        median(self.times[&action].clone())
    }
}
