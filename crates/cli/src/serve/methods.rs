//! What each method does.

use scratch_vault_plugin::tools::ScriptOutcome;
use scratch_vault_plugin::{Call, Decision, Engine, Notes, Offer, Shell, TurnEnd};
use serde_json::{Map, Value, json};

use super::wire::{self, Failure, PROTOCOL, Request, WireCall, WireShell};
use super::{line, panel};
use crate::hosts::patch::{self, Operation};
use crate::vault_commands::slash;

pub fn call(engine: &Engine, request: &Request) -> Result<Value, Failure> {
    let noted = |notes: Notes| json!({ "notes": wire::notes(notes) });
    Ok(match &*request.method {
        "hello" => hello(&engine.current(), request.optional("besideHooks")?.unwrap_or(false)),
        "start" => start(engine, request)?,
        "guidance" => json!({ "guidance": engine.guidance(&request.session()?, offer(request)?) }),
        "prompt" => noted(engine.prompt(&request.session()?, request.required("text")?)),
        "before" => before(engine, request)?,
        "after" => noted(engine.after(&request.session()?, request.required("callId")?)),
        "turnEnd" => {
            let session = request.session()?;
            let notes = engine.turn_end_with(&session, &turn_end(request)?);
            let parts = line::parts(engine, &session, &notes.parts);
            let mut answer = noted(notes);
            answer["notes"]["parts"] = parts;
            answer
        }
        "keep" => noted(engine.keep(&request.session()?, &request.required::<Vec<_>>("paths")?)),
        "end" => noted(engine.end(&request.session()?)),
        "tool" => engine.call_tool(
            &request.session()?,
            request.required("name")?,
            &request.params["arguments"],
        )?,
        "prepareScript" => prepare_script(engine, request)?,
        "command" => {
            let (ok, text) = slash::run(engine, &request.session()?, request.required("line")?);
            json!({ "ok": ok, "text": text })
        }
        other => {
            let method = panel::method(other).ok_or_else(|| Failure {
                code: "unknown-method",
                message: format!("there is no method {other:?}"),
            })?;
            method(engine, &request.session()?.time_limit(panel::TIME_LIMIT), request)?
        }
    })
}

fn hello(engine: &Engine, is_beside_hooks: bool) -> Value {
    let tools = if is_beside_hooks { engine.tools_beside_hooks() } else { engine.tools() };
    let tools = tools.into_iter().map(|tool| {
        json!({
            "name": tool.name(),
            "description": tool.description(),
            "parameters": tool.input_schema(),
            "readOnly": tool.is_read_only(),
            "destructive": tool.is_destructive(),
        })
    });
    json!({
        "protocol": PROTOCOL,
        "version": env!("CARGO_PKG_VERSION"),
        "enabled": engine.settings().enabled,
        "tools": tools.collect::<Vec<_>>(),
        "warnings": engine.loaded().warnings,
    })
}

fn offer(request: &Request) -> Result<Offer, Failure> {
    Ok(Offer::default()
        .run_script(request.optional("runScript")?.unwrap_or(false))
        .variables(request.optional("variables")?.unwrap_or(false)))
}

fn start(engine: &Engine, request: &Request) -> Result<Value, Failure> {
    let (session, offer) = (request.session()?, offer(request)?);
    let notes = engine.start(&session);
    let variables: Map<_, _> = engine
        .variables(&session)
        .into_iter()
        .map(|(name, value)| (name.into(), value.into()))
        .collect();
    let engine = engine.for_session(&session);
    let scratch = engine.interceptor().scratch_dir(&session);
    Ok(json!({
        "scratchDir": (engine.settings().enabled && scratch.create().is_ok()).then(|| scratch.path()),
        "variables": variables,
        "guidance": engine.guidance(&session, offer),
        "notes": wire::notes(notes),
    }))
}

fn before(engine: &Engine, request: &Request) -> Result<Value, Failure> {
    let (session, given) = (request.session()?, request.required("call")?);
    let operations;
    let call = match &given {
        WireCall::Patch { text: Some(text), .. } => {
            operations = patch::operations(text, |path| session.current_folder().join(path).into());
            Call::patch(operations.iter().map(Operation::change))
        }
        given => given.call(),
    };
    let ruling = engine.before(&session, request.required("callId")?, &call);
    let mut answer = match ruling.decision {
        Decision::Redirect(path) => json!({ "decision": "redirect", "path": path }),
        Decision::Rewrite(command) => json!({ "decision": "rewrite", "command": command }),
        Decision::Deny(reason) => json!({ "decision": "deny", "reason": reason }),
        _ => json!({ "decision": "pass" }),
    };
    answer["notes"] = wire::notes(ruling.notes);
    Ok(answer)
}

fn turn_end(request: &Request) -> Result<TurnEnd<'_>, Failure> {
    let mut turn = TurnEnd::default().final_message(request.optional("finalMessage")?);
    for command in request.optional::<Vec<_>>("running")?.unwrap_or_default() {
        turn = turn.still_running(command);
    }
    if let Some(go_on) = request.optional("callsGoOn")? {
        turn = turn.calls_go_on(go_on);
    }
    Ok(turn)
}

fn prepare_script(engine: &Engine, request: &Request) -> Result<Value, Failure> {
    let (session, call_id) = (request.session()?, request.required("callId")?);
    let shell = request.optional::<WireShell>("shell")?.unwrap_or_default().into();
    let script =
        engine.prepare_script(&session, &engine.script_request(&request.params["arguments"])?)?;
    let notes = engine.before_script(&session, call_id, &script);
    // Left to itself, PowerShell turns every failure into exit code 1.
    let exit = if shell == Shell::PowerShell {
        "; exit $(if ($null -eq $LASTEXITCODE) { 127 } else { $LASTEXITCODE })"
    } else {
        ""
    };
    Ok(json!({
        "command": script.launch().command_line(shell) + exit,
        "cwd": script.cwd(),
        "timeoutMs": script.timeout().as_millis() as u64,
        "result": script.result(ScriptOutcome::default()),
        "notes": wire::notes(notes),
    }))
}
