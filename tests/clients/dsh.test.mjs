// The shared scenarios, and `init`, `doctor` and `uninstall`. The rest of the plugin is in tests/dsh.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { shared } from './scenarios/index.mjs';
import { dsh } from './support/dsh.mjs';
import { put } from './support/machine.mjs';
import { playShared, scenario } from './support/scenario.mjs';

playShared(dsh, shared);

async function runDsh(machine, ...args) {
  const { code, stdout, stderr } = await machine.run(process.env.DSH_BIN, args);
  assert.equal(code, 0, stdout + stderr);
  return stdout;
}

const mounts = async (machine, profile) => /scratch-vault/.test(await runDsh(machine, '--profile', profile, '--dump-config').then((text) => text.replaceAll(machine.root, '')));
const doctor = (machine) => machine.run(machine.binary, ['doctor', 'dsh']);

scenario(dsh, 'init, doctor and uninstall, profile by profile', { init: false }, async (machine) => {
  machine.env.DSH_HOME = `${machine.home}/dsh home`;
  const written = `${machine.env.DSH_HOME}/scratch-vault/hosts/dsh`;
  await machine.scratchVault('init', 'dsh');
  assert.deepEqual([await mounts(machine, 'headless'), await mounts(machine, 'web')], [true, true]);
  assert.match(await machine.scratchVault('doctor', 'dsh'), /the web profile loads the plugin/);
  assert.deepEqual(JSON.parse(await machine.scratchVault('init', 'dsh', '--json')).commands, []);

  machine.moveBinary(`${machine.root}/scratch-vault`);
  const moved = await doctor(machine);
  assert.equal(moved.code, 1);
  assert.match(moved.stdout, /is missing.*\n.*scratch-vault init dsh/);
  await machine.scratchVault('init', 'dsh');
  assert.equal((await doctor(machine)).code, 0);

  await machine.scratchVault('uninstall', 'dsh', '--profile', 'web');
  assert.deepEqual([await mounts(machine, 'headless'), await mounts(machine, 'web')], [true, false]);
  assert.ok(fs.existsSync(written));
  await machine.scratchVault('uninstall', 'dsh');
  assert.equal(await mounts(machine, 'headless'), false);
  assert.ok(!fs.existsSync(written));
});

scenario(dsh, 'a profile with the original plugin gets a warning, and keeps that plugin', { init: false }, async (machine) => {
  const standIn = `${machine.root}/original`;
  put(`${standIn}/package.json`, { name: 'dsh-scratch-vault', version: '0.3.2', dsh: { bundle: { patch: './patch.yml' } } });
  put(`${standIn}/patch.yml`, '[]\n');
  await runDsh(machine, 'plugin', '--profile', 'headless', 'add', `link:${standIn}`);

  const report = JSON.parse(await machine.scratchVault('init', 'dsh', '--json'));
  assert.deepEqual(report.commands.map((command) => command[3]), ['headless']);
  assert.match(report.warnings[0], /also loads dsh-scratch-vault/);
  assert.equal((await doctor(machine)).code, 1);

  await machine.scratchVault('uninstall', 'dsh');
  const manifest = JSON.parse(fs.readFileSync(`${machine.env.DSH_HOME}/profiles/headless/package.json`, 'utf8'));
  assert.deepEqual(Object.keys(manifest.dependencies), ['dsh-scratch-vault']);
});
