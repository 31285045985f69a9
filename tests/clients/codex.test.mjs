import assert from 'node:assert/strict';
import fs from 'node:fs';
import { shared } from './scenarios/index.mjs';
import { lineAbout, stallAfterAProbe } from './scenarios/screen.mjs';
import { codex, listHooks, program } from './support/codex.mjs';
import { put } from './support/machine.mjs';
import { PROBE, playShared, scenario } from './support/scenario.mjs';
import { ESCAPE } from './support/terminal.mjs';

const { write, shell } = codex;

playShared(codex, shared);

scenario(codex, 'doctor agrees with Codex on what is trusted', { init: false }, async (machine) => {
  const agree = async (status, said) => {
    assert.deepEqual([...new Set((await listHooks(machine)).map((hook) => hook.trustStatus))], [status]);
    const { code, stdout } = await machine.run(machine.binary, ['doctor', 'codex']);
    assert.match(stdout, said);
    assert.equal(code, status === 'trusted' ? 0 : 1);
  };
  await machine.scratchVault('init', 'codex');
  await agree('untrusted', /not trusted yet/);
  await codex.trust(machine);
  await agree('trusted', /hooks are trusted/);

  machine.moveBinary(`${machine.root}/scratch-vault`);
  await machine.scratchVault('init', 'codex');
  await agree('modified', /changed since it was trusted/);
});

scenario(codex, 'uninstall leaves a later hook of the user trusted', { init: false }, async (machine) => {
  const file = `${machine.home}/.codex/hooks.json`;
  await machine.scratchVault('init', 'codex');
  const { hooks } = JSON.parse(fs.readFileSync(file, 'utf8'));
  hooks.PreToolUse.push({ hooks: [{ type: 'command', command: 'true' }] });
  put(file, { hooks });
  await codex.trust(machine);

  await machine.scratchVault('uninstall', 'codex');
  assert.deepEqual((await listHooks(machine)).map((hook) => [hook.command, hook.trustStatus]), [['true', 'trusted']]);
});

scenario(codex, 'a patch sent through the shell, in a subfolder, is collected', {}, async (machine) => {
  const patch = write('_probe_seven.py', 'print(7)\n').raw;
  await machine.turn([shell(`apply_patch <<'EOF'\n${patch}EOF`, `${machine.project}/sub`), shell(`cd sub && apply_patch <<'EOF'\n${patch.replace('seven', 'eight')}EOF`)]);
  assert.deepEqual(machine.changes(), []);
  const { results } = await machine.turn([shell('python _probe_seven.py', `${machine.project}/sub`)], { resume: true });
  assert.match(results[0], /^7$/m);
});

scenario(codex, 'calls made from code mode are seen too', { modelName: 'gpt-6.2-sol' }, async (machine, probe) => {
  const inCode = (step) => ({ tool: 'exec', raw: `text(await tools.${step.tool}(${JSON.stringify(step.raw ?? step.args)}));` });
  const { results } = await machine.turn([write(probe, PROBE), shell('python _probe.py')].map(inCode));
  assert.match(results[1], /answer 42/);
  assert.deepEqual(machine.changes(), []);
  assert.deepEqual(await machine.archived('_probe.py'), [PROBE]);
});

scenario(codex, "Esc ends the turn, and another terminal's start does not", {}, async (machine, probe) => {
  const first = await machine.openScreen({ daemon: true });
  try {
    await stallAfterAProbe(machine, first, probe);
    await machine.say(await machine.openScreen({ daemon: true }), 'Say hello.', []);
    assert.ok(fs.existsSync(probe));

    first.press(ESCAPE);
    await first.until(lineAbout('_probe.py'));
    assert.deepEqual(machine.changes(), []);
  } finally {
    await machine.run(program(), ['app-server', 'daemon', 'stop']);
  }
});
