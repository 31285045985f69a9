import assert from 'node:assert/strict';
import fs from 'node:fs';
import { undoesADeletion } from './scenarios/deleting.mjs';
import { shared } from './scenarios/index.mjs';
import { copilot } from './support/copilot.mjs';
import { PROBE, playShared, scenario } from './support/scenario.mjs';

const { write, shell } = copilot;

playShared(copilot, shared);

scenario(copilot, "a project's Claude Code hooks never deny a call", { init: false, settings: { interceptMode: 'deny' } }, async (machine, probe) => {
  await machine.scratchVault('init', 'claude', '--project');
  const steps = [write(probe, PROBE), shell('python _probe.py')];
  assert.match((await machine.turn(steps)).results[1], /answer 42/);

  for (const file of [probe, machine.binary]) fs.rmSync(file);
  assert.match((await machine.turn(steps)).results[1], /answer 42/);
});

scenario(copilot, 'a Codex model writes with patches', { modelName: 'gpt-5.3-codex' }, async (machine) => {
  machine.env.COPILOT_PROVIDER_WIRE_API = 'responses';
  const patch = (body) => ({ tool: 'apply_patch', raw: `*** Begin Patch\n${body}\n*** End Patch\n` });
  await machine.turn([patch('*** Add File: _probe.py\n+print(7)')]);
  assert.deepEqual(machine.changes(), []);

  const { results } = await machine.turn([patch('*** Update File: _probe.py\n@@\n-print(7)\n+print(7 * 7)'), shell('python _probe.py')], { resume: true });
  assert.match(results[1], /^49$/m);
  await undoesADeletion(machine, patch);
});
