//! Gives a host's event to the engine, and words the reply.

use std::fs::OpenOptions;
use std::io::Write;

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_plugin::settings::Environment;
use scratch_vault_plugin::{
    Call, Change, Decision, Engine, NOTE_PREFIX, Notes, Offer, Ruling, Session, Shell, ShellCall,
};
use scratch_vault_scratch::SCRATCH_VARIABLE;
use scratch_vault_shellrewrite::quote;
use serde_json::Value;

use super::caller::Caller;
use super::event::ToolUse;
use super::patch::{self, Operation};
use super::{Action, Event, Host, Reply, session_in, workspace_around};

/// What the hook prints for an event, if anything. `workspace` overrides the host's.
pub fn answer(host: &dyn Host, payload: &Value, workspace: Option<Utf8PathBuf>) -> Option<Value> {
    let request = host.request(payload)?;
    let workspace = workspace.unwrap_or_else(|| workspace_around(&request.folder).to_owned());
    let session = session_in(request.session, workspace);
    let engine = Engine::load(&Environment::from_process());
    let guided = |mut reply: Reply| {
        reply
            .for_model
            .splice(..0, guidance(&engine, &session, host.variables_file(&request.folder)));
        reply
    };

    let reply = match &request.event {
        Event::Start => guided(engine.start(&session).into()),
        Event::Refresh => guided(Reply::default()),
        Event::Prompt(text) => engine.prompt(&session, text).into(),
        Event::Before(tool) => {
            let Ruling { decision, notes, .. } = before(&engine, &session, tool);
            let denial = if let Decision::Deny(reason) = decision { Some(reason) } else { None };
            Reply { denial, ..notes.into() }
        }
        Event::After(tool) => engine.after(&session, &tool.id).into(),
        &Event::VaultTool { read_only } => {
            let workspace = session.workspace().to_owned();
            // If the vault cannot take this, the tool itself is about to say so.
            let _ = Caller { session: session.id().into(), workspace, read_only }
                .leave(engine.vault().dir());
            Reply::default()
        }
        // A note for the model would make the host start another turn, or void the reply.
        Event::TurnEnd => {
            Reply { for_person: engine.turn_end(&session).person, ..Reply::default() }
        }
        Event::End => Reply { for_person: engine.end(&session).person, ..Reply::default() },
    };
    (reply != Reply::default()).then(|| host.reply(payload, reply))
}

impl From<Notes> for Reply {
    fn from(notes: Notes) -> Self {
        Self { for_model: notes.model, for_person: notes.person, denial: None }
    }
}

fn before(engine: &Engine, session: &Session, tool: &ToolUse<'_>) -> Ruling {
    let decide = |call: Call<'_>| engine.before(session, &tool.id, &call);
    let absolute = |path: &str| tool.cwd.join(path).into_string();
    match tool.action {
        Action::Write { path, content } => decide(Call::write(&absolute(path), content.as_bytes())),
        Action::Edit(path) => decide(Call::edit(&absolute(path))),
        Action::Read(path) => decide(Call::read(&absolute(path))),
        Action::Patch(text) => {
            let files: Vec<_> =
                patch::files(text).into_iter().map(|(it, path)| (it, absolute(path))).collect();
            decide(Call::patch(files.iter().map(|(operation, path)| match operation {
                Operation::Add => Change::Add(path),
                Operation::Update => Change::Update(path),
                Operation::Delete => Change::Delete(path),
            })))
        }
        Action::Shell { shell, command, background } => decide(Call::shell(
            ShellCall::new(shell, command).cwd(Some(tool.cwd.as_str())).background(background),
        )),
    }
}

/// Sets the shell's variables where the host has a file for them, and tells the model what it has.
fn guidance(
    engine: &Engine,
    session: &Session,
    variables_file: Option<Utf8PathBuf>,
) -> Option<String> {
    let scratch = variables_file.and_then(|file| {
        let variables = engine.variables(session);
        export(&variables, &file).ok()?;
        variables.into_iter().find(|(name, _)| *name == SCRATCH_VARIABLE)
    });
    let text =
        engine.guidance(session, Offer::default().run_script(true).variables(scratch.is_some()))?;
    Some(match scratch {
        Some(_) => format!(
            "{text}\n{NOTE_PREFIX} Use ${SCRATCH_VARIABLE} from the shell only: file tools do not expand it."
        ),
        None => text,
    })
}

fn export(variables: &[(&str, String)], file: &Utf8Path) -> std::io::Result<()> {
    let line =
        |(name, value): &(&str, String)| format!("\nexport {name}={}", quote(Shell::Bash, value));
    let lines = variables.iter().map(line).collect::<String>() + "\n";
    OpenOptions::new().append(true).create(true).open(file)?.write_all(lines.as_bytes())
}
