// GitHub Copilot CLI: how to set it up, start it and call its tools.
import { OTHER_SERVER, installed, put } from './machine.mjs';
import { chatResults, responsesResults } from './model.mjs';

const program = () => installed(`.pnpm/@github+copilot-linux-${process.arch}@*/node_modules/@github/*/copilot`);

export const copilot = {
  name: 'copilot',
  title: 'Copilot CLI',
  package: '@github/copilot',
  hasProjectSettings: true,
  hasDotfiles: true,

  configure({ home, project, model }, { otherServer, modelName = 'scripted' }) {
    put(`${home}/.copilot/config.json`, { trustedFolders: [project], banner: 'never' });
    if (otherServer) put(`${home}/.copilot/mcp-config.json`, { mcpServers: { files: { type: 'local', ...OTHER_SERVER, tools: ['*'] } } });
    return {
      COPILOT_OFFLINE: 'true',
      COPILOT_PROVIDER_BASE_URL: `${model.url}/v1`,
      COPILOT_MODEL: modelName,
      COPILOT_AUTO_UPDATE: 'false',
      // It unpacks itself at its first start, which takes seconds.
      COPILOT_CACHE_HOME: `${process.env.CLIENTS}/copilot-cache`,
    };
  },

  command(prompt, { resume }, { options: { deny, ask } }) {
    const allowed = ask ? ['--allow-tool=write', `--deny-tool=shell(${deny})`] : ['--allow-all-tools', '--allow-all-paths'];
    return [program(), ['-p', prompt, ...allowed, ...(resume ? ['--continue'] : [])]];
  },
  interactive: () => [program(), ['--allow-all-tools', '--allow-all-paths']],
  ready: /\/ commands/,
  denied: /denied due to the following rules/,
  prompted: /no interactive user response/,

  results: (request) => (request.messages ? chatResults(request) : responsesResults(request)),

  write: (path, text) => ({ tool: 'create', args: { path, file_text: text } }),
  edit: (path, from, to) => ({ tool: 'edit', args: { path, old_str: from, new_str: to } }),
  shell: (command) => ({ tool: 'bash', args: { command, description: 'step' } }),
  slowShell: (command) => ({ tool: 'bash', args: { command, description: 'step', mode: 'async' } }),
  subagent: (prompt) => [{ tool: 'task', args: { description: 'child', name: 'child', prompt, agent_type: 'general-purpose', mode: 'sync' } }],
  serverTool: (server, name, args) => ({ tool: `${server}-${name}`, args }),
  vaultTool: (name, args) => copilot.serverTool('scratch-vault', name, args),
};
