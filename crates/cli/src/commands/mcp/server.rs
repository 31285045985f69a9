//! The engine's tools as an MCP server.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, PoisonError};

use camino::Utf8PathBuf;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation,
    ListToolsResult, PaginatedRequestParams, ServerCapabilities, ServerConfig, Tool,
    ToolAnnotations,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};
use scratch_vault_plugin::settings::Environment;
use scratch_vault_plugin::tools::RUN_SCRIPT;
use scratch_vault_plugin::{Engine, Error, Session, Shell, workspace_around};
use serde_json::{Map, Value};

use super::sandbox;
use crate::hosts::McpCaller;
use crate::hosts::{NATIVE_SHELL, session_in};
use crate::setup::SERVER_NAME;

const INSTRUCTIONS: &str =
    "Saves throwaway scripts outside the workspace, and reads or restores archived ones.";
/// The engine's own description promises the script's output.
const SAVES_ONLY: &str = "Saves a throwaway script that can import the project. Run the returned `command` with your shell tool.";

#[derive(Debug)]
pub struct Server {
    /// Whoever called last, as calls made side by side find only one note from the hook.
    caller: Mutex<McpCaller>,
    /// The command line has named the workspace.
    is_pinned: bool,
    offered: Offered,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Offered {
    All,
    BesideHooks,
    /// Another server offers the same tools.
    Nothing,
}

impl Server {
    pub fn new(workspace: Utf8PathBuf, is_pinned: bool, offered: Offered) -> Self {
        let session = std::env::var("CLAUDE_CODE_SESSION_ID")
            .unwrap_or_else(|_| format!("mcp-{}", std::process::id()));
        let caller = Mutex::new(McpCaller { session, workspace, read_only: false });
        Self { caller, is_pinned, offered }
    }

    fn session(&self, engine: &Engine, meta: &Map<String, Value>, arguments: &Value) -> Session {
        let mut caller = self.caller.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(announced) = McpCaller::take(engine.vault().dir()) {
            *caller = announced;
        }
        let id = meta.get("sessionId").and_then(Value::as_str).unwrap_or(&caller.session);
        // Codex starts a plugin's server in the plugin's own folder.
        let workspace = match sandbox::folder(meta).filter(|_| !self.is_pinned) {
            Some(folder) => workspace_around(&folder, &Environment::from_process()).to_owned(),
            None => caller.workspace.clone(),
        };
        let read_only = caller.read_only || sandbox::forbids(meta, &workspace, arguments);
        session_in(id, workspace).read_only(read_only)
    }
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        let mut capabilities = ServerCapabilities::builder().enable_tools().build();
        capabilities.experimental = Some([(sandbox::CAPABILITY.into(), Map::new())].into());
        let config = ServerConfig::new(capabilities)
            .with_server_info(Implementation::new(SERVER_NAME, env!("CARGO_PKG_VERSION")));
        // The hooks give the guidance.
        if self.offered == Offered::All { config.with_instructions(INSTRUCTIONS) } else { config }
    }

    async fn list_tools(
        &self,
        _page: Option<PaginatedRequestParams>,
        _context: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let tools = match self.offered {
            Offered::All => engine().tools(),
            Offered::BesideHooks => {
                let caller = self.caller.lock().unwrap_or_else(PoisonError::into_inner);
                let session = session_in(&caller.session, caller.workspace.clone());
                engine().for_session(&session).tools_beside_hooks()
            }
            Offered::Nothing => Vec::new(),
        };
        let tools = tools.into_iter().map(|tool| {
            let hints = ToolAnnotations::new()
                .read_only(tool.is_read_only())
                .destructive(tool.is_destructive())
                .open_world(false);
            let about = if tool.name() == RUN_SCRIPT { SAVES_ONLY } else { tool.description() };
            Tool::new(tool.name(), about, tool.input_schema()).with_annotations(hints)
        });
        Ok(ListToolsResult::with_all_items(tools.collect()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let arguments = Value::Object(request.arguments.unwrap_or_default());
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
            let engine = engine();
            let session = self.session(&engine, &context.meta, &arguments);
            if request.name != RUN_SCRIPT {
                return engine.call_tool(&session, &request.name, &arguments);
            }
            // On Windows only Claude Code has Bash.
            let shell = if context.meta.contains_key("claudecode/toolUseId") {
                Shell::Bash
            } else {
                NATIVE_SHELL
            };
            Ok(engine
                .prepare_script(&session, &engine.script_request(&arguments)?)?
                .handover(shell))
        }));
        let text = |text: String| vec![ContentBlock::text(text)];
        match outcome {
            Ok(Ok(result)) => Ok(CallToolResult::success(text(format!("{result:#}"))).into()),
            Ok(Err(error @ Error::UnknownTool(_))) => {
                Err(ErrorData::invalid_params(error.to_string(), None))
            }
            Ok(Err(error)) => Ok(CallToolResult::error(text(error.to_string())).into()),
            Err(_) => Err(ErrorData::internal_error("the tool panicked", None)),
        }
    }
}

/// Loaded for each request, so that the tools and the hooks see the same settings.
fn engine() -> Engine {
    Engine::load(&Environment::from_process())
}
