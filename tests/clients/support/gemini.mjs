// Gemini CLI, headless: how to set it up, start it and call its tools.
import { installed, put } from './machine.mjs';

const SESSION = ['-m', 'gemini-2.5-pro', '--approval-mode', 'yolo'];

const started = (...args) => [process.execPath, [installed('@google/gemini-cli/bundle/gemini.js'), ...args]];
const rule = (command, decision) =>
  `[[rule]]\ntoolName = "run_shell_command"\ncommandPrefix = "${command}"\ndecision = "${decision}"\npriority = 900\n`;

export const gemini = {
  name: 'gemini',

  configure({ home, project, model }, { deny, ask }) {
    put(`${home}/.gemini/settings.json`, {
      security: { auth: { selectedType: 'gemini-api-key' } },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
    });
    put(`${home}/.gemini/trustedFolders.json`, { [project]: 'TRUST_FOLDER' });
    if (deny || ask) put(`${home}/.gemini/policies/rules.toml`, deny ? rule(deny, 'deny') : rule(ask, 'ask_user'));
    return { GEMINI_API_KEY: 'made-up', GOOGLE_GEMINI_BASE_URL: model.url, GEMINI_CLI_NO_RELAUNCH: 'true' };
  },

  command: (prompt, { resume }) => started(...SESSION, ...(resume ? ['--resume', 'latest'] : []), '-p', prompt),
  interactive: () => started(...SESSION),
  ready: /Type your message/,

  results: ({ contents }) => contents
    .flatMap((content) => content.parts)
    .filter((part) => part.functionResponse)
    .map((part) => Object.values(part.functionResponse.response).join('\n')),

  write: (file, content) => ({ tool: 'write_file', args: { file_path: file, content } }),
  edit: (file, from, to) => ({ tool: 'replace', args: { file_path: file, instruction: 'edit', old_string: from, new_string: to } }),
  shell: (command, folder) => ({ tool: 'run_shell_command', args: { command, description: 'step', dir_path: folder } }),
  vaultTool: (name, args) => ({ tool: `mcp_scratch-vault_${name}`, args }),
};
