// Each install route that Wine allows, in the hosts' Windows builds. Run scripts/test-windows.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { claude, program as claudeProgram } from '../clients/support/claude.mjs';
import { dsh } from '../clients/support/dsh.mjs';
import { gemini, started } from '../clients/support/gemini.mjs';
import { merge, put } from '../clients/support/machine.mjs';
import { opencode, program as opencodeProgram } from '../clients/support/opencode.mjs';
import { PROBE, scenario } from '../clients/support/scenario.mjs';
import { playTranscript } from '../clients/support/transcript.mjs';

const NAME = 'scratch-vault';
const FOLDERS = process.env.PATH.split(';');
const BASH = FOLDERS.map((folder) => path.join(folder, 'bash.exe')).find((file) => fs.existsSync(file));
const WITHOUT_BASH = FOLDERS.filter((folder) => folder !== path.dirname(BASH)).join(';');

/** The client, with more variables and other steps. */
function variant(client, name, variables, steps) {
  const configure = (machine, options) => ({ ...client.configure(machine, options), PATH: WITHOUT_BASH, ...variables });
  return { ...client, ...steps, configure, variant: name };
}

// Its Bash tool would have to fork, which Wine does not allow.
const CLAUDE_STEPS = {
  readBeforeEdit: (file) => ({ tool: 'Read', args: { file_path: file } }),
  shell: (command) => ({ tool: 'PowerShell', args: { command, description: 'step' } }),
};
const WITH_BASH = { PATH: process.env.PATH, CLAUDE_CODE_GIT_BASH_PATH: BASH, CLAUDE_CODE_USE_POWERSHELL_TOOL: '1' };
const CLAUDES = [variant(claude, 'with Git Bash', WITH_BASH, CLAUDE_STEPS), variant(claude, 'without Git Bash', {}, CLAUDE_STEPS)];
const GEMINI = variant(gemini, '', {}, { readBeforeEdit: (file) => ({ tool: 'read_file', args: { file_path: file } }) });
const OPENCODE = variant(opencode, '', {}, { readBeforeEdit: (filePath) => ({ tool: 'read', args: { filePath } }) });
// Its sandbox cannot set access rights under Wine.
const DSH = variant(dsh, '', { DSH_PERMISSION_MODE: 'danger-full-access' }, {
  command: (prompt) => [process.env.DSH_BIN, ['--profile', 'headless', prompt]],
  shell: (command) => ({ tool: 'pwsh', args: { command, description: 'step' } }),
});

async function succeed(machine, program, args) {
  const { code, stdout, stderr } = await machine.run(program, args);
  assert.equal(code, 0, stdout + stderr);
}

/** What the `dist` branch holds. Wine's Git cannot fetch, so the hosts install from this folder. */
async function packages(machine) {
  await machine.scratchVault('dist', path.join(machine.home, 'dist'));
  return path.join(machine.home, 'dist', 'packages');
}

/** pnpm makes no links under Wine, so the package is copied to where it would put it. */
async function copyIntoProfile(machine, folder) {
  await succeed(machine, process.env.DSH_BIN, ['--profile', 'headless', '--dump-config']);
  const profile = path.join(machine.env.DSH_HOME, 'profiles/headless');
  const manifest = JSON.parse(fs.readFileSync(`${profile}/package.json`, 'utf8'));
  manifest.dependencies = { ...manifest.dependencies, [`${NAME}-dsh`]: `file:${folder}` };
  manifest.dsh.profile.bundles.push(`${NAME}-dsh`);
  put(`${profile}/package.json`, manifest);
  fs.mkdirSync(`${profile}/node_modules`, { recursive: true });
  fs.renameSync(folder, `${profile}/node_modules/${NAME}-dsh`);
}

const init = (machine) => machine.init();

const ROUTES = [
  ...CLAUDES.flatMap((client) => [
    [client, 'init', init],
    [{ ...client, vaultTool: (name, args) => claude.serverTool(`plugin_${NAME}_${NAME}`, name, args) }, 'the package', async (machine) => {
      await succeed(machine, claudeProgram(), ['plugin', 'marketplace', 'add', await packages(machine)]);
      await succeed(machine, claudeProgram(), ['plugin', 'install', `${NAME}@${NAME}`]);
    }],
  ]),
  [GEMINI, 'init', init],
  [GEMINI, 'the package', async (machine) => {
    const folder = await packages(machine);
    merge(`${machine.home}/.gemini/trustedFolders.json`, { [folder]: 'TRUST_FOLDER' });
    await succeed(machine, ...started('extensions', 'install', folder, '--consent'));
  }],
  [OPENCODE, 'init', init],
  [OPENCODE, 'the package', async (machine) => succeed(machine, opencodeProgram(), ['plugin', await packages(machine), '--global'])],
  [DSH, 'init --out', async (machine) => {
    await machine.scratchVault('init', 'dsh', '--out', path.join(machine.home, 'plugin'));
    await copyIntoProfile(machine, path.join(machine.home, 'plugin'));
  }],
  [DSH, 'the package', async (machine) => copyIntoProfile(machine, await packages(machine))],
];

for (const [client, route, install] of ROUTES) {
  scenario(client, `${route} ${client.variant}`.trim(), { init: false }, async (machine) => {
    await install(machine);
    assert.doesNotMatch(await machine.scratchVault('doctor', client.name), /^warning/m);
    await playTranscript(machine);
  });
}

for (const client of [CLAUDES[1], GEMINI]) {
  scenario(client, 'calls go ahead if the binary is gone', {}, async (machine, probe) => {
    fs.rmSync(machine.binary);
    await machine.turn([client.write(path.normalize(probe), PROBE)]);
    assert.ok(fs.existsSync(probe));
  });
}

scenario(CLAUDES[1], "doctor fails for 0.5's line, which only Git Bash could run", {}, async (machine) => {
  const file = `${machine.home}/.claude/settings.json`;
  const settings = JSON.parse(fs.readFileSync(file, 'utf8'));
  const command = `"${machine.binary.replaceAll('\\', '/').replace('$', '\\$')}" hook claude; exit 0`;
  settings.hooks.PreToolUse[0].hooks = [{ type: 'command', command }];
  put(file, settings);
  const { code, stdout } = await machine.run(machine.binary, ['doctor', 'claude']);
  assert.equal(code, 1);
  assert.match(stdout, /the PreToolUse hook fails/);
});
