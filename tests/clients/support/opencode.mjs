// OpenCode, headless: how to set it up, start it and call its tools.
import { installed, put } from './machine.mjs';

const program = () => installed(`.pnpm/opencode-linux-${process.arch}@*/node_modules/*/bin/opencode`);

export const opencode = {
  name: 'opencode',

  configure({ home, model }, { deny, ask, modelName = 'scripted' }) {
    put(`${home}/.config/opencode/opencode.json`, {
      $schema: 'https://opencode.ai/config.json',
      autoupdate: false,
      share: 'disabled',
      model: `mock/${modelName}`,
      provider: {
        mock: { npm: '@ai-sdk/openai-compatible', options: { baseURL: `${model.url}/v1`, apiKey: 'made-up' }, models: { [modelName]: {} } },
      },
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

  results: ({ messages }) => messages.filter((message) => message.role === 'tool').map((message) => message.content),

  write: (filePath, content) => ({ tool: 'write', args: { filePath, content } }),
  edit: (filePath, from, to) => ({ tool: 'edit', args: { filePath, oldString: from, newString: to } }),
  shell: (command, workdir) => ({ tool: 'bash', args: { command, description: 'step', workdir } }),
  vaultTool: (name, args) => ({ tool: `scratch-vault_${name}`, args }),
};
