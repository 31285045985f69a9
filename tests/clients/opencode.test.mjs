import assert from 'node:assert/strict';
import { undoesADeletion } from './scenarios/deleting.mjs';
import { shared } from './scenarios/index.mjs';
import { opencode } from './support/opencode.mjs';
import { playShared, scenario } from './support/scenario.mjs';

const { shell } = opencode;

playShared(opencode, shared);

scenario(opencode, 'patches and `workdir` are followed', { modelName: 'gpt-5' }, async (machine) => {
  const patch = (body) => ({ tool: 'apply_patch', args: { patchText: `*** Begin Patch\n${body}\n*** End Patch` } });
  await machine.turn([patch('*** Add File: sub/_probe_seven.py\n+print(7)\n*** Add File: report.py\n+pass')]);
  assert.deepEqual(machine.changes(), ['?? report.py']);

  const steps = [patch('*** Update File: sub/_probe_seven.py\n@@\n-print(7)\n+print(7 * 7)'), shell('python _probe_seven.py', 'sub')];
  const { results } = await machine.turn(steps, { resume: true });
  assert.match(results[1], /^49$/m);
  assert.deepEqual(machine.changes(), ['?? report.py']);
  await undoesADeletion(machine, patch);
});
