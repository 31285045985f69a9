// Codex: how to set it up, start it and call its tools.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import readline from 'node:readline';
import { OTHER_SERVER, installed, put } from './machine.mjs';
import { responsesResults } from './model.mjs';
import { setUpBy04 } from './old-setup.mjs';

export const program = () => installed('.pnpm/*linux*/node_modules/@openai/codex/vendor/*/bin/codex');
const patch = (body) => ({ tool: 'apply_patch', raw: `*** Begin Patch\n${body}\n*** End Patch\n` });
const rule = (command, decision) => `prefix_rule(pattern=${JSON.stringify(command.split(' '))}, decision="${decision}")\n`;

/** Asks Codex for its hooks, as its review screen does. */
export async function listHooks({ env, project }) {
  const server = spawn(program(), ['app-server'], { cwd: project, env, stdio: ['pipe', 'pipe', 'ignore'] });
  const exited = once(server, 'exit');
  const send = (message) => server.stdin.write(`${JSON.stringify(message)}\n`);
  send({ id: 1, method: 'initialize', params: { clientInfo: { name: 'test', version: '1' } } });
  send({ method: 'initialized' });
  send({ id: 2, method: 'hooks/list', params: { cwds: [project] } });
  try {
    for await (const line of readline.createInterface(server.stdout)) {
      const reply = JSON.parse(line);
      if (reply.id === 2) return reply.result.data[0].hooks;
    }
    throw new Error('Codex did not list its hooks');
  } finally {
    server.kill();
    await exited;
  }
}

export const codex = {
  name: 'codex',
  title: 'Codex',
  hasPackage: true,
  package: '@openai/codex',
  hasProjectSettings: true,
  hasDotfiles: true,
  setUpBy04,

  configure({ home, project, model }, { deny, ask, otherServer, modelName = 'gpt-5.5' }) {
    put(`${home}/.codex/config.toml`, `model = "${modelName}"
model_provider = "mock"
check_for_update_on_startup = false

[notice.model_migrations]
"gpt-5.5" = "gpt-6-sol"

[analytics]
enabled = false

[model_providers.mock]
name = "mock"
base_url = "${model.url}/v1"
wire_api = "responses"
env_key = "MOCK_KEY"

[projects."${project}"]
trust_level = "trusted"
`);
    if (deny) put(`${home}/.codex/rules/default.rules`, rule(deny, 'forbidden') + rule(ask, 'prompt'));
    if (otherServer) {
      const entry = `command = "${OTHER_SERVER.command}"\nargs = ${JSON.stringify(OTHER_SERVER.args)}\ndefault_tools_approval_mode = "approve"`;
      fs.appendFileSync(`${home}/.codex/config.toml`, `\n[mcp_servers.files]\n${entry}\n`);
    }
    return { MOCK_KEY: 'made-up' };
  },

  /** Stores what the review screen stores when the user trusts every hook. */
  async trust(machine) {
    const file = `${machine.home}/.codex/config.toml`;
    const entries = (await listHooks(machine)).map(({ key, currentHash }) => {
      // A plugin's hook is trusted together with the plugin's files.
      const [hook, files] = currentHash.split('/');
      return `[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${hook}"\n${files ? `trusted_content_hash = "${files}"\n` : ''}`;
    });
    put(file, `${fs.readFileSync(file, 'utf8').replace(/^(\[hooks\.state|trusted_).*\n/gm, '')}\n${entries.join('')}`);
  },

  command: (prompt, { resume, sandbox = 'workspace-write', approveTools }) => [
    program(),
    ['exec', '--sandbox', sandbox, ...(approveTools ? ['-c', 'mcp_servers.scratch-vault.default_tools_approval_mode="approve"'] : []),
      ...(resume ? ['resume', '--last'] : []), prompt],
  ],

  interactive: ({ daemon }) => [program(), [...(daemon ? [] : ['--no-daemon']), '--no-alt-screen', '--sandbox', 'workspace-write']],
  ready: /GPT-5.5 default/,
  busy: /esc to interrupt/,
  readOnly: { sandbox: 'read-only', approveTools: true },
  denied: /policy forbids/,
  prompted: /approval request failed/,

  results: responsesResults,

  write: (file, content) => patch(`*** Add File: ${file}\n${content.trimEnd().replace(/^/gm, '+')}`),
  edit: (file, from, to) => patch(`*** Update File: ${file}\n@@\n-${from}\n+${to}`),
  remove: (file) => patch(`*** Delete File: ${file}`),
  shell: (cmd, workdir) => ({ tool: 'exec_command', args: { cmd, workdir, login: false } }),
  slowShell: (cmd) => ({ tool: 'exec_command', args: { cmd, login: false, yield_time_ms: 250 } }),
  subagent: (message) => [
    { tool: 'spawn_agent', namespace: 'multi_agent_v1', args: { message } },
    (request) => ({ tool: 'wait_agent', namespace: 'multi_agent_v1', args: { targets: [JSON.parse(responsesResults(request).at(-1)).agent_id] } }),
  ],
  serverTool: (server, name, args) => ({ tool: name, namespace: `mcp__${server}`, args }),
  vaultTool: (name, args) => codex.serverTool('scratch_vault', name, args),
};
