// DeepSeek Harness: how to set it up, start it and call its tools.
import { PageScreen } from './dsh-page.mjs';
import { messagesResults } from './model.mjs';
import { OTHER_SERVER, put } from './machine.mjs';

export const dsh = {
  name: 'dsh',
  title: 'DSH',
  hasPackage: true,
  // Each profile takes seconds to install into.
  initArgs: ['--profile', 'headless'],

  configure({ root, model }, { otherServer }) {
    const config = { serverName: 'files', transport: 'stdio', ...OTHER_SERVER };
    put(`${root}/patch.yml`, otherServer ? [{ insert: [{ id: 'files', name: '@deepseek-ai/dsh-mcp-client', config }] }] : []);
    return {
      DEEPSEEK_API_KEY: 'made-up',
      DEEPSEEK_BASE_URL: model.url,
      DSH_TELEMETRY_DISABLED: '1',
      npm_config_offline: 'true',
      npm_config_update_notifier: 'false',
    };
  },

  command: (prompt, { resume, sandbox = 'workspace-write' }, { root, model }) => [
    'env',
    [`DSH_PERMISSION_MODE=${sandbox}`, process.env.DSH_BIN, '--profile', 'headless', '--patch', `${root}/patch.yml`,
      ...(resume ? ['--session-id', model.headers['x-deepseek-harness-session-id']] : []), prompt],
  ],
  newScreen: () => new PageScreen(),
  ready: /New Session/,
  readOnly: { sandbox: 'read-only' },

  results: messagesResults,

  write: (file, content) => ({ tool: 'write', args: { file_path: file, content } }),
  // DSH refuses to edit a file that this process has neither read nor written.
  readBeforeEdit: (file) => ({ tool: 'read', args: { file_path: file } }),
  edit: (file, from, to) => ({ tool: 'edit', args: { file_path: file, old_string: from, new_string: to } }),
  shell: (command) => ({ tool: 'bash', args: { command, description: 'step' } }),
  slowShell: (command) => ({ tool: 'bash', args: { command, description: 'step', run_in_background: true } }),
  subagent: (prompt) => [{ tool: 'subagent', args: { description: 'child', prompt } }],
  serverTool: (server, name, args) => ({ tool: `mcp__${server}__${name}`, args }),
  vaultTool: (name, args) => ({ tool: name, args }),
};
