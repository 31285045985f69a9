// Each host's package, installed by the commands of docs/start.md. Run scripts/test-packages.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { test } from 'node:test';
import { undoAProbe } from '../clients/scenarios/screen.mjs';
import { claude, program as claudeProgram } from '../clients/support/claude.mjs';
import { codex, program as codexProgram } from '../clients/support/codex.mjs';
import { dsh } from '../clients/support/dsh.mjs';
import { gemini, started } from '../clients/support/gemini.mjs';
import { opencode, program as opencodeProgram } from '../clients/support/opencode.mjs';
import { PROBE, scenario } from '../clients/support/scenario.mjs';
import { cell } from '../clients/support/table.mjs';
import { PACKAGE_ROW } from '../clients/scenarios/index.mjs';

const { DOWNLOADS, DSH_BIN, SCRATCH_VAULT_BIN } = process.env;
/** Git is told to fetch this from a local repository. */
const URL = 'https://git.invalid/scratch-vault.git';
const NAME = 'scratch-vault';
const ID = `${NAME}@${NAME}`;

const PACKAGES = [
  {
    client: claude,
    start: (...args) => [claudeProgram(), args],
    commands: [['plugin', 'marketplace', 'add', `${URL}#dist`], ['plugin', 'install', ID]],
    removal: [['plugin', 'uninstall', ID], ['plugin', 'marketplace', 'remove', NAME]],
    listTool: claude.serverTool('plugin_scratch-vault_scratch-vault', 'scratch_list', {}),
  },
  {
    client: codex,
    start: (...args) => [codexProgram(), args],
    commands: [['plugin', 'marketplace', 'add', URL, '--ref', 'dist'], ['plugin', 'add', ID]],
    removal: [['plugin', 'remove', ID], ['plugin', 'marketplace', 'remove', NAME]],
  },
  {
    client: gemini,
    start: started,
    commands: [['extensions', 'install', URL, '--ref', 'dist', '--consent']],
    removal: [['extensions', 'uninstall', NAME]],
  },
  {
    client: opencode,
    start: (...args) => [opencodeProgram(), args],
    commands: [['plugin', `scratch-vault-opencode@git+${URL}#dist`, '--global']],
  },
];

async function runAll(machine, start, commands) {
  for (const args of commands) {
    const { code, stdout, stderr } = await machine.run(...start(...args));
    assert.equal(code, 0, stdout + stderr);
  }
}

async function install(machine, { client, start, commands }) {
  fs.rmSync(machine.binary);
  assert.notEqual((await machine.run('sh', ['-c', 'command -v scratch-vault'])).code, 0);
  machine.git('config', '--global', `url.file://${DOWNLOADS}/.insteadOf`, 'https://git.invalid/');
  await runAll(machine, start, commands);
  await client.trust?.(machine);
}

const copiesIn = (text, words) => text.split(words).length - 1;

for (const hostPackage of PACKAGES) {
  const { client, listTool = client.vaultTool('scratch_list', {}) } = hostPackage;

  scenario(client, 'the package works alone, and stands by after `init`', { init: false }, async (machine, probe) => {
    await install(machine, hostPackage);
    const screen = await machine.openScreen();
    await undoAProbe(machine, screen, probe);
    await screen.close();

    const { results } = await machine.turn([client.write(`${machine.project}/_second.py`, PROBE), listTool]);
    assert.match(results[1], /_second\.py/);

    fs.copyFileSync(SCRATCH_VAULT_BIN, machine.binary);
    const alone = await machine.scratchVault('doctor', client.name);
    assert.match(alone, /^ok .* package: /m);
    assert.doesNotMatch(alone, /^warning/m);

    await machine.init();
    assert.match(await machine.scratchVault('doctor', client.name), /^warning .* stands by/m);
    const { saw } = await machine.turn([client.write(`${machine.project}/_third.py`, PROBE)]);
    assert.equal(copiesIn(saw, '## Throwaway scripts'), 1);
    assert.deepEqual(await machine.archived('_third.py'), [PROBE]);
    assert.ok(!saw.includes('mcp__plugin_scratch-vault'));
    assert.ok(!fs.existsSync(`${machine.project}/_third.py`));

    // The registration is still there, but starts nothing now.
    fs.rmSync(machine.binary);
    await machine.turn([client.write(`${machine.project}/_fourth.py`, PROBE)]);
    assert.ok(!fs.existsSync(`${machine.project}/_fourth.py`));
    assert.equal(cell(PACKAGE_ROW, client), 'yes');

    if (!hostPackage.removal) return;
    await runAll(machine, hostPackage.start, hostPackage.removal);
    await machine.turn([client.write(`${machine.project}/_fifth.py`, PROBE)]);
    assert.ok(fs.existsSync(`${machine.project}/_fifth.py`));
  });
}

