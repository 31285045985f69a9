// GitHub Copilot CLI: how to set it up, start it and call its tools.
import { installed, put } from './machine.mjs';

const program = () => installed(`.pnpm/@github+copilot-linux-${process.arch}@*/node_modules/@github/*/copilot`);

export const copilot = {
  name: 'copilot',

  configure({ home, project, model }, { modelName = 'scripted' }) {
    put(`${home}/.copilot/config.json`, { trustedFolders: [project], banner: 'never' });
    return { COPILOT_OFFLINE: 'true', COPILOT_PROVIDER_BASE_URL: `${model.url}/v1`, COPILOT_MODEL: modelName, COPILOT_AUTO_UPDATE: 'false' };
  },

  command: (prompt, { resume }) => [program(), ['-p', prompt, '--allow-all-tools', ...(resume ? ['--continue'] : [])]],
  interactive: () => [program(), ['--allow-all-tools']],
  ready: /commands/,

  results: ({ messages }) => messages.filter((message) => message.role === 'tool').map((message) => message.content),

  write: (path, text) => ({ tool: 'create', args: { path, file_text: text } }),
  edit: (path, from, to) => ({ tool: 'edit', args: { path, old_str: from, new_str: to } }),
  shell: (command) => ({ tool: 'bash', args: { command, description: 'step' } }),
  vaultTool: (name, args) => ({ tool: `scratch-vault-${name}`, args }),
};
