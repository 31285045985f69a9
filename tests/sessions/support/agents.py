"""Agents that work in a lab, each sending the events that its host would."""

import json
import os


class Agent:
    """`told` gathers what the person was shown, and `noted` what the model was."""

    def __init__(self, lab, session, cwd):
        self.lab, self.session, self.cwd, self.told, self.noted = lab, session, (lab.workspace / cwd).resolve(), [], []

    def run(self, command):
        return self.lab.sh(command, cwd=self.cwd)


class Hooked(Agent):
    """Sends its host's events to `hook`. Scripts land in place."""

    before, after = "PreToolUse", "PostToolUse"

    def __init__(self, lab, session="s1", cwd=".", env=None, source="startup"):
        super().__init__(lab, session, cwd)
        self.env = env or {}
        self.event("SessionStart", source=source)

    def event(self, name, **fields):
        payload = {"session_id": self.session, "cwd": str(self.cwd), "hook_event_name": name} | fields
        hook = self.lab.cli("hook", self.host, stdin=json.dumps(payload), cwd=self.cwd, env=self.env)
        reply = json.loads(hook.stdout or "{}")
        self.told += filter(None, [reply.get("systemMessage")])
        self.noted += filter(None, [reply.get("hookSpecificOutput", {}).get("additionalContext")])
        return reply

    def tool(self, name, arguments, act, **fields):
        """Without `act`, no second event follows: the call was refused, or is still running."""
        fields |= {"tool_name": name, "tool_input": arguments, "tool_use_id": self.lab.next_id()}
        self.event(self.before, **fields)
        if act:
            result = act()
            self.event(self.after, **fields, tool_response={"stdout": result or ""})
            return result


class Claude(Hooked):
    host = "claude"

    def __init__(self, lab, session="s1", cwd=".", env=None):
        super().__init__(lab, session, cwd, {"CLAUDE_PROJECT_DIR": str((lab.workspace / cwd).resolve())} | (env or {}))

    def event(self, name, **fields):
        return super().event(name, permission_mode="acceptEdits", **fields)

    def prompt(self, text):
        return self.event("UserPromptSubmit", prompt=text)

    def write(self, path, content):
        self.tool(
            "Write",
            {"file_path": str(self.cwd / path), "content": content},
            lambda: self.lab.put(self.cwd / path, content),
        )

    def edit(self, path, old, new):
        file = self.cwd / path
        self.tool(
            "Edit",
            {"file_path": str(file), "old_string": old, "new_string": new},
            lambda: self.lab.put(file, file.read_text().replace(old, new)),
        )

    def read(self, path):
        return self.tool("Read", {"file_path": str(self.cwd / path)}, (self.cwd / path).read_text)

    def bash(self, command, **arguments):
        return self.tool("Bash", {"command": command, **arguments}, lambda: self.run(command))

    def stop(self, message="Done."):
        return self.event("Stop", stop_hook_active=False, last_assistant_message=message, background_tasks=[])

    def end(self):
        return self.event("SessionEnd", reason="other")


class Codex(Hooked):
    host = "codex"

    def prompt(self, text, **fields):
        self.event("UserPromptSubmit", prompt=text, **fields)

    def write(self, path, content, **fields):
        lines = "".join(f"+{line}\n" for line in content.splitlines())
        patch = f"*** Begin Patch\n*** Add File: {path}\n{lines}*** End Patch\n"
        self.tool("apply_patch", {"command": patch}, lambda: self.lab.put(path, content), **fields)

    def bash(self, command, **fields):
        self.tool("Bash", {"command": command}, lambda: self.run(command), **fields)

    def stop(self):
        self.event("Stop", stop_hook_active=False, last_assistant_message="Done.")


class Gemini(Hooked):
    host, before, after = "gemini", "BeforeTool", "AfterTool"

    def prompt(self, text):
        self.event("BeforeAgent", prompt=text)

    def write(self, path, content):
        self.tool("write_file", {"file_path": path, "content": content}, lambda: self.lab.put(path, content))

    def bash(self, command):
        self.tool("run_shell_command", {"command": command}, lambda: self.run(command))

    def stop(self):
        self.event("AfterAgent", prompt="", prompt_response="Done.", stop_hook_active=False)


class Served(Agent):
    """Speaks `serve`, by default in the redirect placement, as the DSH adapter does."""

    def __init__(self, lab, session="s1", cwd=".", **fields):
        super().__init__(lab, session, cwd)
        self.fields = {"id": session, "workspace": str(self.cwd), "owner": os.getpid()} | fields
        self.ask("start")

    def ask(self, method, **params):
        request = {"id": 1, "protocol": 1, "method": method, "params": {"session": self.fields, **params}}
        answer = json.loads(self.lab.cli("serve", stdin=json.dumps(request) + "\n").stdout)
        notes = answer.get("result", {}).get("notes") or {}
        self.told += filter(None, [notes.get("person")])
        self.noted += notes.get("model", [])
        return answer.get("result", answer)

    def call(self, act, **call):
        """`act` gets the call as the engine left it. Without `act`, no `after` follows."""
        call_id = self.lab.next_id()
        ruling = self.ask("before", callId=call_id, call=call)
        if act:
            result = act(call | {key: ruling[key] for key in ("path", "command") if key in ruling})
            self.ask("after", callId=call_id)
            return result

    def prompt(self, text):
        return self.ask("prompt", text=text)

    def write(self, path, content):
        self.call(lambda it: self.lab.put(self.cwd / it["path"], content), kind="write", path=path, content=content)

    def read(self, path):
        return self.call(lambda it: (self.cwd / it["path"]).read_text(), kind="read", path=path)

    def edit(self, path, old, new):
        self.call(
            lambda it: self.lab.put(self.cwd / it["path"], (self.cwd / it["path"]).read_text().replace(old, new)),
            kind="edit",
            path=path,
        )

    def bash(self, command, **fields):
        return self.call(lambda it: self.run(it["command"]), kind="shell", command=command, **fields)

    def stop(self, message="Done."):
        return self.ask("turnEnd", finalMessage=message)

    def end(self):
        return self.ask("end")
