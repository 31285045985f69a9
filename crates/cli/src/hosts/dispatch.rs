//! Gives a host's event to the engine, and gathers the reply.

use std::io::{self, Write};
use std::time::Duration;

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_plugin::settings::Environment;
use scratch_vault_plugin::{Decision, Engine, Notes, Ruling, Session, TurnEnd};
use scratch_vault_shellrewrite::quote;

use super::event::{Action, Ending, Event, History, Reply, Request, ToolUse};
use super::session_record::{Guidance, SessionRecord};
use super::workspaces::Workspaces;
use super::{Host, McpCaller, NATIVE_SHELL, Payload, calls, guidance, session_in};
use crate::setup::stand_by;
use crate::typed_command::typed_command;
use crate::vault_commands::slash;

/// How long an event may wait for locks and Git while the agent waits for it, and otherwise.
const CALL_TIMEOUT: Duration = Duration::from_secs(5);
const TURN_END_TIMEOUT: Duration = Duration::from_secs(20);

/// How the hook was started.
#[derive(Debug, Default)]
pub struct Invocation {
    /// Overrides the host's.
    pub workspace: Option<Utf8PathBuf>,
    /// By the host's own package, as opposed to what `init` registers.
    pub from_package: bool,
}

/// Writes what the hook has to say to an event, if anything.
pub fn answer(
    host: &'static dyn Host,
    payload: &Payload<'_>,
    Invocation { workspace, from_package }: Invocation,
    mut output: impl Write,
) -> io::Result<()> {
    let Some(mut request) = host.request(payload) else { return Ok(()) };
    let environment = Environment::from_process();
    let workspaces = workspace
        .map_or_else(|| Workspaces::around(&request.started_in, &environment), Workspaces::only);
    if from_package && stand_by::stands_by(host, &workspaces.first) {
        return Ok(());
    }
    let engine = Engine::load(&environment);
    if request.in_subagent {
        let record = SessionRecord::load(engine.vault().dir(), &request.session);
        request.session = record.part_of.unwrap_or(request.session);
    }
    let dispatch = Dispatch { host, payload, request, engine, workspaces, from_package };
    let reply = dispatch.reply();
    let has_line = reply.for_person.is_some();
    if reply != Reply::default() {
        output.write_all(format!("{}\n", host.reply(payload, reply)).as_bytes())?;
        output.flush()?;
    }
    if has_line {
        // If this fails, the person only hears the line once more.
        dispatch.everywhere(|session| {
            let _ = dispatch.engine.interceptor().delivered(&session);
            Notes::default()
        });
    }
    Ok(())
}

struct Dispatch<'a> {
    host: &'static dyn Host,
    payload: &'a Payload<'a>,
    request: Request,
    engine: Engine,
    workspaces: Workspaces<'a>,
    from_package: bool,
}

