// Claude Code, headless: how to set it up, start it and call its tools.
import { installed, put } from './machine.mjs';

const program = () => installed('.pnpm/*linux*/node_modules/@anthropic-ai/*/claude');
const textOf = (content) => (Array.isArray(content) ? content.map((block) => block.text).join('\n') : content);

export const claude = {
  name: 'claude',

  configure({ home, project, model }, { deny, ask }) {
    const permissions = { allow: ask ? [] : ['Bash', 'mcp__scratch-vault'], deny: deny ? [`Bash(${deny})`] : [] };
    put(`${home}/.claude/settings.json`, { permissions });
    put(`${home}/.claude.json`, {
      hasCompletedOnboarding: true,
      customApiKeyResponses: { approved: ['made-up'] },
      projects: { [project]: { hasTrustDialogAccepted: true } },
    });
    return {
      ANTHROPIC_BASE_URL: model.url,
      ANTHROPIC_API_KEY: 'made-up',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      DISABLE_AUTOUPDATER: '1',
      DISABLE_TELEMETRY: '1',
    };
  },

  command: (prompt, { resume, mode = 'acceptEdits' }) => [
    program(),
    ['-p', prompt, '--output-format', 'stream-json', '--verbose', '--permission-mode', mode, ...(resume ? ['--continue'] : [])],
  ],

  interactive: () => [program(), ['--permission-mode', 'acceptEdits']],
  ready: /accept edits on/,

  results: ({ messages }) => messages
    .flatMap((message) => message.content)
    .filter((block) => block.type === 'tool_result')
    .map((block) => textOf(block.content)),

  write: (file, content) => ({ tool: 'Write', args: { file_path: file, content } }),
  edit: (file, from, to) => ({ tool: 'Edit', args: { file_path: file, old_string: from, new_string: to } }),
  shell: (command) => ({ tool: 'Bash', args: { command, description: 'step' } }),
  vaultTool: (name, args) => ({ tool: `mcp__scratch-vault__${name}`, args }),
};
