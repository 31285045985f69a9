// Gemini CLI: how to set it up, start it and call its tools.
import { OTHER_SERVER, installed, put } from './machine.mjs';
import { setUpBy04 } from './old-setup.mjs';

const SESSION = ['-m', 'gemini-2.5-pro', '--approval-mode', 'yolo'];

export const started = (...args) => [process.execPath, [installed('@google/gemini-cli/bundle/gemini.js'), ...args]];
const rule = (command, decision) =>
  `[[rule]]\ntoolName = "run_shell_command"\ncommandPrefix = "${command}"\ndecision = "${decision}"\npriority = 900\n`;

export const gemini = {
  name: 'gemini',
  title: 'Gemini CLI',
  hasPackage: true,
  package: '@google/gemini-cli',
  hasProjectSettings: true,
  hasDotfiles: true,
  setUpBy04,

  configure({ home, project, model }, { deny, ask, otherServer }) {
    put(`${home}/.gemini/settings.json`, {
      security: { auth: { selectedType: 'gemini-api-key' } },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      ...(otherServer && { mcpServers: { files: OTHER_SERVER } }),
    });
    put(`${home}/.gemini/trustedFolders.json`, { [project]: 'TRUST_FOLDER' });
    if (deny) put(`${home}/.gemini/policies/rules.toml`, rule(deny, 'deny') + rule(ask, 'ask_user'));
    return {
      GEMINI_API_KEY: 'made-up',
      GOOGLE_GEMINI_BASE_URL: model.url,
      GEMINI_CLI_NO_RELAUNCH: 'true',
      // Compiling its bundle is a fifth of each run.
      NODE_COMPILE_CACHE: `${process.env.CLIENTS}/gemini-cache`,
    };
  },

  command: (prompt, { resume }) => started(...SESSION, ...(resume ? ['--resume', 'latest'] : []), '-p', prompt),
  interactive: () => started(...SESSION),
  ready: /Type your message/,
  busy: /esc to cancel|Executing Hook/,
  // Headless, it answers its own prompts with a denial.
  denied: /denied by policy/,
  prompted: /denied by policy/,

  results: ({ contents }) => contents
    .flatMap((content) => content.parts)
    .filter((part) => part.functionResponse)
    .map((part) => Object.values(part.functionResponse.response).join('\n')),

  write: (file, content) => ({ tool: 'write_file', args: { file_path: file, content } }),
  edit: (file, from, to) => ({ tool: 'replace', args: { file_path: file, instruction: 'edit', old_string: from, new_string: to } }),
  shell: (command, folder) => ({ tool: 'run_shell_command', args: { command, description: 'step', dir_path: folder } }),
  slowShell: (command) => ({ tool: 'run_shell_command', args: { command, description: 'step', is_background: true } }),
  subagent: (prompt) => [{ tool: 'invoke_agent', args: { agent_name: 'generalist', prompt } }],
  serverTool: (server, name, args) => ({ tool: `mcp_${server}_${name}`, args }),
  vaultTool: (name, args) => gemini.serverTool('scratch-vault', name, args),
};
