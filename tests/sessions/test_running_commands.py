"""What is still running keeps its scripts and its logs."""

import time

from support.agents import Claude, Codex, Served
from support.projects import PROBE, SHOP

JOB = """echo early
for i in $(seq 1200); do [ -e "$TMPDIR/go" ] && break; sleep 0.05; done
echo "late $((6 * 7))"; touch "$TMPDIR/done"
"""


def let_job_finish(lab):
    (lab.root / "tmp/go").touch()
    for _ in range(1200):
        if (lab.root / "tmp/done").exists():
            return
        time.sleep(0.05)
    raise RuntimeError("the job never finished")


def test_log_of_a_job_that_outlives_the_session(lab):
    """What a `nohup` job writes to its log after the session has ended is not lost."""
    agent = Claude(lab.project(SHOP | {"tools/job.sh": JOB}))
    agent.bash("mkdir -p scratch; nohup sh tools/job.sh > scratch/run.log 2>&1 &")
    agent.stop()
    agent.end()
    let_job_finish(lab)
    assert lab.is_anywhere("late 42"), "the job wrote to a deleted file"


def test_a_detached_job_keeps_its_script_until_it_has_ended(lab):
    agent = Claude(lab.project())
    agent.write("debug_poll.sh", "echo ran\n")
    job = "until [ -e ../go ]; do sleep 0.05; done; sh debug_poll.sh > ../out.part 2>&1; cd ..; mv out.part out"
    agent.bash(f"nohup sh -c '{job}' > /dev/null 2>&1 &")
    agent.stop()
    agent.end()
    assert lab.sh(": > ../go; until [ -e ../out ]; do sleep 0.05; done; cat ../out") == "ran\n"

    Claude(lab).end()
    assert lab.untracked() == []


def test_log_of_a_program_that_detaches_itself(lab):
    """A server that puts itself in the background keeps its log past the end of the turn."""
    agent = Claude(lab.project(SHOP | {"tools/job.sh": JOB, "tools/start.sh": "sh tools/job.sh &\n"}))
    agent.bash("mkdir -p scratch; sh tools/start.sh > scratch/run.log 2>&1")
    agent.stop()
    let_job_finish(lab)
    assert lab.is_anywhere("late 42"), "the server wrote to a deleted file"


def test_claude_command_moved_to_the_background_keeps_its_script(lab):
    """A command that hit its timeout runs on after Stop, so the script that it names stays."""
    agent = Claude(lab.project())
    agent.write("_probe.py", PROBE)
    command = "make build; python3 _probe.py"
    call = {"tool_name": "Bash", "tool_input": {"command": command, "timeout": 2000}, "tool_use_id": "slow"}
    agent.event("PreToolUse", **call)
    agent.event("PostToolUse", **call, tool_response={"stdout": "", "backgroundTaskId": "b1", "timedOutAfterMs": 2000})
    task = {"id": "b1", "type": "shell", "status": "running", "description": "check", "command": command}
    agent.event(
        "Stop", stop_hook_active=False, last_assistant_message="Waiting for the build.", background_tasks=[task]
    )
    assert agent.run("python3 _probe.py") == "3\n"


def test_codex_command_still_running_keeps_its_script(lab):
    """Codex yields a slow command and may stop before its PostToolUse, so the script that it names stays."""
    agent = Codex(lab.project())
    agent.write("_probe.py", PROBE)
    agent.tool("Bash", {"command": "make build; python3 _probe.py"}, None)
    agent.stop()
    assert agent.run("python3 _probe.py") == "3\n"


def test_a_job_keeps_only_the_scripts_that_it_names_past_its_turn(lab):
    agent = Served(lab.project())
    agent.prompt("Why is the total wrong?")
    agent.write("_probe.py", PROBE)
    agent.write("_spent.py", "pass\n")
    agent.call(None, kind="shell", command="make serve; python3 _probe.py")
    assert lab.has("_spent.py")
    agent.stop()
    assert (lab.has("_probe.py"), lab.has("_spent.py")) == (True, False)
    assert "_spent.py" in agent.told[-1]


def test_claude_workflow_keeps_its_scripts(lab):
    """While a workflow's agents are at work, the main agent's Stop takes nothing from them."""
    agent = Claude(lab.project())
    call = {
        "tool_name": "Write",
        "tool_input": {"file_path": str(lab.workspace / "_probe.py"), "content": PROBE},
        "tool_use_id": "w",
        "agent_id": "a1",
    }
    agent.event("PreToolUse", **call)
    lab.put("_probe.py", PROBE)
    agent.event("PostToolUse", **call)
    task = {"id": "w1", "type": "workflow", "status": "running", "description": "audit", "name": "audit"}
    agent.event("Stop", stop_hook_active=False, last_assistant_message="Started.", background_tasks=[task])
    assert lab.has("_probe.py")