impl Dispatch<'_> {
    fn reply(&self) -> Reply {
        let Self { engine, request, .. } = self;
        match &request.event {
            Event::Start(history) => self.start(*history),
            Event::Compacted => Reply { for_model: self.guidance(), ..Reply::default() },
            Event::SubagentStart { own_session } => {
                if let Some(subagent) = own_session {
                    let part_of = Some(request.session.clone());
                    SessionRecord::update(self.vault(), subagent, |it| it.part_of = part_of);
                }
                Reply { for_model: self.guidance(), ..Reply::default() }
            }
            Event::Prompt(text) => self.prompt(text),
            Event::Command(line) => {
                let (_, output) = slash::run(engine, &self.shown(self.current()), line);
                Reply { command_output: Some(output), ..Reply::default() }
            }
            Event::Before(tool) => self.before(tool),
            Event::After { tool, still_running } => {
                if let (Action::Shell { command, .. }, true) = (&tool.action, still_running) {
                    self.remember(|record| record.running.push(command.clone()));
                }
                engine.after(&self.session(self.workspaces.of(&tool.cwd)), &tool.id).into()
            }
            &Event::VaultTool { read_only } => {
                let (session, workspace) = (request.session.clone(), self.current().to_owned());
                // If the vault cannot take this, the tool itself is about to say so.
                let _ = McpCaller { session, workspace, read_only }.leave(self.vault());
                Reply::default()
            }
            // A note for the model would make the host start another turn, or void the reply.
            Event::TurnEnd(ending) => Reply { for_model: Vec::new(), ..self.end_turn(ending) },
            Event::End => {
                let reply = self.everywhere(|session| engine.end(&session.watched(false)));
                Reply { for_model: Vec::new(), ..reply }
            }
        }
    }

    fn start(&self, history: History) -> Reply {
        SessionRecord::remove_old(self.vault());
        let mut reply = self.everywhere(|session| self.engine.start(&session));
        // This sets the shell's variables too, which a resumed session needs again.
        let guidance = self.guidance();
        if !guidance.is_empty() && self.remember(|it| self.takes_guidance(history, it)) {
            reply.for_model.splice(..0, guidance);
        }
        reply
    }

    fn takes_guidance(&self, history: History, record: &mut SessionRecord) -> bool {
        match (history, record.guidance) {
            (History::Kept, Guidance::Given(_)) => return false,
            (History::Cleared, _) => record.guidance = Guidance::Due,
            _ => record.guidance = Guidance::Given(self.host.compactions(self.payload)),
        }
        record.guidance != Guidance::Due
    }

    fn prompt(&self, text: &str) -> Reply {
        let mut reply = self.everywhere(|session| self.engine.prompt(&session, text));
        let given = Guidance::Given(self.host.compactions(self.payload));
        let is_due = self.remember(|record| {
            record.guidance != Guidance::Unknown
                && std::mem::replace(&mut record.guidance, given) != given
        });
        if is_due {
            reply.for_model.splice(..0, self.guidance());
        }
        reply
    }

    fn before(&self, tool: &ToolUse) -> Reply {
        let workspace = self.workspaces.of(&tool.cwd);
        let session = self.session(workspace);
        let mut reply = Reply::default();
        if workspace != self.workspaces.first && self.remember(|it| it.enter(workspace)) {
            reply.add(self.engine.follow(&self.session(&self.workspaces.first), &session));
        }
        let Ruling { decision, notes, .. } = calls::before(&self.engine, &session, tool);
        reply.add(notes);
        if let Decision::Deny(reason) = decision {
            reply.denial = Some(reason);
        }
        reply
    }

    fn end_turn(&self, ending: &Ending) -> Reply {
        let outlived = self.remember(|record| std::mem::take(&mut record.running));
        let mut turn = TurnEnd::default()
            .final_message(ending.final_message.as_deref())
            .calls_go_on(ending.calls_go_on);
        for command in ending.running.iter().chain(&outlived) {
            turn = turn.still_running(command);
        }
        self.everywhere(|session| self.engine.turn_end_with(&session, &turn))
    }

    fn guidance(&self) -> Vec<String> {
        let session = self.session(&self.workspaces.first);
        let file = self.host.variables_file(&self.request.started_in);
        let has_scratch =
            file.is_some_and(|file| guidance::export_variables(&self.engine, &session, &file));
        Vec::from_iter(guidance::text(&self.engine, &session, has_scratch))
    }

    /// Sends an event to each of the conversation's workspaces. They share its time.
    fn everywhere(&self, event: impl Fn(Session) -> Notes) -> Reply {
        let mut all = SessionRecord::load(self.vault(), &self.request.session).other_workspaces;
        all.retain(|other| *other != self.workspaces.first && other.is_dir());
        all.insert(0, self.workspaces.first.clone());
        let time_limit = self.time_limit() / all.len() as u32;
        let mut reply = Reply::default();
        for workspace in &all {
            reply.add(event(self.shown(workspace).time_limit(time_limit)));
        }
        reply
    }

    fn session(&self, workspace: &Utf8Path) -> Session {
        let Request { session, cwd, .. } = &self.request;
        let session = session_in(session, workspace.to_owned()).time_limit(self.time_limit());
        if cwd.starts_with(workspace) { session.cwd(cwd) } else { session }
    }

    /// The session for an event that can show the person a line. This reads files, so calls do without.
    fn shown(&self, workspace: &Utf8Path) -> Session {
        let command = if workspace == self.current() {
            let own = self.host.own_command(&self.workspaces.first, self.from_package);
            own.unwrap_or_else(typed_command).to_owned()
        } else {
            format!("{} --workspace {}", typed_command(), quote(NATIVE_SHELL, workspace.as_str()))
        };
        let session = self.session(workspace).command(command).confirms_delivery(true);
        session.watched(self.host.is_watched(self.payload))
    }

    /// The workspace that the agent is in.
    fn current(&self) -> &Utf8Path {
        self.workspaces.of(&self.request.cwd)
    }

    /// A third of the host's own limit is left for the work itself.
    fn time_limit(&self) -> Duration {
        let wanted = match self.request.event {
            Event::TurnEnd(_) | Event::End => TURN_END_TIMEOUT,
            _ => CALL_TIMEOUT,
        };
        let allowed = self.host.hooks().and_then(|hooks| hooks.timeout(&self.request.name));
        allowed.map_or(wanted, |allowed| wanted.min(allowed * 2 / 3))
    }

    fn remember<T>(&self, change: impl FnOnce(&mut SessionRecord) -> T) -> T {
        SessionRecord::update(self.vault(), &self.request.session, change)
    }

    fn vault(&self) -> &Utf8Path {
        self.engine.vault().dir()
    }
}