scenario(claude, 'the plugin and its marketplace are valid', { init: false }, async (machine) => {
  machine.git('clone', '--quiet', '--branch', 'dist', `${DOWNLOADS}/scratch-vault.git`, `${machine.root}/branch`);
  for (const folder of ['branch', 'branch/plugin']) {
    const { code, stdout, stderr } = await machine.run(claudeProgram(), ['plugin', 'validate', `${machine.root}/${folder}`]);
    assert.equal(code, 0, stdout + stderr);
  }
});

scenario(gemini, "a release's file is an extension, under the name that it looks for", { init: false }, async (machine, probe) => {
  const [tarball] = fs.globSync(`${DOWNLOADS}/dist/${process.platform}.${process.arch}.*.tar.gz`);
  const folder = `${machine.home}/.gemini/extensions/${NAME}`;
  fs.mkdirSync(folder, { recursive: true });
  assert.equal((await machine.run('tar', ['-xzf', tarball, '-C', folder])).code, 0);
  await machine.turn([gemini.write(probe, PROBE)]);
  assert.deepEqual(machine.changes(), []);
});

test('what is published has each program once, and install lines that name the repository', () => {
  const git = (...args) => execFileSync('git', ['--git-dir', `${DOWNLOADS}/scratch-vault.git`, ...args], { encoding: 'utf8' });
  const programs = git('ls-tree', '-r', '--name-only', 'dist').match(/^.*-(x64|arm64)\/scratch-vault$/gm);
  assert.deepEqual(programs, [`plugin/bin/${process.platform}-${process.arch}/scratch-vault`]);

  const [archive] = fs.globSync(`${DOWNLOADS}/dist/scratch-vault-[0-9]*`);
  const pages = execFileSync('tar', ['-xzOf', archive, '--wildcards', '*/README*.md', '*/docs/start.md', '*/docs/dsh.md'], { encoding: 'utf8' });
  for (const text of [git('show', 'dist:README.md'), pages]) {
    assert.ok(text.includes(`claude plugin marketplace add "${URL}#dist"; claude`));
    assert.doesNotMatch(text, /`[^`\n]*\bURL[`# ][^`\n]*` \||plugin .* && /);
  }
});

scenario(opencode, 'the npm tarball works too', { init: false }, async (machine, probe) => {
  const [tarball] = fs.globSync(`${DOWNLOADS}/dist/scratch-vault-opencode-*.tgz`);
  await install(machine, { ...PACKAGES.at(-1), commands: [['plugin', `scratch-vault-opencode@file:${tarball}`, '--global']] });
  await machine.turn([opencode.write(probe, PROBE)]);
  assert.deepEqual(machine.changes(), []);
});

scenario(dsh, 'the branch is its package too', { init: false }, async (machine, probe) => {
  const commands = [['plugin', '--profile', 'headless', 'add', `git+file://${DOWNLOADS}/scratch-vault.git#dist`]];
  await install(machine, { client: dsh, start: (...args) => [DSH_BIN, args], commands });
  const { results } = await machine.turn([dsh.write(probe, PROBE), dsh.shell('python _probe.py')]);
  assert.match(results[1], /answer 42/);
  assert.deepEqual(machine.changes(), []);
  assert.equal(cell(PACKAGE_ROW, dsh), 'yes');
});
