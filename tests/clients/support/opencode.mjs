// OpenCode: how to set it up, start it and call its tools.
import { OTHER_SERVER, installed, put } from './machine.mjs';
import { chatResults } from './model.mjs';
import { setUpBy04 } from './old-setup.mjs';

export const program = () => installed(`.pnpm/opencode-{linux,windows}-${process.arch}@*/node_modules/*/bin/opencode{,.exe}`);

export const opencode = {
  name: 'opencode',
  title: 'OpenCode',
  hasPackage: true,
  package: 'opencode-ai',
  hasProjectSettings: true,
  hasDotfiles: true,
  setUpBy04,

  configure({ home, model }, { deny, ask, otherServer, modelName = 'scripted' }) {
    put(`${home}/.config/opencode/opencode.json`, {
      $schema: 'https://opencode.ai/config.json',
      autoupdate: false,
      share: 'disabled',
      model: `mock/${modelName}`,
      provider: {
        mock: { npm: '@ai-sdk/openai-compatible', options: { baseURL: `${model.url}/v1`, apiKey: 'made-up' }, models: { [modelName]: {} } },
      },
      ...(otherServer && { mcp: { files: { type: 'local', command: [OTHER_SERVER.command, ...OTHER_SERVER.args] } } }),
      permission: { bash: { '*': 'allow', ...(deny && { [deny]: 'deny' }), ...(ask && { [ask]: 'ask' }) } },
    });
    return {
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
      OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
      npm_config_offline: 'true',
    };
  },

  command: (prompt, { resume, agent }) => [
    program(),
    ['run', ...(resume ? ['--continue'] : []), ...(agent ? ['--agent', agent] : []), prompt],
  ],

  interactive: () => [program(), []],
  ready: /Ask anything/,
  busy: /esc interrupt/,
  readOnly: { agent: 'plan' },
  denied: /rule which prevents/,
  prompted: /permission requested/,

  results: chatResults,

  write: (filePath, content) => ({ tool: 'write', args: { filePath, content } }),
  edit: (filePath, from, to) => ({ tool: 'edit', args: { filePath, oldString: from, newString: to } }),
  shell: (command, workdir) => ({ tool: 'bash', args: { command, description: 'step', workdir } }),
  subagent: (prompt) => [{ tool: 'task', args: { description: 'child', prompt, subagent_type: 'general' } }],
  serverTool: (server, name, args) => ({ tool: `${server}_${name}`, args }),
  vaultTool: (name, args) => opencode.serverTool('scratch-vault', name, args),
};
