// Claude Code: how to set it up, start it and call its tools.
import { OTHER_SERVER, installed, put } from './machine.mjs';
import { messagesResults } from './model.mjs';
import { setUpBy04 } from './old-setup.mjs';

export const program = () => installed(`.pnpm/*${process.platform}*/node_modules/@anthropic-ai/*/claude{,.exe}`);

export const claude = {
  name: 'claude',
  title: 'Claude Code',
  hasPackage: true,
  package: '@anthropic-ai/claude-code',
  hasProjectSettings: true,
  hasDotfiles: true,
  setUpBy04,

  configure({ home, project, model }, { deny, ask, otherServer }) {
    const permissions = { allow: ask ? [] : ['Bash', 'PowerShell', 'mcp__scratch-vault', 'mcp__plugin_scratch-vault_scratch-vault', 'mcp__files'], deny: deny ? [`Bash(${deny})`] : [] };
    put(`${home}/.claude/settings.json`, { permissions, enableAllProjectMcpServers: true });
    put(`${home}/.claude.json`, {
      ...(otherServer && { mcpServers: { files: OTHER_SERVER } }),
      hasCompletedOnboarding: true,
      customApiKeyResponses: { approved: ['made-up'] },
      projects: { [project]: { hasTrustDialogAccepted: true } },
    });
    return {
      ANTHROPIC_BASE_URL: model.url,
      ANTHROPIC_API_KEY: 'made-up',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      // Without this, root may not bypass the permissions.
      IS_SANDBOX: '1',
      DISABLE_AUTOUPDATER: '1',
      DISABLE_TELEMETRY: '1',
    };
  },

  command: (prompt, { resume, asText, mode = 'acceptEdits' }) => [
    program(),
    ['-p', prompt, ...(asText ? [] : ['--output-format', 'stream-json', '--verbose']), '--permission-mode', mode, ...(resume ? ['--continue'] : [])],
  ],

  interactive: () => [program(), ['--permission-mode', 'acceptEdits']],
  ready: /accept edits on/,
  busy: /esc to interrupt/,
  readOnly: { mode: 'plan' },
  denied: /has been denied/,
  prompted: /requires approval/,

  results: messagesResults,

  write: (file, content) => ({ tool: 'Write', args: { file_path: file, content } }),
  edit: (file, from, to) => ({ tool: 'Edit', args: { file_path: file, old_string: from, new_string: to } }),
  shell: (command) => ({ tool: 'Bash', args: { command, description: 'step' } }),
  // A command that hits its timeout is moved to the background.
  slowShell: (command) => ({ tool: 'Bash', args: { command, description: 'step', timeout: 1000 } }),
  subagent: (prompt) => [{ tool: 'Agent', args: { description: 'child', prompt, subagent_type: 'general-purpose', run_in_background: false } }],
  serverTool: (server, name, args) => ({ tool: `mcp__${server}__${name}`, args }),
  vaultTool: (name, args) => claude.serverTool('scratch-vault', name, args),
};
