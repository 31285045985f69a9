// pi: how to set it up, start it and call its tools.
import { OTHER_SERVER, installed, put } from './machine.mjs';
import { chatResults } from './model.mjs';

const started = (...args) =>
  [process.execPath, [installed('@earendil-works/pi-coding-agent/dist/bundle/cli.js'), '--provider', 'mock', '--model', 'scripted', ...args]];

export const pi = {
  name: 'pi',
  title: 'pi',
  package: '@earendil-works/pi-coding-agent',
  hasProjectSettings: true,
  hasDotfiles: true,

  configure({ home, model }, { otherServer }) {
    const mock = { baseUrl: `${model.url}/v1`, api: 'openai-completions', apiKey: 'made-up', models: [{ id: 'scripted' }] };
    put(`${home}/.pi/agent/models.json`, { providers: { mock } });
    put(`${home}/.pi/agent/settings.json`, { defaultProjectTrust: 'always' });
    if (otherServer) put(`${home}/.pi/agent/mcp.json`, { mcpServers: { files: { ...OTHER_SERVER, exposure: 'direct' } } });
    return { PI_OFFLINE: '1' };
  },

  command: (prompt, { resume }) => started(...(resume ? ['--continue'] : []), '-p', prompt),
  interactive: () => started(),
  ready: /scratch-vault\.js/,

  results: chatResults,

  write: (path, content) => ({ tool: 'write', args: { path, content } }),
  edit: (path, oldText, newText) => ({ tool: 'edit', args: { path, edits: [{ oldText, newText }] } }),
  shell: (command) => ({ tool: 'bash', args: { command } }),
  serverTool: (server, name, args) => ({ tool: `mcp__${server}__${name}`, args }),
  vaultTool: (name, args) => ({ tool: name, args }),
};
